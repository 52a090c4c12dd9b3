"""The fighter and the Champion, the fighting styles, and the Grappler feat."""

import pytest

from arena import caster, who
from covers import covers
from fifth.support import archer, edges, has, roll_check
from fifth.warriors import parts, topic, warrior
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.basic import Dodge
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.grapple import Escape, Grapple, Release
from tischrunde.fifth.combat.rests import short_rest
from tischrunde.fifth.content.features.feats import Pin
from tischrunde.fifth.content.features.fighter import CatchBreath, Surge


def fighter(level, *features, **changes):
    return warrior("fighter", level, *features, **changes)


@covers("features", "second-wind")
def test_second_wind_heals_by_the_fighter_level_once_between_rests(arena):
    match = arena("R", R=fighter(9, "second-wind", classes={"fighter": 4, "rogue": 5}, hp=1))
    match.act("R", CatchBreath(), dice=[6])
    assert (match.creature("R").hp, match.creature("R").budget.action) == (11, True)
    assert "uses" in match.next_turn("R").refusal("R", CatchBreath())
    short_rest(match.fight, match.creature("R"))
    assert match.refusal("R", CatchBreath()) is None


@covers("features", "action-surge")
def test_action_surge_gives_a_whole_second_action_once_a_turn(arena):
    match = arena("R B", R=fighter(17, "action-surge", attacks=2))
    assert "First use your action" in match.refusal("R", Surge())
    match.act("R", Attack("B"), dice=[2])
    match.act("R", Surge())
    for _ in range(3):
        match.act("R", Attack("B"), dice=[2])
    assert "used up" in match.refusal("R", Attack("B"))
    assert "once a turn" in match.refusal("R", Surge())
    assert match.creature("R").left("action-surge") == 1


@covers("features", "improved-critical", "superior-critical")
@pytest.mark.parametrize(
    ("feature", "die", "critical"),
    [("improved-critical", 19, True), ("improved-critical", 18, False), ("superior-critical", 18, True)],
)
def test_a_champion_scores_critical_hits_sooner(arena, feature, die, critical):
    match = arena("R B", R=fighter(15, feature))
    match.act("R", Attack("B"), dice=[die])
    assert match.last("attack")["critical"] == critical


@covers("features", "remarkable-athlete")
def test_a_remarkable_athlete_adds_half_proficiency_rounded_up_where_it_is_lacking(arena):
    match = arena("R", R=fighter(7, "remarkable-athlete", proficiency=3, skills={"athletics": 1}, str=16))
    totals = [roll_check(match, "R", skill, [10]) for skill in ("initiative", "athletics", "perception")]
    assert (totals, match.creature("R").leap) == ([12, 16, 10], 3)


@covers("features", "indomitable")
def test_indomitable_rolls_a_failed_save_again_and_keeps_the_new_roll(arena):
    match = arena("B R", B=caster("sacred-flame"), R=fighter(9, "indomitable"))
    match.act("B", Cast("sacred-flame", ("R",)), dice=[12])
    match.choose("R", "yes", dice=[13])
    assert match.last("save")["success"]
    match.next_turn("B").act("B", Cast("sacred-flame", ("R",)), dice=[12, 3])
    assert match.creature("R").hp == 17


@covers("features", "survivor")
@pytest.mark.parametrize(("before", "after"), [(10, 17), (11, 11)])
def test_a_survivor_heals_at_half_its_hit_points_or_fewer(arena, before, after):
    assert arena("R", R=fighter(18, "survivor", hp=before, con=14)).creature("R").hp == after


@covers("features", "archery")
@pytest.mark.parametrize(("weapon", "total"), [("longbow", 6), ("javelin", 4)])
def test_archery_adds_2_with_ranged_weapons_but_not_thrown_ones(arena, weapon, total):
    match = arena("R . B", R=archer(weapon, features=("archery",)))
    match.act("R", Attack("B", weapon), dice=[2])
    assert match.last("attack")["roll"]["total"] == total


