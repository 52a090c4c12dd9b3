"""The Ready action."""

from dataclasses import replace

import pytest

from arena import caster, who
from fifth.support import archer, has, hurt
from tischrunde.bots.random_bot import RandomBot
from tischrunde.ctf.rules.take_back import TakeBack
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.doors import Open
from tischrunde.fifth.actions.grapple import Grapple
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.actions.ready import Ready, Unleash
from tischrunde.fifth.combat.health import heal
from tischrunde.fifth.combat.rolls import Amount


def test_a_readied_weapon_strikes_when_an_enemy_steps_into_reach(arena):
    match = arena("R . . . B")
    match.act("R", Ready("longsword", "step"))
    match.act("B", Move((1, 0)))
    assert (match.decision.topic, match.creature("B").square) == ("readied", (1, 0))
    match.act("R", Attack("B", "longsword"), dice=[10, 6])
    assert (match.creature("B").hp, match.creature("R").reaction, has(match, "R", "readied")) == (14, False, False)
    assert "R takes the readied action.\nR attacks B" in match.log("black")


def test_whoever_is_felled_on_the_way_does_not_move_on_in_the_log(arena):
    match = arena("R . . . B", B=who(hp=1))
    match.act("R", Ready("longsword", "step"))
    match.act("B", Move((1, 0)))
    match.act("R", Attack("B", "longsword"), dice=[10, 6])
    assert "B got as far as B1." in match.log("red")
    assert "B moves" not in match.log("red")


def test_the_trigger_is_asked_for_and_the_weapon_drawn(arena):
    match = arena("R B", R=who(weapons=[], pack={"mace": 1}))
    match.act("R", Ready("mace"))
    match.choose("R", "attack")
    assert (match.creature("R").effect("readied").notes, match.creature("R").weapons) == (("attack",), ["mace"])


def test_what_to_ready_is_asked_for_and_costs_the_action(arena):
    match = arena("R B")
    match.act("R", Ready())
    match.choose("R", "longsword")
    match.choose("R", "step")
    assert (match.creature("R").effect("readied").subject, match.creature("R").budget.action) == ("longsword", False)


def test_a_spell_is_offered_once_and_its_slot_is_asked_for_next(arena):
    match = arena("R . . B", R=caster("sleep", slots=(4, 2)))
    match.act("R", Ready())
    assert [str(offer.label) for offer in match.decision.offers()].count("Sleep") == 1
    match.choose("R", "sleep/1")
    assert [str(offer.label) for offer in match.decision.offers()][:2] == ["Level 1", "Level 2"]
    match.choose("R", "sleep/2")
    match.choose("R", "step")
    assert match.creature("R").effect("readied").subject == "sleep/2"


@pytest.mark.parametrize("picks", [[""], ["sleep/1", ""], ["sleep/1", "sleep/1", ""]])
def test_backing_out_of_any_question_costs_nothing_and_tells_nobody(arena, picks):
    match = arena("R . . B", R=caster("sleep", slots=(4, 2)), fog=False)
    match.act("R", Move((1, 0)))
    me, told = match.creature("R"), len(match.match.events)
    before = me.budget.copy()
    match.act("R", Ready())
    for pick in picks:
        match.choose("R", pick)
    assert me.budget == replace(before, answers=before.answers + 1)
    assert (me.left("slot-1"), len(match.match.events), match.refusal("R", TakeBack())) == (4, told, None)


def test_a_random_bot_does_not_back_out_for_ever(arena):
    match, bot, picks = arena("R B"), RandomBot(1), set()
    for _ in range(20):
        match.act("R", Ready("move"))
        picks.add(bot.answer(match.view("red"), match.decision).option)
        match.choose("R", "")
    assert picks == {"step", "attack", "open", ""}


@pytest.mark.parametrize(("deed", "dice"), [(Attack("R"), [10]), (Cast("sacred-flame", ("R",)), [2, 1])])
def test_the_reaction_comes_after_the_attack_or_spell_that_triggers_it(arena, deed, dice):
    match = arena("R B", B=caster("sacred-flame"))
    match.act("R", Ready("longsword", "attack"))
    match.act("B", deed, dice=dice)
    assert (match.decision.topic, match.creature("R").hp) == ("readied", 19)


def test_opening_a_door_triggers_a_readied_shot(arena):
    match = arena("R . . ' B", R=archer())
    match.act("R", Ready("longbow", "open"))
    match.act("B", Open("door-1"))
    match.act("R", Attack("B", "longbow"), dice=[10, 4])
    assert match.creature("B").hp == 16


@pytest.mark.parametrize(("trigger", "mover"), [("attack", "B"), ("open", "B"), ("step", "S")])
def test_another_trigger_or_an_ally_sets_nothing_off(arena, trigger, mover):
    match = arena("R . . B / . . . S", R=archer())
    match.act("R", Ready("longbow", trigger))
    match.act(mover, Move((2, 0)))
    assert match.decision.topic == "turn"


