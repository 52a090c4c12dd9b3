"""The level-1 spells that heal, strengthen or protect. The caster's modifier is +3."""

import pytest

from arena import caster, who
from covers import covers
from fifth.support import edges, has, hp, hurt, roll_check, roll_save
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.basic import Dash, Dodge, EndConcentration
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.gear import Don
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.actions.vertical import Climb
from tischrunde.fifth.content.spells.mobility import SwiftDash


@covers("spells", "bless")
def test_bless_adds_a_d4_to_attacks_and_saves_but_not_to_checks(arena):
    match = arena("R S B", R=caster("bless"))
    match.act("R", Cast("bless", ("R", "S")))
    match.act("S", Attack("B"), dice=[4, 4])
    assert match.last("attack")["hit"]
    assert roll_save(match, "R", "wis", [9, 1])
    assert roll_check(match, "S", "athletics", [9]) == 9


@covers("spells", "cure-wounds", "healing-word")
@pytest.mark.parametrize(("spell", "sides", "action_left"), [("cure-wounds", 8, False), ("healing-word", 4, True)])
def test_healing_spells_add_the_modifier_to_their_die(arena, spell, sides, action_left):
    match = arena("R S", R=caster(spell), S=who(hp=1))
    match.act("R", Cast(spell, ("S",)), dice=[4])
    assert (match.creature("S").hp, match.last("healed")["parts"][0][2]) == (8, sides)
    assert (match.refusal("R", Dodge()) is None) == action_left


@pytest.mark.parametrize("spell", ["cure-wounds", "healing-word"])
@pytest.mark.parametrize("kind", ["undead", "construct"])
def test_healing_spells_do_nothing_for_undead_and_constructs(arena, spell, kind):
    match = arena("R S", R=caster(spell), S=who(hp=1, creature_type=kind))
    match.act("R", Cast(spell, ("S",)))
    assert match.creature("S").hp == 1


@covers("spells", "expeditious-retreat")
def test_expeditious_retreat_dashes_at_once_and_later_as_a_bonus_action(arena):
    match = arena("R", R=caster("expeditious-retreat"))
    assert "does not have" in match.refusal("R", SwiftDash())
    match.act("R", Cast("expeditious-retreat"))
    assert match.creature("R").movement_left == 60
    match.next_turn("R").act("R", SwiftDash())
    match.act("R", Dash())
    assert match.creature("R").movement_left == 90


@covers("spells", "false-life")
@pytest.mark.parametrize(("slot", "amount"), [(1, 8), (2, 13)])
def test_false_life_gives_1d4_plus_4_and_5_more_a_level(arena, slot, amount):
    match = arena("R", R=caster("false-life", slots=(1, 1)))
    match.act("R", Cast("false-life", slot=slot), dice=[4])
    assert match.creature("R").temp_hp == amount


@covers("spells", "heroism")
def test_heroism_renews_temporary_hit_points_each_turn_and_takes_them_when_it_ends(arena):
    match = arena("R S", R=caster("heroism"))
    match.act("R", Cast("heroism", ("S",)))
    assert match.creature("S").temp_hp == 0
    hurt(match.until("S"), "S", 2)
    assert match.next_turn("S").creature("S").temp_hp == 3
    match.act("R", EndConcentration())
    assert (match.creature("S").temp_hp, match.creature("S").hp) == (0, 20)


def test_heroism_does_not_take_temporary_hit_points_from_elsewhere(arena):
    match = arena("R S", R=caster("heroism"), S=who(temp_hp=2))
    match.act("R", Cast("heroism", ("S",)))
    match.act("R", EndConcentration())
    assert match.creature("S").temp_hp == 2


def test_heroism_keeps_fear_away(arena):
    match = arena("R B", R=caster("heroism"))
    match.give("R", "frightened", source="B")
    match.act("R", Cast("heroism", ("R",)))
    match.give("R", "frightened", source="B")
    assert not has(match, "R", "frightened")


@covers("spells", "longstrider")
def test_longstrider_adds_10_feet(arena):
    match = arena("R", R=caster("longstrider"))
    match.act("R", Cast("longstrider", ("R",)))
    assert match.creature("R").movement_left == 40


@covers("spells", "mage-armor")
def test_mage_armour_is_13_plus_dexterity_for_the_unarmoured(arena):
    match = arena("S R T", R=caster("mage-armor"), S=who(dex=14, shield="shield"), T=who(armor="leather-armor"))
    assert "cannot be cast on" in match.refusal("R", Cast("mage-armor", ("T",)))
    match.act("R", Cast("mage-armor", ("S",)))
    assert match.creature("S").ac == 17


def test_mage_armour_ends_when_armour_is_put_on(arena):
    match = arena("R", R=who(pack={"leather-armor": 1}, armor_progress={"leather-armor": 9}))
    match.give("R", "mage-armor")
    match.act("R", Don("leather-armor"))
    assert (match.creature("R").ac, has(match, "R", "mage-armor")) == (11, False)


def warded(arena, sketch="R B", **descriptions):
    match = arena(sketch, R=caster("sanctuary", "sacred-flame", "guidance"), **descriptions)
    match.act("R", Cast("sanctuary", ("R",)))
    return match


