"""The shortcuts for large boards give what the plain definitions give."""

import gc
import random
import weakref
from itertools import product

import numpy as np
import pytest

from tischrunde.grid.board import Board, Portal, Wall
from tischrunde.grid.cover import Cover, cover_between
from tischrunde.grid.gaps import cut_out
from tischrunde.grid.keeping import MEGABYTE, WeighedCache
from tischrunde.grid.routes import router_for
from tischrunde.grid.segments import EPSILON, crosses, without_gaps
from tischrunde.grid.squares import DIRECTIONS, centre
from tischrunde.grid.terrain import TERRAINS


def board(width, height, walls=(), portals=()):
    doors = [Portal(f"door-{number}", line) for number, line in enumerate(portals)]
    return Board([[TERRAINS["."]] * width] * height, map(Wall, walls), doors)


def scattered(dice, width, height, count, fineness):
    """With a fineness of 1 they run from corner to corner, so that many lines graze an end."""
    segments = []
    while len(segments) < count:
        x, y, *offset = dice.uniform(0, width), dice.uniform(0, height), dice.uniform(-2, 2), dice.uniform(-2, 2)
        x1, y1, x2, y2 = (round(value * fineness) / fineness for value in (x, y, x + offset[0], y + offset[1]))
        segments += [((x1, y1), (x2, y2))] if (x1, y1) != (x2, y2) else []
    return segments


def plainly_clear(on, viewpoint, segments):
    """Every line against every segment."""
    xs, ys = (np.array(on.squares) - viewpoint).T
    x1, y1, x2, y2 = (np.array(segments) - centre(viewpoint)).reshape(-1, 4).T[:, :, np.newaxis]
    first, second, near = xs * y1 - ys * x1, xs * y2 - ys * x2, x1 * y2 - y1 * x2
    beyond = near * (near + first - second) < 0
    left, right = ((beyond & ((first > hair) != (second > hair))).any(axis=0) for hair in (EPSILON, -EPSILON))
    return [square for square, hidden in zip(on.squares, left & right, strict=True) if not hidden]


@pytest.mark.parametrize("fineness", [1, 2, 1000])
def test_sight_is_what_testing_every_wall_gives(fineness):
    dice = random.Random(fineness)
    walls, doors = scattered(dice, 80, 70, 300, fineness), scattered(dice, 80, 70, 40, fineness)
    large = board(80, 70, walls, doors)
    for viewpoint in ((0, 0), (79, 69), dice.choice(large.squares)):
        closed = dice.getrandbits(len(doors))
        segments = [wall.segment for wall in large.walls] + [d for n, d in enumerate(doors) if closed >> n & 1]
        assert large.unmask(large.sight.clear_from(viewpoint, closed)) == plainly_clear(large, viewpoint, segments)


def test_a_wall_that_ends_a_hair_from_the_eyes_hides_what_it_should():
    walls = [((4.5 + 1e-7, 4.5), (9, 0)), ((4.5, 4.5 + 1e-10), (0, 7))]
    small = board(9, 9, walls)
    assert small.unmask(small.sight.clear_from((4, 4), 0)) == plainly_clear(small, (4, 4), walls)


@pytest.mark.parametrize("fineness", [1, 997])
def test_steps_and_cover_are_what_testing_every_wall_gives(fineness):
    dice = random.Random(fineness)
    walls = [((0.2, 0.1), (13.9, 3.3)), *scattered(dice, 14, 9, 20, fineness)]
    small = board(14, 9, walls)
    for (x, y), steps in small.steps.items():
        ends = [(x + dx, y + dy) for dx, dy in DIRECTIONS if (x + dx, y + dy) in small.terrain]
        free = [end for end in ends if not any(crosses(centre((x, y)), centre(end), wall) for wall in walls)]
        assert list(steps) == free or fineness == 1  # There a slanted wall can run through a centre, and block it.
        assert set(steps) <= set(free)
    for _ in range(60):
        squares = dice.sample(small.squares, 2)
        mine, theirs = ([(x + dx, y + dy) for dx, dy in product((0.05, 0.95), repeat=2)] for x, y in squares)
        hidden = min(sum(any(crosses(a, b, wall) for wall in walls) for b in theirs) for a in mine)
        half = hidden or any(crosses(*map(centre, squares), wall) for wall in walls)
        expected = Cover.THREE_QUARTERS if hidden >= 3 else Cover.HALF if half else Cover.NONE
        assert cover_between(small, *squares, 0) is expected


def test_many_walls_are_cut_like_one():
    dice = random.Random(0)
    walls, gaps = scattered(dice, 6, 6, 80, 1), scattered(dice, 6, 6, 60, 1)
    assert cut_out(walls, gaps) == [without_gaps(wall, gaps) for wall in walls] != [[wall] for wall in walls]


def test_the_largest_board_has_masks_and_routes():
    largest = board(200, 200, [((100, 0), (100, 200))], [((100, 199), (100, 200))])
    assert largest.bit[199, 199] == 1 << 39_999
    assert (200, 0) not in largest.bit
    assert largest.bit.get((0, 0, 1), 0) == 0
    for squares in (largest.squares[::7], largest.squares[::7_000], []):
        assert largest.unmask(largest.mask(iter(squares))) == squares
    router = router_for(largest)
    assert router.distances((0, 0), [3])[199, 0] == 199 + 1 + 3 + 199
    assert len(router.route((0, 0), largest.bit[199, 0], [3])) == 199 + 1 + 199
    assert router.region((0, 0), [None]).bit_count() == 20_000


def test_a_weighed_cache_drops_the_oldest():
    cache = WeighedCache(megabytes=1)
    for key in range(5):
        cache.put(key, str(key), MEGABYTE // 3)
    assert [cache.get(key) for key in range(5)] == [None, None, "2", "3", "4"]


def test_caches_do_not_keep_a_board_alive():
    small = board(5, 5)
    assert router_for(small) is router_for(small, False)
    cover_between(small, (0, 0), (4, 4), 0)
    reference = weakref.ref(small)
    del small
    gc.collect()
    assert reference() is None
