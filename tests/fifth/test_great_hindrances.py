"""The spells of level 3 and up that hinder, and their zones. The caster has DC 13."""

import pytest

from arena import who
from covers import covers
from fifth.great_casters import FAIL, PASS, mage, tough
from fifth.support import edges, has, hp, knows, roll_check, roll_save, row
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.basic import Dodge, Wake
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.content.spells.slow import FinishSpell


def zone(match, kind):
    return next(sorted(area) for name, area in match.view("red").zones if name == kind)


@covers("spells", "fear")
def test_fear_makes_its_victim_drop_weapon_and_flag_and_dash_away(arena):
    match = arena("R . B r" + " ." * 14, R=mage("fear"), carrying={"B": "red"})
    match.act("R", Cast("fear", square=(1, 0)), dice=[FAIL, 1])
    assert (match.creature("B").weapons, match.flag("red").carrier) == ([], None)
    assert "used up" in match.refusal("B", Dodge())
    assert match.creature("B").square == (14, 0)
    match.end_turn("B")
    assert has(match, "B", "frightened")


@covers("spells", "fear")
def test_fear_is_saved_against_only_out_of_sight(arena):
    match = arena(
        "R . B . / # # # . / . . . . / . # # # / . . . . / # # # . / . . . . / . # # # / . . . .", R=mage("fear")
    )
    match.act("R", Cast("fear", square=(1, 0)), dice=[FAIL])
    match.until("B")
    match.fight.place(match.creature("B"), (0, 4))
    match.end_turn("B", dice=[PASS])
    assert not has(match, "B", "frightened")


@covers("spells", "fear")
def test_the_cornered_keep_their_action(arena):
    match = arena("R B", R=mage("fear"))
    match.act("R", Cast("fear", square=(1, 0)), dice=[FAIL])
    assert match.refusal("B", Dodge()) is None


@covers("spells", "hypnotic-pattern")
def test_hypnotic_pattern_holds_those_who_see_it_until_they_are_hurt_or_shaken(arena):
    match = arena("R . . . S . . . . / . . . . . B C D .", R=mage("hypnotic-pattern"))
    match.give("D", "blinded")
    match.act("R", Cast("hypnotic-pattern", square=(7, 0)), dice=[FAIL, FAIL])
    assert [(c.able, c.speed) for c in map(match.creature, "BCD")] == [(False, 0), (False, 0), (True, 30)]
    match.act("S", Attack("B"), dice=[15])
    match.act("D", Wake("C"))
    assert (has(match, "B", "charmed"), has(match, "C", "charmed"), match.creature("R").concentration) == (
        False,
        False,
        None,
    )


@covers("spells", "hold-monster")
def test_hold_monster_paralyses_anything_but_undead(arena):
    match = arena("R B C", R=mage("hold-monster"), B=who(creature_type="dragon"), C=who(creature_type="undead"))
    match.act("R", Cast("hold-monster", ("B", "C"), slot=6), dice=[FAIL])
    assert (has(match, "B", "paralyzed"), has(match, "C", "paralyzed")) == (True, False)
    match.end_turn("R", dice=[PASS])
    assert not has(match, "B", "paralyzed")


def cursed(arena, curse, slot=3):
    match = arena("R B S", R=mage("bestow-curse"))
    match.act("R", Cast("bestow-curse", ("B",), slot=slot), dice=[FAIL])
    match.choose("R", curse)
    return match


@covers("spells", "bestow-curse")
def test_a_curse_on_an_ability_hampers_its_checks_and_saves(arena):
    match = cursed(arena, "str")
    assert (roll_check(match, "B", "athletics", [15, 3]), roll_save(match, "B", "str", [15, 3])) == (3, False)
    assert roll_save(match, "B", "dex", [15])


