"""Every cantrip. The caster has +5 to hit and DC 13."""

import pytest

from arena import ENGLISH, caster, who
from covers import covers
from fifth.support import edges, has, hp
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.basic import Search
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.terms import Life


@covers("spells", "chill-touch", "fire-bolt", "ray-of-frost")
@pytest.mark.parametrize(
    ("spell", "sides", "kind"), [("chill-touch", 8, "necrotic"), ("fire-bolt", 10, "fire"), ("ray-of-frost", 8, "cold")]
)
def test_ranged_cantrips_hit_with_a_spell_attack_and_add_no_modifier(arena, spell, sides, kind):
    match = arena("R . B", R=caster(spell))
    match.act("R", Cast(spell, ("B",)), dice=[4])
    assert (match.creature("B").hp, match.creature("B").effects) == (20, [])
    match.next_turn("R").act("R", Cast(spell, ("B",)), dice=[5, 3])
    assert (match.last("damage")["parts"], match.last("damage")["type"]) == ([(spell, 3, sides, (3,))], kind)


def test_a_spell_attack_can_be_critical_and_is_hindered_by_an_adjacent_enemy(arena):
    match = arena("R B", R=caster("fire-bolt"))
    match.act("R", Cast("fire-bolt", ("B",)), dice=[20, 20, 3, 4])
    assert (edges(match), match.creature("B").hp) == (([], ["enemy-close"]), 13)


@covers("spells", "acid-splash", "poison-spray", "sacred-flame", "vicious-mockery")
@pytest.mark.parametrize(
    ("spell", "ability", "sides", "kind"),
    [
        ("acid-splash", "dex", 6, "acid"),
        ("poison-spray", "con", 12, "poison"),
        ("sacred-flame", "dex", 8, "radiant"),
        ("vicious-mockery", "wis", 4, "psychic"),
    ],
)
def test_cantrips_with_a_save_do_all_or_nothing(arena, spell, ability, sides, kind):
    match = arena("R . B", R=caster(spell))
    match.act("R", Cast(spell, ("B",)), dice=[13])
    assert (match.last("save")["ability"], match.creature("B").hp, match.creature("B").effects) == (ability, 20, [])
    match.next_turn("R").act("R", Cast(spell, ("B",)), dice=[12, 3])
    assert (match.last("damage")["parts"], match.last("damage")["type"]) == ([(spell, 3, sides, (3,))], kind)


def test_acid_splash_takes_two_targets_side_by_side(arena):
    match = arena("R . B . D / . . C . .", R=caster("acid-splash"))
    assert "of each other" in match.refusal("R", Cast("acid-splash", ("B", "D")))
    match.act("R", Cast("acid-splash", ("B", "C")), dice=[2, 5, 2])
    assert hp(match, "BC") == [15, 15]


def test_chill_touch_prevents_healing_until_the_casters_next_turn(arena):
    match = arena("R . B", R=caster("chill-touch"), B=caster("cure-wounds"))
    match.act("R", Cast("chill-touch", ("B",)), dice=[10, 8])
    match.act("B", Cast("cure-wounds", ("B",)), dice=[1])
    assert match.creature("B").hp == 12
    match.next_turn("B").act("B", Cast("cure-wounds", ("B",)), dice=[1])
    assert match.creature("B").hp == 16


def test_chill_touch_makes_an_undead_attack_the_caster_with_disadvantage(arena):
    match = arena("R . B", R=caster("chill-touch"), B=who(creature_type="undead", weapons=["glaive"]))
    match.act("R", Cast("chill-touch", ("B",)), dice=[10, 1])
    match.act("B", Attack("R", "glaive"), dice=[19, 2])
    assert edges(match) == ([], ["chill-touch"])


@covers("spells", "guidance")
def test_guidance_adds_a_d4_to_one_check_of_the_targets_choice(arena):
    match = arena("R S", R=caster("guidance"))
    match.act("R", Cast("guidance", ("S",)))
    match.act("S", Search(), dice=[10])
    match.choose("S", "no")
    match.next_turn("S").act("S", Search(), dice=[10])
    match.choose("S", "yes", dice=[3])
    assert [check["roll"]["total"] for check in match.events("check")] == [10, 13]
    assert (has(match, "S", "guidance"), match.creature("R").concentration) == (False, None)


