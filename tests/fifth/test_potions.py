"""Potions."""

import pytest

from arena import caster, who
from covers import covers
from fifth.support import edges, has, hurt, knows, roll_save, skip_rounds
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.basic import Dash, Dodge
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.gear import Drink, Drop, GivePotion
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.content.treasures.potions import Condense
from tischrunde.fifth.terms import Size


def drunk(arena, name, sketch="R B", dice=(), square=None, **changes):
    potion = f"potion-of-{name}"
    match = arena(sketch, R=caster("guidance", "fire-bolt", pack={potion: 1}, **changes))
    match.act("R", Drink(potion, square), dice=dice)
    return match


HEALING = {"healing": (2, 10), "greater-healing": (4, 20), "superior-healing": (8, 40), "supreme-healing": (10, 60)}
GIANTS = {"hill": 21, "stone": 23, "frost": 23, "fire": 25, "cloud": 27, "storm": 29}
RESISTED = ("acid", "cold", "fire", "force", "lightning", "necrotic", "poison", "psychic", "radiant", "thunder")


def potions(*names):
    return covers("items", *(f"potion-of-{name}" for name in names))


@potions(*(f"{giant}-giant-strength" for giant in GIANTS))
@pytest.mark.parametrize("giant", GIANTS)
def test_each_giant_has_its_strength(arena, giant):
    assert drunk(arena, f"{giant}-giant-strength").creature("R").scores["str"] == GIANTS[giant]


@potions(*(f"{kind}-resistance" for kind in RESISTED))
@pytest.mark.parametrize("kind", RESISTED)
def test_each_potion_of_resistance_has_its_type(arena, kind):
    assert drunk(arena, f"{kind}-resistance").creature("R").resistances == {kind}


@potions("climbing", "flying")
def test_potions_of_climbing_and_flying_get_their_drinker_off_the_ground(arena):
    assert {"climber", "sure-grip"} <= drunk(arena, "climbing").creature("R").abilities
    assert drunk(arena, "flying").creature("R").flies


@potions("growth", "diminution")
@pytest.mark.parametrize(("name", "size", "damage"), [("growth", Size.LARGE, 8), ("diminution", Size.SMALL, 2)])
def test_growth_and_diminution_change_size_and_weapon_damage(arena, name, size, damage):
    match = drunk(arena, name, "B R . / . . .", weapons=["mace"]).next_turn("R")
    match.act("R", Attack("B", "mace"), dice=[15, 5, 3])
    assert (match.creature("R").size, match.last("damage")["amount"]) == (size, damage)


@potions(*HEALING)
@pytest.mark.parametrize("name", HEALING)
def test_a_healing_potion_takes_an_action_and_is_used_up(arena, name):
    count, healed = HEALING[name]
    match = drunk(arena, name, dice=[4] * count, max_hp=70, hp=1)
    assert (match.creature("R").hp, match.creature("R").pack) == (1 + healed, {})
    assert "action is used up" in match.refusal("R", Dodge())


def test_a_potion_can_be_given_to_the_dying_but_not_forced_on_an_enemy(arena):
    match = arena("S R B", order="RSB", R=who(pack={"potion-of-healing": 1}))
    match.knock_down("S")
    assert "not willing" in match.refusal("R", GivePotion("B", "potion-of-healing"))
    match.act("R", GivePotion("S", "potion-of-healing"), dice=[1, 2])
    assert (match.creature("S").hp, match.creature("S").conscious) == (5, True)


@potions("heroism")
def test_heroism_gives_10_temporary_hit_points_and_bless_without_concentration(arena):
    match = drunk(arena, "heroism")
    assert (match.creature("R").temp_hp, match.creature("R").concentration) == (10, None)
    assert roll_save(match, "R", "wis", [9, 1])
    match.give("R", "bless")
    assert not roll_save(match, "R", "wis", [8, 1])


@pytest.mark.parametrize(("deed", "dice"), [(Attack("B"), [2, 3]), (Cast("guidance", ("R",)), [])])
@pytest.mark.parametrize("twice", [False, True])
@potions("invisibility")
def test_invisibility_lasts_until_an_attack_or_spell(arena, deed, dice, twice):
    match = drunk(arena, "invisibility").next_turn("R")
    assert has(match, "R", "invisible")
    if twice:
        match.give("R", "invisibility")
    match.act("R", deed, dice=dice)
    assert not has(match, "R", "invisible")


