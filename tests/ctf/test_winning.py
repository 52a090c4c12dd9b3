from arena import who
from tischrunde.ctf.rules.flags import DropFlag, PickUpFlag
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.basic import Dodge
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.terms import Life


def stay(match, letter):
    """End a turn without resting."""
    match.act(letter, Dodge())
    match.end_turn(letter)


def test_a_carrier_wins_at_the_end_of_its_following_turn_at_home_next_to_its_flag(arena):
    match = arena("r . . . Rb . . . B")
    match.act("R", PickUpFlag("black"))
    match.next_turn("R").act("R", Move((1, 0)))
    assert match.result is None
    match.end_turn("R")
    assert match.result == ("red", "objective")
    assert match.decision is None


def test_getting_home_in_the_turn_of_picking_up_is_not_enough(arena):
    match = arena("r . . Rb . . . B")
    match.act("R", PickUpFlag("black"))
    match.act("R", Move((1, 0)))
    match.end_turn("R")
    assert match.result is None
    stay(match, "R")
    assert match.result == ("red", "objective")


def test_the_flag_must_be_held_without_a_break(arena):
    match = arena("r . R . . B", carrying={"R": "black"})
    match.next_turn("R").act("R", DropFlag("black", (1, 0)))
    match.act("R", Move((1, 0)))
    match.act("R", PickUpFlag("black"))
    match.end_turn("R")
    assert match.result is None


def test_hold_at_home_demands_being_home_the_turn_before_too(arena):
    match = arena("r . R . . B", carrying={"R": "black"}, hold_at_home=True)
    match.next_turn("R").act("R", Move((1, 0)))
    match.end_turn("R")
    assert match.result is None
    stay(match, "R")
    assert match.result == ("red", "objective")


def test_nobody_wins_while_the_own_flag_is_away(arena):
    match = arena("r R . . B", carrying={"R": "black", "B": "red"})
    for _ in range(3):
        stay(match, "R")
    assert match.result is None


def test_the_own_flag_may_be_in_anyones_hand(arena):
    match = arena("r R B", carrying={"R": "black", "B": "red"})
    stay(match, "R")
    stay(match, "R")
    assert match.result == ("red", "objective")


def test_carrying_the_own_flag_home_wins_nothing(arena):
    match = arena("r R . B", carrying={"R": "red"})
    stay(match, "R")
    stay(match, "R")
    assert match.result is None


def test_the_last_team_standing_wins_at_the_end_of_its_pcs_turn(arena):
    match = arena("R B", reserves=False, B=who(hp=1))
    match.act("R", Attack("B", "longsword"), dice=[15, 1])
    assert match.result is None
    match.end_turn("R")
    assert match.result == ("red", "last_standing")


def test_if_the_last_pc_falls_on_its_own_turn_the_other_team_wins_at_the_end_of_its_next_turn(arena):
    match = arena("R B . .", reserves=False, B=who(hp=1))
    match.act("B", Move((3, 0)))
    match.act("R", Attack("B", "longsword"), dice=[15, 1])
    assert (match.result, match.decision.creature) == (None, "R")
    match.end_turn("R")
    assert match.result == ("red", "last_standing")


def test_a_pc_who_is_up_again_in_time_averts_the_defeat(arena):
    match = arena("N B R", reserves=False)
    match.knock_down("B")
    match.choose("B", "roll", dice=[20])
    match.end_turn("R")
    assert match.result is None


def test_a_pc_in_magical_sleep_counts_as_down(arena):
    match = arena("R B", reserves=False)
    match.give("B", "asleep")
    match.end_turn("R")
    assert match.result == ("red", "last_standing")


def test_with_three_teams_two_must_be_down(arena):
    match = arena("R B G", reserves=False)
    match.knock_down("G")
    match.end_turn("R")
    assert match.result is None
    match.knock_down("R")
    match.end_turn("B")
    assert match.result == ("black", "last_standing")


def test_it_is_a_draw_when_all_are_down_and_none_is_dying(arena):
    match = arena("N R B", reserves=False)
    match.knock_down("R", Life.STABLE)
    match.knock_down("B")
    match.choose("R", "roll", dice=[10])
    assert match.result is None
    match.choose("B", "concede")
    assert match.result == (None, "draw")


def test_it_is_a_draw_at_the_round_limit(arena):
    match = arena("R . B", round_limit=2)
    for letter in "RBRB":
        assert match.result is None
        match.end_turn(letter)
    assert (match.result, match.state.round) == ((None, "draw"), 2)


def test_a_table_has_no_round_limit_and_bots_alone_stop_at_100(arena):
    for people, result in ((["red"], None), ([], (None, "draw"))):
        match = arena("R . B")
        match.state.people = people
        for letter in "RB" * 100:
            match.end_turn(letter)
        assert match.result == result
