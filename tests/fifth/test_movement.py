"""Moving on the grid."""

import pytest

from arena import who
from fifth.support import has, knows
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.basic import Dash, Disengage
from tischrunde.fifth.actions.move import DropProne, Move, StandUp
from tischrunde.fifth.terms import Size


def test_a_creature_moves_up_to_its_speed(arena):
    match = arena("R . . . . . . .")
    assert "no way there" in match.refusal("R", Move((7, 0)))
    match.act("R", Move((6, 0)))
    assert match.creature("R").square == (6, 0)
    assert "No movement" in match.refusal("R", Move((7, 0)))


def test_movement_can_be_split_around_an_action(arena):
    match = arena("R . . . . . . . / . . . B . . . .", B=who(reaction=False))
    match.act("R", Move((2, 0)))
    match.act("R", Attack("B", "longsword"), dice=[2])
    match.act("R", Move((6, 0)))
    assert (match.creature("R").square, match.creature("R").movement_left) == ((6, 0), 0)


def test_unused_movement_is_not_saved_for_the_next_turn(arena):
    assert arena("R .").next_turn("R").creature("R").movement_left == 30


def test_a_diagonal_step_costs_5_feet(arena):
    match = arena("R . . / . . . / . . .")
    match.act("R", Move((2, 2)))
    assert match.creature("R").movement_left == 20


@pytest.mark.parametrize(
    ("ground", "prone", "cost"), [(".", False, 5), ("=", False, 10), (".", True, 10), ("=", True, 15)]
)
def test_difficult_terrain_and_crawling_each_cost_5_feet_more(arena, ground, prone, cost):
    match = arena(f"R {ground}")
    if prone:
        match.act("R", DropProne())
    match.act("R", Move((1, 0)))
    assert match.creature("R").movement_left == 30 - cost


def test_a_difficult_square_cannot_be_entered_with_5_feet_left(arena):
    match = arena("R . . . . . =")
    match.act("R", Move((5, 0)))
    assert "no way there" in match.refusal("R", Move((6, 0)))


@pytest.mark.parametrize("ally", ["S", "S="])
def test_an_allys_square_is_difficult_terrain_that_does_not_add_to_other(arena, ally):
    match = arena(f"R {ally} .")
    match.act("R", Move((2, 0)))
    assert match.creature("R").movement_left == 15


def test_a_move_cannot_end_in_an_occupied_square(arena):
    assert "cannot end" in arena("R S .").refusal("R", Move((1, 0)))


@pytest.mark.parametrize(
    ("size", "passes"),
    [(Size.TINY, True), (Size.SMALL, False), (Size.MEDIUM, False), (Size.LARGE, False), (Size.HUGE, True)],
)
def test_an_enemy_can_be_passed_only_if_it_is_two_sizes_apart(arena, size, passes):
    match = arena("R B .", B=who(size=size))
    assert (match.refusal("R", Move((2, 0))) is None) == passes


def test_an_unconscious_enemys_square_is_difficult_terrain(arena):
    match = arena("R B .")
    match.knock_down("B")
    match.act("R", Move((2, 0)))
    assert (match.creature("R").square, match.creature("R").movement_left) == ((2, 0), 15)


@pytest.mark.parametrize("path", [((2, 0),), ((1, 0), (1, 5)), ((-1, 0),), ((1, 0), (2, 0), (3, 0))])
def test_a_path_cannot_jump_leave_the_map_or_cross_a_wall(arena, path):
    assert "no way there" in arena("R . . | .").refusal("R", Move(path=path))


def test_dropping_prone_is_free_and_standing_up_costs_half_the_speed(arena):
    match = arena("R .")
    match.act("R", DropProne())
    assert (has(match, "R", "prone"), match.creature("R").movement_left) == (True, 30)
    match.act("R", StandUp())
    assert (has(match, "R", "prone"), match.creature("R").movement_left) == (False, 15)


def test_standing_up_needs_enough_movement(arena):
    match = arena("R . .")
    match.act("R", DropProne())
    match.act("R", Move((2, 0)))
    assert "half your speed" in match.refusal("R", StandUp())
    match.act("R", Dash())
    match.act("R", StandUp())
    assert match.creature("R").movement_left == 25


def test_nobody_stands_up_with_a_speed_of_0(arena):
    match = arena("R B")
    match.give("R", "prone")
    match.give("R", "grappled", source="B")
    assert "half your speed" in match.refusal("R", StandUp())


def test_dash_adds_the_current_speed(arena):
    match = arena("R .")
    match.give("R", "ray-of-frost")
    match.act("R", Dash())
    assert match.creature("R").movement_left == 40


def test_a_move_stops_when_a_new_creature_comes_into_view(arena):
    match = arena("R . . . . . . / # # # . # # # / # # # B # # #")
    assert not knows(match, "red", "B")
    match.act("R", Move((6, 0)))
    assert knows(match, "red", "B")
    assert match.creature("R").square in ((2, 0), (3, 0))
    assert "because B comes into view" in match.log("red")
    assert "because" not in match.log("black")