@covers("spells", "bestow-curse")
def test_a_curse_can_spoil_attacks_on_the_caster(arena):
    match = cursed(arena, "cursed-aim")
    match.act("B", Attack("R"), dice=[19, 2])
    assert edges(match) == ([], ["cursed-aim"])


@covers("spells", "bestow-curse")
def test_a_curse_can_waste_the_action(arena):
    match = cursed(arena, "cursed-will")
    match.end_turn("R", dice=[FAIL])
    assert "used up" in match.refusal("B", Dodge())


@covers("spells", "bestow-curse")
def test_a_curse_can_add_to_the_casters_own_damage(arena):
    match = cursed(arena, "cursed-flesh")
    match.act("S", Attack("B"), dice=[15])
    match.act("R", Attack("B"), dice=[15, 7])
    assert (hp(match, "B"), match.last("damage")["type"]) == ([11], "necrotic")


@covers("spells", "bestow-curse")
@pytest.mark.parametrize(("slot", "turns", "concentration"), [(3, 10, True), (4, 100, True), (5, 4800, False)])
def test_a_higher_curse_lasts_longer_and_needs_no_concentration(arena, slot, turns, concentration):
    match = cursed(arena, "cursed-aim", slot)
    assert (match.creature("B").effect("cursed-aim").turns, bool(match.creature("R").concentration)) == (
        turns,
        concentration,
    )


def slowed(arena, victim):
    match = arena("R B S", R=mage("slow"), B=victim)
    match.act("R", Cast("slow", square=(1, 0)), dice=[FAIL])
    return match


@covers("spells", "slow")
def test_slow_takes_speed_armour_reactions_and_all_but_one_attack(arena):
    match = slowed(arena, who(attacks=2))
    victim = match.creature("B")
    assert (victim.speed, victim.ac, victim.can_react, roll_save(match, "B", "dex", [11])) == (15, 8, False, False)
    match.act("B", Attack("S"), dice=[2])
    assert "used up" in match.refusal("B", Attack("S"))
    match.end_turn("B", dice=[PASS])
    assert victim.speed == 30


@covers("spells", "slow")
def test_the_slowed_take_an_action_or_a_bonus_action(arena):
    match = slowed(arena, mage("healing-word"))
    match.act("B", Dodge())
    assert "not both" in match.refusal("B", Cast("healing-word", ("B",)))
    match.next_turn("B", dice=[FAIL]).act("B", Cast("healing-word", ("B",)), dice=[1])
    assert "not both" in match.refusal("B", Dodge())


@covers("spells", "slow")
def test_on_an_11_the_slowed_need_a_second_turn_for_a_spell(arena):
    match = slowed(arena, mage("inflict-wounds"))
    finish = FinishSpell("inflict-wounds", ("S",), slot=1)
    match.act("B", Cast("inflict-wounds", ("S",)), dice=[11])
    assert match.refusal("B", finish)
    match.next_turn("B", dice=[FAIL]).act("B", finish, dice=[15, 1, 1, 1])
    assert (hp(match, "S"), match.creature("B").spent) == ([17], {"slot-1": 1})
    match.next_turn("B", dice=[FAIL]).act("B", Cast("inflict-wounds", ("S",)), dice=[10, 15, 1, 1, 1])
    assert hp(match, "S") == [14]


@covers("spells", "sleet-storm")
def test_sleet_hides_slows_trips_and_breaks_concentration(arena):
    match = arena(row("R", 50, "B ."), R=mage("sleet-storm"), B=mage("shield-of-faith"), order="BR")
    match.act("B", Cast("shield-of-faith", ("B",)))
    match.act("R", Cast("sleet-storm", square=(10, 0)))
    assert not knows(match, "red", "B")
    match.end_turn("R", dice=[FAIL, FAIL])
    assert (has(match, "B", "prone"), match.creature("B").concentration) == (True, None)
    match.act("B", Move((11, 0)))
    assert match.creature("B").movement_left == 15


