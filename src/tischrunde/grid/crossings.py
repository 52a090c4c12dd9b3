"""Which walls and portals lie across the steps between neighbouring squares.

The tables are by row, column and direction, and hold nothing of use for a step that leaves the board.
"""

from collections.abc import Iterator

import numpy as np

from tischrunde.grid.barriers import Barriers, Segments, portions, ranges
from tischrunde.grid.masks import Bools, Floats, Indices
from tischrunde.grid.segments import EPSILON
from tischrunde.grid.squares import DIRECTIONS

_FORWARD = DIRECTIONS[::2]
"""Each is followed by its opposite in `DIRECTIONS`."""
_PIECES_AT_ONCE = 2_000
_MARGIN = 0.01


def wall_tops(width: int, height: int, walls: Barriers) -> Floats:
    """The top of the highest wall that a step crosses, starts on or ends on, or else 0."""
    tops = np.zeros((height, width, len(DIRECTIONS)))
    for wall, xs, ys, direction in _steps_near(width, height, walls):
        met = _meets(walls.ends.take(wall, axis=1), xs, ys, direction, touching=True)
        for steps in _both_ways(width, xs[met], ys[met], direction):
            np.maximum.at(tops.reshape(-1), steps, walls.tops[wall[met]])
    return tops


def first_portals(width: int, height: int, portals: Segments) -> Indices:
    """The index of the first portal that a step crosses, or else the number of portals."""
    first = np.full((height, width, len(DIRECTIONS)), len(portals), np.intp)
    for portal, xs, ys, direction in _steps_near(width, height, portals):
        met = _meets(portals.ends.take(portal, axis=1), xs, ys, direction, touching=False)
        for steps in _both_ways(width, xs[met], ys[met], direction):
            np.minimum.at(first.reshape(-1), steps, portal[met])
    return first


def _both_ways(width: int, xs: Indices, ys: Indices, direction: int) -> Iterator[Indices]:
    """Where steps are in a flattened table, and then where the steps back are."""
    dx, dy = DIRECTIONS[direction]
    yield (ys * width + xs) * len(DIRECTIONS) + direction
    yield ((ys + dy) * width + xs + dx) * len(DIRECTIONS) + direction + 1


def _steps_near(width: int, height: int, segments: Segments) -> Iterator[tuple[Indices, Indices, Indices, int]]:
    """Segments, each with the column and row of a step that may meet it, and the direction of all these steps."""
    starts, extents = segments.ends[:2], segments.ends[2:] - segments.ends[:2]
    counts = np.maximum(np.ceil(abs(extents).max(axis=0)), 1).astype(np.intp)
    for portion in portions(counts, _PIECES_AT_ONCE):
        owner = np.arange(portion.start, portion.stop).repeat(counts[portion])
        piece = extents[:, owner] / counts[owner]
        first = starts[:, owner] + piece * ranges(np.zeros_like(counts[portion]), counts[portion]) - 0.5
        low, high = np.minimum(first, first + piece) - _MARGIN, np.maximum(first, first + piece) + _MARGIN
        for dx, dy in _FORWARD:
            ahead, behind = np.array([[dx], [max(dy, 0)]]), np.array([[0], [max(-dy, 0)]])
            least = np.maximum(np.ceil(low) - ahead, behind).astype(np.intp)
            most = np.minimum(np.floor(high) + behind, [[width - 1], [height - 1]] - ahead).astype(np.intp)
            columns, rows = np.maximum(most - least + 1, 0)
            each = np.arange(len(owner)).repeat(columns * rows)
            down, across = np.divmod(ranges(np.zeros_like(rows), columns * rows), columns[each])
            yield owner[each], least[0, each] + across, least[1, each] + down, DIRECTIONS.index((dx, dy))


def _meets(ends: Floats, xs: Indices, ys: Indices, direction: int, touching: bool) -> Bools:
    """`segments.crosses` for many steps. With `touching`, starting or ending on the segment counts too."""
    (x1, y1, x2, y2), (dx, dy) = ends, DIRECTIONS[direction]
    across, down, x, y = x2 - x1, y2 - y1, xs + 0.5, ys + 0.5
    offsets = ((x - x1, y - y1), (x + dx - x1, y + dy - y1))
    sides = [across * to_y - down * to_x for to_x, to_y in offsets]
    straddles = (dx * (y1 - y) - dy * (x1 - x)) * (dx * (y2 - y) - dy * (x2 - x)) <= EPSILON
    met: Bools = (sides[0] * sides[1] < 0) & straddles
    for (to_x, to_y), side in zip(offsets, sides, strict=True) if touching else ():
        on = (abs(side) <= EPSILON).nonzero()[0]
        position = (to_x[on] * across[on] + to_y[on] * down[on]) / (across[on] ** 2 + down[on] ** 2)
        met[on] |= (position >= 0) & (position <= 1)
    return met
