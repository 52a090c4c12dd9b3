"""Whole matches of the tactician."""

import pytest

from tischrunde.bots import play_out, seat_bots
from tischrunde.core.event import digest
from tischrunde.ctf.match import Match
from tischrunde.ctf.scenarios.scenario import load_scenario


def tacticians(scenario, seed):
    return seat_bots({team.id: "tactician" for team in scenario.teams}, seed)


@pytest.mark.parametrize(("name", "teams"), [("great-raid", None), ("example", 3)])
def test_a_match_between_tacticians_is_decided_soon(name, teams):
    scenario = load_scenario(name, teams=teams)
    match = Match.new(scenario, 1).start()
    play_out(match, tacticians(scenario, 1))
    assert match.result.winner is not None
    assert match.rounds <= 30


def test_a_restored_match_goes_on_the_same_way(example):
    match, moments = Match.new(example, 2), []
    match.start(lambda: moments.append((match.snapshot(), len(match.events))))
    play_out(match, tacticians(example, 2))
    snapshot, told = moments[len(moments) // 2]
    restored = Match.restore(example, 2, snapshot)
    known = len(restored.events)
    play_out(restored.start(), tacticians(example, 2))
    assert digest(restored.events[known:]) == digest(match.events[told:])