@potions("speed")
def test_speed_doubles_speed_adds_2_ac_and_helps_dexterity_saves(arena):
    match = drunk(arena, "speed")
    assert (match.creature("R").movement_left, match.creature("R").ac) == (60, 12)
    assert roll_save(match, "R", "dex", [2, 15])


def test_the_extra_action_of_speed_pays_for_one_attack_or_a_dash_but_no_spell(arena):
    match = drunk(arena, "speed", attacks=2)
    assert "action is used up" in match.refusal("R", Cast("fire-bolt", ("B",)))
    assert "action is used up" in match.refusal("R", Dodge())
    match.act("R", Attack("B"), dice=[2])
    assert "action is used up" in match.refusal("R", Attack("B"))
    match.next_turn("R").act("R", Dash())
    assert match.refusal("R", Cast("fire-bolt", ("B",))) is None


def test_speed_ends_after_ten_rounds_and_costs_the_next_turn(arena):
    match = drunk(arena, "speed")
    skip_rounds(match, "R", 9)
    assert match.creature("R").speed == 60
    match.end_turn("R")
    match.end_turn("B")
    assert (match.decision.creature, match.creature("R").speed) == ("B", 30)
    match.end_turn("B")
    assert match.decision.creature == "R"


def test_a_potion_given_by_another_lasts_its_full_time(arena):
    match = arena("R S", R=who(pack={"potion-of-speed": 1}))
    match.act("R", GivePotion("S", "potion-of-speed"))
    skip_rounds(match, "R", 9)
    match.end_turn("R")
    assert (match.decision.creature, match.creature("S").speed) == ("S", 60)
    match.end_turn("S")
    match.end_turn("R")
    assert match.decision.creature == "R"


@pytest.mark.parametrize(("giant", "before", "bonus"), [("hill", 8, 5), ("fire", 8, 7), ("hill", 22, 6)])
def test_giant_strength_sets_strength_unless_it_is_higher(arena, giant, before, bonus):
    match = drunk(arena, f"{giant}-giant-strength", str=before).next_turn("R")
    match.act("R", Attack("B"), dice=[10])
    assert (match.last("attack")["roll"]["total"], match.last("damage")["amount"]) == (12 + bonus, 1 + bonus)


@pytest.mark.parametrize(("kind", "other"), [("fire", "radiant"), ("radiant", "fire")])
def test_a_potion_of_resistance_halves_its_own_type_and_works_beside_another(arena, kind, other):
    match = drunk(arena, f"{kind}-resistance")
    hurt(match, "R", 5, kind)
    hurt(match, "R", 5, other)
    assert match.creature("R").hp == 13
    match.give("R", "resistant", subject=other)
    assert match.creature("R").resistances == {"fire", "radiant"}


@potions("clairvoyance")
def test_clairvoyance_shows_a_place_behind_walls_unknown_to_those_there(arena):
    match = drunk(arena, "clairvoyance", "R | . B", square=(1, 0))
    assert (knows(match, "red", "B"), match.view("black").zones) == (True, [])
    assert "no clear line" in match.next_turn("R").refusal("R", Cast("fire-bolt", ("B",)))


@potions("gaseous-form")
def test_mist_drifts_10_feet_through_a_locked_door(arena):
    match = drunk(arena, "gaseous-form", "R + . . .")
    match.act("R", Move((2, 0)))
    assert (match.creature("R").square, match.creature("R").movement_left) == ((2, 0), 0)


def test_mist_resists_weapons_but_not_magic_and_has_advantage_on_bodily_saves(arena):
    match = drunk(arena, "gaseous-form")
    hurt(match, "R", 6)
    hurt(match, "R", 6, "fire", magical=True)
    assert match.creature("R").hp == 11
    assert all(roll_save(match, "R", ability, [2, 15]) for ability in ("str", "dex", "con"))
    assert not roll_save(match, "R", "wis", [2])


@pytest.mark.parametrize("deed", [Attack("B"), Cast("guidance", ("R",)), Drop("club")])
def test_mist_cannot_attack_cast_or_handle_things_until_a_bonus_action_ends_it(arena, deed):
    match = drunk(arena, "gaseous-form", weapons=["club"]).next_turn("R")
    assert "cloud of mist" in match.refusal("R", deed)
    match.act("R", Condense())
    assert match.refusal("R", deed) is None


def test_mist_turns_solid_at_0_hit_points(arena):
    match = drunk(arena, "gaseous-form", hp=1)
    match.act("B", Attack("R", "longsword"), dice=[10, 2])
    assert (has(match, "R", "gaseous-form"), edges(match)) == (False, ([], []))
