import pytest

from arena import caster, who
from covers import covers
from fifth.spell_support import adept, zone
from fifth.support import edges, has, hp, knows
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.basic import EndConcentration, Search
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.gear import Draw, Drop, Stow
from tischrunde.fifth.content.spells.conjured_weapons import (
    EvokeFlameBlade,
    MoveWeapon,
    StrikeWithWeapon,
    SwingFlameBlade,
)
from tischrunde.fifth.content.spells.weapon_magic import MoveMark

SWING = Attack("B", "longsword")


@covers("spells", "divine-favor")
def test_divine_favour_adds_1d4_radiant_to_weapon_hits_doubled_on_a_critical(arena):
    match = arena("R B", R=caster("divine-favor", weapons=["longsword"]), B=who(resistances=("slashing",)))
    match.act("R", Cast("divine-favor"))
    match.act("R", SWING, dice=[20, 2, 2, 3, 4])
    assert hp(match, "B") == [11]


@covers("spells", "branding-smite")
def test_branding_smite_waits_for_a_hit_and_then_undoes_invisibility(arena):
    match = arena("R B", R=adept("branding-smite", weapons=["longsword"], attacks=3))
    match.give("B", "invisible")
    match.act("R", Cast("branding-smite", slot=3))
    match.act("R", SWING, dice=[2, 2])
    match.act("R", SWING, dice=[15, 15, 1, 2, 2, 2])
    match.act("R", SWING, dice=[15, 1])
    assert (hp(match, "B"), edges(match), match.creature("R").concentration) == ([12], ([], []), "branding-smite")
    match.act("R", EndConcentration())
    assert not has(match, "B", "branded")


@covers("spells", "hunters-mark")
def test_hunters_mark_adds_1d6_against_its_quarry_and_moves_on_a_turn_after_it_falls(arena):
    hunter = caster("hunters-mark", weapons=["longsword"], attacks=2)
    match = arena("R B / C .", R=hunter, B=who(hp=9), order="R")
    match.act("R", Cast("hunters-mark", ("B",)))
    match.act("R", Attack("C", "longsword"), dice=[15, 4])
    assert match.next_turn("R").refusal("R", MoveMark("C"))
    match.act("R", SWING, dice=[15, 4, 5])
    assert hp(match, "BC") == [0, 16]
    assert match.refusal("R", MoveMark("C"))
    match.next_turn("R").act("R", MoveMark("C"))
    match.act("R", Attack("C", "longsword"), dice=[15, 4, 5])
    assert (hp(match, "C"), match.creature("R").left("slot-1")) == ([7], 3)


def test_hunters_mark_helps_to_search_for_its_quarry(arena):
    match = arena("R . B", R=caster("hunters-mark"))
    match.act("R", Cast("hunters-mark", ("B",)))
    match.give("B", "invisible")
    match.give("B", "hidden", value=18)
    assert not knows(match, "red", "B")
    match.act("R", Search(), dice=[2, 18])
    assert knows(match, "red", "B")


@covers("spells", "shillelagh")
def test_shillelagh_makes_a_held_club_a_magical_d8_by_the_casting_ability(arena):
    druid = caster("shillelagh", weapons=["club"])
    match = arena("R B S", R=druid, S=caster("shillelagh"), B=who(resistances=("nonmagical",)))
    match.act("R", Cast("shillelagh"))
    match.act("R", Attack("B", "club"), dice=[5, 8])
    assert hp(match, "B") == [9]
    match.act("R", Drop("club"))
    assert "club or a quarterstaff" in match.refusal("S", Cast("shillelagh"))
    assert not has(match, "R", "shillelagh")


@covers("spells", "magic-weapon")
@pytest.mark.parametrize(("slot", "bonus"), [(2, 1), (3, 1), (4, 2), (6, 3)])
def test_magic_weapon_adds_to_attack_and_damage_and_beats_resistance(arena, slot, bonus):
    match = arena("R S B", R=adept("magic-weapon"), B=who(resistances=("nonmagical",)))
    match.act("R", Cast("magic-weapon", ("S",), slot=slot))
    match.act("S", SWING, dice=[8 - bonus, 4])
    assert hp(match, "B") == [16 - bonus]


def test_magic_weapon_needs_a_weapon_without_magic(arena):
    assert "no weapon" in arena("R", R=adept("magic-weapon")).refusal("R", Cast("magic-weapon", ("R",)))


@covers("spells", "flame-blade")
@pytest.mark.parametrize(("slot", "count"), [(2, 3), (3, 3), (4, 4)])
def test_flame_blade_attacks_as_an_action_with_a_die_more_every_two_levels(arena, slot, count):
    match = arena("R B", R=adept("flame-blade"))
    match.act("R", Cast("flame-blade", slot=slot))
    match.act("R", SwingFlameBlade("B"), dice=[5, *[2] * count])
    assert (hp(match, "B"), match.last("damage")["type"]) == ([20 - 2 * count], "fire")


def test_a_flame_blade_without_a_hand_vanishes_until_a_bonus_action_brings_it_back(arena):
    match = arena("R B", R=adept("flame-blade", weapons=["club"], pack={"component-pouch": 1, "dagger": 1}))
    match.act("R", Cast("flame-blade"))
    match.act("R", Draw("dagger"))
    match.next_turn("R").act("R", Stow("dagger"))
    assert match.refusal("R", SwingFlameBlade("B"))
    match.act("R", EvokeFlameBlade())
    assert match.refusal("R", SwingFlameBlade("B")) is None


@covers("spells", "spiritual-weapon")
def test_spiritual_weapon_attacks_at_once_and_flies_20_feet_for_each_later_attack(arena):
    match = arena("R . . B . . . C D", R=adept("spiritual-weapon"))
    match.act("R", Cast("spiritual-weapon", square=(2, 0), slot=4))
    match.choose("R", "B", dice=[5, 1, 1])
    assert (hp(match, "B"), match.creature("R").concentration) == ([15], None)
    assert match.next_turn("R").refusal("R", StrikeWithWeapon("D"))
    match.act("R", StrikeWithWeapon("C"), dice=[5, 2, 2])
    assert (hp(match, "C"), zone(match, "spiritual-weapon")) == ([13], {(6, 0)})
    assert match.creature("R").budget.action


def test_a_spiritual_weapon_stops_at_doors_and_a_new_one_takes_its_place(arena):
    match = arena("R . . ' .", R=adept("spiritual-weapon"))
    match.act("R", Cast("spiritual-weapon", square=(1, 0)))
    assert match.next_turn("R").refusal("R", MoveWeapon((3, 0)))
    match.act("R", MoveWeapon((2, 0)))
    assert zone(match, "spiritual-weapon") == {(2, 0)}
    match.next_turn("R").act("R", Cast("spiritual-weapon", square=(1, 0)))
    assert zone(match, "spiritual-weapon") == {(1, 0)}
