"""The paladin above level 1, and the Oath of Devotion."""

import pytest

from arena import caster, who
from covers import covers
from fifth.support import edges, has, roll_save, row
from fifth.warriors import parts, topic, warrior
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.gear import Drop
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.combat.rests import short_rest
from tischrunde.fifth.content.features.devotion import Censure, Consecrate, Shine
from tischrunde.fifth.content.features.paladin import Cleanse, LayHands


def paladin(level, *features, **changes):
    """Charisma +3, and a save DC of 13."""
    return warrior("paladin", level, *features, **{"cha": 16, **changes})


def test_the_pool_of_lay_on_hands_goes_by_the_paladin_level(arena):
    match = arena("R", R=paladin(9, "lay-on-hands", classes={"paladin": 4, "bard": 5}))
    assert match.creature("R").left("lay-on-hands") == 20


@covers("features", "divine-health")
def test_a_paladin_catches_no_disease_and_cures_anothers(arena):
    match = arena("R S", R=paladin(3, "divine-health", "lay-on-hands"))
    for letter in "RS":
        match.give(letter, "sickly")
    assert [has(match, letter, "sickly") for letter in "RS"] == [False, True]
    match.act("R", LayHands("S", cure=True))
    assert not has(match, "S", "sickly")


@covers("features", "divine-smite")
@pytest.mark.parametrize(
    ("slot", "creature_type", "die", "count"),
    [(1, "humanoid", 15, 2), (2, "humanoid", 20, 6), (1, "fiend", 15, 3), (5, "humanoid", 15, 5), (5, "undead", 15, 6)],
)
def test_divine_smite_spends_a_slot_after_the_hit(arena, slot, creature_type, die, count):
    match = arena("R B", R=paladin(17, "divine-smite", slots=(1, 1, 0, 0, 1)), B=who(creature_type=creature_type))
    match.act("R", Attack("B"), dice=[die])
    match.choose("R", str(slot), dice=[1] * count)
    assert (match.last("damage")["type"], parts(match)) == ("radiant", {"divine-smite": count})
    assert match.creature("R").left(f"slot-{slot}") == 0


def test_divine_smite_takes_a_pact_slot_too_and_needs_melee(arena):
    match = arena("R B C", R=paladin(5, "divine-smite", pact_slots=(1, 2), attacks=3, weapons=["javelin"]))
    match.act("R", Attack("C", "javelin"), dice=[15, 15, 1])
    match.act("R", Attack("B"), dice=[15])
    match.choose("R", "2", dice=[1, 1, 1])
    match.act("R", Attack("B"), dice=[15])
    assert (match.creature("B").hp, topic(match)) == (15, "turn")


@covers("features", "improved-divine-smite")
@pytest.mark.parametrize(("weapon", "dice", "left"), [("longsword", [15, 1, 8], 11), ("unarmed-strike", [15], 19)])
def test_improved_divine_smite_adds_a_d8_to_melee_weapons(arena, weapon, dice, left):
    match = arena("R B", R=paladin(11, "improved-divine-smite"))
    match.act("R", Attack("B", weapon), dice=dice)
    assert match.creature("B").hp == left


@covers("features", "sacred-weapon")
def test_a_sacred_weapon_adds_charisma_and_is_magical_until_it_is_left_behind(arena):
    match = arena("R B", R=paladin(3, "channel-divinity", "sacred-weapon"), B=who(immunities=("nonmagical-weapons",)))
    match.act("R", Consecrate("longsword"))
    assert "uses" in match.next_turn("R").refusal("R", Consecrate("longsword"))
    match.act("R", Attack("B", "longsword"), dice=[5, 4])
    assert (match.creature("B").hp, match.creature("R").glow) == (16, (20, 20))
    match.act("R", Drop("longsword"))
    assert not has(match.next_turn("R"), "R", "consecrated-weapon")


@pytest.mark.parametrize(("cleric", "uses"), [(0, 1), (2, 1), (6, 2)])
def test_channel_divinity_from_two_classes_gives_no_further_use(arena, cleric, uses):
    match = arena("R", R=paladin(3 + cleric, "channel-divinity", classes={"paladin": 3, "cleric": cleric}))
    match.creature("R").spend("channel-divinity")
    short_rest(match.fight, match.creature("R"))
    assert match.creature("R").left("channel-divinity") == uses


