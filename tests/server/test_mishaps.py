"""What goes wrong on an evening harms nobody. These run against a real server on loopback."""

import json
import socket
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

import kills
from evening import ANNA, BEN, CARA, MASTER, seated
from live import Server
from tischrunde.bots.tactician import Tactician
from tischrunde.core.text import UserError
from tischrunde.fifth.actions.basic import Dodge
from tischrunde.fifth.decisions import TurnDecision
from tischrunde.fifth.prompts import Choose
from tischrunde.server import connection
from tischrunde.server.app import create_app
from tischrunde.server.ctf.table import Table
from tischrunde.store import Store

ROOT = Path(__file__).parents[2]


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path).running() as running:
        yield running


@pytest.fixture
def record(server, example):
    """It is Ben's turn."""
    return seated(server.hall.store, example).record


def number(seat):
    return seat.next("update")["decision"]["number"]


def test_two_tabs_on_one_seat_both_follow_and_an_answer_counts_once(server, record):
    with server.sit(record.seats[BEN]) as first, server.sit(record.seats[BEN]) as second:
        asked = number(first)
        assert number(second) == asked
        assert first.ask("dodge", asked)["type"] == "accepted"
        assert number(second) == number(first) == asked + 1
        assert second.ask("pass", asked)["code"] == first.ask("dodge", asked)["code"] == "stale"


def test_a_phone_that_slept_gets_all_that_it_missed(server, record):
    with server.sit(record.seats[ANNA]) as anna:
        anna.next("update")
    with server.sit(record.seats[BEN]) as ben:
        ben.ask("dodge", number(ben))
        ben.ask("say", text="Wake up", to="red")
    with server.sit(record.seats[ANNA]) as anna:
        assert "Dodg" in anna.next("update")["events"][-1]["text"]
        assert anna.next("chat")["lines"][-1]["text"] == "Wake up"


def test_a_client_that_stops_reading_is_cut_off_and_stalls_nobody(server, record, monkeypatch):
    monkeypatch.setattr(connection, "MAX_BACKLOG", 300_000)
    monkeypatch.setattr(connection, "MAX_MESSAGES_A_SECOND", 10_000)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    narrow.connect(("127.0.0.1", server.port))
    with (
        server.sit(record.seats[MASTER]) as master,
        server.sit(record.seats[ANNA], sock=narrow, max_queue=1, compression=None),
    ):
        while not master.next("table")["teams"][0]["characters"][0]["present"]:
            pass
        # Each rewind sends every seat the board and the whole log again.
        for rewinds in range(100):
            assert master.ask("rewind", rewinds, turn=rewinds)["type"] == "accepted"
            if not master.next("table")["teams"][0]["characters"][0]["present"]:
                return
        # The seat counts as present until closing it has timed out, which on a fast machine is after the last rewind.
        assert not master.next("table")["teams"][0]["characters"][0]["present"]


def test_a_bot_that_is_thinking_blocks_no_other_table(server, record, example, monkeypatch):
    thinking, done, answer = threading.Event(), threading.Event(), Tactician.answer

    def ponder(*arguments):
        thinking.set()
        done.wait(60)
        return answer(*arguments)

    monkeypatch.setattr(Tactician, "answer", ponder)
    with server.sit(Table.open(server.hall.store, example, ["black"], 1).record.seats["black"]):
        assert thinking.wait(30)
        try:
            with server.sit(record.seats[BEN]) as ben:
                assert ben.ask("dodge", number(ben))["type"] == "accepted"
        finally:
            done.set()


def test_an_exception_in_a_rule_pauses_that_table_at_its_last_good_state_and_tells_its_host(
    server, record, monkeypatch
):
    with server.sit(record.seats[BEN]) as ben, server.sit(record.seats[CARA]) as cara, server.client() as host:
        before = ben.next("update")
        with monkeypatch.context() as patch:
            patch.setattr(Dodge, "perform", lambda *_: 1 / 0)
            refusal = ben.ask("dodge", before["decision"]["number"])
        assert refusal["code"] == "trouble"
        assert [message for message in map(json.loads, ben.received) if message["type"] == "update"][-1] == before
        assert ben.ask("dodge", before["decision"]["number"])["code"] == "paused"
        while not cara.next("table")["trouble"]:
            pass
        assert all("has hit an error" in host.get(page).text for page in ("/", f"/tables/{record.id}"))
        assert "has hit an error" not in host.post(f"/tables/{record.id}/resume").text
        assert ben.ask("dodge", before["decision"]["number"])["type"] == "accepted"


def test_a_seat_that_cannot_be_shown_its_offers_is_told_and_the_game_master_stays(server, record, monkeypatch):
    with server.sit(record.seats[BEN]) as ben, server.sit(record.seats[MASTER]) as master:
        asked = number(ben)
        monkeypatch.setattr(TurnDecision, "offers", lambda _: 1 / 0)
        assert ben.ask("dodge", asked)["type"] == "accepted"
        assert ben.next("failed", "refused")["type"] == "failed"
        while not master.next("table")["trouble"]:
            pass
        assert master.ask("rewind", turn=0)["type"] == "accepted"


def test_a_bot_whose_answer_is_refused_pauses_its_table(server, example, monkeypatch):
    monkeypatch.setattr(Tactician, "answer", lambda *_: Choose("nonsense"))
    with server.sit(Table.open(server.hall.store, example, ["black"], 1).record.seats["black"]) as seat:
        seat.next("table")
        assert "has hit an error" in seat.next("table")["trouble"]


def test_a_damaged_table_spoils_no_other_and_can_be_deleted(server, record):
    with server.hall.store._writer as database:
        database.execute("UPDATE tables SET summary = '{x'")
    with server.client() as host:
        assert all("damaged" in host.get(page).text for page in ("/", f"/tables/{record.id}"))
        assert "damaged" not in host.post(f"/tables/{record.id}/delete").text