@covers("spells", "resistance")
def test_resistance_adds_a_d4_to_one_save(arena):
    match = arena("R B", R=caster("resistance"), B=caster("sacred-flame"))
    match.act("R", Cast("resistance", ("R",)))
    match.act("B", Cast("sacred-flame", ("R",)), dice=[10])
    match.choose("R", "yes", dice=[3])
    assert (match.last("save")["success"], has(match, "R", "resistance")) == (True, False)


def test_ray_of_frost_takes_10_feet_until_the_casters_next_turn(arena):
    match = arena("R . B", R=caster("ray-of-frost"))
    match.act("R", Cast("ray-of-frost", ("B",)), dice=[10, 1])
    assert match.until("B").creature("B").movement_left == 20
    assert match.until("R").creature("B").speed == 30


def test_sacred_flame_ignores_cover(arena):
    match = arena("R * B", R=caster("sacred-flame"))
    match.act("R", Cast("sacred-flame", ("B",)), dice=[12, 4])
    assert match.creature("B").hp == 16


@covers("spells", "shocking-grasp")
def test_shocking_grasp_takes_away_reactions_until_the_targets_turn(arena):
    match = arena(". R B", R=caster("shocking-grasp"), B=who(armor="leather-armor"))
    match.act("R", Cast("shocking-grasp", ("B",)), dice=[10, 8])
    match.act("R", Move((0, 0)))
    assert (match.decision.creature, match.creature("B").hp, match.last("damage")["type"]) == ("R", 12, "lightning")
    assert match.until("B").creature("B").can_react


def test_shocking_grasp_has_advantage_against_metal_armour_and_the_preview_says_so(arena):
    match = arena("R B", R=caster("shocking-grasp"), B=who(armor="chain-shirt"))
    assert "Advantage" in ENGLISH.say(match.preview("R", Cast("shocking-grasp", ("B",))).notes[-1])
    match.act("R", Cast("shocking-grasp", ("B",)), dice=[2, 3])
    assert edges(match) == (["shocking-grasp"], [])


@covers("spells", "spare-the-dying")
def test_spare_the_dying_stabilises(arena):
    match = arena("R S", R=caster("spare-the-dying"))
    assert "cannot be cast on" in match.refusal("R", Cast("spare-the-dying", ("S",)))
    match.knock_down("S")
    match.act("R", Cast("spare-the-dying", ("S",)))
    assert (match.creature("S").life, match.creature("S").hp) == (Life.STABLE, 0)


@covers("spells", "true-strike")
def test_true_strike_gives_advantage_on_the_first_attack_on_its_target_next_turn(arena):
    match = arena("R B / C .", R=caster("true-strike", attacks=3))
    match.act("R", Cast("true-strike", ("B",)))
    match.next_turn("R")
    for target, dice, reasons in (("C", [2], []), ("B", [2, 3], ["true-strike"]), ("B", [2], [])):
        match.act("R", Attack(target), dice=dice)
        assert edges(match) == (reasons, [])


def test_true_strike_does_not_help_before_the_next_turn_and_ends_with_it(arena):
    match = arena("R B .", R=caster("true-strike"))
    match.act("R", Cast("true-strike", ("B",)))
    match.act("B", Move((2, 0)))
    match.act("R", Attack("B"), dice=[2])
    assert edges(match) == ([], [])
    match.end_turn("B")
    match.end_turn("R")
    assert match.creature("R").concentration is None


@pytest.mark.parametrize("mockers", ["R", "RS"])
def test_vicious_mockery_hinders_only_the_next_attack(arena, mockers):
    match = arena("R S B", R=caster("vicious-mockery"), S=caster("vicious-mockery"), B=who(attacks=2))
    for mocker in mockers:
        match.act(mocker, Cast("vicious-mockery", ("B",)), dice=[2, 1])
    for dice, reasons in (([19, 2], ["vicious-mockery"]), ([2], [])):
        match.act("B", Attack("S"), dice=dice)
        assert edges(match) == ([], reasons)


def test_vicious_mockery_wears_off_at_the_end_of_the_targets_turn(arena):
    match = arena("R B", R=caster("vicious-mockery"))
    match.act("R", Cast("vicious-mockery", ("B",)), dice=[2, 1])
    assert not has(match.next_turn("R"), "B", "vicious-mockery")


def test_vicious_mockery_must_be_heard(arena):
    match = arena("R B", R=caster("vicious-mockery"))
    match.give("B", "deafened")
    match.act("R", Cast("vicious-mockery", ("B",)))
    assert match.creature("B").hp == 20
