"""The barbarian and the Berserker."""

import pytest

from arena import caster, who
from covers import covers
from fifth.support import edges, has, hurt, roll_check, roll_save, row, skip_rounds
from fifth.warriors import parts, topic, warrior
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.combat.rests import long_rest, short_rest
from tischrunde.fifth.content.features.barbarian import EndRage, EnterRage
from tischrunde.fifth.content.features.berserker import FrenziedAttack, Intimidate
from tischrunde.fifth.terms import Life


def barbarian(level, *features, **changes):
    return warrior("barbarian", level, "rage", *features, **changes)


def raging(arena, sketch, level, *features, frenzy=False, **changes):
    match = arena(sketch, R=barbarian(level, *features, **changes))
    match.act("R", EnterRage(frenzy))
    return match


@covers("features", "rage")
@pytest.mark.parametrize(("level", "bonus", "uses"), [(1, 2, 2), (3, 2, 3), (9, 3, 4), (16, 4, 5), (17, 4, 6)])
def test_rage_adds_to_melee_damage_and_has_uses_by_the_level(arena, level, bonus, uses):
    match = raging(arena, "R B", level)
    match.act("R", Attack("B", "longsword"), dice=[15, 1])
    assert (parts(match)["rage"], match.creature("R").left("rage")) == (bonus, uses - 1)


def test_rages_come_back_with_a_long_rest_only_and_are_unlimited_at_level_20(arena):
    match = arena("R S", R=barbarian(1, spent={"rage": 2}), S=barbarian(20))
    short_rest(match.fight, match.creature("R"))
    assert "uses" in match.refusal("R", EnterRage())
    long_rest(match.fight, match.creature("R"))
    assert match.refusal("R", EnterRage()) is None
    match.act("S", EnterRage())
    assert (has(match, "S", "raging"), match.creature("S").spent) == (True, {})


def test_rage_adds_nothing_to_a_thrown_weapon(arena):
    match = raging(arena, "R . B", 1, weapons=["javelin"])
    match.act("R", Attack("B", "javelin"), dice=[15, 1])
    assert "rage" not in parts(match)


@pytest.mark.parametrize(("armor", "taken", "dice"), [(None, 4, [1, 12]), ("chain-mail", 9, [12])])
def test_rage_halves_weapon_damage_and_helps_strength_unless_the_armour_is_heavy(arena, armor, taken, dice):
    match = raging(arena, "R", 1, armor=armor)
    hurt(match, "R", 9)
    hurt(match, "R", 2, "fire")
    assert match.creature("R").hp == 20 - taken - 2
    assert roll_check(match, "R", "athletics", dice) == 12
    assert roll_save(match, "R", "str", dice)


def test_rage_ends_concentration_and_forbids_spells(arena):
    match = arena("R", R=caster("bless", features=("rage",)))
    match.act("R", Cast("bless", ("R",)))
    match.act("R", EnterRage())
    assert match.creature("R").concentration is None
    assert "cannot cast" in match.refusal("R", Cast("bless", ("R",)))


def test_rage_lasts_while_the_barbarian_attacks_or_takes_damage(arena):
    match = raging(arena, "R B", 1)
    match.act("R", Attack("B"), dice=[2])
    match.end_turn("R")
    hurt(match, "R", 2)
    match.until("R").end_turn("R")
    assert has(match, "R", "raging")
    match.until("R").end_turn("R")
    assert not has(match, "R", "raging")


@covers("features", "persistent-rage")
def test_a_persistent_rage_lasts_its_ten_rounds(arena):
    match = raging(arena, "R B", 15, "persistent-rage")
    skip_rounds(match, "R", 9)
    assert has(match, "R", "raging")
    assert not has(match.next_turn("R"), "R", "raging")


def test_rage_ends_with_consciousness(arena):
    match = raging(arena, "R B", 1)
    match.knock_down("R")
    assert not has(match, "R", "raging")


@covers("features", "frenzy")
def test_a_frenzy_gives_a_bonus_attack_on_later_turns_and_exhaustion_at_its_end(arena):
    match = raging(arena, "R B", 3, "frenzy", "persistent-rage", frenzy=True)
    assert "bonus action is used up" in match.refusal("R", FrenziedAttack("B", "longsword"))
    match.next_turn("R").act("R", FrenziedAttack("B", "longsword"), dice=[15, 3])
    assert (match.creature("B").hp, match.creature("R").budget.action) == (15, True)
    match.next_turn("R").act("R", EndRage())
    assert match.creature("R").effect("exhaustion").value == 1


def test_a_plain_rage_gives_neither(arena):
    match = raging(arena, "R B", 3, "frenzy", "persistent-rage")
    assert "not in a frenzy" in match.next_turn("R").refusal("R", FrenziedAttack("B", "longsword"))
    match.act("R", EndRage())
    assert not has(match, "R", "exhaustion")


@covers("features", "barbarian-unarmored-defense", "monk-unarmored-defense")
@pytest.mark.parametrize(
    ("jobs", "gear", "ac"),
    [
        (["barbarian"], {"shield": "shield"}, 10 + 1 + 2 + 2),
        (["barbarian"], {"armor": "ring-mail"}, 14),
        (["monk"], {}, 10 + 1 + 4),
        (["monk"], {"shield": "shield"}, 10 + 1 + 2),
        (["barbarian", "monk"], {}, 10 + 1 + 2),
    ],
)
def test_unarmoured_defence_counts_from_the_first_class_that_gave_it(arena, jobs, gear, ac):
    features = tuple(f"{job}-unarmored-defense" for job in jobs)
    assert arena("R", R=who(features=features, dex=12, con=14, wis=18, **gear)).creature("R").ac == ac


