import pytest

from arena import caster, who
from covers import covers
from fifth.spell_support import adept
from fifth.support import edges, has, hp, roll_check, roll_save
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.basic import EndConcentration
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.content.spells.heat_metal import Reheat
from tischrunde.fifth.terms import Size


@covers("spells", "eldritch-blast")
@pytest.mark.parametrize(("level", "beams"), [(4, 1), (5, 2), (11, 3), (17, 4)])
def test_eldritch_blast_gains_beams_of_1d10_each_with_its_own_roll(arena, level, beams):
    match = arena("R . B", R=caster("eldritch-blast", level=level))
    match.act("R", Cast("eldritch-blast", ("B",)), dice=[15, 4] * beams)
    assert hp(match, "B") == [20 - 4 * beams]
    assert match.last("damage")["type"] == "force"


@covers("spells", "scorching-ray")
def test_scorching_ray_splits_its_rays_and_gains_one_a_level(arena):
    match = arena("R . B / . . C", R=adept("scorching-ray"))
    match.act("R", Cast("scorching-ray", ("B", "B", "C", "C"), slot=3), dice=[15, 1, 2, 1, 15, 3, 3, 15, 1, 1])
    assert hp(match, "BC") == [17, 12]


@covers("spells", "acid-arrow")
def test_acid_arrow_burns_again_at_the_end_of_the_targets_next_turn(arena):
    match = arena("R . B", R=adept("acid-arrow"))
    match.act("R", Cast("acid-arrow", ("B",), slot=3), dice=[15, 1, 1, 1, 1, 1])
    assert hp(match.until("B"), "B") == [15]
    match.next_turn("B", dice=[2, 2, 2]).next_turn("B")
    assert hp(match, "B") == [9]


def test_acid_arrow_does_half_on_a_miss_and_nothing_later(arena):
    match = arena("R . B", R=adept("acid-arrow"))
    match.act("R", Cast("acid-arrow", ("B",)), dice=[2, 4, 4, 2, 1])
    assert hp(match.next_turn("B"), "B") == [15]


@covers("spells", "hellish-rebuke")
def test_hellish_rebuke_answers_damage_with_fire_at_the_chosen_level(arena):
    match = arena("B R", R=caster("hellish-rebuke", slots=(1, 1)))
    match.act("B", Attack("R", "longsword"), dice=[15, 3])
    match.choose("R", "hellish-rebuke/1", dice=[13, 5, 5, 5])
    assert hp(match, "RB") == [17, 13]
    assert (match.creature("R").reaction, match.creature("R").left("slot-2")) == (False, 0)


def test_hellish_rebuke_needs_sight_of_the_enemy(arena):
    match = arena("B R", R=caster("hellish-rebuke"))
    match.give("B", "invisible")
    match.act("B", Attack("R", "longsword"), dice=[15, 15, 3])
    assert match.decision.topic == "turn"


@covers("spells", "hold-person")
def test_hold_person_paralyses_humanoids_until_they_save_and_makes_them_drop_a_flag(arena):
    match = arena("R B . / N C #", R=adept("hold-person"), N=who(creature_type="beast"), carrying={"B": "red"})
    assert match.refusal("R", Cast("hold-person", ("N",)))
    match.act("R", Cast("hold-person", ("B", "C"), slot=3), dice=[12, 13])
    assert (has(match, "B", "paralyzed"), has(match, "C", "paralyzed")) == (True, False)
    assert match.flag("red").carrier is None
    match.end_turn("R", dice=[12])
    assert has(match, "B", "paralyzed")
    match.until("R").end_turn("R", dice=[13])
    assert (has(match, "B", "paralyzed"), match.creature("R").concentration) == (False, None)


@covers("spells", "blindness-deafness")
@pytest.mark.parametrize(("option", "condition"), [("blind", "blinded"), ("deaf", "deafened")])
def test_blindness_or_deafness_lasts_without_concentration_until_a_save(arena, option, condition):
    match = arena("R . B", R=adept("blindness-deafness"))
    match.act("R", Cast("blindness-deafness", ("B",), option=option), dice=[12])
    assert match.creature("B").conditions & {"blinded", "deafened"} == {condition}
    assert match.creature("R").concentration is None
    match.end_turn("B", dice=[13])
    assert not has(match, "B", condition)


