"""The sorcerer, the Draconic Bloodline and Metamagic."""

import pytest

from arena import who
from covers import covers
from fifth.casting_classes import adept, offered, topic
from fifth.support import edges, has, hp, row
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.basic import Dodge, EndConcentration
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.actions.ready import Ready, Unleash
from tischrunde.fifth.combat.rests import long_rest, short_rest
from tischrunde.fifth.content.features.metamagic import PickMetamagic
from tischrunde.fifth.content.features.sorcerer import ConvertSlot, CreateSlot, Overawe, ToggleWings
from tischrunde.fifth.content.traits.undead_powers import Possess

HANDS = Cast("burning-hands", square=(1, 0))


def sorcerer(level, *features, **changes):
    return adept("sorcerer", level, "font-of-magic", *features, **changes)


def points(match):
    return match.creature("R").left("sorcery-points")


def picking(arena, sketch, option, *spells, **others):
    """A sorcerer with 4 points, who has picked an option."""
    match = arena(sketch, R=sorcerer(4, option, spells=spells), **others)
    match.act("R", PickMetamagic(option))
    return match


@covers("features", "draconic-resilience")
@pytest.mark.parametrize(("armor", "ac"), [(None, 15), ("leather-armor", 13)])
def test_draconic_resilience_gives_a_hit_point_a_level_and_scales_without_armour(arena, armor, ac):
    me = arena("R", R=sorcerer(3, "draconic-resilience", dex=14, armor=armor)).creature("R")
    assert (me.max_hp, me.ac) == (23, ac)


def test_a_possessed_sorcerer_has_no_more_hit_points_than_its_maximum(arena):
    features = ("draconic-resilience",)
    match = arena("B R", R=sorcerer(3, *features, class_features=features), B=who(monster="ghost"))
    match.act("B", Possess("R"), dice=[1])
    assert match.creature("R").hp <= match.creature("R").max_hp


@covers("features", "font-of-magic")
def test_points_become_a_slot_that_lasts_until_a_long_rest(arena):
    match = arena("R", R=sorcerer(7))
    me = match.creature("R")
    match.act("R", CreateSlot(4))
    assert (points(match), me.left("slot-4"), me.resources["slot-4"]) == (1, 1, 1)
    assert "sorcery points" in match.next_turn("R").refusal("R", CreateSlot(1))
    assert match.refusal("R", CreateSlot(6))
    long_rest(match.fight, me)
    assert (points(match), me.left("slot-4")) == (7, 0)


def test_a_slot_becomes_points_up_to_the_maximum(arena):
    match = arena("R", R=sorcerer(5))
    assert "all your sorcery points" in match.refusal("R", ConvertSlot(1))
    match.act("R", CreateSlot(1))
    assert "bonus action" in match.refusal("R", ConvertSlot(3))
    assert "No spell slot" in match.next_turn("R").refusal("R", ConvertSlot(4))
    match.act("R", ConvertSlot(3))
    assert (points(match), match.creature("R").left("slot-3")) == (5, 2)


@covers("features", "careful-spell")
def test_a_careful_spell_lets_allies_pass_their_save(arena):
    match = picking(arena, "R S B", "careful-spell", "burning-hands")
    match.act("R", HANDS, dice=[2, 2, 2, 1])
    assert (hp(match, "SB"), points(match)) == ([17, 14], 3)


def test_care_and_heightening_reach_the_later_saves_of_a_zone(arena):
    match = picking(arena, "R . . . . S", "careful-spell", "web")
    match.act("R", Cast("web", square=(5, 0)))
    assert not has(match.next_turn("R"), "S", "restrained")
    match.act("R", Cast("web", square=(5, 0)))
    assert has(match.until("S", dice=[1]), "S", "restrained")
    match = picking(arena, "R . . . . B", "heightened-spell", "web")
    match.act("R", Cast("web", square=(5, 0)))
    assert has(match.until("B", dice=[20, 1]), "B", "restrained")


@covers("features", "distant-spell")
@pytest.mark.parametrize(("spell", "feet"), [("poison-spray", 20), ("shocking-grasp", 30)])
def test_a_distant_spell_doubles_its_range_or_touches_from_30_feet(arena, spell, feet):
    match = picking(arena, row("R", feet, "B") + " C", "distant-spell", spell)
    assert "range" in match.refusal("R", Cast(spell, ("C",)))
    match.act("R", Cast(spell, ("B",)), dice=[10, 4])
    assert (hp(match, "B"), points(match)) == ([16], 3)
    assert "range" in match.next_turn("R").refusal("R", Cast(spell, ("B",)))


