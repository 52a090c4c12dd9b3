"""Attack rolls, and what a weapon's properties do to them."""

import pytest

from arena import who
from fifth.support import archer, edges, row
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.basic import Dodge
from tischrunde.fifth.actions.gear import PickUp
from tischrunde.fifth.terms import Size


@pytest.mark.parametrize(("dice", "left"), [([4], 20), ([5, 6], 11)])
def test_an_attack_hits_if_it_reaches_the_ac_and_adds_the_modifier_to_damage(arena, dice, left):
    match = arena("R B", R=who(str=16))
    match.act("R", Attack("B", "longsword"), dice=dice)
    assert (match.last("attack")["roll"]["total"], match.creature("B").hp) == (dice[0] + 5, left)


def test_an_untrained_weapon_gets_no_proficiency_bonus(arena):
    match = arena("R B", R=who(training=("simple",)))
    match.act("R", Attack("B", "longsword"), dice=[9])
    assert match.last("attack")["roll"]["total"] == 9


def test_a_natural_1_always_misses(arena):
    match = arena("R B", R=who(str=30))
    match.act("R", Attack("B", "longsword"), dice=[1])
    assert (match.last("attack")["roll"]["total"], match.last("attack")["hit"]) == (13, False)


def test_a_natural_20_always_hits_and_doubles_the_dice_but_not_the_modifier(arena):
    match = arena("R B", R=who(str=14, weapons=["greatsword"]), B=who(dex=30, armor="leather-armor", shield="shield"))
    match.give("B", "shield-of-faith")
    match.act("R", Attack("B", "greatsword"), dice=[20, 1, 2, 3, 4])
    assert (match.creature("B").ac, match.creature("B").hp) == (25, 20 - 12)


def test_a_penalty_cannot_turn_damage_into_healing(arena):
    match = arena("R B", R=who(str=3), B=who(hp=10))
    match.act("R", Attack("B", "longsword"), dice=[19, 1])
    assert match.creature("B").hp == 10


@pytest.mark.parametrize(
    ("advantages", "disadvantages", "dice", "natural"),
    [
        (["restrained"], [], [3, 6], 6),
        (["restrained", "prone"], [], [6, 3], 6),
        ([], ["poisoned"], [20, 3], 3),
        (["restrained", "prone"], ["poisoned"], [4], 4),
    ],
)
def test_advantage_and_disadvantage_do_not_stack_and_any_of_each_cancel(
    arena, advantages, disadvantages, dice, natural
):
    match = arena("R B")
    for letter, conditions in (("B", advantages), ("R", disadvantages)):
        for condition in conditions:
            match.give(letter, condition)
    match.act("R", Attack("B", "longsword"), dice=dice)
    assert match.last("attack")["roll"]["natural"] == natural


@pytest.mark.parametrize("natural", [10, 20])
def test_an_unarmed_strike_is_proficient_and_does_1_plus_strength(arena, natural):
    match = arena("R B", R=who(str=14, training=()))
    match.act("R", Attack("B"), dice=[natural])
    assert (match.last("attack")["roll"]["total"], match.creature("B").hp) == (natural + 4, 17)


@pytest.mark.parametrize(("weapon", "feet"), [("longsword", 5), ("glaive", 10), ("dagger", 60), ("sling", 120)])
def test_nothing_beyond_reach_or_long_range_can_be_attacked(arena, weapon, feet):
    match = arena(row("R", feet, "B C"), R=archer(weapon))
    assert match.refusal("R", Attack("B", weapon)) is None
    assert "the range is" in match.refusal("R", Attack("C", weapon))


@pytest.mark.parametrize(("feet", "dice", "reasons"), [(30, [2], []), (35, [19, 2], ["long-range"])])
def test_beyond_normal_range_there_is_disadvantage(arena, feet, dice, reasons):
    match = arena(row("R", feet, "B"), R=archer("sling"))
    match.act("R", Attack("B", "sling"), dice=dice)
    assert edges(match) == ([], reasons)


@pytest.mark.parametrize(
    ("condition", "dice", "reasons"), [("prone", [19, 2], ["enemy-close"]), ("blinded", [2], []), ("stunned", [2], [])]
)
def test_an_adjacent_enemy_that_sees_and_can_act_hinders_a_ranged_attack(arena, condition, dice, reasons):
    match = arena("C R . B", order="RBC", R=archer())
    match.give("C", condition)
    match.act("R", Attack("B", "longbow"), dice=dice)
    assert edges(match) == ([], reasons)


def test_a_ranged_weapon_uses_dexterity_and_one_piece_of_ammunition_a_shot(arena):
    match = arena("R . B", R=archer(dex=14, str=18, pack={"arrows": 1}))
    match.act("R", Attack("B", "longbow"), dice=[10, 3])
    assert (match.last("attack")["roll"]["total"], match.creature("B").hp) == (14, 15)
    assert "Out of ammunition" in match.next_turn("R").refusal("R", Attack("B", "longbow"))


