"""The spells of level 3 and up that help or heal. The caster has a modifier of +3."""

import pytest

from arena import who
from covers import covers
from fifth.great_casters import FAIL, mage, tough
from fifth.support import edges, has, hp, hurt, knows, roll_save, row
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.basic import Dash, Dodge, EndConcentration
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.content.spells.great_boons import SlipFree
from tischrunde.fifth.content.treasures.potions import Condense


@covers("spells", "haste")
def test_haste_gives_an_extra_action_and_costs_a_turn_when_it_ends(arena):
    match = arena("R S B", R=mage("haste"))
    match.act("R", Cast("haste", ("S",)))
    match.act("S", Dodge())
    match.act("S", Dash())
    assert (match.creature("S").movement_left, match.creature("S").ac) == (120, 12)
    match.act("R", EndConcentration())
    match.end_turn("R")
    assert (match.decision.creature, has(match, "S", "lethargic")) == ("B", False)


@covers("spells", "haste")
def test_ending_ones_own_haste_costs_the_rest_of_the_turn_and_the_next(arena):
    match = arena("R . B", R=mage("haste"))
    match.act("R", Cast("haste", ("R",)))
    match.next_turn("R").act("R", EndConcentration())
    assert match.refusal("R", Dodge()) and match.refusal("R", Move((1, 0)))
    match.end_turn("B")
    assert match.decision.creature == "B"


@covers("spells", "fly")
def test_fly_carries_over_lava_at_60_ft_and_one_more_creature_a_level(arena):
    match = arena("R S" + " !" * 11 + " .", R=mage("fly"))
    match.act("R", Cast("fly", ("R", "S"), slot=4))
    match.act("S", Move((13, 0)))
    match.end_turn("S")
    assert (hp(match, "S"), match.creature("R").flies) == ([20], True)


@covers("spells", "gaseous-form")
def test_gaseous_form_leaves_the_flag_passes_doors_and_ends_only_with_the_spell(arena):
    match = arena("b R S + . B", R=mage("gaseous-form"), carrying={"S": "black"})
    match.act("R", Cast("gaseous-form", ("S",)))
    match.act("S", Move((3, 0)))
    assert (match.flag("black").square, match.flag("black").carrier, match.creature("S").square) == (
        (2, 0),
        None,
        (3, 0),
    )
    assert match.refusal("S", Condense()) and "mist" in match.refusal("S", Attack("B"))
    match.act("R", EndConcentration())
    assert match.refusal("S", Attack("B")) is None


@covers("spells", "protection-from-energy")
def test_protection_from_energy_halves_one_type(arena):
    match = arena("R B", R=mage("protection-from-energy"))
    match.act("R", Cast("protection-from-energy", ("R",), option="cold"))
    hurt(match, "R", 8, "cold", dice=[19])
    hurt(match, "R", 8, "fire", dice=[19])
    assert hp(match, "R") == [8]


@covers("spells", "stoneskin")
@pytest.mark.parametrize(
    ("damage_type", "magical", "left"), [("bludgeoning", False, 16), ("slashing", True, 12), ("fire", False, 12)]
)
def test_stoneskin_halves_plain_physical_damage(arena, damage_type, magical, left):
    match = arena("R S B", R=mage("stoneskin"))
    match.act("R", Cast("stoneskin", ("S",)))
    hurt(match, "S", 8, damage_type, magical=magical)
    assert hp(match, "S") == [left]


@covers("spells", "greater-invisibility")
def test_greater_invisibility_outlasts_an_attack(arena):
    match = arena(row("R", 40, "B"), R=mage("greater-invisibility", "fire-bolt"))
    match.act("R", Cast("greater-invisibility", ("R",)))
    match.next_turn("R").act("R", Cast("fire-bolt", ("B",)), dice=[2, 2])
    assert (edges(match), knows(match, "black", "R")) == ((["unseen-attacker"], []), False)


@covers("spells", "freedom-of-movement")
def test_freedom_of_movement_ignores_terrain_and_holding_spells_and_slips_a_grapple(arena):
    match = arena("R = = / B . .", R=mage("freedom-of-movement"), B=mage("hold-person"))
    match.act("R", Cast("freedom-of-movement", ("R",)))
    match.act("B", Cast("hold-person", ("R",)), dice=[FAIL])
    match.give("R", "grappled", source="B")
    match.act("R", SlipFree())
    match.act("R", Move((1, 0)))
    assert (match.creature("R").movement_left, match.creature("B").burdens) == (20, [])


@covers("spells", "beacon-of-hope")
def test_beacon_of_hope_maximises_healing_and_helps_wisdom_and_death_saves(arena):
    match = arena("R S T B", R=mage("beacon-of-hope", "cure-wounds"), S=who(hp=1))
    match.act("R", Cast("beacon-of-hope"))
    assert (roll_save(match, "S", "wis", [2, 15]), has(match, "B", "beacon-of-hope")) == (True, False)
    match.next_turn("R").act("R", Cast("cure-wounds", ("S",)), dice=[1])
    match.knock_down("T")
    match.choose("T", "roll", dice=[2, 15])
    assert (hp(match, "S"), match.creature("T").death_successes) == ([12], 1)


@covers("spells", "mass-healing-word")
def test_mass_healing_word_heals_several_for_a_bonus_action(arena):
    match = arena("R S B", R=mage("mass-healing-word", hp=1), S=who(hp=1))
    match.act("R", Cast("mass-healing-word", ("R", "S"), slot=4), dice=[2, 2, 2, 2])
    assert (hp(match, "RS"), match.creature("R").budget.action) == ([8, 8], True)


@covers("spells", "mass-cure-wounds")
def test_mass_cure_wounds_heals_the_casters_side_in_its_sphere(arena):
    match = arena(row("R S B", 30, "T"), R=mage("mass-cure-wounds", hp=1), S=who(hp=1), B=who(hp=1), T=who(hp=1))
    match.act("R", Cast("mass-cure-wounds", square=(0, 0)), dice=[2] * 6)
    assert hp(match, "RSBT") == [10, 10, 1, 1]


@covers("spells", "heal")
def test_heal_gives_70_and_10_a_level_and_ends_blindness_and_disease(arena):
    match = arena("B R S", R=mage("heal"), S=tough(), B=mage("harm"))
    match.act("B", Cast("harm", ("S",)), dice=[FAIL, *[6] * 14])
    match.give("S", "blinded")
    match.act("R", Cast("heal", ("S",), slot=7))
    assert (hp(match, "S"), match.creature("S").max_hp, has(match, "S", "blinded")) == ([196], 200, False)


@covers("spells", "mass-heal")
@pytest.mark.parametrize(("max_hp", "healed"), [(200, [20, 200, 200]), (500, [20, 341, 342])])
def test_mass_heal_shares_out_700(arena, max_hp, healed):
    match = arena("R S T B", R=mage("mass-heal", hp=1), S=who(max_hp=max_hp, hp=1), T=who(max_hp=max_hp, hp=1))
    match.act("R", Cast("mass-heal", ("R", "S", "T")))
    assert hp(match, "RST") == healed


@covers("spells", "heal", "freedom-of-movement")
def test_no_healing_or_slipping_gets_anyone_out_of_a_stomach(arena):
    match = arena("R N", R=mage("heal", "freedom-of-movement"), N=who(monster="giant-toad"))
    match.act("R", Cast("freedom-of-movement", ("R",)))
    match.give("R", "swallowed", source="N")
    assert match.refusal("R", SlipFree())
    match.creature("R").budget.action = True
    match.act("R", Cast("heal", ("R",)))
    assert has(match, "R", "swallowed")
