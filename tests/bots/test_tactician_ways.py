"""The tactician finds its way."""

from collections import Counter

import pytest

from arena import who
from drill import ARCHER, STURDY, Drill, did, won
from tischrunde.fifth.actions.basic import Dash, Disengage, Dodge, Search
from tischrunde.fifth.actions.doors import Close, Force, PickLock
from tischrunde.fifth.actions.move import Move, StandUp
from tischrunde.fifth.actions.ready import Ready
from tischrunde.fifth.actions.vertical import Climb

CLIMBER = who(str=18, max_hp=60, skills={"athletics": 1})


@pytest.mark.parametrize(
    "way",
    [". ' . + .", ". % _", ". 2 2 .", ". 6 6 .", ". |2 .", ". | _^ _^ | .", ". ! ."],
    ids=["doors", "window", "ledge", "cliff", "wall", "roof", "lava"],
)
def test_it_fetches_the_flag_across(way):
    match = Drill(f"r R {way} . b .", R={**CLIMBER, "max_hp": 200}, terrain={"climb_dc": 10}).play(won)
    assert not any(damage["type"] == "fire" for damage in match.events("damage"))


def test_it_picks_a_lock_if_it_has_the_tools_and_else_breaks_in():
    sketch = "r . R + . . b"
    assert did(Drill(sketch, R=who("rogue")).turn(), PickLock)
    assert did(Drill(sketch).turn(), Force)


def test_it_takes_a_short_way_round_a_locked_door():
    answers = Drill("r . R + . . b / . . . . . .").turn()
    assert not did(answers, Force)


def test_only_the_strong_climb_where_there_is_a_long_way_round():
    sketch = " / ".join(["r . R |2 . . b", *[". . . | . . ."] * 12, ". . . . . ."])
    assert did(Drill(sketch, R=CLIMBER).turn(), Climb)
    assert not did(Drill(sketch).turn(), Climb)


def test_it_walks_round_lava():
    match = Drill("r R ! ! . b / . . ! ! . . / . . . . . .").play(won)
    assert match.creature("R").hp == 20


def test_it_gets_up_and_out_of_lava_first():
    match = Drill("R! ! . .", R=STURDY, variant="deathmatch")
    match.give("R", "prone")
    assert match.turn()[:2] == [StandUp(), Move(path=((1, 0), (2, 0)))]


def test_it_walks_round_a_hazard():
    match = Drill("r R . . . . b / . . . . . . . / . . . . . . .")
    match.give("black-reserve", "spike-growth", source="black-reserve", area=((3, 0), (3, 1)), notes=("red",))
    match.play(won)
    assert not {(3, 0), (3, 1)} & {step["square"] for step in match.events("step")}


def test_it_dashes_when_there_is_nobody_to_fight():
    match = Drill("r R" + " ." * 40 + " b")
    assert did(match.turn(), Dash)
    assert match.square() == (13, 0)


@pytest.mark.parametrize(("runner", "waits_with"), [(who(), Dodge), (ARCHER, Ready)])
def test_it_does_not_dash_to_where_the_other_team_could_already_be(runner, waits_with):
    match = Drill("r R" + " ." * 20 + " b", R=runner)
    assert did(match.turn(), waits_with)
    assert match.square() == (7, 0)


def test_where_there_are_npcs_it_first_lets_the_other_team_come():
    match = Drill("r . . R" + " ." * 18 + " b / N" + " ." * 22, N=STURDY, order="RN")
    match.give("N", "asleep")
    assert [did(match.turn(), Move) for _ in range(3)] == [False, False, True]


def test_it_races_for_a_flag_in_the_open_all_the_same():
    assert did(Drill("r R" + " ." * 10 + " n" + " ." * 10 + " b", variant="small-raid").turn(), Dash)


def test_the_last_one_out_shuts_the_door():
    match = Drill("Sr R + . . . . . . . . . . . . . . b", order="RS")
    assert not did(match.turn("R"), Close)
    assert did(match.turn("S"), Close)
    assert match.view("red").portals == ["locked"]


def test_a_carrier_runs_round_an_enemys_reach():
    match = Drill("r . . . . . R / . . . B . . . / . . . . . . . / . . . . . . .", carrying={"R": "black"}, order="RB")
    match.play(won)
    assert not match.events("opportunity")


@pytest.mark.parametrize(("hp", "disengages"), [(2, True), (200, False)])
def test_a_carrier_disengages_only_if_it_cannot_bear_the_blow(hp, disengages):
    match = Drill("r" + " ." * 15 + " R B", carrying={"R": "black"}, R=who(max_hp=200, hp=hp))
    assert did(match.turn(), Disengage) == disengages
    assert bool(match.events("opportunity")) != disengages
    assert match.square()[0] <= 10


def hide_and_seek():
    """B is seen in the east, and steps behind a wall."""
    match = Drill("R" + " ." * 14 + " B / " + ". " * 15 + "| .", order="BR", variant="deathmatch", B=STURDY)
    match.act("B", Move(path=((15, 1),)))
    assert "B" not in match.view("red").figures
    return match


def test_it_hunts_where_it_last_saw_an_enemy():
    match = hide_and_seek()
    match.turn()
    match.turn()
    assert match.square() == (12, 0)
    match.play(Drill.targets)


def test_it_searches_where_a_trail_ends_and_gives_an_old_one_up():
    match = hide_and_seek()
    match.fight.place(match.creature("B"), (0, 5))
    assert any(did(match.turn(), Search) for _ in range(3))
    match.turn()
    assert match.square()[0] < 12


def test_no_direction_is_favoured_where_two_ways_are_equal():
    sketch = ". . . . . / r R # . b / . . . . ."
    rows = Counter(Drill(sketch, seed).turn()[0].path[0][1] for seed in range(60))
    assert min(rows[0], rows[2]) >= 20
