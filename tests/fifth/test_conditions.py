"""The fifteen conditions."""

import pytest

from arena import caster, who
from fifth.support import archer, edges, has, hurt, knows, roll_check, roll_save
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.basic import Dodge
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.grapple import Shove
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.combat.rests import long_rest
from tischrunde.fifth.terms import Life

HELPLESS = ["paralyzed", "petrified", "stunned", "unconscious"]


def edge(match, kind="attack"):
    advantage, disadvantage = edges(match, kind)
    return bool(advantage) - bool(disadvantage)


@pytest.mark.parametrize(
    ("condition", "expected"),
    [("blinded", -1), ("frightened", -1), ("invisible", 1), ("poisoned", -1), ("prone", -1), ("restrained", -1)],
)
def test_conditions_that_change_ones_own_attacks(arena, condition, expected):
    match = arena("R B")
    match.give("R", condition, source="B")
    match.act("R", Attack("B", "longsword"), dice=[2, 3])
    assert edge(match) == expected


@pytest.mark.parametrize("condition", ["blinded", "invisible", "prone", "restrained", *HELPLESS])
def test_conditions_that_change_attacks_from_close_by(arena, condition):
    match = arena("R B")
    match.give("B", condition)
    match.act("R", Attack("B", "longsword"), dice=[2, 3])
    assert edge(match) == (-1 if condition == "invisible" else 1)


@pytest.mark.parametrize("condition", ["deafened", "grappled", "incapacitated", "poisoned"])
def test_conditions_that_leave_attacks_on_the_creature_as_they_are(arena, condition):
    match = arena("R B")
    match.give("B", condition, source="R")
    match.act("R", Attack("B", "longsword"), dice=[2])
    assert edges(match) == ([], [])


def test_a_prone_target_is_harder_to_hit_from_10_feet_even_in_melee(arena):
    match = arena("R . B", R=who(weapons=["glaive"]))
    match.give("B", "prone")
    match.act("R", Attack("B", "glaive"), dice=[19, 2])
    assert edges(match) == ([], ["prone"])


@pytest.mark.parametrize("condition", HELPLESS)
def test_the_helpless_get_no_turn_and_fail_strength_and_dexterity_saves(arena, condition):
    match = arena("R B")
    match.give("B", condition)
    match.end_turn("R")
    assert (match.decision.creature, match.creature("B").can_react, match.creature("B").speed) == ("R", False, 0)
    assert not roll_save(match, "B", "str", [])
    assert not roll_save(match, "B", "dex", [])
    assert roll_save(match, "B", "con", [10])


@pytest.mark.parametrize("condition", HELPLESS)
def test_a_hit_from_close_by_is_critical_on_the_paralysed_and_unconscious(arena, condition):
    critical = condition in ("paralyzed", "unconscious")
    match = arena("R B")
    match.give("B", condition)
    match.act("R", Attack("B", "longsword"), dice=[10, 2, *[2] * (1 + critical)])
    assert match.last("attack")["critical"] == critical


def test_from_afar_an_unconscious_target_is_attacked_normally(arena):
    match = arena("R . B", R=archer())
    match.give("B", "unconscious")
    match.act("R", Attack("B", "longbow"), dice=[10, 2])
    assert (edges(match), match.last("attack")["critical"]) == ((["unconscious"], ["prone"]), False)


@pytest.mark.parametrize("condition", ["petrified", "unconscious"])
def test_the_petrified_and_unconscious_notice_nothing(arena, condition):
    match = arena("R B")
    match.give("B", condition)
    assert not knows(match, "black", "R")


def test_the_petrified_resist_all_damage_and_are_immune_to_poison(arena):
    match = arena("R B")
    match.give("B", "petrified")
    match.give("B", "poisoned")
    hurt(match, "B", 9, "force", magical=True)
    hurt(match, "B", 9, "poison")
    assert (match.creature("B").hp, has(match, "B", "poisoned")) == (16, False)


def test_the_incapacitated_can_move_but_take_no_action_of_any_kind(arena):
    match = arena("R .", R=caster("healing-word"))
    match.give("R", "incapacitated")
    assert "incapacitated" in match.refusal("R", Dodge())
    assert "incapacitated" in match.refusal("R", Cast("healing-word", ("R",)))
    assert match.refusal("R", Move((1, 0))) is None


