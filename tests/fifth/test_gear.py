"""Hands, object interactions and armour."""

import pytest

from arena import caster, who
from covers import covers
from fifth.support import edges, roll_check, roll_save
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.basic import Dodge
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.doors import PickLock
from tischrunde.fifth.actions.gear import Doff, Don, Draw, Drop, PickUp, Stow
from tischrunde.fifth.actions.move import Move


def test_one_object_interaction_is_free_and_a_second_takes_the_action(arena):
    match = arena("R", R=who(pack={"mace": 1, "dagger": 1}))
    match.act("R", Stow("longsword"))
    assert match.refusal("R", Dodge()) is None
    match.act("R", Draw("mace"))
    assert "action is used up" in match.refusal("R", Dodge())
    assert "used up" in match.refusal("R", Draw("dagger"))
    assert (match.creature("R").weapons, match.creature("R").pack) == (["mace"], {"dagger": 1, "longsword": 1})


def test_dropping_is_free_and_an_attack_draws_its_weapon_with_the_interaction(arena):
    match = arena("R B", R=who(pack={"maul": 1}))
    assert "free hands" in match.refusal("R", Attack("B", "maul"))
    match.act("R", Drop("longsword"))
    match.act("R", Attack("B", "maul"), dice=[2])
    assert match.creature("R").weapons == ["maul"]
    assert "used up" in match.refusal("R", PickUp("longsword"))


def test_an_attack_cannot_draw_once_the_interaction_is_spent(arena):
    match = arena("R B", R=who(pack={"mace": 1}))
    match.act("R", Stow("longsword"))
    assert "no object interaction" in match.refusal("R", Attack("B", "mace"))


@pytest.mark.parametrize("action", [Draw("dagger"), Don("shield")])
def test_a_creature_has_two_hands(arena, action):
    match = arena("R", R=who(weapons=["mace", "club"], pack={"dagger": 1, "shield": 1}))
    assert "free hand" in match.refusal("R", action)


def test_a_dropped_weapon_stays_where_it_fell(arena):
    match = arena("R . .")
    match.act("R", Drop("longsword"))
    match.act("R", Move((2, 0)))
    assert match.refusal("R", PickUp("longsword")) is not None
    match.act("R", Move((1, 0)))
    match.act("R", PickUp("longsword"))
    assert (match.creature("R").weapons, match.state.dropped) == (["longsword"], [])


@pytest.mark.parametrize(
    ("armor", "dexterity", "ac"),
    [
        (None, 18, 14),
        ("leather-armor", 18, 15),
        ("scale-mail", 18, 16),
        ("scale-mail", 8, 13),
        ("chain-mail", 18, 16),
        ("chain-mail", 8, 16),
    ],
)
def test_dexterity_counts_fully_in_light_armour_up_to_2_in_medium_and_not_in_heavy(arena, armor, dexterity, ac):
    assert arena("R", R=who(armor=armor, dex=dexterity)).creature("R").ac == ac


def test_a_shield_gives_2_and_takes_an_action_to_put_on_or_take_off(arena):
    match = arena("R", R=who(pack={"shield": 1}))
    match.act("R", Don("shield"))
    assert (match.creature("R").ac, match.creature("R").free_hands) == (12, 0)
    assert "action is used up" in match.refusal("R", Doff("shield"))
    match.next_turn("R").act("R", Doff("shield"))
    assert (match.creature("R").ac, match.creature("R").pack) == (10, {"shield": 1})


@pytest.mark.parametrize(
    ("armor", "on", "off"), [("leather-armor", 10, 10), ("hide-armor", 50, 10), ("ring-mail", 100, 50)]
)
def test_armour_takes_minutes_to_put_on_and_take_off(arena, armor, on, off):
    match = arena("R", R=who(pack={armor: 1}))
    for action, count, before, after in ((Don(armor), on, None, armor), (Doff(armor), off, armor, None)):
        for _ in range(count):
            assert match.creature("R").armor == before
            match.act("R", action)
            match.next_turn("R")
        assert match.creature("R").armor == after


@pytest.mark.parametrize(("strength", "speed"), [(12, 20), (13, 30)])
def test_armour_too_heavy_for_its_wearer_costs_10_feet(arena, strength, speed):
    assert arena("R", R=who(armor="chain-mail", str=strength)).creature("R").speed == speed


@pytest.mark.parametrize(
    ("kind", "value", "speed"),
    [("haste", 0, 40), ("exhaustion", 2, 10), ("giant-strength", 21, 30), ("gaseous-form", 0, 10)],
)
def test_the_weight_of_armour_counts_after_strength_and_before_speed_is_multiplied(arena, kind, value, speed):
    match = arena("R", R=who(armor="chain-mail"))
    match.give("R", kind, value=value)
    assert match.creature("R").speed == speed


def test_noisy_armour_hinders_stealth(arena):
    match = arena("R", R=who(armor="scale-mail"))
    assert roll_check(match, "R", "stealth", [15, 5]) == 5
    assert roll_check(match, "R", "acrobatics", [15]) == 15


@pytest.mark.parametrize("worn", [{"armor": "leather-armor"}, {"shield": "shield"}])
def test_untrained_armour_hinders_strength_and_dexterity_rolls_and_prevents_spells(arena, worn):
    match = arena("R B", R=caster("fire-bolt", training=(), **worn))
    assert "not trained" in match.refusal("R", Cast("fire-bolt", ("B",)))
    assert roll_check(match, "R", "athletics", [15, 5]) == 5
    assert not roll_save(match, "R", "dex", [15, 5])
    assert roll_save(match, "R", "wis", [15])
    match.act("R", Attack("B"), dice=[15, 5])
    assert edges(match) == ([], ["untrained-armor"])


FOCUSES = ("component-pouch", "arcane-focus", "druidic-focus", "holy-symbol", "lute")


@covers("items", *FOCUSES)
@pytest.mark.parametrize("focus", FOCUSES)
def test_a_focus_serves_its_own_classes_and_a_pouch_everyone(arena, focus):
    match = arena("R B", R=caster("bless", pack={focus: 1}, focuses=(focus,)), B=caster("bless", pack={focus: 1}))
    assert match.refusal("R", Cast("bless", ("R",))) is None
    assert (match.refusal("B", Cast("bless", ("B",))) is None) == (focus == "component-pouch")


@covers("items", "thieves-tools")
def test_a_lock_is_picked_with_thieves_tools_only(arena):
    match = arena("R + B", R=who(pack={"thieves-tools": 1}))
    picks = [
        [o for o in match.until(c).decision.offers() if isinstance(o.answer, PickLock) and not o.refusal] for c in "RB"
    ]
    assert [len(offers) for offers in picks] == [1, 0]
