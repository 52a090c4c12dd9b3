"""The cleric and the Life Domain."""

import pytest

from arena import who
from covers import covers
from fifth.casting_classes import adept
from fifth.support import has, hp, hurt, row
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.combat.rests import long_rest, short_rest
from tischrunde.fifth.content.features.cleric import Censure, Implore, Preserve
from tischrunde.fifth.content.traits.undead_powers import Possess
from tischrunde.fifth.terms import Life

SKELETON = who(monster="skeleton")


def priest(level, *features, **changes):
    return adept("cleric", level, "channel-divinity", "turn-undead", "preserve-life", *features, **changes)


@covers("features", "channel-divinity")
@pytest.mark.parametrize(
    ("classes", "uses"), [({"cleric": 5}, 1), ({"cleric": 6}, 2), ({"cleric": 18}, 3), ({"cleric": 2, "paladin": 9}, 1)]
)
def test_channel_divinity_has_uses_by_cleric_level_which_a_short_rest_restores(arena, classes, uses):
    match = arena("R", R=priest(18, classes=classes))
    match.act("R", Censure())
    assert match.creature("R").left("channel-divinity") == uses - 1
    short_rest(match.fight, match.creature("R"))
    assert match.creature("R").left("channel-divinity") == uses


@covers("features", "turn-undead", "turned")
def test_a_turned_undead_runs_as_far_as_it_can_and_takes_no_reactions_until_it_is_damaged(arena):
    match = arena("R . N" + " ." * 14, R=priest(2), N=SKELETON)
    match.act("R", Censure(), dice=[13])
    assert not match.creature("N").can_react
    match.next_turn("R")
    assert match.creature("N").square == (14, 0)
    assert "Not enough uses" in match.refusal("R", Censure())
    hurt(match, "N", 1)
    assert not has(match, "N", "turned")


def test_a_cornered_turned_undead_dodges(arena):
    match = arena("R N", R=priest(2), N=SKELETON)
    match.act("R", Censure(), dice=[1])
    assert has(match.next_turn("R"), "N", "dodging")


@pytest.mark.parametrize(("feet", "dice", "turned"), [(30, [1], True), (30, [14], False), (35, [], False)])
def test_turning_takes_a_failed_save_within_30_feet(arena, feet, dice, turned):
    match = arena(row("R", feet, "N"), R=priest(2), N=SKELETON)
    match.act("R", Censure(), dice=dice)
    assert has(match, "N", "turned") == turned


def test_turning_drives_a_ghost_out_of_its_host(arena):
    match = arena(". B S . R", R=priest(2), B=who(monster="ghost"))
    match.act("B", Possess("S"), dice=[1])
    match.act("R", Censure(), dice=[1])
    assert (has(match, "S", "possessed"), has(match, "B", "turned")) == (False, True)


@covers("features", "destroy-undead")
@pytest.mark.parametrize(
    ("level", "monster", "destroyed"),
    [(5, "skeleton", True), (7, "specter", False), (8, "specter", True), (13, "wight", False), (14, "wight", True)],
)
def test_destroy_undead_goes_by_challenge(arena, level, monster, destroyed):
    match = arena("R N", R=priest(level, "destroy-undead"), N=who(monster=monster))
    match.act("R", Censure(), dice=[1])
    assert (match.creature("N").life is Life.OUT, has(match, "N", "turned")) == (destroyed, not destroyed)


@covers("features", "preserve-life")
@pytest.mark.parametrize(("level", "after"), [(2, [7, 7]), (6, [10, 10])])
def test_preserve_life_shares_5_points_a_level_among_the_weakest_up_to_half(arena, level, after):
    match = arena("R S", R=priest(level, hp=4))
    match.knock_down("S")
    match.act("R", Preserve(("R", "S")))
    assert hp(match, "RS") == after


def test_preserve_life_is_for_badly_hurt_living_allies_within_30_feet(arena):
    match = arena("R S B . . . . T", R=priest(2), S=who(hp=1, creature_type="undead"), T=who(hp=1), B=who(hp=1))
    for target, reason in {"R": "half", "S": "living", "B": "willing", "T": "range", "X": "no such"}.items():
        assert reason in match.refusal("R", Preserve((target,)))
    assert "at least one" in match.refusal("R", Preserve())


@covers("features", "blessed-healer", "disciple-of-life")
@pytest.mark.parametrize(("target", "after"), [("S", [5, 10]), ("R", [10, 1])])
def test_blessed_healer_shares_in_the_healing_of_others(arena, target, after):
    cleric = priest(6, "disciple-of-life", "blessed-healer", spells=("cure-wounds",), hp=1)
    match = arena("R S", R=cleric, S=who(hp=1))
    match.act("R", Cast("cure-wounds", (target,), slot=2), dice=[1, 1])
    assert hp(match, "RS") == after


@covers("features", "divine-strike")
@pytest.mark.parametrize(("level", "dice"), [(8, [5]), (14, [2, 3])])
def test_divine_strike_adds_radiant_damage_once_on_the_own_turn(arena, level, dice):
    match = arena(". B R", R=priest(level, "divine-strike", weapons=["mace"], attacks=2), order="RB")
    match.act("R", Attack("B", "mace"), dice=[15, 1, *dice])
    assert (match.last("damage")["type"], match.last("damage")["amount"]) == ("radiant", 5)
    match.act("R", Attack("B", "mace"), dice=[15, 1])
    match.act("B", Move((0, 0)))
    match.act("R", Attack("B", "mace"), dice=[15, 1])
    assert hp(match, "B") == [12]


@covers("features", "divine-intervention")
def test_divine_intervention_can_be_tried_after_each_long_rest_but_helps_only_once(arena):
    match = arena("R S B", R=priest(10, "divine-intervention"), S=who(hp=1), B=who(hp=1))
    match.act("R", Implore(), dice=[11])
    assert "Not enough uses" in match.next_turn("R").refusal("R", Implore())
    long_rest(match.fight, match.creature("R"))
    match.act("R", Implore(), dice=[10])
    assert hp(match, "SB") == [20, 1]
    long_rest(match.fight, match.creature("R"))
    assert "Not enough uses" in match.next_turn("R").refusal("R", Implore())


def test_divine_intervention_needs_no_roll_at_level_20(arena):
    match = arena("R", R=priest(20, "divine-intervention", hp=1))
    match.act("R", Implore())
    assert hp(match, "R") == [20]


@covers("features", "supreme-healing")
def test_supreme_healing_takes_the_highest_of_each_die(arena):
    match = arena("R", R=priest(17, "supreme-healing", spells=("healing-word",), hp=1))
    match.act("R", Cast("healing-word", ("R",), slot=2), dice=[1, 2])
    assert hp(match, "R") == [1 + 8 + 3]
