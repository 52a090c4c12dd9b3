import json
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from evening import ANNA, CARA, MASTER, ask, log, on_joining, play, reopened
from tischrunde.core.text import UserError
from tischrunde.fifth.bestiary.monsters import MONSTERS
from tischrunde.server.ctf.table import Table
from tischrunde.server.live import Request
from tischrunde.server.schips.table import SchipsTable
from tischrunde.store import Store
from tischrunde.words.language import language

FIXTURES = Path(__file__).parent.parent / "fixtures"


def everything(table):
    """All that Red would be sent on joining."""
    return on_joining(table, "red")["update"]


def against_bots(store, example):
    table = Table.open(store, example, ["red"], 5)
    table.present = {"red"}
    return table


def test_a_table_that_is_reopened_after_every_answer_plays_the_same_match(store, example):
    steady, restarted = (against_bots(store, example) for _ in range(2))
    while steady.match.decision:
        play(steady, 1)
        play(restarted, 1)
        restarted = reopened(restarted)
        if steady.decision_of("red") or steady.match.result:
            assert everything(restarted) == everything(steady)
    assert restarted.match.result == steady.match.result


def test_every_answer_roll_event_and_turn_start_is_stored(tmp_path, store, example):
    table = against_bots(store, example)
    play(table, 60)
    with closing(sqlite3.connect(tmp_path / "tables.sqlite3")) as db:
        steps = db.execute("SELECT answer, rolls FROM steps").fetchall()
        [(snapshots,)] = db.execute("SELECT count(*) FROM snapshots")
    state = table.match._contest.state
    assert sum(answer is not None for answer, _ in steps) == 60
    assert sum(len(json.loads(rolls)) for _, rolls in steps) == sum(state.rolled.values()) - state.rolled["set-up"]
    assert len(store.history(table.record.id).events) == len(table.match.events)
    assert snapshots >= state.turn


def test_if_the_part_turn_no_longer_replays_the_table_is_told_and_the_turn_starts_again(tmp_path, store, example):
    table = against_bots(store, example)
    while not (table.decision_of("red") and store.history(table.record.id).answers):
        play(table, 1)
    creature = table.match.decision.creature
    with closing(sqlite3.connect(tmp_path / "tables.sqlite3")) as db, db:
        db.execute("""UPDATE steps SET answer = '{"do": "dodge"}' WHERE step = (SELECT max(step) FROM steps)""")
    for _ in range(2):
        table = reopened(table)
        assert [event["kind"] for event in everything(table)["events"]].count("turn-restarted") == 1
        assert table.match.decision.creature == creature
        assert table.match.view("red").own[creature].budget.moved == 0


def test_a_running_match_keeps_the_figures_that_it_began_with(store, example, monkeypatch):
    table = against_bots(store, example)
    play(table, 20)
    monkeypatch.setitem(MONSTERS._made, "bandit", replace(MONSTERS["bandit"], hp=99))
    assert reopened(table).match._contest.creatures["bandit-1"].max_hp == 11


def test_the_frozen_database_of_version_1_opens_whole_and_plays_on(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.sqlite3")) as db:
        db.executescript((FIXTURES / "database-v1.sql").read_text("utf-8"))
    with closing(Store(tmp_path / "old.sqlite3")) as store:
        [record] = store.tables()
        stored = [event for event in store.history(record.id).events if "red" in event.shown]
        table = Table(store, record).resume()
        table.present = {"red"}
        assert [event["kind"] for event in everything(table)["events"]][: len(stored)] == [e.kind for e in stored]
        assert table.match.rounds == record.summary["round"]
        play(table)
        assert table.match.result is not None


def test_a_newer_or_damaged_database_is_refused_and_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "newer")) as db:
        db.execute("PRAGMA user_version = 99")
    (tmp_path / "damaged").write_text("not a database" * 100)
    for name, cause in (("newer", "newer tischrunde"), ("damaged", "cannot be opened")):
        before = (tmp_path / name).read_bytes()
        with pytest.raises(UserError) as error:
            Store(tmp_path / name)
        assert cause in language("en").say(error.value.text)
        assert (tmp_path / name).read_bytes() == before


def test_the_frozen_database_of_version_2_opens_whole_and_plays_on(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.sqlite3")) as db:
        db.executescript((FIXTURES / "database-v2.sql").read_text("utf-8"))
    with closing(Store(tmp_path / "old.sqlite3")) as store:
        campaign, match = store.tables()
        table = Table(store, match).resume()
        assert [player.name for player in table.seating.players.values()] == ["Anna", "Ben", "Cara"]
        assert "Left flank" in [line["text"] for line in on_joining(table, ANNA)["chat"]["lines"]]
        assert any("rewinds" in line for line in log(table, CARA))
        assert on_joining(table, CARA)["update"]["die"]["sides"] == 20
        table.present = {ANNA}
        ask(table, MASTER, "configure", settings={})
        play(table)
        assert table.match.result is not None

        schips = SchipsTable(store, campaign).resume()
        heroes = len(schips.campaign.state.heroes)
        assert "Yasinde joins the table." in json.dumps(on_joining(schips, MASTER))
        schips.handle(MASTER, Request(type="answer", number=1, answer={"do": "undo"}))
        assert len(schips.campaign.state.heroes) == heroes - 1


def test_the_frozen_export_of_version_1_opens_whole_and_plays_on(store):
    table = Table.imported(store, (FIXTURES / "match-v1.json").read_bytes(), "match-v1.json", seed=1)
    assert table.seating.policies == {"red-liora": {"inspiration": "never"}}
    assert any("rewinds" in line for line in log(table, CARA))
    table.present = {ANNA}
    play(table)
    assert table.match.result is not None