@covers("spells", "stinking-cloud")
def test_a_stinking_cloud_costs_the_action_of_those_whom_poison_can_harm(arena):
    match = arena(row("R", 40, "B C"), R=mage("stinking-cloud"), C=who(immunities=("poison",)))
    match.act("R", Cast("stinking-cloud", square=(8, 0)))
    match.end_turn("R", dice=[FAIL])
    assert ("used up" in match.refusal("B", Dodge()), knows(match, "red", "B")) == (True, False)
    assert match.refusal("C", Dodge()) is None


@covers("spells", "spirit-guardians")
def test_spirit_guardians_go_with_the_caster_and_hurt_and_slow_only_enemies(arena):
    match = arena("S R . . . . . B . / . . . . . . . . C", R=mage("spirit-guardians"), order="RSBC")
    match.act("R", Cast("spirit-guardians", slot=4))
    match.act("R", Move((4, 0)))
    assert match.preview("S", Move((3, 0))).warnings == []
    match.end_turn("S", dice=[FAIL, 2, 2, 2, 2])
    match.act("C", Move((5, 1)), dice=[PASS, 2, 2, 2, 2])
    assert (hp(match, "SBC"), match.last("damage")["type"], match.creature("C").movement_left) == (
        [20, 12, 16],
        "radiant",
        5,
    )


@covers("spells", "daylight")
def test_daylight_lights_the_dark_and_ends_darkness_up_to_level_3(arena):
    match = arena("Rk" + " k" * 8 + " Bk", R=mage("daylight"))
    match.give("B", "darkness", source="B", area=((3, 0),), spell="darkness", slot=3)
    match.give("B", "darkness", source="B", area=((0, 2),), spell="darkness", slot=4)
    assert not knows(match, "red", "B")
    match.act("R", Cast("daylight", square=(0, 0)))
    assert (knows(match, "red", "B"), [gloom.slot for gloom in match.fight.zones]) == (True, [4])


def walled(arena):
    match = arena(
        "R . . . . . . / . . B . . . D / . . . . C . . / S . . . . . .",
        R=mage("wall-of-fire"),
        B=tough(),
        order="RBCDS",
    )
    match.act("R", Cast("wall-of-fire", square=(2, 0), option="line"))
    match.choose("R", square=(2, 3))
    match.choose("R", square=(3, 1), dice=[PASS, *[2] * 5])
    return match


@covers("spells", "wall-of-fire")
def test_a_wall_of_fire_blocks_sight_and_burns_in_it_and_on_one_side(arena):
    match = walled(arena)
    assert (hp(match, "B"), zone(match, "wall-of-fire")) == ([195], [(2, y) for y in range(4)])
    assert not match.view("red").sight & match.fight.board.bit[6, 1]
    match.end_turn("B", dice=[1] * 5)
    match.end_turn("C", dice=[1] * 5)
    match.end_turn("S")
    assert hp(match, "BCDS") == [190, 15, 20, 20]


@covers("spells", "wall-of-fire")
def test_entering_a_wall_of_fire_burns_once_a_turn_without_a_save(arena):
    match = walled(arena)
    match.until("S", dice=[1] * 10)
    match.act("S", Move(path=((1, 3), (2, 3), (1, 3), (2, 3), (1, 3))), dice=[2] * 5)
    assert hp(match, "S") == [10]


@covers("spells", "wall-of-fire")
def test_a_ring_of_fire_can_burn_inwards(arena):
    match = arena("R . . . . . / . . . . . . / . . . B . . / . . . . . . / . . . . . .", R=mage("wall-of-fire"))
    match.act("R", Cast("wall-of-fire", square=(3, 2), option="ring"))
    match.choose("R", square=(3, 2))
    assert (len(zone(match, "wall-of-fire")), len(zone(match, "wall-of-fire-heat"))) == (16, 9)
    match.end_turn("B", dice=[1] * 5)
    assert hp(match, "RB") == [20, 15]
