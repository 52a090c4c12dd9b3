"""Banishment, Blink and Dimension Door."""

import pytest

from arena import who
from covers import covers
from fifth.great_casters import FAIL, mage
from fifth.support import hp, knows, row, skip_rounds
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.basic import EndConcentration
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.content.spells.follow_ups import DismissSpell
from tischrunde.fifth.terms import Life

BANISH = Cast("banishment", ("B",))


@covers("spells", "banishment")
def test_the_banished_leave_the_flag_take_no_turns_and_come_back_on_the_nearest_free_square(arena):
    match = arena("R S B . r", R=mage("banishment"), carrying={"B": "red"})
    match.act("R", BANISH, dice=[FAIL])
    assert (match.flag("red").square, match.flag("red").carrier, knows(match, "red", "B")) == ((2, 0), None, False)
    match.act("S", Move((2, 0)))
    match.end_turn("S")
    assert match.decision.creature == "R"
    match.act("R", EndConcentration())
    assert match.view("red").figures["B"].square in ((1, 0), (3, 0))


@covers("spells", "banishment")
def test_the_banished_see_nothing_do_not_rest_and_still_count_as_standing(arena):
    match = arena("R Bb", R=mage("banishment"), B=who(hp=1), reserves=False)
    match.act("R", BANISH, dice=[FAIL])
    skip_rounds(match, "R", 2)
    assert (knows(match, "black", "R"), hp(match, "B"), match.result) == (False, [1], None)


@covers("spells", "banishment")
@pytest.mark.parametrize(("kind", "life"), [("fiend", Life.OUT), ("beast", Life.UP)])
def test_after_a_full_minute_a_creature_of_another_plane_stays_away(arena, kind, life):
    match = arena("R N", R=mage("banishment"), N=who(creature_type=kind))
    match.act("R", Cast("banishment", ("N",)), dice=[FAIL])
    skip_rounds(match, "R", 10)
    assert (match.creature("N").life, knows(match, "red", "N")) == (life, life is Life.UP)
    assert ("N" in match.view("red").order) == (life is Life.UP)


@covers("spells", "blink")
def test_on_an_11_a_blinker_is_out_of_reach_and_comes_back_within_10_ft(arena):
    match = arena("b . . R B", R=mage("blink"), carrying={"R": "black"})
    match.act("R", Cast("blink"))
    match.next_turn("R", dice=[10])
    assert match.flag("black").carrier == "R"
    match.end_turn("R", dice=[11])
    assert (match.refusal("B", Attack("R")), match.flag("black").carrier) == ("There is no such target.", None)
    assert match.until("R").decision.offers()[0].aim.choices == [(3, 0), (2, 0), (1, 0)]
    match.choose("R", square=(1, 0))
    assert match.view("black").figures["R"].square == (1, 0)
    match.act("R", DismissSpell("blink"))
    match.end_turn("R")


@covers("spells", "blink")
def test_a_blinker_sees_60_ft(arena):
    match = arena(row("R", 60, "B C"), R=mage("blink"))
    match.act("R", Cast("blink"))
    match.end_turn("R", dice=[20])
    assert (knows(match, "red", "B"), knows(match, "red", "C")) == (True, False)


@covers("spells", "dimension-door")
def test_dimension_door_takes_a_companion_through_a_wall_but_no_flag(arena):
    match = arena("b R S | . . . B", R=mage("dimension-door"), carrying={"S": "black"})
    match.act("R", Cast("dimension-door", square=(3, 0)))
    match.choose("R", "S")
    assert [match.creature(letter).square for letter in "RS"] == [(3, 0), (4, 0)]
    assert (match.flag("black").square, match.flag("black").carrier) == ((2, 0), None)


@covers("spells", "dimension-door")
def test_dimension_door_into_someone_unseen_fails_and_hurts_both_travellers(arena):
    match = arena("R S | . B", R=mage("dimension-door"))
    free, taken = (match.preview("R", Cast("dimension-door", square=(x, 0))) for x in (2, 3))
    assert repr(free) == repr(taken)
    match.act("R", Cast("dimension-door", square=(3, 0)))
    match.choose("R", "S", dice=[1, 2, 3, 4])
    assert (hp(match, "RSB"), match.creature("R").square) == ([10, 10, 20], (0, 0))
