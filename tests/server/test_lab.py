import multiprocessing
import threading
import time

import pytest
from fastapi.testclient import TestClient

from lab.ambushed import AMBUSH
from lab.rigged import yard_data
from tischrunde.lab import Lab
from tischrunde.server.app import create_app
from tischrunde.server.ctf import lab_runs

DRAFT = yard_data(**AMBUSH)


def serving(folder):
    return TestClient(create_app(folder), base_url="http://localhost")


@pytest.fixture
def client(tmp_path, monkeypatch):
    """Its lab plays in the run's own thread, since a process takes seconds to start."""
    monkeypatch.setattr(lab_runs, "Lab", lambda *_, **__: Lab(0))
    with serving(tmp_path) as client:
        yield client


def start(client, matches, draft=DRAFT):
    return client.post("/prepare/lab", json={"draft": draft, "matches": matches, "seed": 1})


def address_of(started):
    assert started.status_code == 202, started.text
    return f"/prepare/lab/{started.json()['id']}"


def ended(client, address):
    """Without asking meanwhile, which would keep the run alive."""
    for thread in threading.enumerate():
        if thread.name == "lab":
            thread.join(60)
    return client.get(address).json()


def fingerprint(client, **changes):
    return client.post("/prepare/check", json={"draft": DRAFT | changes}).json()["lab"]["fingerprint"]


def test_a_check_gives_a_verdict_and_reports_for_that_scenario_only(client):
    run = ended(client, address := address_of(start(client, 3)))
    assert (run["state"], run["done"], run["verdict"]["headline"]) == ("done", 4, "Too few matches to tell.")
    assert client.get(address, params={"lang": "de"}).json()["verdict"]["headline"].startswith("Zu wenige")
    assert run["fingerprint"] == fingerprint(client, name="Renamed")
    for change in ({"npcs": []}, {"options": {"fog": False}}, {"map": DRAFT["map"] | {"light": "dark"}}):
        assert run["fingerprint"] != fingerprint(client, **change)
    page = client.get(f"{address}/report.html")
    assert "default-src 'none'; style-src 'unsafe-inline'" in page.headers["content-security-policy"]
    assert client.get(f"{address}/report.json").json()["digest"] in page.text
    assert 'filename="yard-report.csv"' in client.get(f"{address}/report.csv").headers["content-disposition"]
    assert client.get(f"{address}/report.pdf").status_code == 404


def test_a_second_run_is_refused_until_the_first_is_cancelled(client):
    address = address_of(start(client, 5_000))
    second = start(client, 2)
    assert (second.status_code, "The lab is busy" in second.json()["problem"]) == (409, True)
    assert client.post(f"{address}/search").json()["problem"] == "The check has no result."
    assert client.post(f"{address}/cancel").json()["state"] == "cancelled"
    assert start(client, 2).status_code == 202


@pytest.mark.parametrize(
    ("later", "leaves", "minutes", "cause"),
    [(121, False, 9, "closed"), (11, True, 9, "closed"), (61, False, 1, "minutes")],
)
def test_a_run_ends_when_its_page_is_gone_or_its_time_is_up(client, monkeypatch, later, leaves, minutes, cause):
    monkeypatch.setattr(lab_runs, "MAX_MINUTES", minutes)
    address = address_of(start(client, 5_000))
    if leaves:
        client.post(f"{address}/leave")
    monkeypatch.setattr(lab_runs, "monotonic", lambda: time.monotonic() + later)
    run = ended(client, address)
    assert (run["state"], cause in run["problem"]) == ("failed", True)


def test_the_workers_end_with_the_server(tmp_path):
    with serving(tmp_path) as client:
        start(client, 5_000)
        deadline = time.monotonic() + 30
        while not (workers := multiprocessing.active_children()) and time.monotonic() < deadline:
            time.sleep(0.01)
    assert workers
    assert multiprocessing.active_children() == []


def test_bad_wishes_start_nothing(client):
    assert "1 to 5000 matches" in start(client, 5_001).json()["problem"]
    walled = DRAFT | {"map": DRAFT["map"] | {"walls": [[[10, 0], [10, 7]]]}}
    assert "Nobody can walk" in start(client, 2, walled).json()["problem"]
    assert client.post("/prepare/check", json={"draft": walled}).json()["lab"] is None
    assert client.post("/prepare/lab", content=b"[").status_code == 400
    assert "no longer has" in client.get("/prepare/lab/forgotten").json()["problem"]
