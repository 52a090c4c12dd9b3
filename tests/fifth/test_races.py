"""The traits of dragonborn, gnomes and tieflings, and those of other races that need no class."""

import pytest

from arena import caster, who
from covers import covers
from fifth.support import edges, hp, hurt, knows, roll_save, row
from fifth.warriors import topic
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.combat.rests import short_rest
from tischrunde.fifth.content.features.dragonborn import Exhale


def dragonborn(colour, **changes):
    """With a save DC of 12."""
    features = ("breath-weapon", "damage-resistance")
    return who(features=features, choices={"draconic-ancestry": (colour,)}, con=14, **changes)


def tiefling(level):
    return who(features=("hellish-resistance", "infernal-legacy"), level=level, cha=14)


@covers("features", "breath-weapon")
def test_a_breath_is_halved_by_a_save_and_comes_back_with_a_short_rest(arena):
    match = arena("R B S . C", R=dragonborn("white"))
    match.act("R", Exhale((1, 0)), dice=[4, 5, 11, 12])
    assert (hp(match, "RBSC"), match.last("save")["ability"], match.last("damage")["type"]) == (
        [20, 11, 16, 20], "con", "cold",
    )  # fmt: skip
    assert "uses" in match.next_turn("R").refusal("R", Exhale((1, 0)))
    short_rest(match.fight, match.creature("R"))
    assert match.refusal("R", Exhale((1, 0))) is None


@pytest.mark.parametrize(("level", "count"), [(5, 2), (6, 3), (11, 4), (16, 5)])
def test_a_line_of_breath_reaches_30_feet_and_grows_with_the_level(arena, level, count):
    match = arena(row("R", 30, "B") + " C", R=dragonborn("blue", level=level))
    match.act("R", Exhale((1, 0)), dice=[1] * count + [2])
    assert (hp(match, "BC"), match.last("save")["ability"]) == ([20 - count, 20], "dex")


def test_a_breath_gives_a_hider_away(arena):
    match = arena("R .", R=dragonborn("red"))
    match.give("R", "hidden", value=30)
    match.act("R", Exhale((1, 0)))
    assert match.creature("R").hiding is None


def test_the_preview_of_a_breath_names_nobody_unseen(arena):
    match = arena("R B C", R=dragonborn("red"))
    match.give("C", "invisible")
    match.give("C", "hidden", value=30)
    assert match.preview("R", Exhale((1, 0))).affected == ["B"]
    assert match.refusal("R", Exhale((99, 99))) is not None


@covers("features", "damage-resistance", "hellish-resistance")
@pytest.mark.parametrize(("creature", "resisted"), [(dragonborn("copper"), "acid"), (tiefling(1), "fire")])
def test_dragonborn_and_tieflings_resist_their_element(arena, creature, resisted):
    match = arena("R", R=creature)
    hurt(match, "R", 6, resisted)
    hurt(match, "R", 6, "cold")
    assert match.creature("R").hp == 11


@covers("features", "gnome-cunning")
def test_gnome_cunning_helps_the_mind_against_magic_only(arena):
    match = arena("B R", B=caster("vicious-mockery"), R=who(features=("gnome-cunning",)))
    match.act("B", Cast("vicious-mockery", ("R",)), dice=[2, 19])
    assert edges(match, "save") == (["gnome-cunning"], [])
    assert not roll_save(match, "R", "wis", [2])
    assert not roll_save(match, "R", "dex", [2], magical=True)


@covers("features", "infernal-legacy")
def test_a_tiefling_rebukes_at_the_second_level_with_charisma_once(arena):
    match = arena("B R", R=tiefling(3))
    match.act("B", Attack("R"), dice=[15])
    match.choose("R", "hellish-rebuke", dice=[11, 1, 2, 3])
    assert (match.creature("B").hp, match.last("save")["dc"]) == (14, 12)
    match.next_turn("B").act("B", Attack("R"), dice=[15])
    assert topic(match) == "turn"


@pytest.mark.parametrize(("level", "can"), [(4, False), (5, True)])
def test_a_tiefling_casts_darkness_from_level_5(arena, level, can):
    darkness = Cast("darkness", square=(1, 0), via="infernal-legacy")
    assert (arena("R .", R=tiefling(level)).refusal("R", darkness) is None) == can


@covers("features", "darkvision")
@pytest.mark.parametrize(("feet", "seen"), [(60, True), (65, False)])
def test_darkvision_reaches_60_feet(arena, feet, seen):
    assert knows(arena(row("R", feet, "Bk"), R=who(features=("darkvision",))), "red", "B") == seen


@covers("features", "dwarven-toughness")
def test_dwarven_toughness_adds_a_hit_point_for_each_level(arena):
    assert arena("R", R=who(features=("dwarven-toughness",), level=7)).creature("R").max_hp == 27
