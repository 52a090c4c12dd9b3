"""The monk and the Way of the Open Hand."""

import pytest

from arena import caster, who
from covers import covers
from fifth.support import archer, has, hurt, roll_save, skip_rounds
from fifth.warriors import parts, topic, warrior
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.actions.vertical import Climb, Jump
from tischrunde.fifth.combat.rests import long_rest, short_rest
from tischrunde.fifth.content.features.ki import Fade, Flurry
from tischrunde.fifth.content.features.manoeuvres import QuickDeed
from tischrunde.fifth.content.features.monk import MartialStrike, StillMind
from tischrunde.fifth.content.features.open_hand import EndVibrations, MendBody
from tischrunde.fifth.terms import Life


def monk(level, *features, **changes):
    """+5 to hit, +3 to damage, and a ki save DC of 12."""
    return warrior("monk", level, "martial-arts", "ki", *features, **{"dex": 16, "wis": 14, "weapons": [], **changes})


def ki(match, letter="R"):
    return match.creature(letter).left("ki")


@covers("features", "martial-arts")
@pytest.mark.parametrize(
    ("level", "weapon", "sides"),
    [(1, None, 4), (5, None, 6), (11, "dagger", 8), (17, "quarterstaff", 10), (1, "quarterstaff", 8)],
)
def test_martial_arts_uses_dexterity_and_the_better_die(arena, level, weapon, sides):
    match = arena("R B", R=monk(level, weapons=[weapon] if weapon else []))
    match.act("R", Attack("B", weapon or "unarmed-strike"), dice=[5, 1])
    assert (match.last("damage")["parts"][0][2], parts(match)["dex"]) == (sides, 3)


@pytest.mark.parametrize("gear", [{"armor": "ring-mail"}, {"shield": "shield"}, {"weapons": ["longsword"]}])
def test_armour_a_shield_or_another_weapon_spoils_martial_arts(arena, gear):
    match = arena("R B", R=monk(1, **gear))
    match.act("R", Attack("B"), dice=[15])
    assert match.last("damage")["amount"] == 1
    assert "without armour" in match.refusal("R", MartialStrike("B"))


def test_a_bonus_strike_follows_the_attack_action(arena):
    match = arena("R B", R=monk(1))
    assert "First attack" in match.refusal("R", MartialStrike("B"))
    match.act("R", Attack("B"), dice=[2])
    match.act("R", MartialStrike("B"), dice=[15, 2])
    assert match.creature("B").hp == 15
    assert "used up" in match.refusal("R", MartialStrike("B"))


@covers("features", "ki", "flurry-of-blows")
def test_a_flurry_is_two_strikes_for_1_ki_which_a_short_rest_gives_back(arena):
    match = arena("R B", R=monk(7, "flurry-of-blows", classes={"monk": 2, "rogue": 5}))
    assert "First make" in match.refusal("R", Flurry("B"))
    match.act("R", Attack("B"), dice=[2])
    for _ in range(2):
        match.act("R", Flurry("B"), dice=[15, 1])
    assert (match.creature("B").hp, ki(match)) == (12, 1)
    assert "used up" in match.refusal("R", Flurry("B"))
    short_rest(match.fight, match.creature("R"))
    assert ki(match) == 2


@pytest.mark.parametrize("action", [Flurry("B", "dagger"), Flurry("B", off_hand=True), Flurry("B", "nonsense")])
def test_a_flurry_is_unarmed(arena, action):
    match = arena("R B", R=monk(2, "flurry-of-blows", weapons=["dagger"]))
    match.act("R", Attack("B", "dagger"), dice=[2])
    assert match.refusal("R", action) is not None


@covers("features", "patient-defense")
def test_patient_defence_dodges_for_a_bonus_action_and_1_ki(arena):
    match = arena("R", R=monk(2, "patient-defense", spent={"ki": 1}))
    match.act("R", QuickDeed("patient-defense", "dodge"))
    assert (has(match, "R", "dodging"), match.creature("R").budget.action) == (True, True)
    assert "uses" in match.next_turn("R").refusal("R", QuickDeed("patient-defense", "dodge"))


