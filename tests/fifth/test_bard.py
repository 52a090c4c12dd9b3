"""The bard and the College of Lore."""

import pytest

from arena import caster, who
from covers import covers
from fifth.casting_classes import adept, topic
from fifth.support import edges, has, hp, roll_check, roll_save, row
from tischrunde.ctf.rules.policies import policies_of
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.basic import Search, Stabilise
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.combat.rests import short_rest
from tischrunde.fifth.content.features.bard import Inspire, Perform

MOCKER = adept("bard", 3, "bardic-inspiration", "cutting-words")


@covers("features", "bardic-inspiration")
@pytest.mark.parametrize(("level", "sides"), [(4, 6), (5, 8), (10, 10), (15, 12)])
def test_the_inspiration_die_grows_with_the_bard_level_alone(arena, level, sides):
    match = arena("R S", R={**adept("bard", level, "bardic-inspiration"), "level": 20})
    match.act("R", Inspire("S"))
    assert match.creature("S").effect("bardic-die").value == sides


@covers("features", "jack-of-all-trades")
def test_jack_of_all_trades_adds_half_the_proficiency_bonus_where_it_is_lacking(arena):
    match = arena("R", R=adept("bard", 9, "jack-of-all-trades", proficiency=5, skills={"stealth": 1}))
    assert [roll_check(match, "R", skill, [10]) for skill in ("athletics", "initiative", "stealth")] == [12, 12, 15]
    assert not roll_save(match, "R", "str", [9])


@covers("features", "song-of-rest")
@pytest.mark.parametrize(("level", "sides"), [(8, 6), (9, 8), (13, 10), (17, 12)])
def test_song_of_rest_heals_allies_one_more_die_however_many_sing(arena, level, sides):
    bard = adept("bard", level, "song-of-rest")
    match = arena("R S T B", R=bard, T=bard, S=who(hp=1), B=who(hp=1), dice=[3])
    for letter in "SB":
        short_rest(match.fight, match.creature(letter))
    assert hp(match, "SB") == [4, 1]
    assert match.last("healed")["parts"][0][2] == sides


def test_song_of_rest_must_be_heard(arena):
    match = arena("R S", R=adept("bard", 2, "song-of-rest"), S=who(hp=1))
    match.give("S", "deafened")
    short_rest(match.fight, match.creature("S"))
    assert hp(match, "S") == [1]


@covers("features", "cutting-words")
def test_cutting_words_turn_a_hit_on_an_ally_into_a_miss_for_a_reaction_and_a_die(arena):
    match = arena("B S R", R=MOCKER)
    match.act("B", Attack("S", "longsword"), dice=[10])
    match.choose("R", "yes", dice=[3])
    assert not match.last("attack")["hit"]
    assert (match.creature("R").left("bardic-inspiration"), match.creature("R").reaction) == (2, False)


def test_cutting_words_skip_an_attack_that_no_die_can_turn_and_then_lessen_its_damage(arena):
    match = arena("B S R", R=MOCKER)
    match.act("B", Attack("S", "longsword"), dice=[14, 7])
    assert match.decision.policy == "cutting-words-damage"
    match.choose("R", "yes", dice=[4])
    assert hp(match, "S") == [17]
    assert {"cutting-words", "cutting-words-damage"} <= set(policies_of(match.fight, match.creature("R")))


@pytest.mark.parametrize(("answer", "dice", "left"), [("yes", [4, 1], 12), ("no", [1], 8)])
def test_cutting_words_are_asked_once_for_damage_that_several_share(arena, answer, dice, left):
    match = arena("B S R", R=MOCKER, B=caster("burning-hands"))
    match.act("B", Cast("burning-hands", square=(1, 0)), dice=[1, 4, 4, 4])
    match.choose("R", answer, dice=dice)
    assert (hp(match, "SR"), topic(match)) == ([left, left], "turn")


def test_cutting_words_spoil_a_check(arena):
    match = arena("B C R", R=MOCKER)
    match.knock_down("C")
    match.act("B", Stabilise("C"), dice=[11])
    match.choose("R", "yes", dice=[2])
    assert match.last("check")["roll"]["total"] == 9


def test_cutting_words_are_wasted_on_one_who_cannot_be_charmed_which_the_question_does_not_betray(arena):
    match = arena("B R", R=MOCKER, B=who(immunities=("charmed",)))
    match.act("B", Attack("R", "longsword"), dice=[10])
    match.choose("R", "yes", dice=[5])
    assert (hp(match, "R"), match.creature("R").left("bardic-inspiration")) == ([15], 2)


@pytest.mark.parametrize(("feet", "asked"), [(60, "cutting-words"), (65, "turn")])
def test_cutting_words_carry_60_feet(arena, feet, asked):
    match = arena(row("B", feet, "R"), R=MOCKER)
    match.act("B", Search(), dice=[10])
    assert topic(match) == asked


@covers("features", "font-of-inspiration")
@pytest.mark.parametrize(("features", "left"), [((), 2), (("font-of-inspiration",), 3)])
def test_font_of_inspiration_brings_the_dice_back_with_a_short_rest(arena, features, left):
    match = arena("R S", R=adept("bard", 5, "bardic-inspiration", *features))
    match.act("R", Inspire("S"))
    short_rest(match.fight, match.creature("R"))
    assert match.creature("R").left("bardic-inspiration") == left


@covers("features", "countercharm")
def test_countercharm_helps_allies_within_30_feet_against_fear_and_charms_until_the_next_turn_ends(arena):
    match = arena("R B . . . . S T", R=adept("bard", 6, "countercharm"))
    match.act("R", Perform())
    for letter, threat in ("R", "charmed"), ("S", "frightened"):
        assert roll_save(match, letter, "wis", [1, 15], against=(threat,))
    for letter, threat in ("T", "charmed"), ("B", "charmed"), ("S", "poisoned"):
        roll_save(match, letter, "wis", [1], against=(threat,))
        assert edges(match, "save") == ([], [])
    assert has(match.next_turn("R"), "R", "countercharm-performance")
    match.end_turn("R")
    assert not has(match, "R", "countercharm-performance")


@covers("features", "peerless-skill")
def test_peerless_skill_adds_an_inspiration_die_to_an_own_check(arena):
    match = arena("R", R=adept("bard", 14, "bardic-inspiration", "peerless-skill"))
    match.act("R", Search(), dice=[5])
    match.choose("R", "yes", dice=[10])
    assert (match.last("check")["roll"]["total"], match.creature("R").left("bardic-inspiration")) == (15, 2)
