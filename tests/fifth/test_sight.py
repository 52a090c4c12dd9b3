"""Sight, hearing, cover, hiding and searching."""

import pytest

from arena import ENGLISH, caster, who
from fifth.support import archer, edges, has, knows, row
from tischrunde.fifth.actions.attack import Attack, AttackSquare
from tischrunde.fifth.actions.basic import Hide, Search
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.combat.health import heal
from tischrunde.fifth.combat.rolls import Amount

# The two see each other through the gap between two walls.
SLIT = "R . . | . . . / . . | . . . B"
# R starts out of B's sight, and is behind the bush once it steps down.
CORNER = "R # # # # / . * . . B"


def test_a_creature_behind_a_wall_is_neither_known_nor_a_target(arena):
    match = arena("R | B")
    assert not knows(match, "red", "B")
    assert match.refusal("R", Attack("B", "longsword")) == match.refusal("R", Attack("nobody", "longsword"))


def test_what_only_an_ally_sees_still_has_total_cover(arena):
    match = arena("R | B S", R=archer())
    assert "no clear line" in match.refusal("R", Attack("B", "longbow"))


@pytest.mark.parametrize(("feet", "heard"), [(30, True), (35, False)])
def test_an_unseen_creature_is_heard_within_30_feet(arena, feet, heard):
    match = arena(row("R", feet, "B"))
    match.give("B", "invisible")
    assert knows(match, "red", "B") == heard


@pytest.mark.parametrize("between", ["*", "x", "o", "S", "C"])
@pytest.mark.parametrize(("dice", "hit"), [([9], False), ([10, 1], True)])
def test_a_low_obstacle_or_any_creature_gives_half_cover_of_2(arena, between, dice, hit):
    match = arena(f"R . {between} B", R=archer())
    match.act("R", Attack("B", "longbow"), dice=dice)
    assert (match.last("attack")["cover"], match.last("attack")["hit"]) == ("half-cover", hit)


def test_cover_does_not_add_up(arena):
    match = arena("R * S x B", R=archer())
    match.act("R", Attack("B", "longbow"), dice=[10, 1])
    assert match.last("attack")["hit"]


@pytest.mark.parametrize(("dice", "hit"), [([12], False), ([13, 1], True)])
def test_three_quarters_cover_gives_5(arena, dice, hit):
    match = arena(SLIT, R=archer())
    match.act("R", Attack("B", "longbow"), dice=dice)
    assert (match.last("attack")["cover"], match.last("attack")["hit"]) == ("three-quarters-cover", hit)


@pytest.mark.parametrize(("spell", "dice", "total"), [("acid-splash", [11], 13), ("poison-spray", [13], 13)])
def test_cover_adds_to_dexterity_saves_only(arena, spell, dice, total):
    match = arena("R * B", R=caster(spell))
    match.act("R", Cast(spell, ("B",)), dice=dice)
    assert match.last("save")["roll"]["total"] == total


def test_two_creatures_that_cannot_see_each_other_attack_normally(arena):
    match = arena("R B")
    match.give("R", "invisible")
    match.give("B", "invisible")
    match.act("R", Attack("B", "longsword"), dice=[2])
    assert edges(match) == (["unseen-attacker"], ["unseen-target"])


@pytest.mark.parametrize("between", [".", "*"])
def test_nobody_hides_in_plain_view_or_behind_half_cover(arena, between):
    assert "can see you clearly" in arena(f"R {between} B").refusal("R", Hide())


def test_three_quarters_cover_is_enough_to_hide(arena):
    match = arena(SLIT)
    assert knows(match, "red", "B")
    match.act("B", Hide(), dice=[15])
    assert not knows(match, "red", "B")


@pytest.mark.parametrize(("stealth", "noticed"), [(14, True), (15, False)])
def test_stealth_must_beat_passive_perception(arena, stealth, noticed):
    match = arena(CORNER, B=who(wis=14, skills={"perception": 1}))
    match.act("R", Hide(), dice=[stealth])
    match.act("R", Move((0, 1)))
    assert knows(match, "black", "R") == noticed


def sneaking(arena, stealth=15, **descriptions):
    match = arena(CORNER, **descriptions)
    match.act("R", Hide(), dice=[stealth])
    match.act("R", Move((0, 1)))
    return match


@pytest.mark.parametrize("dice", [[2, 3], [2, 19, 1]])
def test_a_hidden_attacker_has_advantage_and_is_given_away_hit_or_miss(arena, dice):
    match = sneaking(arena, R=archer()).next_turn("R")
    match.act("R", Attack("B", "longbow"), dice=dice)
    assert edges(match) == (["unseen-attacker"], [])
    assert knows(match, "black", "R")