@covers("features", "step-of-the-wind")
def test_step_of_the_wind_dashes_and_doubles_a_jump(arena):
    match = arena("R ! ! .", R=monk(2, "step-of-the-wind"))
    assert match.refusal("R", Jump((3, 0))) is not None
    match.act("R", QuickDeed("step-of-the-wind", "dash"))
    match.act("R", Jump((3, 0)))
    assert (match.creature("R").movement_left, ki(match)) == (45, 1)


@covers("features", "unarmored-movement")
@pytest.mark.parametrize(
    ("level", "shield", "speed"), [(2, None, 40), (6, None, 45), (17, None, 55), (18, None, 60), (18, "shield", 30)]
)
def test_unarmoured_movement_grows_with_the_level(arena, level, shield, speed):
    assert arena("R", R=monk(level, "unarmored-movement", shield=shield)).creature("R").speed == speed


def test_from_level_9_a_monk_runs_over_water_and_up_walls(arena):
    match = arena("R ~ 4", R=monk(9, "unarmored-movement"))
    match.act("R", Move((1, 0)))
    match.act("R", Climb((2, 0)))
    assert (match.creature("R").square, match.creature("R").budget.moved) == ((2, 0), 5 + 20)


@covers("features", "deflect-missiles")
def test_deflect_missiles_takes_off_a_d10_dexterity_and_the_level(arena):
    match = arena("B . R", B=archer(dex=14), R=monk(3, "deflect-missiles"))
    match.act("B", Attack("R", "longbow"), dice=[15, 8])
    match.choose("R", "yes", dice=[1])
    assert (match.creature("R").hp, match.creature("R").reaction, topic(match)) == (20 - 10 + 7, False, "turn")


def test_a_caught_missile_is_thrown_back_for_1_ki(arena):
    match = arena("B . R", B=who(weapons=["javelin"]), R=monk(3, "deflect-missiles"))
    match.act("B", Attack("R", "javelin"), dice=[15, 6])
    match.choose("R", "yes", dice=[1])
    match.choose("R", "B", dice=[5, 6])
    assert (match.creature("R").hp, match.creature("B").hp, ki(match)) == (20, 11, 2)
    assert match.state.dropped[0].square == (0, 0)


def test_a_monk_with_a_weapon_and_a_flag_has_no_hand_to_catch_with(arena):
    match = arena("B . R", B=archer(), R=monk(3, "deflect-missiles", weapons=["dagger"]), carrying={"R": "black"})
    match.act("B", Attack("R", "longbow"), dice=[15, 1])
    match.choose("R", "yes", dice=[1])
    assert (match.creature("R").hp, topic(match)) == (20, "turn")


@covers("features", "open-hand-technique")
@pytest.mark.parametrize(
    ("option", "dice", "prone", "column", "reacts"),
    [("prone", [11], True, 1, True), ("prone", [12], False, 1, True), ("push", [11], False, 4, True),
     ("reactions", [], False, 1, False)],
)  # fmt: skip
def test_the_open_hand_topples_pushes_or_unbalances(arena, option, dice, prone, column, reacts):
    match = arena("R B . . . .", R=monk(3, "flurry-of-blows", "open-hand-technique"))
    match.act("R", Attack("B"), dice=[15, 1])
    match.act("R", Flurry("B"), dice=[15, 1])
    match.choose("R", option, dice=dice)
    victim = match.creature("B")
    assert ("prone" in victim.conditions, victim.square[0], victim.can_react) == (prone, column, reacts)


@covers("features", "slow-fall")
def test_slow_fall_takes_off_five_times_the_level(arena):
    match = arena("R8 .", R=monk(4, "slow-fall"))
    match.act("R", Jump((1, 0)), dice=[6, 6, 6, 4])
    match.choose("R", "yes")
    assert match.creature("R").hp == 18