@covers("features", "turn-the-unholy")
def test_turn_the_unholy_turns_fiends_and_undead_that_fail(arena):
    unholy = {"B": who(creature_type="fiend"), "C": who(creature_type="undead")}
    match = arena("R B C D", R=paladin(3, "channel-divinity", "turn-the-unholy"), **unholy)
    match.act("R", Censure(), dice=[12, 13])
    assert [has(match, letter, "turned") for letter in "BCD"] == [True, False, False]


@covers("features", "aura-of-protection", "aura-improvements")
@pytest.mark.parametrize(
    ("feet", "letter", "more", "helps"),
    [(10, "S", (), True), (15, "S", (), False), (5, "B", (), False), (30, "S", ("aura-improvements",), True)],
)
def test_the_aura_of_protection_adds_charisma_to_the_saves_of_allies_nearby(arena, feet, letter, more, helps):
    match = arena(row("R", feet, letter), R=paladin(6, "aura-of-protection", *more))
    assert roll_save(match, letter, "wis", [7]) == helps


def test_only_the_stronger_of_two_conscious_paladins_protects(arena):
    match = arena("R S", R=paladin(6, "aura-of-protection"), S=paladin(6, "aura-of-protection", cha=8))
    roll_save(match, "S", "wis", [7])
    assert parts(match, "save") == {"aura-of-protection": 3}
    match.knock_down("R")
    roll_save(match, "S", "wis", [7])
    assert parts(match, "save") == {"aura-of-protection": 1}


@covers("features", "aura-of-devotion", "aura-of-courage")
@pytest.mark.parametrize(("aura", "condition"), [("aura-of-devotion", "charmed"), ("aura-of-courage", "frightened")])
def test_an_aura_keeps_its_condition_off_and_suspends_it_for_whoever_is_inside(arena, aura, condition):
    match = arena(". R . . S . . . B", R=paladin(10, aura))
    for letter in "RS":
        match.give(letter, condition, source="B")
    assert [has(match, letter, condition) for letter in "RS"] == [False, True]
    match.act("R", Move((2, 0)))
    assert not has(match, "S", condition)
    match.act("R", Move((0, 0)))
    assert has(match, "S", condition)


@covers("features", "cleansing-touch")
def test_cleansing_touch_ends_one_spell_on_an_ally(arena):
    match = arena("B S R", B=caster("bane"), S=caster("shield-of-faith"), R=paladin(14, "cleansing-touch"))
    match.act("B", Cast("bane", ("S",)), dice=[1])
    match.act("S", Cast("shield-of-faith", ("S",)))
    assert "No spell" in match.refusal("R", Cleanse("R"))
    match.act("R", Cleanse("S"))
    match.choose("R", "bane")
    assert (has(match, "S", "bane"), has(match, "S", "shield-of-faith")) == (False, True)
    assert match.creature("R").left("cleansing-touch") == 2


@covers("features", "purity-of-spirit")
def test_purity_of_spirit_gives_fiends_disadvantage(arena):
    match = arena("B R", B=who(creature_type="fiend"), R=paladin(15, "purity-of-spirit"))
    match.act("B", Attack("R"), dice=[19, 2])
    assert edges(match) == ([], ["protection-from-evil-and-good"])


@covers("features", "holy-nimbus")
def test_the_holy_nimbus_burns_enemies_nearby_and_helps_against_unholy_spells(arena):
    lich = caster("sacred-flame", creature_type="undead")
    match = arena("R S . . . . B C", R=paladin(20, "holy-nimbus"), B=lich)
    match.act("R", Shine())
    match.act("B", Cast("sacred-flame", ("R",)), dice=[2, 19])
    match.until("R")
    assert [match.creature(letter).hp for letter in "RSBC"] == [20, 20, 10, 20]


def test_the_holy_nimbus_is_sunlight(arena):
    match = arena("R_ B_", R=paladin(20, "holy-nimbus"), B=who(features=("sunlight-sensitivity",)))
    match.act("R", Shine())
    match.act("B", Attack("R"), dice=[19, 2])
    assert edges(match) == ([], ["sunlight-sensitivity"])