def test_a_hidden_caster_has_advantage_on_a_spell_attack(arena):
    match = sneaking(arena, R=caster("fire-bolt")).next_turn("R")
    match.act("R", Cast("fire-bolt", ("B",)), dice=[2, 3])
    assert (edges(match), has(match, "R", "hidden")) == ((["unseen-attacker"], []), False)


@pytest.mark.parametrize(("spell", "hidden"), [("guidance", False), ("true-strike", True)])
def test_only_a_spoken_spell_gives_a_hider_away(arena, spell, hidden):
    match = sneaking(arena, R=caster(spell)).next_turn("R")
    match.act("R", Cast(spell, ("B" if hidden else "R",)))
    assert has(match, "R", "hidden") == hidden


def test_stepping_into_the_open_ends_hiding(arena):
    match = sneaking(arena)
    match.act("R", Move((2, 1)))
    assert (has(match, "R", "hidden"), knows(match, "black", "R")) == (False, True)


def test_a_hider_that_falls_unconscious_is_not_hidden_again_when_healed(arena):
    match = sneaking(arena)
    match.knock_down("R")
    heal(match.fight, match.creature("R"), Amount([("test", 1, 0, ())]))
    assert knows(match, "black", "R")


@pytest.mark.parametrize(("perception", "found"), [(14, False), (15, True)])
def test_search_finds_a_hider_whose_stealth_it_reaches(arena, perception, found):
    match = sneaking(arena)
    match.act("B", Search(), dice=[perception])
    assert knows(match, "black", "R") == found


def test_search_finds_nobody_behind_a_wall(arena):
    match = arena("R | B")
    match.act("R", Hide(), dice=[2])
    match.act("B", Search(), dice=[20])
    assert not knows(match, "black", "R")


def test_a_preview_does_not_tell_a_hider_whether_it_was_noticed(arena):
    def previewed(wisdom):
        match = sneaking(arena, R=archer(), B=who(wis=wisdom)).next_turn("R")
        match.give("B", "dodging")
        preview = match.preview("R", Attack("B", "longbow"))
        return knows(match, "black", "R"), [ENGLISH.say(text) for text in (*preview.notes, *preview.warnings)]

    (noticed, shown), (overlooked, expected) = previewed(20), previewed(10)
    assert (noticed, overlooked, shown) == (True, False, expected)


def lurking(arena, sketch):
    match = arena(sketch, R=archer())
    match.give("B", "invisible")
    match.give("B", "hidden", value=25)
    return match


def test_an_attack_on_the_right_square_has_disadvantage_and_can_hit(arena):
    match = lurking(arena, "R . B")
    match.act("R", AttackSquare("longbow", (2, 0)), dice=[19, 8, 5])
    assert (edges(match), match.creature("B").hp) == (([], ["unseen-target"]), 15)


def test_a_guess_that_misses_does_not_tell_of_a_sanctuary(arena):
    def shown(sketch):
        match = lurking(arena, sketch)
        match.give("B", "sanctuary", value=13)
        match.act("R", AttackSquare("longbow", (2, 0)), dice=[2, 3])
        return match.log("red")

    assert shown("R . B .") == shown("R . . B")


@pytest.mark.parametrize(("dice", "left"), [([12], 20), ([13, 5], 15)])
def test_a_guess_that_hits_must_still_overcome_a_sanctuary(arena, dice, left):
    match = lurking(arena, "R . B")
    match.give("B", "sanctuary", value=13)
    match.act("R", AttackSquare("longbow", (2, 0)), dice=[19, 19, *dice])
    assert match.creature("B").hp == left


def test_an_attack_on_an_empty_square_misses_and_spends_the_arrow(arena):
    match = lurking(arena, "R . . B")
    match.act("R", AttackSquare("longbow", (2, 0)), dice=[20, 20])
    assert (match.last("attack")["hit"], match.creature("R").pack["arrows"]) == (False, 4)


@pytest.mark.parametrize(("unseen", "dice"), [(False, [2, 3]), (True, [2])])
def test_a_miss_does_not_tell_whether_the_square_was_empty(arena, unseen, dice):
    def shown(sketch):
        match = lurking(arena, sketch)
        if unseen:
            match.give("R", "invisible")
        match.act("R", AttackSquare("longbow", (2, 0)), dice=dice)
        return match.events("attack", seen_by="red")

    assert shown("R * B .") == shown("R * . B")
