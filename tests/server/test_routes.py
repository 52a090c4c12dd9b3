import re

import pytest
from fastapi.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from tischrunde.core.decision import _ANSWERS, _keys
from tischrunde.core.text import Text
from tischrunde.ctf.scenarios.library import shipped
from tischrunde.server import connection
from tischrunde.server.app import create_app
from tischrunde.store import StorageError, Store

SEED = 123456789123456789


@pytest.fixture
def client(tmp_path):
    with TestClient(create_app(tmp_path, new_seed=lambda: SEED), base_url="http://localhost") as client:
        yield client


def seats(client):
    invitation = re.search(r'href="(/join/\w+)"', client.post("/tables", data={"scenario": "example"}).text)[1]
    characters = re.findall(r'name="character" value="([^"]+)"', client.get(invitation).text)
    teams = {"red": characters[:3], "black": characters[3:]}
    return {
        team: client.post(invitation, data={"name": team, "character": pcs}).url.path for team, pcs in teams.items()
    }


def connect(client, seat, **options):
    return client.websocket_connect(f"ws://localhost{seat}/socket", **options)


def receive(socket, *kinds):
    return next(message for message in iter(socket.receive_json, None) if message["type"] in kinds)


def joined(socket):
    return receive(socket, "update")


def first_mover(client):
    """The seat that is asked first, its decision, and the other seat."""
    links = list(seats(client).values())
    for seat, other in (links, links[::-1]):
        with connect(client, seat) as socket:
            if decision := joined(socket)["decision"]:
                return seat, decision, other
    raise AssertionError("nobody is asked")


def ask(socket, number, answer, kind="answer"):
    socket.send_json({"type": kind, "number": number, "answer": answer})
    return receive(socket, "accepted", "refused", "preview")


def test_health(client):
    assert client.get("/healthz").status_code == 200


def test_the_rules_page_is_served(client):
    assert client.get("/rules").status_code == 200


def test_pages_speak_the_browsers_language_until_another_is_picked(client):
    assert "gegen Bots" in client.get("/", headers={"accept-language": "de-DE,en;q=0.5"}).text
    client.get("/?lang=en")
    assert "against bots" in client.get("/", headers={"accept-language": "de"}).text


def test_the_start_page_lists_the_tables(client):
    page = client.post("/tables", data={"scenario": "example"}).url.path
    assert page in client.get("/").text


@pytest.mark.parametrize(("code", "date"), [("en", r"\d+ [A-Z][a-z]{2} 2\d{3}"), ("de", r"\d+\. [A-Z][\w.]+ 2\d{3}")])
def test_a_tables_date_names_the_month(client, code, date):
    client.post("/tables", data={"scenario": "example"})
    assert re.search(rf"<small>{date}, \d\d:\d\d</small>", client.get(f"/?lang={code}").text)


def test_wrong_links_and_scenarios_are_not_found(client):
    assert client.get("/seat/nothing").status_code == client.get("/tables/nothing").status_code == 404
    assert client.post("/tables", data={"scenario": str(shipped("scenarios")["example"])}).status_code == 404
    assert client.post("/tables", data={"scenario": "example", "team": "npcs"}).status_code == 404
    with pytest.raises(WebSocketDisconnect), connect(client, "/seat/nothing") as socket:
        socket.receive_json()


def test_other_sites_can_neither_open_tables_nor_sit_at_them(client):
    foreign = {"origin": "http://elsewhere.invalid"}
    assert client.post("/tables", data={"scenario": "example"}, headers=foreign).status_code == 403
    assert client.get("/", headers={"host": "elsewhere.invalid"}).status_code == 400
    with pytest.raises(WebSocketDisconnect), connect(client, seats(client)["red"], headers=foreign):
        pass


def test_a_seat_gets_neither_the_seed_nor_the_other_seats_link(client):
    links = seats(client)
    with connect(client, links["red"]) as socket:
        received = client.get(links["red"]).text + socket.receive_text() + socket.receive_text()
    assert str(SEED) not in received
    assert links["black"].removeprefix("/seat/") not in received


def test_a_seat_cannot_answer_for_another_or_answer_twice(client):
    seat, decision, other = first_mover(client)
    with connect(client, other) as socket:
        joined(socket)
        assert ask(socket, decision["number"], {"do": "pass"})["type"] == "refused"
    with connect(client, seat) as socket:
        joined(socket)
        assert ask(socket, decision["number"], {"do": "dodge"})["type"] == "accepted"
        assert joined(socket)["events"][0]["kind"] == "effect"
        assert "no longer open" in ask(socket, decision["number"], {"do": "pass"})["reason"]


def test_bad_answers_are_refused_with_a_reason_and_the_seat_plays_on(client, monkeypatch):
    seat, decision, _ = first_mover(client)
    bad = [{"do": "fly"}, {"do": ["move"]}, {"do": "move", "square": "here"}, {"do": "move", "path": [[999, -1]]}]
    names = ("item", "target", "using", "weapon", "flag")
    bad += [{"do": do, **{name: "?" for name in names if name in _keys(do)}} for do in _ANSWERS]
    monkeypatch.setattr(connection, "MAX_MESSAGES_A_SECOND", 10_000)
    with connect(client, seat) as socket:
        joined(socket)
        for text in ("", "{", "[" * 5000, '{"type": "answer"}'):
            socket.send_text(text)
            assert receive(socket, "accepted", "refused")["type"] == "refused"
        for answer in bad:
            assert ask(socket, decision["number"], answer, "preview")["type"] in ("preview", "refused")
        assert ask(socket, decision["number"], {"do": "pass"})["type"] == "accepted"


def test_an_answer_that_cannot_be_stored_is_not_acknowledged_and_is_asked_again(client, monkeypatch):
    seat, decision, _ = first_mover(client)

    def full_disk(*_, **__):
        raise StorageError(Text("Full."))

    with monkeypatch.context() as patch, connect(client, seat) as socket:
        patch.setattr(Store, "append", full_disk)
        joined(socket)
        assert ask(socket, decision["number"], {"do": "dodge"})["code"] == "trouble"
    with connect(client, seat) as socket:
        assert joined(socket)["decision"] == decision


def test_own_scenarios_are_offered_with_their_warnings_and_their_text_stays_text(client, tmp_path):
    (tmp_path / "scenarios").mkdir()
    text = shipped("scenarios")["example"].read_text("utf-8")
    own = re.sub(r"name = .*", 'name = "<b>Mine</b>"', text).replace(', "bard"', "")
    (tmp_path / "scenarios" / "mine.toml").write_text(own, "utf-8")
    (tmp_path / "scenarios" / "broken.toml").write_text(text.replace('"bandit"', '"bandid"'), "utf-8")
    page = client.get("/").text
    assert "&lt;b&gt;Mine&lt;/b&gt;" in page
    assert "Team Red has fewer than three characters." in page
    assert "Did you mean “bandit”?" in page
    assert client.post("/tables", data={"scenario": "own/mine.toml", "team": "red"}).status_code == 200
