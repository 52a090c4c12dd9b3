"""What a turn allows; Dodge, Help, grappling and shoving."""

import pytest

from arena import caster, who
from fifth.support import edges, has, roll_check, roll_save
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.basic import Dash, Disengage, Dodge, Help, Hide, Search
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.doors import Close, Open
from tischrunde.fifth.actions.grapple import Escape, Grapple, Release, Shove
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.actions.ready import Ready
from tischrunde.fifth.terms import Size


@pytest.mark.parametrize("action", [Attack("S"), Dash(), Disengage(), Dodge(), Help("S"), Hide(), Search(), Shove("S")])
def test_there_is_one_action_a_turn(arena, action):
    match = arena("R S")
    match.act("R", Ready("move", "open"))
    assert "action is used up" in match.refusal("R", action)
    assert match.next_turn("R").refusal("R", action) is None


def test_a_bonus_action_comes_on_top_of_the_action_but_cannot_be_paid_with_it(arena):
    match = arena("R S", R=caster("healing-word", cha=14, features=("bardic-inspiration",)))
    match.act("R", Cast("healing-word", ("R",)), dice=[1])
    inspire = next(offer for offer in match.decision.offers() if offer.answer.do == "bardic-inspiration")
    assert "bonus action is used up" in match.refusal("R", inspire.answer)
    assert match.refusal("R", Dodge()) is None


def test_a_shove_replaces_one_of_several_attacks(arena):
    match = arena("R B", R=who(attacks=2))
    match.act("R", Shove("B"), dice=[15, 5])
    match.act("R", Attack("B", "longsword"), dice=[2, 3])
    assert edges(match) == (["prone"], [])
    assert "action is used up" in match.refusal("R", Attack("B", "longsword"))


def test_dodge_hinders_attacks_and_helps_dexterity_saves_until_the_next_turn(arena):
    match = arena("R B")
    match.act("R", Dodge())
    match.act("B", Attack("R", "longsword"), dice=[19, 2])
    assert edges(match) == ([], ["dodging"])
    assert roll_save(match, "R", "dex", [2, 19])
    assert not has(match.until("R"), "R", "dodging")


def test_dodge_does_not_hinder_an_unseen_attacker(arena):
    match = arena("R B")
    match.give("B", "invisible")
    match.act("R", Dodge())
    match.act("B", Attack("R", "longsword"), dice=[2, 3])
    assert edges(match) == (["unseen-attacker"], [])


def test_dodge_is_lost_for_good_when_the_speed_drops_to_0(arena):
    match = arena("R B", B=who(attacks=2))
    match.act("R", Dodge())
    match.act("B", Grapple("R"), dice=[15, 5])
    match.act("B", Release("R"))
    match.act("B", Attack("R", "longsword"), dice=[2])
    assert edges(match) == ([], [])


def test_dodge_is_lost_when_incapacitated(arena):
    match = arena("R B")
    match.act("R", Dodge())
    match.give("R", "incapacitated")
    assert not roll_save(match, "R", "dex", [2])


def test_help_gives_advantage_to_the_first_attack_of_an_ally(arena):
    match = arena("R B S / . G T", order="RGSTB")
    match.act("R", Help("B"))
    for attacker, dice, reasons in (("G", [2], []), ("S", [2, 3], ["distracted"]), ("T", [2], [])):
        match.act(attacker, Attack("B", "longsword"), dice=dice)
        assert edges(match) == (reasons, [])


def test_help_gives_advantage_to_an_allys_next_check(arena):
    match = arena("R S")
    match.act("R", Help("S"))
    assert roll_check(match, "S", "athletics", [5, 15]) == 15
    assert roll_check(match, "S", "athletics", [5]) == 5


def test_help_reaches_5_feet_and_lasts_until_the_helpers_next_turn(arena):
    match = arena("R B C")
    assert "the range is" in match.refusal("R", Help("C"))
    match.act("R", Help("B"))
    assert not has(match.next_turn("R"), "B", "distracted")


@pytest.mark.parametrize(("roll", "held"), [(10, False), (11, True)])
def test_a_grapple_must_beat_the_better_of_athletics_and_acrobatics(arena, roll, held):
    match = arena("R B", R=who(str=14, skills={"athletics": 1}), B=who(dex=18))
    match.act("R", Grapple("B"), dice=[roll, 10])
    assert (has(match, "B", "grappled"), match.creature("R").free_hands) == (held, 1 - held)


