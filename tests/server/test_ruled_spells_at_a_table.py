"""A table offers ruled spells while its game master is connected, and waits for the ruling."""

import pytest

from evening import ANNA, BEN, CARA, MASTER, SPECTATORS, ask, log, on_joining, reopened, step
from ruled_evening import seated_with_ruled_spell
from tischrunde.core.decision import RefusedError
from tischrunde.server.ctf.table import Table
from tischrunde.server.live import PausedError


@pytest.fixture
def table(store, example):
    table = seated_with_ruled_spell(store, example)
    ask(table, BEN, "start-match")
    step(table)
    return table


def is_offered(table):
    offers = on_joining(table, BEN)["update"]["decision"]["offers"]
    return any(offer["answer"].get("spell") == "detect-magic" for offer in offers)


def cast(table):
    ask(table, BEN, "cast", table.match.decision.number, spell="detect-magic")


def test_the_offer_comes_and_goes_with_the_game_master_and_no_player_can_fake_one(table):
    number = table.match.decision.number
    assert (is_offered(table), table.due()) == (True, None)
    table.present = {ANNA, BEN, CARA}
    step(table)
    assert (is_offered(table), table.match.decision.number) == (False, number)
    with pytest.raises(RefusedError):
        ask(table, BEN, "master-present", present=True)
    with pytest.raises(RefusedError):
        cast(table)


def test_play_waits_for_the_ruling_also_after_a_restart(table):
    cast(table)
    table = reopened(table)
    assert "Liora’s Detect Magic. Level 1" in on_joining(table, MASTER)["table"]["ruling"]
    assert not any("starts again" in line for line in log(table, MASTER))
    with pytest.raises(PausedError):
        ask(table, BEN, "pass", table.match.decision.number)
    ask(table, MASTER, "rule-end-spell", target="red-liora")
    ask(table, MASTER, "pause", paused=False)
    ask(table, BEN, "pass", table.match.decision.number)
    assert on_joining(table, MASTER)["table"]["ruling"] is None


def test_the_pause_tells_other_teams_and_spectators_nothing(table):
    before = [on_joining(table, seat) for seat in (CARA, SPECTATORS)]
    cast(table)
    assert on_joining(table, ANNA)["table"]["paused"]
    assert [on_joining(table, seat) for seat in (CARA, SPECTATORS)] == before
    ask(table, MASTER, "pause", paused=False)
    assert [on_joining(table, seat) for seat in (CARA, SPECTATORS)] == before


def test_a_match_that_waits_for_a_ruling_can_be_exported(table, store):
    cast(table)
    copy = Table.imported(store, table.export().encode(), "match.json", 2)
    assert on_joining(copy, MASTER)["table"]["ruling"] == on_joining(table, MASTER)["table"]["ruling"]
