import multiprocessing
import threading
import time
from collections import Counter

import pytest
from fastapi.testclient import TestClient

from lab.ambushed import AMBUSH
from lab.rigged import yard, yard_data
from tischrunde.lab import Findings, Job, Lab
from tischrunde.lab.tally import Tally
from tischrunde.server.app import create_app
from tischrunde.server.ctf import lab_run, lab_runs
from tischrunde.server.ctf.lab_news import present_run
from tischrunde.server.ctf.lab_pace import Pace
from tischrunde.words.language import language

DRAFT = yard_data(**AMBUSH)


def serving(folder):
    return TestClient(create_app(folder), base_url="http://localhost")


@pytest.fixture
def client(tmp_path, monkeypatch):
    """Its lab plays in the run's own thread, since a process takes seconds to start."""
    monkeypatch.setattr(lab_runs, "Lab", lambda *_, **__: Lab(0))
    with serving(tmp_path) as client:
        yield client


def start(client, matches, draft=DRAFT, **more):
    return client.post("/prepare/lab", json={"draft": draft, "matches": matches, "seed": 1, **more})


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
    client.post(f"{address}/cancel")
    assert start(client, 2).status_code == 202


def test_a_check_shows_its_figures_so_far_and_keeps_them_when_it_is_stopped(client):
    address = address_of(start(client, 5_000))
    while not (run := client.get(address).json())["secondsLeft"]:
        time.sleep(0.01)
    assert "each share of wins may be off by up to" in run["interim"]["doubt"]
    assert client.get(f"{address}/report.json").status_code == 404
    run = client.post(f"{address}/cancel").json()
    assert (run["state"], run["problem"], run["verdict"]["matches"]) == ("done", None, run["done"])
    assert client.get(f"{address}/report.json").json()["matches"] == run["done"] < 5_000


def test_a_check_ends_with_its_time_and_the_next_adds_to_it(client, monkeypatch):
    address = address_of(start(client, 5_000, seconds=55))
    assert client.get(address).json()["secondsLeft"] <= 55
    monkeypatch.setattr(lab_run, "monotonic", lambda: time.monotonic() + 55)
    quick = ended(client, address)
    assert (quick["state"], quick["problem"], quick["done"] < 5_000) == ("done", None, True)

    def report(started):
        ended(client, address := address_of(started))
        return client.get(f"{address}/report.json").json()

    assert report(start(client, 2, after=quick["id"])) == report(start(client, quick["done"] + 2))
    assert report(start(client, 2, DRAFT | {"npcs": []}, after=quick["id"]))["matches"] == 2


def test_a_check_keeps_its_time_even_if_no_match_ends(client, monkeypatch):
    monkeypatch.setattr(Lab, "play", lambda *_: (time.sleep(0.01) for _ in range(5_000)))
    address = address_of(start(client, 2, seconds=55))
    monkeypatch.setattr(lab_run, "monotonic", lambda: time.monotonic() + 55)
    assert "too short for a first result" in ended(client, address)["problem"]
    assert client.post(f"{address_of(start(client, 2))}/cancel").json()["state"] == "cancelled"


def test_a_lead_that_is_not_proven_is_named_as_such():
    sets = Counter({(("hq", hq), 1, 2): 60 for hq in (0, 1)})
    for team, won in (("red", 0), ("black", 2)):
        sets |= {(("team", team), won, 2): 12, (("team", team), 1, 2): 48}
    run = lab_run.CheckRun.ended(Findings(Job(yard(), 120, 1), Tally(matches=120, sets=sets)), Pace())
    assert present_run(run, language("en"))["verdict"]["fairness"] == "unfair"
    run.state = "running"
    interim = present_run(run, language("en"))["interim"]
    assert interim["reasons"] == ["Team Black is ahead so far, but that may still be chance."]


def test_the_pace_forgets_a_slow_start_and_slows_while_nothing_comes_in():
    pace = Pace()
    pace.note(9, 0)
    pace.note(11, 1)
    assert pace.seconds_for(100) is None
    for matches in range(2, 31):
        pace.note(10 + matches, matches)
    assert (pace.seconds_each, pace.seconds_for(100)) == (1, 110)
    pace.note(60, 30)
    assert pace.seconds_each == Pace(pace).seconds_each == 3


@pytest.mark.parametrize(("seconds", "basis"), [(60, 1_000), (2_000, 360)])
def test_a_search_is_cut_down_to_an_hour(seconds, basis):
    job = Job(yard(), 1_000, 1)
    (pace := Pace()).note(seconds, 1_000, is_last=True)
    assert lab_run.CheckRun.ended(Findings(job, Tally()), pace).search_basis == basis


@pytest.mark.parametrize(
    ("later", "leaves", "minutes", "cause"),
    [(121, False, 9, "closed"), (11, True, 9, "closed"), (61, False, 1, "minutes")],
)
def test_a_run_ends_when_its_page_is_gone_or_its_time_is_up(client, monkeypatch, later, leaves, minutes, cause):
    monkeypatch.setattr(lab_run, "MAX_MINUTES", minutes)
    address = address_of(start(client, 5_000))
    if leaves:
        client.post(f"{address}/leave")
    monkeypatch.setattr(lab_run, "monotonic", lambda: time.monotonic() + later)
    run = ended(client, address)
    assert (run["state"], cause in run["problem"]) == ("done", True)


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
