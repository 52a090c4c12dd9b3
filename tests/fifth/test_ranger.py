"""The ranger and the Hunter."""

import pytest

from arena import caster, who
from covers import covers
from fifth.support import edges, has, hp, knows, roll_save
from fifth.warriors import parts, topic, warrior
from tischrunde.ctf.rules.flags import KnockFlag
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.basic import Dodge, Hide
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.content.features.hunter import BreakHorde, Loose, Whirl
from tischrunde.fifth.content.features.manoeuvres import QuickDeed
from tischrunde.fifth.content.features.ranger import PutOnCamouflage, SenseTheLand
from tischrunde.fifth.terms import Size


def ranger(*features, **changes):
    return warrior("ranger", 20, *features, **changes)


@covers("features", "colossus-slayer")
def test_colossus_slayer_adds_a_d8_once_a_turn_against_the_hurt(arena):
    match = arena("R B", R=ranger("colossus-slayer", attacks=3))
    for dice in ([15], [15, 8], [15]):
        match.act("R", Attack("B"), dice=dice)
    assert [damage["amount"] for damage in match.events("damage")] == [1, 9, 1]


@covers("features", "giant-killer")
def test_giant_killer_answers_the_attack_of_a_large_creature_hit_or_miss(arena):
    match = arena("C R B . / . . . .", R=ranger("giant-killer"), B=who(size=Size.LARGE))
    match.act("C", Attack("R"), dice=[2])
    match.act("B", Attack("R"), dice=[2])
    match.act("R", Attack("B", "longsword"), dice=[15, 5])
    assert (match.creature("B").hp, match.creature("R").reaction) == (15, False)


@covers("features", "horde-breaker")
def test_horde_breaker_is_one_free_attack_on_the_targets_neighbour_with_the_same_weapon(arena):
    match = arena("D R B / . . C", R=ranger("horde-breaker"))
    assert "First attack" in match.refusal("R", BreakHorde("C", "longsword"))
    match.act("R", Attack("B", "longsword"), dice=[2])
    assert all(match.refusal("R", wrong) for wrong in (BreakHorde("B", "longsword"), BreakHorde("D", "longsword")))
    assert "First attack" in match.refusal("R", BreakHorde("C"))
    match.act("R", BreakHorde("C", "longsword"), dice=[15, 5])
    assert match.creature("C").hp == 15
    assert "once a turn" in match.refusal("R", BreakHorde("B", "longsword"))


def test_knocking_a_flag_away_gives_no_further_attack(arena):
    match = arena("R B / . C", R=ranger("horde-breaker"), carrying={"B": "red"})
    match.act("R", KnockFlag("B", "longsword"), dice=[2])
    assert "First attack" in match.refusal("R", BreakHorde("C", "longsword"))


@covers("features", "primeval-awareness")
def test_primeval_awareness_tells_its_own_team_which_unnatural_kinds_are_about(arena):
    match = arena("R | B", R=ranger("primeval-awareness", slots=(1,)), B=who(creature_type="fey"))
    match.act("R", SenseTheLand())
    assert ("fey are about" in match.log("red"), "fey" in match.log("black")) == (True, False)
    assert "No spell slot" in match.next_turn("R").refusal("R", SenseTheLand())


@covers("features", "escape-the-horde")
def test_escape_the_horde_hinders_opportunity_attacks(arena):
    match = arena(". R B", R=ranger("escape-the-horde"))
    match.act("R", Move((0, 0)))
    match.act("B", Attack("R", "longsword"), dice=[19, 2])
    assert edges(match) == ([], ["escape-the-horde"])


@covers("features", "multiattack-defense")
def test_multiattack_defence_adds_4_after_a_hit_for_the_rest_of_the_turn(arena):
    match = arena("B R", B=who(attacks=2), R=ranger("multiattack-defense"))
    match.act("B", Attack("R"), dice=[11])
    match.act("B", Attack("R"), dice=[11])
    match.next_turn("B").act("B", Attack("R"), dice=[11])
    assert [attack["hit"] for attack in match.events("attack")] == [True, False, True]


@covers("features", "steel-will")
def test_steel_will_helps_against_fear(arena):
    assert roll_save(arena("R", R=ranger("steel-will")), "R", "wis", [2, 15], against=("frightened",))