@covers("spells", "sanctuary")
@pytest.mark.parametrize(("dice", "left"), [([12], 20), ([13, 10], 19)])
def test_sanctuary_makes_an_attacker_pass_a_wisdom_save_or_lose_the_attack(arena, dice, left):
    match = warded(arena)
    match.act("B", Attack("R"), dice=dice)
    assert (match.last("save")["ability"], match.creature("R").hp) == ("wis", left)
    assert "action is used up" in match.refusal("B", Attack("R"))


def test_an_attack_that_sanctuary_turns_away_can_go_to_another_target(arena):
    match = warded(arena, "R B S")
    match.act("B", Attack("R"), dice=[12])
    match.choose("B", "S", dice=[10])
    assert hp(match, "RS") == [20, 19]


def test_a_spell_lost_to_sanctuary_is_still_cast(arena):
    match = warded(arena, B=caster("guiding-bolt"))
    match.give("B", "invisibility")
    match.act("B", Cast("guiding-bolt", ("R",)), dice=[12])
    assert (match.creature("R").hp, match.creature("B").left("slot-1"), has(match, "B", "invisible")) == (20, 3, False)


def test_sanctuary_does_not_protect_from_areas(arena):
    match = warded(arena, B=caster("burning-hands"))
    match.act("B", Cast("burning-hands", square=(0, 0)), dice=[2, 1, 1, 1])
    assert match.creature("R").hp == 17


@pytest.mark.parametrize("twice", [False, True])
@pytest.mark.parametrize(
    ("deed", "dice", "kept"),
    [(Attack("B"), [2], False), (Cast("sacred-flame", ("B",)), [19], False), (Cast("guidance", ("R",)), [], True)],
)
def test_sanctuary_ends_with_an_attack_or_a_spell_on_an_enemy(arena, twice, deed, dice, kept):
    match = warded(arena)
    if twice:
        match.give("R", "sanctuary", value=13)
    match.act("R", deed, dice=dice)
    assert has(match, "R", "sanctuary") == kept


@covers("spells", "shield")
def test_shield_adds_5_against_the_triggering_attack_and_until_the_next_turn(arena):
    match = arena("B R", R=caster("shield"), B=who(attacks=2))
    match.act("B", Attack("R"), dice=[12])
    assert "even with Shield" not in str(match.decision.question)
    match.choose("R", "shield")
    match.act("B", Attack("R"), dice=[12])
    me = match.creature("R")
    assert (me.hp, me.ac, me.reaction, me.left("slot-1")) == (20, 15, False, 3)
    assert match.until("R").creature("R").ac == 10


def test_shield_does_not_stop_a_critical_hit(arena):
    match = arena("B R", R=caster("shield", dex=20, shield="shield", armor="studded-leather-armor"))
    match.act("B", Attack("R"), dice=[20])
    assert "even with Shield" in str(match.decision.question)
    match.choose("R", "shield")
    assert (match.creature("R").ac, match.creature("R").hp) == (24, 19)


@pytest.mark.parametrize(
    ("roll", "changes"), [(7, {}), (12, {"reaction": False}), (12, {"slots": ()}), (12, {"weapons": ["club", "club"]})]
)
def test_shield_needs_a_hit_the_reaction_a_slot_and_a_hand(arena, roll, changes):
    match = arena("B R", R=caster("shield", **changes))
    match.act("B", Attack("R"), dice=[roll])
    assert match.decision.creature == "B"


def test_shield_is_no_action_and_cannot_follow_a_bonus_action_spell_on_the_same_turn(arena):
    match = arena(". R B", R=caster("shield", "healing-word"))
    assert "This is a reaction" in match.refusal("R", Cast("shield"))
    match.act("R", Cast("healing-word", ("R",)), dice=[1])
    match.act("R", Move((0, 0)))
    match.act("B", Attack("R"), dice=[12])
    assert (match.decision.topic, match.creature("R").hp) == ("turn", 19)


@covers("spells", "shield-of-faith")
def test_shield_of_faith_adds_2_as_a_bonus_action(arena):
    match = arena("R S B", R=caster("shield-of-faith"))
    match.act("R", Cast("shield-of-faith", ("S",)))
    assert match.refusal("R", Dodge()) is None
    match.act("B", Attack("S"), dice=[9])
    assert (match.creature("S").ac, match.last("attack")["hit"], edges(match)) == (12, False, ([], []))


@pytest.mark.parametrize("spell", ["guidance", "resistance", "heroism", "mage-armor", "spider-climb"])
def test_some_spells_need_a_willing_target(arena, spell):
    assert "not willing" in arena("R B", R=caster(spell, slots=(1, 1))).refusal("R", Cast(spell, ("B",)))


@covers("spells", "spider-climb")
def test_spider_climb_is_at_full_speed_and_without_a_check(arena):
    match = arena("R 4", R=caster("spider-climb", slots=(0, 1)))
    match.act("R", Cast("spider-climb", ("R",)))
    match.act("R", Climb((1, 0)))
    assert (match.creature("R").square, match.creature("R").movement_left) == ((1, 0), 10)
