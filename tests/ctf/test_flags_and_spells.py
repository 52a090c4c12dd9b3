"""Flags, and what spells make of those who go for them."""

from arena import caster, who
from tischrunde.ctf.rules.flags import KnockFlag, PickUpFlag
from tischrunde.ctf.rules.spoils import TakeTreasure
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.basic import Dash


def test_an_enlarged_creature_picks_up_what_lies_on_any_of_its_squares(arena):
    match = arena("R $ . B / . b . .", R=who(weapons=[]), treasure="potion-of-healing")
    match.give("R", "enlarged")
    assert (match.refusal("R", PickUpFlag("black")), match.refusal("R", TakeTreasure())) == (None, None)


def test_an_enlarged_carrier_is_home_with_any_of_its_squares(arena):
    match = arena("R . r . . B / . . . . . .", carrying={"R": "black"})
    match.give("R", "enlarged")
    match.next_turn("R").end_turn("R", dice=[1])
    assert match.result == ("red", "objective")


def test_a_cantrip_that_would_knock_a_flag_away_can_be_countered(arena):
    match = arena("R . B", R=caster("fire-bolt"), B=caster("counterspell", slots=(0, 0, 1)), carrying={"B": "red"})
    match.act("R", KnockFlag("B", "fire-bolt"))
    match.choose("B", "counterspell")
    assert (match.decision.topic, match.flag("red").carrier) == ("turn", "B")


def test_a_hasted_carrier_makes_both_attacks_and_then_dashes(arena):
    match = arena("R B", R=who(attacks=2), carrying={"R": "black"})
    match.give("R", "haste")
    for _ in range(2):
        match.act("R", Attack("B", "longsword"), dice=[1])
    match.act("R", Dash())
    assert match.refusal("R", Attack("B", "longsword")) == match.refusal("R", Dash()) == "The action is used up."
