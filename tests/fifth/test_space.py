"""Large and bigger creatures take their space."""

from arena import caster, who
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.effects.lasting import end_all
from tischrunde.fifth.terms import Size

LARGE, HUGE = who(size=Size.LARGE), who(size=Size.HUGE)


def test_a_large_creature_stands_on_four_squares_and_a_huge_one_on_nine(arena):
    match = arena("R . B . . / . . . . . / . . . . .", R=LARGE, B=HUGE)
    assert match.creature("R").squares == [(0, 0), (1, 0), (0, 1), (1, 1)]
    assert match.view("red").figures["B"].span == 3


def test_reach_counts_from_and_to_the_nearest_of_its_squares(arena):
    match = arena("R . . / . . . / . . B", R=LARGE)
    match.act("R", Attack("B", "longsword"), dice=[2])
    match.act("B", Attack("R", "longsword"), dice=[2])
    assert len(match.events("attack")) == 2


def test_nobody_ends_a_move_in_any_of_its_squares_nor_it_on_theirs(arena):
    match = arena("R . . . . / . . . . . / . . S . B", R=LARGE)
    assert "another creature" in match.refusal("R", Move((1, 1)))
    assert "another creature" in match.refusal("S", Move((1, 1)))


def test_leaving_the_reach_of_its_far_side_provokes(arena):
    match = arena("B . . . / . . R .", B=LARGE, order="RB")
    assert match.preview("R", Move((3, 1))).threats == ["B"]


def test_it_provokes_only_when_its_last_square_leaves_the_reach(arena):
    match = arena(". . B . . . / . . . . . . / R . . . . . / . . . . . .", R=LARGE, order="RB")
    match.act("R", Move((1, 1)))
    assert match.preview("R", Move(path=((0, 1),))).threats == []
    assert match.preview("R", Move(path=((0, 1), (0, 2)))).threats == ["B"]


def test_a_large_creature_squeezes_through_a_gap_at_double_cost_and_with_disadvantage(arena):
    match = arena("R . . . B / . . # # #", R=LARGE)
    match.act("R", Move((3, 0)))
    assert (match.creature("R").span, match.creature("R").budget.moved) == (1, 30)
    match.act("R", Attack("B", "longsword"), dice=[2, 3])
    assert match.last("attack")["roll"]["disadvantage"] == ["squeezing"]
    match.act("B", Attack("R", "longsword"), dice=[2, 3])
    assert match.last("attack")["roll"]["advantage"] == ["squeezing"]


def test_a_huge_creature_cannot_get_through_a_gap_of_one_square(arena):
    match = arena("R . . . . B / . . . # # # / . . . # # #", R=HUGE)
    assert match.refusal("R", Move((1, 0))) is None
    assert "no way" in match.refusal("R", Move((3, 0)))


def test_an_area_catches_it_by_any_of_its_squares(arena):
    match = arena("B . . . . R / . . . . . .", B=LARGE, R=caster("burning-hands"), order="RB")
    assert match.preview("R", Cast("burning-hands", square=(4, 0))).affected == []
    match.act("R", Move((4, 0)))
    assert match.preview("R", Cast("burning-hands", square=(3, 0))).affected == ["B"]


def test_it_is_seen_if_any_of_its_squares_is(arena):
    sketch = "B . # . / . . # . / # . . R"
    assert "B" not in arena(sketch).view("red").figures
    assert "B" in arena(sketch, B=LARGE).view("red").figures


def test_a_creature_that_grows_spreads_to_where_there_is_room_and_shrinks_back(arena):
    match = arena(". . # / . R B")
    match.give("R", "enlarged")
    assert match.creature("R").squares == [(0, 0), (1, 0), (0, 1), (1, 1)]
    end_all(match.fight, match.creature("R"), "enlarged")
    assert match.creature("R").span == 1


def test_hemmed_in_it_squeezes_until_room_is_made(arena):
    match = arena("R . . B / . S . .", R=LARGE, order="SRB")
    assert match.creature("R").squeezing
    match.act("S", Move((2, 1)))
    assert not match.until("R").creature("R").squeezing


def test_a_push_moves_all_of_it_and_stops_where_it_no_longer_fits(arena):
    match = arena("R B . . . / . . . . #", B=who(size=Size.LARGE), R=caster("thunderwave"))
    match.act("R", Cast("thunderwave", square=(1, 0)), dice=[1, 1, 1])
    assert (match.creature("B").square, match.creature("B").span) == ((2, 0), 2)