@covers("features", "stunning-strike")
def test_a_stunning_strike_lasts_until_the_end_of_the_next_turn_and_is_not_offered_twice(arena):
    match = arena("R B C", R=monk(5, "stunning-strike", attacks=2))
    match.act("R", Attack("B"), dice=[15, 1])
    match.choose("R", "yes", dice=[11])
    match.act("R", Attack("B"), dice=[15, 15, 1])
    assert (has(match.next_turn("R"), "B", "stunned"), ki(match)) == (True, 4)
    match.end_turn("R")
    assert not has(match, "B", "stunned")


@covers("features", "ki-empowered-strikes")
def test_ki_empowered_strikes_get_past_resistance_to_plain_weapons(arena):
    match = arena("R B", R=monk(6, "ki-empowered-strikes"), B=who(resistances=("nonmagical-weapons",)))
    match.act("R", Attack("B"), dice=[15, 5])
    assert match.last("damage")["amount"] == 8


@covers("features", "wholeness-of-body")
def test_wholeness_of_body_heals_three_times_the_level_once(arena):
    match = arena("R", R=monk(6, "wholeness-of-body", hp=1))
    match.act("R", MendBody())
    short_rest(match.fight, match.creature("R"))
    assert match.creature("R").hp == 19
    assert "uses" in match.next_turn("R").refusal("R", MendBody())


@covers("features", "stillness-of-mind")
def test_stillness_of_mind_ends_a_charm_but_no_poison(arena):
    match = arena("R B", R=monk(7, "stillness-of-mind"))
    match.give("R", "charm-person", source="B")
    match.give("R", "poisoned")
    assert match.refusal("R", StillMind("poisoned")) is not None
    match.act("R", StillMind("charm-person"))
    assert not has(match, "R", "charmed")


@covers("features", "purity-of-body")
def test_purity_of_body_shrugs_off_poison(arena):
    match = arena("R", R=monk(10, "purity-of-body"))
    match.give("R", "poisoned")
    hurt(match, "R", 9, "poison")
    assert (has(match, "R", "poisoned"), match.creature("R").hp) == (False, 20)


@covers("features", "tranquility")
def test_tranquillity_wards_from_a_long_rest_until_the_monk_attacks(arena):
    match = arena("B R", R=monk(11, "tranquility"))
    match.act("B", Attack("R"), dice=[11])
    match.act("R", Attack("B"), dice=[2])
    match.act("B", Attack("R"), dice=[2])
    long_rest(match.fight, match.creature("R"))
    match.next_turn("B").act("B", Attack("R"), dice=[11])
    assert (len(match.events("warded")), len(match.events("attack"))) == (2, 2)


@covers("features", "diamond-soul")
def test_diamond_soul_adds_proficiency_to_saves_and_rolls_one_again_for_1_ki(arena):
    match = arena("B R", B=caster("poison-spray"), R=monk(14, "diamond-soul"))
    assert roll_save(match, "R", "int", [8])
    match.act("B", Cast("poison-spray", ("R",)), dice=[10])
    match.choose("R", "yes", dice=[11])
    assert (match.last("save")["success"], ki(match)) == (True, 13)


@covers("features", "quivering-palm")
@pytest.mark.parametrize(("dice", "left", "life"), [([11], 0, Life.DYING), ([12, *[1] * 10], 6, Life.UP)])
def test_the_quivering_palm_fells_or_deals_10d10(arena, dice, left, life):
    match = arena("R B", R=monk(17, "quivering-palm"))
    match.act("R", Attack("B"), dice=[15, 1])
    match.choose("R", "yes")
    match.next_turn("R").act("R", EndVibrations(), dice=dice)
    assert (match.creature("B").hp, match.creature("B").life, ki(match)) == (left, life, 14)
    assert "no target" in match.refusal("R", EndVibrations())


@covers("features", "empty-body")
def test_an_empty_body_is_invisible_and_resists_all_but_force_for_a_minute(arena):
    match = arena("R", R=monk(18, "empty-body"))
    match.act("R", Fade())
    hurt(match, "R", 4, "fire")
    hurt(match, "R", 4, "force")
    assert (has(match, "R", "invisible"), match.creature("R").hp, ki(match)) == (True, 14, 14)
    skip_rounds(match, "R", 10)
    assert not has(match, "R", "invisible")