@covers("features", "lands-stride")
def test_lands_stride_ignores_difficult_terrain_and_helps_against_entangle(arena):
    match = arena("R * = . . . . . B", R=ranger("lands-stride"), B=caster("entangle"))
    match.act("R", Move((2, 0)))
    assert match.creature("R").budget.moved == 10
    match.act("B", Cast("entangle", square=(2, 0)), dice=[2, 19])
    assert edges(match, "save") == (["lands-stride"], [])


def camouflaged(arena):
    match = arena("t R . . B / . . . . .", R=ranger("hide-in-plain-sight"))
    for _ in range(10):
        assert "see you clearly" in match.refusal("R", Hide())
        match.act("R", PutOnCamouflage())
        match.next_turn("R")
    match.act("R", Hide(), dice=[5])
    return match.next_turn("R")


@covers("features", "hide-in-plain-sight")
def test_a_minute_of_camouflage_hides_a_ranger_in_the_open_with_plus_10(arena):
    match = camouflaged(arena)
    assert (match.creature("R").hiding.value, knows(match, "black", "R")) == (15, False)


@pytest.mark.parametrize("deed", [Move((1, 1)), Dodge()])
def test_moving_or_acting_undoes_the_camouflage(arena, deed):
    match = camouflaged(arena)
    match.act("R", deed)
    match.end_turn("R")
    assert (has(match, "R", "camouflage"), knows(match, "black", "R")) == (False, True)


@covers("features", "volley")
@pytest.mark.parametrize(("arrows", "left"), [(5, [19, 19, 20, 20]), (1, [19, 20, 20, 20])])
def test_a_volley_shoots_at_each_enemy_within_10_feet_of_a_square_while_arrows_last(arena, arrows, left):
    match = arena("R . . B S . . C D", R=ranger("volley", weapons=["longbow"], pack={"arrows": arrows}))
    assert "no target" in match.refusal("R", Loose("longbow", (0, 0)))
    match.act("R", Loose("longbow", (5, 0)), dice=[15, 1] * min(arrows, 2))
    assert hp(match, "BCDS") == left


@covers("features", "whirlwind-attack")
def test_a_whirlwind_attacks_each_enemy_within_5_feet(arena):
    match = arena("B R C D / . S . .", R=ranger("whirlwind-attack"))
    match.act("R", Whirl("longsword"), dice=[15, 1, 15, 2])
    assert hp(match, "BCDS") == [19, 18, 20, 20]


@covers("features", "vanish")
def test_vanish_hides_as_a_bonus_action(arena):
    match = arena("R", R=ranger("vanish"))
    assert match.refusal("R", QuickDeed("vanish", "dash")) is not None
    match.act("R", QuickDeed("vanish", "hide"), dice=[15])
    assert (has(match, "R", "hidden"), match.creature("R").budget.action) == (True, True)


@covers("features", "stand-against-the-tide")
def test_stand_against_the_tide_turns_a_miss_on_another_enemy(arena):
    match = arena("C B R", order="BR", R=ranger("stand-against-the-tide"))
    match.act("B", Attack("R", "longsword"), dice=[2])
    match.choose("R", "C", dice=[15, 6])
    assert (match.last("attack")["actor"], match.creature("C").hp) == ("B", 14)


@covers("features", "feral-senses")
def test_feral_senses_take_no_disadvantage_from_an_unseen_target(arena):
    match = arena("R B", R=ranger("feral-senses"))
    match.give("B", "invisible")
    match.act("R", Attack("B"), dice=[2])
    assert edges(match) == ([], [])


@covers("features", "foe-slayer")
def test_foe_slayer_adds_wisdom_once_a_turn_to_a_miss_or_to_damage(arena):
    slayer = ranger("foe-slayer", wis=16, attacks=2, choices={"favored-enemy": ("undead",)})
    match = arena("C R B", order="R", R=slayer, B=who(creature_type="undead"))
    match.act("R", Attack("B"), dice=[5])
    match.choose("R", "yes")
    assert "foe-slayer" not in parts(match)
    match.next_turn("R").act("R", Attack("C"), dice=[5])
    match.act("R", Attack("B"), dice=[15])
    assert (parts(match)["foe-slayer"], topic(match)) == (3, "turn")