def test_a_trigger_can_be_ignored_for_a_later_one(arena):
    match = arena("R . . . B", R=archer())
    match.act("R", Ready("longbow", "step"))
    match.act("B", Move((2, 0)))
    match.end_turn("R")
    assert (match.decision.topic, match.creature("B").square) == ("readied", (2, 0))


def test_only_the_readied_action_can_be_taken(arena):
    match = arena("R . B")
    match.act("R", Ready("longsword", "step"))
    match.act("B", Move((1, 0)))
    assert "not one of the choices" in match.refusal("R", Attack("B", "unarmed-strike"))


def test_a_readied_move_goes_up_to_the_full_speed(arena):
    match = arena(". . . . . . . . R . . . B")
    match.act("R", Move((7, 0)))
    match.act("R", Ready("move", "step"))
    match.act("B", Move((11, 0)))
    assert "no way there" in match.refusal("R", Move((0, 0)))
    match.act("R", Move((1, 0)))
    assert (match.creature("R").square, match.decision.creature) == ((1, 0), "B")


def test_a_readied_move_can_block_the_way(arena):
    match = arena(". . . . B / R # # # #", order="RB")
    match.act("R", Move((0, 0)))
    match.act("R", Ready("move", "step"))
    match.act("B", Move((1, 0)))
    match.act("R", Move((2, 0)))
    assert (match.creature("R").square, match.creature("B").square) == ((2, 0), (3, 0))


def test_a_readied_grapple_stops_the_mover(arena):
    match = arena(". . . . B / . R . . .", order="RB")
    match.act("R", Ready("grapple", "step"))
    match.act("B", Move(path=((3, 0), (2, 0), (1, 0), (0, 0))))
    match.act("R", Grapple("B"), dice=[15, 5])
    assert match.creature("B").square == (2, 0)


def test_a_readied_spell_is_paid_at_once_and_held_with_concentration(arena):
    match = arena("R . . B", R=caster("magic-missile", slots=(1,)))
    match.act("R", Ready("magic-missile/1", "step"))
    assert (match.creature("R").left("slot-1"), match.creature("R").concentration) == (0, "magic-missile")
    match.act("B", Move((2, 0)))
    match.act("R", Unleash("magic-missile", ("B",), slot=1), dice=[2])
    assert (match.creature("B").hp, match.creature("R").concentration) == (11, None)


def test_a_readied_concentration_spell_goes_on_once_released(arena):
    match = arena("R . . B", R=caster("bane"))
    match.act("R", Ready("bane/1", "step"))
    match.act("B", Move((2, 0)))
    match.act("R", Unleash("bane", ("B",), slot=1), dice=[2])
    assert (has(match.until("R"), "B", "bane"), match.creature("R").concentration) == (True, "bane")


def test_readying_a_spell_ends_other_concentration(arena):
    match = arena("R", R=caster("shield-of-faith", "fire-bolt"))
    match.act("R", Cast("shield-of-faith", ("R",)))
    match.act("R", Ready("fire-bolt", "step"))
    assert not has(match, "R", "shield-of-faith")


def test_readying_an_attack_spell_is_casting_it_and_ends_invisibility(arena):
    match = arena("R", R=caster("fire-bolt"))
    match.give("R", "invisibility")
    match.act("R", Ready("fire-bolt", "step"))
    assert not has(match, "R", "invisible")


def test_a_held_spell_is_lost_with_concentration(arena):
    match = arena("R", R=caster("sleep"))
    match.act("R", Ready("sleep/1", "step"))
    hurt(match, "R", 1, dice=[9])
    assert (has(match, "R", "readied"), match.creature("R").left("slot-1")) == (False, 3)


def test_a_readied_action_runs_out_at_the_start_of_the_next_turn(arena):
    match = arena("R B", R=caster("sleep"))
    match.act("R", Ready("sleep/1", "step"))
    me = match.next_turn("R").creature("R")
    assert (has(match, "R", "readied"), me.concentration, me.left("slot-1")) == (False, None, 3)


def test_a_readied_action_does_not_outlast_being_knocked_out(arena):
    match = arena("R B")
    match.act("R", Ready("move", "step"))
    match.knock_down("R")
    heal(match.fight, match.creature("R"), Amount([("test", 1, 0, ())]))
    assert not has(match, "R", "readied")


def test_a_bonus_action_spell_cannot_be_readied(arena):
    assert "cannot be readied" in arena("R", R=caster("healing-word")).refusal("R", Ready("healing-word/1", "step"))


def test_a_mover_who_falls_in_an_allys_square_goes_to_a_square_that_is_still_free(arena):
    match = arena("R S . . / B C . .", order="BCRS", R=who(hp=1))
    match.act("B", Ready("move", "step"))
    match.act("C", Ready("longsword", "step"))
    match.act("R", Move(path=((1, 0), (2, 0))))
    match.act("B", Move((0, 0)))
    match.act("C", Attack("R", "longsword"), dice=[15, 1])
    assert len({match.creature(letter).square for letter in "RSBC"}) == 4