@pytest.mark.parametrize("weapon", ["greatsword", "longbow", "sling", "hand-crossbow"])
def test_two_handed_weapons_and_loading_ammunition_need_the_second_hand(arena, weapon):
    match = arena("R B", R=archer(weapon, shield="shield"))
    assert "free hands" in match.refusal("R", Attack("B", weapon))


@pytest.mark.parametrize(("weapon", "again"), [("longbow", True), ("light-crossbow", False)])
def test_a_loading_weapon_shoots_once_an_action(arena, weapon, again):
    match = arena("R . B", R=archer(weapon, attacks=2))
    match.act("R", Attack("B", weapon), dice=[2])
    assert (match.refusal("R", Attack("B", weapon)) is None) == again


def test_a_thrown_melee_weapon_uses_strength_and_can_be_picked_up_at_the_target(arena):
    match = arena("R . B", R=who(str=16, dex=18, weapons=["spear"]), B=who(weapons=[]))
    match.act("R", Attack("B", "spear"), dice=[10, 6])
    assert (match.last("damage")["parts"][0][2], match.creature("B").hp) == (6, 11)
    assert match.creature("R").weapons == []
    match.act("B", PickUp("spear"))
    assert match.creature("B").weapons == ["spear"]


def test_a_throwing_weapon_stays_in_hand_in_melee(arena):
    match = arena("R B", R=who(weapons=["javelin"]))
    match.act("R", Attack("B", "javelin"), dice=[2])
    assert (match.creature("R").weapons, edges(match)) == (["javelin"], ([], []))


@pytest.mark.parametrize(("shield", "sides"), [(None, 10), ("shield", 8)])
def test_a_versatile_weapon_has_the_larger_die_with_the_other_hand_free(arena, shield, sides):
    match = arena("R B", R=who(shield=shield))
    match.act("R", Attack("B", "longsword"), dice=[10, 1])
    assert match.last("damage")["parts"][0][2] == sides


@pytest.mark.parametrize(
    ("weapon", "strength", "bonus"), [("rapier", 12, 3), ("rapier", 18, 4), ("mace", 12, 1), ("dart", 18, 4)]
)
def test_finesse_takes_the_better_of_strength_and_dexterity_for_both_rolls(arena, weapon, strength, bonus):
    match = arena(row("R", 10 if weapon == "dart" else 5, "B"), R=who(str=strength, dex=16, weapons=[weapon]))
    match.act("R", Attack("B", weapon), dice=[10, 1])
    assert (match.last("attack")["roll"]["total"], match.last("damage")["amount"]) == (12 + bonus, 1 + bonus)


def test_a_small_creature_has_disadvantage_with_a_heavy_weapon(arena):
    match = arena("R B", R=who(size=Size.SMALL, weapons=["maul"]))
    match.act("R", Attack("B", "maul"), dice=[19, 2])
    assert edges(match) == ([], ["heavy-weapon"])


@pytest.mark.parametrize("weapon", ["rapier", "arrows", "no-such-thing"])
def test_only_an_owned_weapon_can_be_used(arena, weapon):
    assert "does not have" in arena("R B", R=archer()).refusal("R", Attack("B", weapon))


@pytest.mark.parametrize(("strength", "damage"), [(16, 4), (8, 3)])
def test_a_second_light_weapon_attacks_as_a_bonus_action_with_a_modifier_only_if_negative(arena, strength, damage):
    match = arena("R B", R=who(str=strength, weapons=["handaxe", "club"]))
    match.act("R", Attack("B", "handaxe"), dice=[2])
    match.act("R", Attack("B", "club", off_hand=True), dice=[15, 4])
    assert match.last("damage")["amount"] == damage
    assert "bonus action is used up" in match.refusal("R", Attack("B", "club", off_hand=True))


@pytest.mark.parametrize(
    ("held", "second"), [(["longsword", "dagger"], "dagger"), (["dagger", "rapier"], "rapier"), (["dagger"], "dagger")]
)
def test_two_weapon_fighting_needs_two_light_weapons(arena, held, second):
    match = arena("R B", R=who(weapons=held))
    match.act("R", Attack("B", held[0]), dice=[2])
    assert "light melee weapon" in match.refusal("R", Attack("B", second, off_hand=True))


def test_two_weapon_fighting_needs_the_attack_action(arena):
    match = arena("R B", R=who(weapons=["dagger", "dagger"]))
    match.act("R", Dodge())
    assert "First attack" in match.refusal("R", Attack("B", "dagger", off_hand=True))


def test_both_light_weapons_can_be_thrown(arena):
    match = arena("R . B", R=who(weapons=["dagger", "dagger"]))
    match.act("R", Attack("B", "dagger"), dice=[10, 1])
    match.act("R", Attack("B", "dagger", off_hand=True), dice=[10, 2])
    assert (match.creature("B").hp, match.creature("R").weapons) == (17, [])


def test_the_hand_that_threw_cannot_also_make_the_off_hand_attack(arena):
    match = arena("R . B", R=who(weapons=["handaxe"], shield="shield", pack={"handaxe": 1}))
    match.act("R", Attack("B", "handaxe"), dice=[2])
    assert "other hand" in match.refusal("R", Attack("B", "handaxe", off_hand=True))
