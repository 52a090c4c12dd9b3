from hypothesis import given
from hypothesis import strategies as st

from tischrunde.grid.areas import Area
from tischrunde.grid.board import Board, Portal, Wall
from tischrunde.grid.cover import Cover, cover_between
from tischrunde.grid.paths import Reach
from tischrunde.grid.routes import Router
from tischrunde.grid.segments import without_gaps
from tischrunde.grid.squares import square_name
from tischrunde.grid.terrain import TERRAINS

SIZE = 8
squares = st.tuples(st.integers(0, SIZE - 1), st.integers(0, SIZE - 1))
corners = st.tuples(st.integers(0, SIZE * 4), st.integers(0, SIZE * 4)).map(lambda p: (p[0] / 4 + 0.01, p[1] / 4))
any_walls = st.lists(st.tuples(corners, corners), max_size=6)


def board(walls=(), portals=(), terrain=None, size=SIZE):
    rows = [[TERRAINS[(terrain or {}).get((x, y), ".")] for x in range(size)] for y in range(size)]
    return Board(rows, map(Wall, walls), portals)


def clear(on, a, b, closed=0):
    return bool(on.sight.clear_from(a, closed) & on.bit[b])


def test_squares_are_named_as_on_a_spreadsheet():
    assert [square_name(square) for square in ((0, 0), (25, 9), (26, 11))] == ["A1", "Z10", "AA12"]


def test_doors_are_cut_out_of_the_wall_that_they_lie_on():
    gaps = [((3, 0), (2, 0)), ((4, 0), (5, 0)), ((1, 1), (2, 1))]
    assert without_gaps(((0, 0), (5, 0)), gaps) == [((0, 0), (2, 0)), ((3, 0), (4, 0))]


def test_a_line_may_graze_a_corner_but_a_step_may_not_cut_it():
    cornered = board([((1, 0), (1, 1))])
    assert clear(cornered, (0, 0), (1, 1))
    assert (1, 1) not in cornered.steps[0, 0]


def test_no_line_slips_through_the_joint_of_two_walls():
    assert not clear(board([((1, 0), (1, 1)), ((1, 1), (1, 2))]), (0, 0), (1, 1))


def test_a_slanted_wall_stops_steps_and_sight():
    slanted = board([((0, 4.3), (4.3, 0))])
    assert not clear(slanted, (0, 0), (5, 5))
    assert Router(slanted).route((0, 0), slanted.bit[5, 5], []) is None


def test_a_tree_hides_what_is_behind_it_but_not_itself():
    wooded = board(terrain={(2, 2): "t"})
    assert clear(wooded, (0, 2), (2, 2))
    assert not clear(wooded, (0, 2), (4, 2))
    assert not clear(wooded, (0, 0), (4, 4))


def test_a_portal_blocks_only_while_it_is_closed():
    house = board([((2, 0), (2, SIZE))], [Portal("door-1", ((2, 3), (2, 4)))])
    assert clear(house, (0, 3), (4, 3), closed=0)
    assert not clear(house, (0, 3), (4, 3), closed=1)
    assert house.beside == [[(1, 3), (2, 3)]]


def test_cover_grows_with_the_corners_that_are_hidden():
    post = board([((4, 0), (4, 3))])
    assert cover_between(post, (0, 3), (4, 3), 0) is Cover.NONE
    assert cover_between(post, (0, 7), (4, 2), 0) is Cover.HALF
    slit = board([((4, 0), (4, 3.4)), ((4, 3.6), (4, SIZE))])
    assert cover_between(slit, (0, 3), (4, 3), 0) is Cover.THREE_QUARTERS


def test_areas_have_their_size_and_stop_at_walls():
    field = board(size=11)
    sizes = {("sphere", 20): 49, ("cube", 20): 16, ("cube", 10): 4}
    assert {shape: len(Area(*shape).squares(field, (0, 0), (5, 5), 0)) for shape in sizes} == sizes
    assert len(Area("cone", 15).squares(field, (5, 5), (6, 5), 0)) == 7
    assert Area("blast", 15).squares(field, (5, 5), (5, 4), 0) == [(x, y) for y in (2, 3, 4) for x in (4, 5, 6)]
    walled = board([((6, 0), (6, 11))], size=11)
    assert max(x for x, _ in Area("sphere", 20).squares(walled, (0, 0), (5, 5), 0)) == 5


@given(any_walls, squares, squares)
def test_sight_and_steps_go_both_ways(walls, a, b):
    random = board(walls)
    assert clear(random, a, b) == clear(random, b, a)
    assert all(a in random.steps[neighbour] and clear(random, a, neighbour) for neighbour in random.steps[a])


@given(any_walls, st.sets(squares, max_size=20), squares, squares)
def test_the_fast_router_finds_routes_as_short_as_a_plain_search(walls, mud, start, goal):
    random = board(walls, terrain=dict.fromkeys(mud, "="))
    reach = Reach(random.steps.get, start, 9999, lambda _, end: 5 + 5 * (end in mud), lambda *_: 0)
    route = Router(random).route(start, random.bit[goal], [])
    assert (None if route is None else sum(5 + 5 * (square in mud) for square in route)) == reach.costs.get(goal)
    assert all(b in random.steps[a] for a, b in zip([start, *(route or [])], route or [], strict=False))