def test_a_grapple_needs_a_free_hand_and_a_shove_does_not(arena):
    match = arena("R B", R=who(shield="shield"))
    assert "free hand" in match.refusal("R", Grapple("B"))
    assert match.refusal("R", Shove("B")) is None


@pytest.mark.parametrize("contest", [Grapple, Shove])
def test_the_target_may_be_one_size_larger_at_most(arena, contest):
    match = arena("B R C", order="RBC", B=who(size=Size.LARGE), C=who(size=Size.HUGE))
    assert match.refusal("R", contest("B")) is None
    assert "too large" in match.refusal("R", contest("C"))


def test_an_incapacitated_target_is_grappled_without_a_roll(arena):
    match = arena("R B")
    match.give("B", "incapacitated")
    match.act("R", Grapple("B"))
    assert has(match, "B", "grappled")


def grappling(arena, sketch, **settings):
    match = arena(sketch, **settings)
    match.act("R", Grapple("B"), dice=[15, 5])
    return match


@pytest.mark.parametrize(("size", "left"), [(Size.MEDIUM, 0), (Size.SMALL, 0), (Size.TINY, 15)])
def test_dragging_halves_the_speed_unless_the_creature_is_two_sizes_smaller(arena, size, left):
    match = grappling(arena, ". . . R B", B=who(size=size))
    match.act("R", Move((0, 0)))
    assert (match.creature("R").movement_left, match.creature("B").square) == (left, (1, 0))
    assert has(match, "B", "grappled")


def test_being_dragged_provokes_no_opportunity_attack(arena):
    match = grappling(arena, ". . R B G")
    match.act("R", Move((0, 0)))
    assert (match.decision.creature, match.creature("B").square) == ("R", (1, 0))


def test_a_grappled_creature_is_dragged_past_an_ally(arena):
    match = grappling(arena, ". . S R B", order="RBS", R=who(speed=40))
    match.act("R", Move((0, 0)))
    assert (match.creature("B").square, has(match, "B", "grappled")) == ((1, 0), True)


@pytest.mark.parametrize(("roll", "held"), [(10, True), (11, False)])
def test_escaping_takes_an_action_and_must_beat_the_grapplers_athletics(arena, roll, held):
    match = grappling(arena, "R B")
    match.act("B", Escape("R"), dice=[roll, 10])
    assert (has(match, "B", "grappled"), match.creature("B").movement_left) == (held, 0 if held else 30)
    assert "action is used up" in match.refusal("B", Dodge())


def test_letting_go_is_free(arena):
    match = grappling(arena, "R B")
    match.act("R", Release("B"))
    assert (has(match, "B", "grappled"), match.creature("R").free_hands) == (False, 1)


def test_a_grapple_ends_when_the_grappler_is_incapacitated(arena):
    match = grappling(arena, "R B")
    match.give("R", "stunned")
    assert not has(match, "B", "grappled")


def test_a_grapple_ends_when_the_two_are_pushed_apart(arena):
    match = grappling(arena, ". R B")
    match.act("B", Shove("R", "away"), dice=[15, 5])
    assert (match.creature("R").square, has(match, "B", "grappled")) == ((0, 0), False)


def test_a_grapple_ends_when_a_door_closes_between_the_two(arena):
    match = arena("R ' B")
    match.act("R", Open("door-1"))
    match.act("R", Grapple("B"), dice=[15, 5])
    match.act("B", Close("door-1"))
    assert (has(match, "B", "grappled"), match.creature("R").free_hands) == (False, 1)


@pytest.mark.parametrize(("roll", "prone"), [(10, False), (11, True)])
def test_a_shove_that_wins_the_contest_knocks_prone(arena, roll, prone):
    match = arena("R B")
    match.act("R", Shove("B", "prone"), dice=[roll, 10])
    assert has(match, "B", "prone") == prone


@pytest.mark.parametrize(("sketch", "column"), [("R B . .", 2), ("R B | .", 1), ("R B C", 1), ("R B o", 1)])
def test_a_shove_pushes_5_feet_if_there_is_room_and_provokes_nothing(arena, sketch, column):
    match = arena(sketch)
    match.act("R", Shove("B", "away"), dice=[15, 5])
    assert (match.creature("B").square, match.decision.topic) == ((column, 0), "turn")
