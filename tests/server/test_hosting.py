"""Off loopback, and behind a proxy."""

import re
import subprocess
import sys

import pytest
from fastapi.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from tischrunde.server.app import create_app
from tischrunde.server.site import Site

KEY, ADDRESS = "the-key", "https://games.example.org/evening/"
HOST = {"authorization": f"Bearer {KEY}"}


@pytest.fixture
def client(tmp_path):
    with TestClient(create_app(tmp_path, site=Site(ADDRESS, KEY)), base_url=ADDRESS) as opened:
        yield opened


def open_match(client):
    page = client.post("tables", data={"scenario": "example"}, headers=HOST)
    return page.url.path.removeprefix("/evening/"), re.search(r'value="[^"]+/evening/(join/\w+)"', page.text)[1]


def test_only_the_holder_of_the_key_creates_lists_or_deletes_tables(client):
    table, _ = open_match(client)
    guarded = [path for path in client.app.openapi()["paths"] if path.startswith(("/tables", "/prepare", "/schips"))]
    assert len(guarded) > 15
    for path in guarded:
        path = path.replace("/tables/{table_id}", f"/{table}")[1:]
        statuses = {
            client.request(method, path, headers={"authorization": "Bearer ä".encode()}).status_code
            for method in ("GET", "POST")
        }
        assert 401 in statuses <= {401, 405}, path
    assert table not in client.get("").text
    assert client.get("?key=wrong").status_code == 401
    signed_in = client.get(f"?key={KEY}")
    assert table in signed_in.text
    assert KEY not in str(signed_in.url)
    assert all(part in signed_in.history[0].headers["set-cookie"] for part in ("HttpOnly", "Secure", "Path=/evening"))
    assert table not in client.post(f"{table}/delete").text


def test_a_guest_joins_by_code_and_finds_the_seat_again(client):
    _, invitation = open_match(client)
    code = invitation.removeprefix("join/").lower()
    assert client.get("join", params={"code": f"{code[:4]} {code[4:]}"}).url.path.endswith(invitation)
    assert "character" in client.post(invitation, data={"name": "Anna"}).json()["problem"]
    refused = client.post(invitation, data={"name": "<i>Anna</i>"}, headers={"Accept": "text/html"})
    assert (refused.status_code, 'value="&lt;i&gt;Anna&lt;/i&gt;"' in refused.text) == (400, True)
    seat = client.post(invitation, data={"name": "<i>Anna</i>", "character": "red-pippa"}).url
    assert client.get(invitation).url == seat
    assert client.get(f"seat/{code.upper()}").status_code == 404
    client.cookies.clear()
    assert "&lt;i&gt;Anna" in client.get(invitation).text


def test_each_seat_keeps_its_own_language(client):
    table, _ = open_match(client)
    first, second = re.findall(r'href="/evening/(seat/[\w-]+)"', client.get(table, headers=HOST).text)
    client.get(f"{first}?lang=de")
    assert ('lang="de"' in client.get(first).text[:40], 'lang="de"' in client.get(second).text[:40]) == (True, False)


def test_every_address_on_a_page_carries_the_subpath_whether_or_not_the_proxy_strips_it(client):
    table, invitation = open_match(client)
    for path in ("", table, invitation, "prepare", "rules", "rules/schips"):
        for address in (path, f"https://games.example.org/{path}"):
            page = client.get(address, headers=HOST)
            assert "default-src 'self'" in page.headers["content-security-policy"]
            assert set(re.findall(r'(?:href|src|action)="/([^/"]*)', page.text)) == {"evening"}
    assert client.get("static/base.css").status_code == 200


def test_other_names_and_origins_are_refused(client):
    _, invitation = open_match(client)
    seat = client.post(invitation, data={"name": "Anna", "character": "red-pippa"}).url.path
    for host, status in (("elsewhere.invalid", 400), ("192.168.1.20:8765", 200), ("games.example.org", 200)):
        assert client.get("", headers={"host": host}).status_code == status
    for origin in ("https://elsewhere.invalid", "null"):
        assert client.post(invitation, headers={"origin": origin}).status_code == 403
        with pytest.raises(WebSocketDisconnect):
            client.websocket_connect(f"wss://games.example.org{seat}/socket", headers={"origin": origin}).__enter__()
    with client.websocket_connect(
        f"ws://127.0.0.1{seat}/socket", headers={"origin": "https://games.example.org"}
    ) as socket:
        assert socket.receive_json()["protocol"] == 1


def test_an_upload_past_its_limit_is_refused_unread(client):
    reply = client.post("tables/import", headers={**HOST, "content-length": "100000001"}, content=b"{")
    assert (reply.status_code, "100 MB" in reply.json()["problem"]) == (413, True)
    assert client.post("", data={"key": "x" * 70_000}).status_code == 413


def test_lan_prints_the_address_a_qr_code_and_a_host_key_that_stays_the_same(tmp_path):
    options = ["--lan", "--host", "127.0.0.1", "--port", "0", "--data", tmp_path, "--lang", "en"]
    keys = set()
    for _ in range(2):
        with subprocess.Popen(
            [sys.executable, "-m", "tischrunde", "serve", *options], stdout=subprocess.PIPE, encoding="utf-8"
        ) as server:
            output = "".join(server.stdout.readline() for _ in range(15))
            server.kill()
        assert re.search(r"open at http://127\.0\.0\.1:\d+/", output)
        assert "█" in output
        keys.add(re.search(r"Host key: (\S{24})", output)[1])
    assert len(keys) == 1