@pytest.mark.parametrize(("b_moves_to", "stops"), [(None, False), ((3, 3), True)])
def test_someone_who_is_still_where_last_seen_does_not_stop_a_move(arena, b_moves_to, stops):
    match = arena("R . . . . . . / # # # . # # # / # # # B # # # / # # # . # # #")
    match.act("R", Move((6, 0)))
    match.act("R", Move((0, 0)))
    assert not knows(match, "red", "B")
    if b_moves_to:
        match.act("B", Move(b_moves_to))
    match.next_turn("R").act("R", Move((6, 0)))
    assert (match.creature("R").square != (6, 0)) == stops


def test_someone_whom_the_way_would_provoke_stops_a_move_even_where_last_seen(arena):
    match = arena("R . . # # / # # . # # / # # . . . / # # B . .")
    match.act("R", Move((2, 0)))
    match.act("R", Move((0, 0)))
    assert "B" in match.view("red").last_seen
    match.next_turn("R").act("R", Move((4, 2)))
    assert match.creature("R").square in ((1, 0), (2, 0))


def test_a_move_into_a_hidden_creature_is_offered_and_stops_before_it(arena):
    match = arena("R . . B .")
    match.give("B", "invisible")
    match.give("B", "hidden", value=25)
    match.act("R", Move((4, 0)))
    assert (match.creature("R").square, match.creature("R").movement_left) == ((2, 0), 20)


def test_leaving_reach_provokes_an_attack_that_takes_the_reaction(arena):
    match = arena("R B S / . . . / . . .")
    assert match.preview("R", Move((0, 2))).threats == ["B"]
    match.act("R", Move((0, 2)))
    match.act("B", Attack("R", "longsword"), dice=[8, 6])
    assert (match.creature("R").hp, match.creature("R").square) == (14, (0, 2))
    assert not match.creature("B").reaction


def test_there_is_one_reaction_until_the_start_of_the_next_own_turn(arena):
    match = arena(". R B S .", order="RSB")
    match.act("R", Move((0, 0)))
    match.act("B", Attack("R", "longsword"), dice=[2])
    match.act("S", Move((4, 0)))
    assert (match.decision.creature, match.creature("S").square) == ("S", (4, 0))
    assert match.until("B").creature("B").reaction


def test_declining_an_opportunity_attack_keeps_the_reaction(arena):
    match = arena(". R B")
    match.act("R", Move((0, 0)))
    match.end_turn("B")
    assert (match.creature("B").reaction, match.creature("R").square) == (True, (0, 0))


def test_moving_within_reach_or_away_from_an_ally_provokes_nothing(arena):
    match = arena("S R . . / . . B .", order="RSB")
    match.act("R", Move(path=((2, 0), (3, 0))))
    assert (match.decision.creature, match.creature("R").square) == ("R", (3, 0))


def test_disengage_prevents_opportunity_attacks_for_that_turn_only(arena):
    match = arena(". R B")
    match.act("R", Disengage())
    match.act("R", Move(path=((0, 0), (1, 0))))
    assert match.decision.topic == "turn"
    match.next_turn("R").act("R", Move((0, 0)))
    assert match.decision.topic == "opportunity-attack"


def test_a_reach_weapon_strikes_when_its_10_feet_are_left(arena):
    match = arena(". R . B", B=who(weapons=["glaive"]))
    match.act("R", Move((0, 0)))
    match.act("B", Attack("R", "glaive"), dice=[10, 7])
    assert match.creature("R").hp == 13


@pytest.mark.parametrize("weapon", ["longbow", "dagger"])
def test_an_opportunity_attack_is_a_melee_attack_with_what_is_in_hand(arena, weapon):
    match = arena(". R B", B=who(weapons=["longbow"], pack={"arrows": 1, "dagger": 1}))
    match.act("R", Move((0, 0)))
    assert "not one of the choices" in match.refusal("B", Attack("R", weapon))
    assert match.refusal("B", Attack("R", "unarmed-strike")) is None


@pytest.mark.parametrize("condition", ["incapacitated", "blinded"])
def test_an_enemy_that_cannot_act_or_see_makes_no_opportunity_attack(arena, condition):
    match = arena(". R B")
    match.give("B", condition)
    match.act("R", Move((0, 0)))
    assert (match.decision.creature, match.creature("R").square) == ("R", (0, 0))


def test_a_mover_that_falls_in_an_allys_square_does_not_stay_there(arena):
    match = arena("B . . . / R S . .", order="RSB", R=who(hp=1))
    match.act("R", Move(path=((1, 1), (2, 1))))
    match.act("B", Attack("R", "longsword"), dice=[15, 5])
    assert (match.creature("R").hp, match.creature("R").square) == (0, (0, 1))
