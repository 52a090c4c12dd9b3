import pytest

from arena import caster, who
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.basic import Stabilise
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.terms import Life

DOWN = [Life.DYING, Life.STABLE, Life.DEAD]


@pytest.mark.parametrize("life", DOWN)
def test_every_down_pcs_player_rolls_or_concedes(arena, life):
    match = arena("R B")
    match.knock_down("B", life)
    assert [offer.answer.option for offer in match.until("B").decision.offers()] == ["roll", "concede"]
    assert match.view("red").figures["B"].health == "down"


def test_conceding_eliminates_the_pc(arena):
    match = arena("R B")
    match.knock_down("B")
    match.choose("B", "concede")
    match.end_turn("R")
    assert (match.view("red").eliminated, match.decision.creature) == (["B"], "R")


def test_only_the_own_team_sees_rolls_and_tallies(arena):
    match = arena("R B")
    match.knock_down("B")
    match.choose("B", "roll", dice=[4])
    assert match.events("death-save", seen_by="red") == [{"actor": "B", "target": None}]
    assert match.events("death-save", seen_by="black")[0]["failures"] == 1


@pytest.mark.parametrize(("life", "hp"), [(Life.DYING, 1), (Life.STABLE, 0), (Life.DEAD, 0)])
def test_only_the_dying_gain_by_a_natural_20(arena, life, hp):
    match = arena("R B")
    match.knock_down("B", life)
    match.choose("B", "roll", dice=[20])
    assert match.creature("B").hp == hp


def test_the_stable_lose_nothing_by_the_roll(arena):
    match = arena("R B")
    match.knock_down("B", Life.STABLE)
    match.choose("B", "roll", dice=[1])
    assert (match.creature("B").life, match.creature("B").death_failures) == (Life.STABLE, 0)


def test_after_three_failures_healing_spends_the_slot_and_does_nothing(arena):
    match = arena("C B", C=caster("cure-wounds"))
    match.knock_down("B")
    match.choose("B", "roll", dice=[1])
    match.choose("B", "roll", dice=[9])
    match.act("C", Cast("cure-wounds", ("B",)), dice=[8])
    assert (match.creature("B").life, match.creature("B").hp, match.creature("C").left("slot-1")) == (Life.DEAD, 0, 3)


def test_death_by_massive_damage_looks_like_any_fall(arena):
    logs = []
    for max_hp in (4, 20):
        match = arena("R B", B=who(max_hp=max_hp, hp=1))
        match.act("R", Attack("B", "longsword"), dice=[15, 8])
        logs.append((match.creature("B").life, match.log("red")))
    assert [life for life, _ in logs] == [Life.DEAD, Life.DYING]
    assert logs[0][1] == logs[1][1]


def test_stabilising_shows_its_check_but_no_outcome(arena):
    logs = set()
    for life in DOWN:
        match = arena("R B")
        match.knock_down("B", life)
        match.act("R", Stabilise("B"), dice=[15])
        logs.add(match.log("red"))
    assert len(logs) == 1
    assert "15 (Medicine)" in logs.pop()