@covers("features", "empowered-spell")
def test_an_empowered_spell_rolls_the_lowest_dice_again_also_beside_another_option(arena):
    match = arena("R B", R=sorcerer(4, "empowered-spell", "quickened-spell", spells=("burning-hands",), cha=14))
    match.act("R", PickMetamagic("quickened-spell"))
    match.act("R", HANDS, dice=[1, 1, 3, 2])
    match.choose("R", "yes", dice=[6, 1])
    assert (hp(match, "B"), points(match)) == ([10], 1)


@pytest.mark.parametrize(("dice", "hidden"), [([4, 5, 6], False), ([1, 1, 1], True)])
def test_empowered_spell_is_not_offered_for_good_dice_or_an_unknown_target(arena, dice, hidden):
    match = arena("R . B", R=sorcerer(4, "empowered-spell", spells=("burning-hands",)))
    if hidden:
        match.give("B", "invisible")
        match.give("B", "hidden", value=30)
    match.act("R", HANDS, dice=[1, *dice])
    assert (topic(match), hp(match, "B")) == ("turn", [20 - sum(dice)])


@covers("features", "extended-spell")
def test_an_extended_spell_lasts_twice_as_long(arena):
    match = picking(arena, "R", "extended-spell", "bless")
    match.act("R", Cast("bless", ("R",)))
    assert (match.creature("R").effect("bless").turns, points(match)) == (20, 3)


@covers("features", "heightened-spell")
def test_a_heightened_spell_gives_one_target_disadvantage(arena):
    match = picking(arena, "R B C", "heightened-spell", "burning-hands")
    match.act("R", HANDS)
    match.choose("R", "C", dice=[20, 2, 2, 2, 20, 1])
    assert (hp(match, "BC"), edges(match, "save"), points(match)) == ([17, 14], ([], ["heightened-spell"]), 1)


@pytest.mark.parametrize("option", ["careful-spell", "heightened-spell"])
def test_an_option_that_matters_to_no_target_costs_nothing(arena, option):
    match = picking(arena, "R .", option, "burning-hands")
    match.act("R", HANDS)
    assert points(match) == 4


@covers("features", "quickened-spell")
def test_a_quickened_spell_takes_the_bonus_action_and_leaves_room_for_a_cantrip_only(arena):
    match = picking(arena, "R B", "quickened-spell", "burning-hands", "poison-spray")
    match.act("R", HANDS, dice=[1] * 4)
    assert "only a cantrip" in match.refusal("R", HANDS)
    match.act("R", Cast("poison-spray", ("B",)), dice=[20])
    assert (points(match), match.creature("R").budget.action) == (2, False)


@covers("features", "subtle-spell")
def test_a_subtle_spell_needs_no_hand_and_does_not_end_hiding(arena):
    match = arena("R", R=sorcerer(4, "subtle-spell", spells=("expeditious-retreat",), weapons=["dagger", "dagger"]))
    match.give("R", "hidden", value=20)
    assert "free hand" in match.refusal("R", Cast("expeditious-retreat"))
    match.act("R", PickMetamagic("subtle-spell"))
    match.act("R", Cast("expeditious-retreat"))
    assert (has(match, "R", "hidden"), points(match)) == (True, 3)


def test_opponents_do_not_see_a_subtle_spell_being_cast(arena):
    match = picking(arena, "R B", "subtle-spell", "expeditious-retreat")
    match.act("R", Cast("expeditious-retreat"))
    assert (len(match.events("cast", seen_by="red")), match.events("cast", seen_by="black")) == (1, [])


@pytest.mark.parametrize(("option", "left"), [("subtle-spell", 3), ("extended-spell", 4), ("quickened-spell", 4)])
def test_only_subtle_spell_waits_for_a_reaction(arena, option, left):
    match = picking(arena, "R B", option, "shield")
    match.act("B", Attack("R", "longsword"), dice=[10])
    match.choose("R", "shield")
    assert points(match) == left