@covers("features", "defense")
@pytest.mark.parametrize(("armor", "ac"), [("ring-mail", 15), (None, 10)])
def test_defence_adds_1_in_armour(arena, armor, ac):
    assert arena("R", R=fighter(1, "defense", armor=armor)).creature("R").ac == ac


@covers("features", "dueling")
@pytest.mark.parametrize(("weapons", "damage"), [(["longsword"], 10), (["longsword", "dagger"], 8), (["greataxe"], 8)])
def test_duelling_adds_2_with_a_lone_weapon_in_one_hand(arena, weapons, damage):
    match = arena("R B", R=fighter(1, "dueling", weapons=weapons))
    match.act("R", Attack("B", weapons[0]), dice=[15, 8])
    assert match.last("damage")["amount"] == damage


@covers("features", "great-weapon-fighting")
@pytest.mark.parametrize(
    ("gear", "dice", "damage"),
    [
        ({"weapons": ["greatsword"]}, [2, 3, 1], 4),
        ({"weapons": ["longsword"]}, [1, 9], 9),
        ({"weapons": ["longsword"], "shield": "shield"}, [1], 1),
    ],
)
def test_great_weapon_fighting_rolls_1s_and_2s_again_once_with_both_hands(arena, gear, dice, damage):
    match = arena("R B", R=fighter(1, "great-weapon-fighting", **gear))
    match.act("R", Attack("B", gear["weapons"][0]), dice=[15, *dice])
    assert match.last("damage")["amount"] == damage


def test_a_flag_takes_the_second_hand_that_great_weapon_fighting_needs(arena):
    match = arena("R B", R=fighter(1, "great-weapon-fighting"), carrying={"R": "black"})
    match.act("R", Attack("B", "longsword"), dice=[15, 1])
    assert parts(match) == {"longsword": 1}


@covers("features", "protection")
def test_protection_spends_the_reaction_on_an_attack_against_a_neighbour(arena):
    match = arena("B R S", B=who(attacks=2), S=fighter(1, "protection", shield="shield"))
    match.act("B", Attack("R"))
    match.choose("S", "yes", dice=[19, 2])
    assert edges(match) == ([], ["protection"])
    match.act("B", Attack("R"), dice=[2])
    assert topic(match) == "turn"


def test_protection_needs_a_shield(arena):
    match = arena("B R S", S=fighter(1, "protection"))
    match.act("B", Attack("R"), dice=[2])
    assert edges(match) == ([], [])


@covers("features", "two-weapon-fighting")
def test_two_weapon_fighting_adds_the_modifier_to_the_off_hand(arena):
    match = arena("R B", R=fighter(1, "two-weapon-fighting", weapons=["shortsword", "dagger"], dex=16))
    match.act("R", Attack("B", "shortsword"), dice=[2])
    match.act("R", Attack("B", "dagger", off_hand=True), dice=[15, 1])
    assert match.last("damage")["amount"] == 4


@covers("features", "grappler")
def test_a_grappler_attacks_whom_it_holds_with_advantage(arena):
    match = arena("R B", R=fighter(5, "grappler", attacks=2))
    assert "not holding" in match.refusal("R", Pin("B"))
    match.act("R", Grapple("B"), dice=[15, 2])
    match.act("R", Attack("B"), dice=[2, 3])
    assert edges(match) == (["grappler"], [])


@pytest.mark.parametrize(("letter", "way_out", "dice"), [("R", Release("B"), []), ("B", Escape("R"), [15, 2])])
def test_a_pin_restrains_both_until_the_grapple_ends(arena, letter, way_out, dice):
    match = arena("R B", R=fighter(4, "grappler"))
    match.give("B", "grappled", source="R")
    match.act("R", Pin("B"), dice=[15, 2])
    assert [has(match, either, "restrained") for either in "RB"] == [True, True]
    assert "used up" in match.refusal("R", Dodge())
    match.act(letter, way_out, dice)
    assert [has(match, either, "restrained") for either in "RB"] == [False, False]