@covers("features", "reckless-attack")
def test_a_reckless_attack_gives_advantage_for_the_turn_and_to_enemies_until_the_next(arena):
    match = arena("R B", R=barbarian(5, "reckless-attack", attacks=2))
    match.act("R", Attack("B", "longsword"))
    match.choose("R", "yes", dice=[2, 3])
    match.act("R", Attack("B", "longsword"), dice=[2, 3])
    match.act("B", Attack("R", "longsword"), dice=[2, 3])
    assert [attack["roll"]["advantage"] for attack in match.events("attack")] == [["attacking-recklessly"]] * 3
    assert not has(match.until("R"), "R", "attacking-recklessly")


def test_recklessness_is_asked_once_a_turn_and_not_for_a_throw(arena):
    match = arena("R B C", R=barbarian(5, "reckless-attack", attacks=3, weapons=["longsword", "javelin"]))
    match.act("R", Attack("C", "javelin"), dice=[2, 2])
    match.act("R", Attack("B", "longsword"))
    match.choose("R", "no", dice=[2])
    match.act("R", Attack("B", "longsword"), dice=[2])
    assert (topic(match), edges(match)) == ("turn", ([], []))


@covers("features", "danger-sense")
def test_danger_sense_helps_dexterity_saves_unless_blinded(arena):
    match = arena("R", R=barbarian(2, "danger-sense"))
    assert roll_save(match, "R", "dex", [2, 15])
    match.give("R", "blinded")
    assert not roll_save(match, "R", "dex", [2])


@covers("features", "fast-movement")
@pytest.mark.parametrize(("armor", "speed"), [("scale-mail", 40), ("ring-mail", 30)])
def test_fast_movement_needs_less_than_heavy_armour(arena, armor, speed):
    assert arena("R", R=barbarian(5, "fast-movement", armor=armor)).creature("R").speed == speed


@covers("features", "mindless-rage")
def test_mindless_rage_suspends_fear_and_keeps_off_charms(arena):
    match = arena("R B", R=barbarian(6, "mindless-rage"))
    match.give("R", "intimidated", source="B")
    match.act("R", EnterRage())
    match.give("R", "charm-person", source="B")
    assert not {"frightened", "charmed"} & match.creature("R").conditions
    match.end_turn("R")
    assert {"frightened", "charmed"} & match.creature("R").conditions == {"frightened"}


@covers("features", "feral-instinct")
def test_feral_instinct_gives_advantage_on_initiative(arena):
    assert roll_check(arena("R", R=barbarian(7, "feral-instinct")), "R", "initiative", [3, 17]) == 17


@covers("features", "brutal-critical")
@pytest.mark.parametrize(("level", "more"), [(9, 1), (13, 2), (17, 3)])
def test_brutal_critical_adds_weapon_dice(arena, level, more):
    match = arena("R B", R=barbarian(level, "brutal-critical"))
    match.act("R", Attack("B", "longsword"), dice=[20, 1, 1, *[2] * more])
    assert parts(match)["brutal-critical"] == 2 * more


@covers("features", "intimidating-presence")
def test_intimidating_presence_frightens_until_the_next_turn_ends_and_can_be_prolonged(arena):
    match = arena(row("R", 30, "B"), R=barbarian(10, "intimidating-presence", cha=14))
    match.act("R", Intimidate("B"), dice=[11])
    match.next_turn("R").act("R", Intimidate("B"))
    assert has(match.next_turn("R"), "B", "frightened")
    assert not has(match.until("B"), "B", "frightened")


def test_intimidation_is_offered_within_30_feet(arena):
    match = arena(row("R", 30, "B") + " C", R=barbarian(10, "intimidating-presence"))
    assert match.decision.offer(Intimidate()).aim.choices == ["B"]


def test_intimidation_fails_for_good_after_a_save_and_ends_beyond_60_feet(arena):
    match = arena("R C . . . . B . . . . . . .", R=barbarian(10, "intimidating-presence"), B=who(speed=35))
    match.act("R", Intimidate("C"), dice=[10])
    assert "withstood" in match.next_turn("R").refusal("R", Intimidate("C"))
    match.act("R", Intimidate("B"), dice=[1])
    match.act("B", Move((13, 0)))
    match.end_turn("B")
    assert not has(match, "B", "frightened")


@covers("features", "relentless-rage")
def test_relentless_rage_gets_harder_each_time_until_a_rest(arena):
    match = raging(arena, "R B", 11, "relentless-rage", hp=1)
    hurt(match, "R", 4, dice=[10])
    hurt(match, "R", 4, dice=[15])
    short_rest(match.fight, match.creature("R"))
    hurt(match, "R", 4, dice=[10])
    assert match.creature("R").hp == 1
    hurt(match, "R", 4, dice=[14])
    assert ([save["dc"] for save in match.events("save")], match.creature("R").life) == ([10, 15, 10, 15], Life.DYING)


@covers("features", "retaliation")
def test_retaliation_answers_damage_from_close_by_with_the_reaction(arena):
    match = arena("B R", R=barbarian(14, "retaliation"), B=who(attacks=2))
    match.act("B", Attack("R"), dice=[15])
    match.act("R", Attack("B", "longsword"), dice=[15, 7])
    match.act("B", Attack("R"), dice=[15])
    assert (match.creature("B").hp, topic(match)) == (13, "turn")


@covers("features", "indomitable-might")
def test_indomitable_might_raises_a_strength_check_to_the_score(arena):
    match = arena("R", R=barbarian(18, "indomitable-might", str=20))
    assert [roll_check(match, "R", "athletics", [die]) for die in (2, 19)] == [20, 24]
