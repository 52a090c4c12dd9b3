"""Class features and race traits, on the shipped characters."""

import pytest

from arena import caster, who
from covers import covers
from fifth.support import edges, has, hurt, knows, roll_check, roll_save, row
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.basic import Dodge, Hide
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.combat.rests import long_rest, short_rest
from tischrunde.fifth.content.features.bard import Inspire
from tischrunde.fifth.content.features.paladin import LayHands, Sense
from tischrunde.fifth.terms import Life, Size


def sneak_dice(match):
    return [part[3] for part in match.last("damage")["parts"] if part[0] == "sneak-attack"]


@pytest.mark.parametrize(
    ("sketch", "conditions", "dice", "sneak"),
    [
        ("R B .", {}, [15, 1], False),
        ("R B S", {}, [15, 1, 6], True),
        ("R B G", {}, [15, 1, 6], True),
        ("R B C", {}, [15, 1], False),
        ("R B .", {"B": "prone"}, [15, 15, 1, 6], True),
        ("R B S", {"S": "stunned"}, [15, 1], False),
        ("R B S", {"R": "poisoned"}, [15, 15, 1], False),
        ("R B .", {"R": "poisoned", "B": "prone"}, [15, 1], False),
        ("R B S", {"R": "poisoned", "B": "prone"}, [15, 1, 6], True),
    ],
)
def test_sneak_attack_needs_advantage_or_another_foe_and_no_disadvantage(arena, sketch, conditions, dice, sneak):
    match = arena(sketch, R=who("rogue"))
    for letter, condition in conditions.items():
        match.give(letter, condition)
    match.act("R", Attack("B", "shortsword"), dice=dice)
    assert sneak_dice(match) == ([(6,)] if sneak else [])


@pytest.mark.parametrize(("weapon", "dice", "sneak"), [("shortbow", [15, 1, 6], [(6,)]), ("handaxe", [15, 1], [])])
def test_sneak_attack_needs_a_finesse_or_ranged_weapon(arena, weapon, dice, sneak):
    match = arena("R . B S", R=who("rogue", weapons=[weapon]))
    match.act("R", Attack("B", weapon), dice=dice)
    assert sneak_dice(match) == sneak


@covers("features", "sneak-attack")
def test_sneak_attack_comes_once_a_turn_also_on_anothers_turn(arena):
    match = arena("R B . / . S .", R=who("rogue", weapons=["shortsword", "dagger"]), S=who(reaction=False))
    match.act("R", Attack("B", "shortsword"), dice=[15, 1, 1])
    match.act("R", Attack("B", "dagger", off_hand=True), dice=[15, 1])
    assert sneak_dice(match) == []
    match.act("B", Move((2, 0)))
    match.act("R", Attack("B", "shortsword"), dice=[15, 1, 2])
    assert sneak_dice(match) == [(2,)]


def test_sneak_attack_grows_with_the_rogue_level_and_doubles_on_a_critical_hit(arena):
    match = arena("R B S", R=who("rogue", level=8, classes={"rogue": 3, "fighter": 5}))
    match.act("R", Attack("B", "shortsword"), dice=[20, 1, 1, 1, 2, 3, 4])
    assert sneak_dice(match) == [(1, 2, 3, 4)]


@covers("features", "expertise")
def test_expertise_doubles_the_proficiency_bonus(arena):
    match = arena("R", R=who("rogue"))
    assert [roll_check(match, "R", skill, [10]) for skill in ("stealth", "acrobatics", "dex")] == [17, 15, 13]


@covers("features", "bardic-inspiration")
def test_bardic_inspiration_is_a_d6_that_can_turn_a_seen_roll(arena):
    match = arena("R S B", R=who("bard"))
    match.act("R", Inspire("S"))
    assert match.refusal("R", Dodge()) is None
    match.act("S", Attack("B"), dice=[2])
    match.choose("S", "yes", dice=[6])
    assert (match.last("attack")["hit"], has(match, "S", "bardic-die")) == (True, False)