@covers("features", "twinned-spell")
@pytest.mark.parametrize(("targets", "left"), [(("R", "S"), 1), (("S",), 4)])
def test_a_twinned_spell_has_a_second_target_for_its_level_in_points(arena, targets, left):
    match = picking(arena, "R S", "twinned-spell", "haste")
    match.act("R", Cast("haste", targets))
    assert ([letter for letter in "RS" if has(match, letter, "haste")], points(match)) == (list(targets), left)


def test_only_an_affordable_spell_for_one_creature_can_be_twinned(arena):
    match = picking(arena, "R B C", "twinned-spell", "charm-person", "inflict-wounds", "magic-missile")
    match.creature("R").spend("sorcery-points", 2)
    assert "several targets" in match.refusal("R", Cast("charm-person", ("B", "C"), slot=2))
    assert "sorcery points" in match.refusal("R", Cast("inflict-wounds", ("B",), slot=3))
    assert "different targets" in match.refusal("R", Cast("charm-person", ("B", "B")))
    match.act("R", Cast("magic-missile", ("B", "C")), dice=[1])
    assert points(match) == 2


def test_a_readied_spell_keeps_its_metamagic(arena):
    match = picking(arena, "R . . . . B", "distant-spell", "poison-spray")
    match.act("R", Ready("poison-spray", "step"))
    match.act("B", Move((4, 0)))
    match.act("R", Unleash("poison-spray", ("B",), slot=0), dice=[1, 4])
    assert (hp(match, "B"), points(match)) == ([16], 3)


def test_one_option_is_picked_at_a_time_for_nothing_and_lapses_with_the_round(arena):
    match = arena("R", R=sorcerer(3, "quickened-spell", "subtle-spell"))
    assert match.refusal("R", PickMetamagic("twinned-spell"))
    assert match.refusal("R", PickMetamagic("font-of-magic"))
    for option in ("subtle-spell", "quickened-spell"):
        match.act("R", PickMetamagic(option))
    assert offered(match, "R", "metamagic") == [PickMetamagic("subtle-spell"), PickMetamagic()]
    match.act("R", Dodge())
    assert (len(offered(match.next_turn("R"), "R", "metamagic")), points(match)) == (2, 3)
    assert match.refusal("R", PickMetamagic())


@covers("features", "elemental-affinity")
@pytest.mark.parametrize(("colour", "damage"), [("red", 6), ("white", 3)])
def test_elemental_affinity_adds_charisma_and_offers_resistance_for_the_ancestors_type(arena, colour, damage):
    choices = {"dragon-ancestor": (colour,)}
    match = arena("R B", R=sorcerer(6, "elemental-affinity", spells=("burning-hands",), choices=choices))
    match.act("R", HANDS, dice=[1] * 4)
    if colour == "red":
        match.choose("R", "yes")
    assert hp(match, "B") == [20 - damage]
    assert (match.creature("R").resistances, points(match)) == (({"fire"}, 5) if colour == "red" else (set(), 6))


@covers("features", "dragon-wings")
def test_dragon_wings_come_and_go_with_a_bonus_action_but_not_through_armour(arena):
    match = arena("R S", R=sorcerer(14, "dragon-wings"), S=sorcerer(14, "dragon-wings", armor="leather-armor"))
    for flies in (True, False):
        match.next_turn("R").act("R", ToggleWings())
        assert match.creature("R").flies == flies
    assert "take off" in match.refusal("S", ToggleWings())


@covers("features", "draconic-presence")
@pytest.mark.parametrize("condition", ["frightened", "charmed"])
def test_draconic_presence_takes_one_save_from_each_enemy_and_lasts_with_concentration(arena, condition):
    match = arena("R S B C", R=sorcerer(18, "draconic-presence"))
    match.act("R", Overawe(condition))
    match.next_turn("R", dice=[12, 13]).next_turn("R")
    assert ([has(match, letter, condition) for letter in "SBC"], points(match)) == ([False, True, False], 13)
    match.act("R", EndConcentration())
    assert not has(match, "B", condition)


@covers("features", "sorcerous-restoration")
def test_sorcerous_restoration_gives_up_to_4_points_with_a_short_rest(arena):
    match = arena("R", R=sorcerer(20, "sorcerous-restoration"))
    match.act("R", CreateSlot(5))
    for left in (17, 20):
        short_rest(match.fight, match.creature("R"))
        assert points(match) == left