@covers("spells", "ray-of-enfeeblement")
@pytest.mark.parametrize(("weapon", "left"), [("mace", 18), ("rapier", 14)])
def test_ray_of_enfeeblement_halves_the_damage_of_strength_weapons_until_a_save(arena, weapon, left):
    match = arena("R . B S", R=adept("ray-of-enfeeblement"), B=who(weapons=[weapon], dex=12))
    match.act("R", Cast("ray-of-enfeeblement", ("B",)), dice=[15])
    match.act("B", Attack("S", weapon), dice=[15, 5])
    assert hp(match, "S") == [left]
    match.end_turn("B", dice=[13])
    assert not has(match, "B", "ray-of-enfeeblement")


@covers("spells", "heat-metal")
def test_heat_metal_on_armour_burns_each_turn_and_hinders_its_wearer(arena):
    match = arena("R B", R=adept("heat-metal"), B=who(armor="chain-shirt"))
    match.act("R", Cast("heat-metal", ("B",), slot=3))
    match.choose("R", "chain-shirt", dice=[1, 1, 1])
    assert "next turn" in match.refusal("R", Reheat())
    match.act("B", Attack("R", "longsword"), dice=[2, 19])
    assert edges(match) == ([], ["seared"])
    assert not has(match.until("R"), "B", "seared")
    match.act("R", Reheat(), dice=[2, 2, 2])
    assert (hp(match, "B"), match.creature("R").budget.bonus) == ([11], False)


@pytest.mark.parametrize(("roll", "weapons"), [(12, []), (13, ["longsword"])])
def test_a_heated_weapon_is_dropped_on_a_failed_save_and_then_does_no_harm(arena, roll, weapons):
    match = arena("R . B", R=adept("heat-metal"))
    match.act("R", Cast("heat-metal", ("B",)), dice=[1, 1, roll])
    assert (match.creature("B").weapons, has(match, "B", "seared")) == (weapons, bool(weapons))
    match.next_turn("R").act("R", Reheat(), dice=[1, 1, 13] if weapons else [])
    assert hp(match, "B") == [16 if weapons else 18]


def test_heat_metal_needs_metal(arena):
    match = arena("R . B", R=adept("heat-metal"), B=who(weapons=["quarterstaff"]))
    assert "no metal" in match.refusal("R", Cast("heat-metal", ("B",)))


@covers("spells", "enlarge-reduce")
def test_enlarge_gives_an_ally_size_strength_and_1d4_damage_without_a_save(arena):
    match = arena("R S . B / . . . .", R=adept("enlarge-reduce"))
    match.act("R", Cast("enlarge-reduce", ("S",), option="enlarge"))
    assert (match.creature("S").size, match.creature("S").span) == (Size.LARGE, 2)
    assert roll_check(match, "S", "athletics", [3, 17]) == 17
    match.act("S", Attack("B", "longsword"), dice=[15, 5, 3])
    assert hp(match, "B") == [12]
    match.act("R", EndConcentration())
    assert match.creature("S").span == 1


@pytest.mark.parametrize(("dice", "left"), [([6, 2], 16), ([2, 4], 19)])
def test_reduce_takes_a_failed_save_and_1d4_damage_down_to_1(arena, dice, left):
    match = arena("R . B S", R=adept("enlarge-reduce"))
    match.act("R", Cast("enlarge-reduce", ("B",), option="reduce"), dice=[12])
    assert match.creature("B").size == Size.SMALL
    assert not roll_save(match, "B", "str", [3, 17])
    match.act("B", Attack("S", "longsword"), dice=[15, *dice])
    assert hp(match, "S") == [left]


def test_the_spell_and_a_potion_do_not_enlarge_twice(arena):
    match = arena("R . . / . . . / . . .", R=adept("enlarge-reduce"))
    match.give("R", "enlarged")
    match.act("R", Cast("enlarge-reduce", ("R",), option="enlarge"))
    assert match.creature("R").size == Size.LARGE


def test_sanctuary_turns_away_a_spell_that_only_an_enemy_would_resist(arena):
    match = arena("R . B", R=adept("enlarge-reduce"))
    match.give("B", "sanctuary", value=13)
    match.act("R", Cast("enlarge-reduce", ("B",), option="reduce"), dice=[2])
    assert match.creature("B").size == Size.MEDIUM