def test_bardic_inspiration_goes_to_another_creature_that_hears_and_has_no_die(arena):
    match = arena("R S T", R=who("bard"))
    match.give("T", "deafened")
    match.act("R", Inspire("S"))
    match.next_turn("R")
    assert "no such target" in match.refusal("R", Inspire("R"))
    assert "already has" in match.refusal("R", Inspire("S"))
    assert "cannot hear" in match.refusal("R", Inspire("T"))


@pytest.mark.parametrize(
    ("character", "charisma", "feature", "uses"),
    [
        ("bard", 17, "bardic-inspiration", 3),
        ("bard", 8, "bardic-inspiration", 1),
        ("paladin", 15, "divine-sense", 3),
        ("paladin", 8, "divine-sense", 0),
    ],
)
def test_uses_follow_from_charisma(arena, character, charisma, feature, uses):
    assert arena("R", R=who(character, cha=charisma)).creature("R").left(feature) == uses


@pytest.mark.parametrize("action", [Inspire("S"), LayHands("S"), Sense()])
def test_a_feature_cannot_be_used_by_another_class(arena, action):
    assert arena("R S", R=who("rogue")).refusal("R", action) is not None


@covers("features", "lay-on-hands")
def test_lay_on_hands_heals_from_a_pool_of_5_that_a_long_rest_fills(arena):
    match = arena("R S", R=who("paladin"), S=who(hp=1))
    match.act("R", LayHands("S", 3))
    assert match.creature("S").hp == 4
    assert "only 2" in match.next_turn("R").refusal("R", LayHands("S", 3))
    assert match.refusal("R", LayHands("S", -1)) is not None
    long_rest(match.fight, match.creature("R"))
    assert match.refusal("R", LayHands("R", 5)) is None


def test_lay_on_hands_ends_a_poison_for_5_points(arena):
    match = arena("R S", R=who("paladin"), S=who(hp=1))
    match.give("S", "poisoned")
    match.act("R", LayHands("S", cure=True))
    assert not has(match, "S", "poisoned")
    assert (match.creature("S").hp, match.creature("R").left("lay-on-hands")) == (1, 0)


def test_lay_on_hands_does_nothing_for_the_undead(arena):
    match = arena("R S", R=who("paladin"), S=who(hp=1, creature_type="undead"))
    match.act("R", LayHands("S", 5))
    assert match.creature("S").hp == 1


@covers("features", "divine-sense")
@pytest.mark.parametrize(("feet", "kind", "found"), [(60, "fiend", True), (65, "undead", False), (60, "beast", False)])
def test_divine_sense_locates_the_unholy_within_60_feet_until_the_next_turn_ends(arena, feet, kind, found):
    match = arena(row("R", feet, "B"), R=who("paladin"), B=who(creature_type=kind))
    match.give("B", "invisible")
    match.act("R", Sense())
    assert knows(match.next_turn("R"), "red", "B") == found
    assert not knows(match.until("B"), "red", "B")


@covers("features", "disciple-of-life")
def test_disciple_of_life_adds_2_and_the_slots_level(arena):
    match = arena("R S", R=who("cleric", slots=(1, 1)), S=who(hp=1))
    match.act("R", Cast("healing-word", ("S",), slot=2), dice=[1, 1])
    assert match.creature("S").hp == 1 + 2 + 3 + 4


@covers("features", "arcane-recovery")
def test_arcane_recovery_gives_back_a_slot_once_and_is_not_wasted_on_full_slots(arena):
    match = arena("R", R=who("wizard"))
    wizard = match.creature("R")
    short_rest(match.fight, wizard)
    wizard.spend("slot-1", 2)
    for _ in range(2):
        short_rest(match.fight, wizard)
        assert wizard.left("slot-1") == 1