def test_a_full_disk_is_named_loses_nothing_and_play_goes_on_once_there_is_room(server, record):
    database = server.hall.store._writer
    with server.sit(record.seats[BEN]) as ben, server.client() as host:
        asked = number(ben)
        database.execute("PRAGMA max_page_count = 1")
        replies = [ben.ask("say", text="x" * 500) for _ in range(15)]
        assert "disk is full" in replies[-1]["reason"]
        assert "disk is full" in host.post("/tables", data={"scenario": "example"}).json()["problem"]
        database.execute("PRAGMA max_page_count = 1000000")
        assert ben.ask("try-again")["type"] == ben.ask("dodge", asked)["type"] == "accepted"
    said = [line for line in server.hall.store.chat(record.id) if line["kind"] == "say"]
    assert len(said) == sum(reply["type"] == "accepted" for reply in replies)


def test_nobody_hears_of_an_answer_whose_commit_fails(server, record):
    def no_commit(action, subject, *_):
        return sqlite3.SQLITE_DENY if (action, subject) == (sqlite3.SQLITE_TRANSACTION, "COMMIT") else sqlite3.SQLITE_OK

    store = server.hall.store
    with server.sit(record.seats[BEN]) as ben, server.sit(record.seats[MASTER]) as master:
        asked, steps = number(ben), len(store.steps(record.id))
        store._writer.set_authorizer(no_commit)
        assert ben.ask("dodge", asked)["code"] == "trouble"
        while not master.next("table")["trouble"]:
            pass
        assert not any("Dodging" in text for text in master.received if text.startswith('{"type":"update"'))
        store._writer.set_authorizer(None)
        assert len(store.steps(record.id)) == steps
        assert ben.ask("try-again")["type"] == ben.ask("dodge", asked)["type"] == "accepted"
        assert len(store.steps(record.id)) == steps + 1
        while "Dodging" not in json.dumps(master.next("update")):
            pass


def test_malformed_oversized_nested_and_too_frequent_messages_are_refused_and_the_seat_plays_on(server, record):
    nested = '{"type": "answer", "answer": {"do": %s}}'
    with server.sit(record.seats[BEN]) as ben:
        asked = number(ben)
        for text in ("", "{", "[]", b"\xff", '{"type": "answer"}', '{"type": "answer", "answer": {}, "number": NaN}'):
            assert ben.send(text)["code"] == "malformed"
        assert ben.send(" " * 65_537)["code"] == "too-large"
        assert (
            ben.send(nested % ("[" * 11 + "]" * 11))["code"] == ben.send(nested % ("[" * 30_000))["code"] == "too-deep"
        )
        assert ben.send(nested % ("[" * 10 + "]" * 10))["code"] == "illegal"
        for _ in range(1000):
            ben.socket.send(nested % "0")
        assert "too-fast" in [ben.next("refused")["code"] for _ in range(1000)]
    with server.sit(record.seats[BEN]) as ben:
        assert ben.ask("dodge", asked)["type"] == "accepted"


def test_revoking_a_link_or_deleting_the_table_closes_its_sockets(server, record):
    with server.sit(record.seats[BEN]) as ben, server.sit(record.seats[CARA]) as cara, server.client() as host:
        for seat, path, form in ((ben, "renew", {"seat": BEN}), (cara, "delete", {})):
            seat.next("update")
            assert host.post(f"/tables/{record.id}/{path}", data=form).status_code == 200
            with pytest.raises(ConnectionClosed) as closed:
                seat.next()
            assert closed.value.rcvd.code == 4001
            assert host.get(f"/seat/{record.seats[BEN]}").status_code == 404
    with closing(sqlite3.connect(server.data / "tischrunde.sqlite3")) as db:
        parts = ("tables", "seats", "steps", "events", "snapshots", "chat")
        assert [db.execute(f"SELECT * FROM {part}").fetchall() for part in parts] == [[]] * 6


def serve(*options):
    command = [sys.executable, "-m", "tischrunde", "serve", "--lang", "en", *map(str, options)]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


def test_a_port_in_use_and_a_second_server_on_the_same_folder_are_named(server, tmp_path):
    for options, cause in (((server.port, tmp_path / "other"), "--port"), ((0, server.data), "Another tischrunde")):
        result = serve("--port", options[0], "--data", options[1])
        assert (result.returncode, cause in result.stderr, "Traceback" in result.stderr) == (2, True, False)


def test_a_database_that_is_damaged_in_the_middle_is_refused_and_left_alone(tmp_path, example):
    path = tmp_path / "tischrunde.sqlite3"
    with closing(Store(path)) as store:
        seated(store, example)
    content = path.read_bytes()
    path.write_bytes(damaged := content[:8192] + bytes(8192) + content[16384:])
    with pytest.raises(UserError, match="cannot be opened"):
        create_app(tmp_path)
    assert path.read_bytes() == damaged


def test_no_acknowledged_answer_is_lost_to_a_kill(tmp_path):
    acknowledged, lost = kills.run(tmp_path, kills=3)
    assert (acknowledged > 3, lost) == (True, 0)


def test_the_example_client_plays_a_seat_to_the_end(server, example):
    link = f"{server.address}seat/{Table.open(server.hall.store, example, ['red'], 1).record.seats['red']}"
    output = subprocess.check_output([sys.executable, ROOT / "examples" / "play_seat.py", link], timeout=120)
    assert b"wins" in output.splitlines()[-1]
    assert any(f"{pc.name} attacks".encode() in output for pc in example.teams[0].characters)