def test_the_blinded_cannot_cast_what_needs_sight(arena):
    match = arena("R B", R=caster("sacred-flame", "fire-bolt"))
    match.give("R", "blinded")
    assert "able to see" in match.refusal("R", Cast("sacred-flame", ("B",)))
    assert match.refusal("R", Cast("fire-bolt", ("B",))) is None


def test_the_deafened_do_not_hear_the_unseen(arena):
    match = arena("R B")
    match.give("B", "invisible")
    match.give("R", "deafened")
    assert not knows(match, "red", "B")


@pytest.mark.parametrize(
    "harm", [lambda t: Attack(t), lambda t: Shove(t), lambda t: Cast("fire-bolt", (t,))], ids=["hit", "shove", "spell"]
)
def test_the_charmed_cannot_harm_the_charmer(arena, harm):
    match = arena("B R C", order="RBC", R=caster("fire-bolt"))
    match.give("R", "charmed", source="B")
    assert "charmed by" in match.refusal("R", harm("B"))
    assert match.refusal("R", harm("C")) is None


def test_a_ward_does_not_let_the_charmed_turn_on_the_charmer(arena):
    match = arena("B R C", order="RBC")
    match.give("R", "charmed", source="B")
    match.give("C", "sanctuary", value=13)
    match.act("R", Attack("C", "longsword"), dice=[2])
    assert (match.decision.topic, match.events("attack")) == ("turn", [])


def test_the_frightened_cannot_come_closer(arena):
    match = arena(". R . . B")
    match.give("R", "frightened", source="B")
    assert "no way there" in match.refusal("R", Move((2, 0)))
    assert match.refusal("R", Move((0, 0))) is None


@pytest.mark.parametrize(("sketch", "dice", "total"), [("R . B", [15, 5], 5), ("R | B", [15], 15)])
def test_fear_hinders_checks_only_while_its_source_is_in_sight(arena, sketch, dice, total):
    match = arena(sketch)
    match.give("R", "frightened", source="B")
    assert roll_check(match, "R", "athletics", dice) == total


def test_poison_hinders_checks_but_not_saves(arena):
    match = arena("R")
    match.give("R", "poisoned")
    assert roll_check(match, "R", "athletics", [15, 5]) == 5
    assert roll_save(match, "R", "con", [15])


@pytest.mark.parametrize("condition", ["grappled", "restrained"])
def test_the_grappled_and_restrained_have_no_speed_whatever_the_bonus(arena, condition):
    match = arena(". R B")
    match.give("R", condition, source="B")
    match.give("R", "longstrider")
    assert "No movement" in match.refusal("R", Move((0, 0)))


def test_the_restrained_have_disadvantage_on_dexterity_saves_only(arena):
    match = arena("R")
    match.give("R", "restrained")
    assert not roll_save(match, "R", "dex", [15, 5])
    assert roll_save(match, "R", "str", [15])


@pytest.mark.parametrize(
    ("level", "speed", "save_dice", "max_hp"),
    [(1, 30, 1, 20), (2, 15, 1, 20), (3, 15, 2, 20), (4, 15, 2, 10), (5, 0, 2, 10)],
)
def test_levels_of_exhaustion_add_up(arena, level, speed, save_dice, max_hp):
    match = arena("R B")
    for _ in range(level):
        match.give("R", "exhaustion", value=1)
    tired = match.creature("R")
    assert (tired.speed, tired.max_hp, tired.hp) == (speed, max_hp, max_hp)
    assert roll_check(match, "R", "athletics", [15, 5]) == 5
    assert roll_save(match, "R", "wis", [15, 5][:save_dice]) == (level < 3)
    match.act("R", Attack("B", "longsword"), dice=[2] * save_dice)
    assert edge(match) == -(level >= 3)


def test_the_sixth_level_of_exhaustion_kills(arena):
    match = arena("R B")
    match.give("B", "exhaustion", value=6)
    assert match.creature("B").life is Life.DEAD


def test_a_long_rest_takes_away_one_level_of_exhaustion(arena):
    match = arena("R")
    match.give("R", "exhaustion", value=2)
    long_rest(match.fight, match.creature("R"))
    assert (match.creature("R").speed, has(match, "R", "exhaustion")) == (30, True)
    long_rest(match.fight, match.creature("R"))
    assert not has(match, "R", "exhaustion")


def test_immunity_keeps_a_condition_off(arena):
    match = arena("R", R=who(immunities=("prone",)))
    match.give("R", "prone")
    assert not has(match, "R", "prone")