@covers("features", "lucky")
def test_lucky_rerolls_a_1_once_on_attacks_checks_and_saves(arena):
    match = arena("R B", R=who("rogue"))
    assert roll_check(match, "R", "int", [1, 12]) == 12
    assert roll_save(match, "R", "wis", [1, 12])
    match.act("R", Attack("B", "shortsword"), dice=[1, 1])
    assert match.last("attack")["roll"]["natural"] == 1


def test_lucky_rerolls_only_one_of_two_dice(arena):
    match = arena("R", R=who("rogue"))
    match.give("R", "poisoned")
    assert roll_check(match, "R", "int", [1, 1, 15]) == 1


@covers("features", "brave", "fey-ancestry", "dwarven-resilience")
@pytest.mark.parametrize(
    ("character", "threat"), [("rogue", "frightened"), ("wizard", "charmed"), ("bard", "charmed"), ("cleric", "poison")]
)
def test_brave_fey_ancestry_and_dwarven_resilience_give_advantage_against_their_threat(arena, character, threat):
    match = arena("R", R=who(character))
    assert roll_save(match, "R", "con", [2, 15], against=(threat,))
    assert not roll_save(match, "R", "con", [2], against=("prone",))


def test_a_dwarf_saves_with_advantage_against_poison_spray_and_takes_half(arena):
    match = arena("R B", R=caster("poison-spray"), B=who("cleric"))
    match.act("R", Cast("poison-spray", ("B",)), dice=[2, 3, 9])
    assert (edges(match, "save"), match.last("damage")["amount"]) == ((["dwarven-resilience"], []), 4)


def test_fey_ancestry_resists_charm_person_and_magical_sleep(arena):
    match = arena("R . . . . B", R=caster("sleep", "charm-person"), B=who("wizard"))
    match.act("R", Cast("sleep", square=(5, 0)), dice=[8] * 5)
    assert match.creature("B").conscious
    match.next_turn("R").act("R", Cast("charm-person", ("B",)), dice=[2, 19])
    assert "fey-ancestry" in edges(match, "save")[0]


@covers("features", "stout")
def test_heavy_armour_does_not_slow_a_dwarf(arena):
    assert arena("R", R=who("cleric", str=8)).creature("R").speed == 25


@covers("features", "nimble", "naturally-stealthy")
@pytest.mark.parametrize(("size", "larger"), [(Size.MEDIUM, True), (Size.SMALL, False)])
def test_a_halfling_slips_through_and_hides_behind_larger_creatures(arena, size, larger):
    assert (arena("R B .", R=who("rogue"), B=who(size=size)).refusal("R", Move((2, 0))) is None) == larger
    assert (arena("R S . B", R=who("rogue"), S=who(size=size)).refusal("R", Hide()) is None) == larger


@covers("features", "relentless-endurance")
def test_relentless_endurance_leaves_1_hit_point_once(arena):
    match = arena("R B", B=who("ranger"))
    hurt(match, "B", 15)
    assert (match.creature("B").hp, match.creature("B").weapons) == (1, ["longbow"])
    hurt(match, "B", 1)
    assert match.creature("B").life is Life.DYING


def test_relentless_endurance_does_not_help_against_massive_damage(arena):
    match = arena("R B", B=who("ranger"))
    hurt(match, "B", 24)
    assert match.creature("B").life is Life.DEAD


@covers("features", "savage-attacks")
@pytest.mark.parametrize(
    ("weapon", "feet", "dice"),
    [("greatsword", 5, [20, *[1] * 5]), ("greatsword", 5, [19, 1, 1]), ("spear", 10, [20, 1, 1])],
)
def test_savage_attacks_adds_one_die_to_a_critical_hit_in_melee(arena, weapon, feet, dice):
    match = arena(row("R", feet, "B"), R=who("ranger", weapons=[weapon]))
    match.act("R", Attack("B", weapon), dice=dice)
    assert match.last("damage")["amount"] == len(dice) - 1 + 2
