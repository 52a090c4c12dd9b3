"""Cover between two squares that have a clear line between their centres."""

from enum import IntEnum
from functools import lru_cache

import numpy as np

from tischrunde.grid.barriers import Barriers
from tischrunde.grid.board import Board
from tischrunde.grid.fan import EYE_FEET
from tischrunde.grid.keeping import kept_with_board
from tischrunde.grid.masks import Bools, Floats
from tischrunde.grid.segments import EPSILON
from tischrunde.grid.squares import SQUARE_FEET, Square, centre, feet_between

# Corners are pulled in a little, so that a wall along a square's edge is not between it and anything on its own side.
_INSET = 0.05
_WAIST_FEET = 2.5
_KEPT_UP_TO_FEET = 150
"""The squares of longer lines would fill the memory."""

_CORNERS = [(x, y) for x in (_INSET, 1 - _INSET) for y in (_INSET, 1 - _INSET)]
_ENDS = np.array([*((a, b) for a in _CORNERS for b in _CORNERS), ((0.5, 0.5), (0.5, 0.5))]).T
"""By axis, end and line: where a line starts and ends within its two squares."""
_UP_TO = np.array([EYE_FEET] * 16 + [_WAIST_FEET])
_BITS = 1 << np.arange(17)
_TO_THE_WAIST = 1 << 16


class Cover(IntEnum):
    """The value is the bonus to AC and Dexterity saves."""

    NONE = 0
    HALF = 2
    THREE_QUARTERS = 5


def cover_between(
    board: Board, origin: Square, target: Square, closed: int, altitude: int = 0, their_altitude: int = 0
) -> Cover:
    """From the origin's best corner: one or two of the target's corners hidden is half cover, more three-quarters."""
    walled, by_portal, low = _obstacles(board, origin, target, altitude, their_altitude)
    for portal_bit, lines in by_portal:
        if closed & portal_bit:
            walled |= lines
    if not walled:
        return Cover.HALF if low else Cover.NONE
    hidden = min((walled >> corner * 4 & 0b1111).bit_count() for corner in range(4))
    if hidden >= 3:
        return Cover.THREE_QUARTERS
    return Cover.HALF if hidden or low else Cover.NONE


def squares_between(origin: Square, target: Square) -> frozenset[Square]:
    """The squares whose middle part the line between two centres runs through, on the target's level."""
    return (_kept_between if feet_between(origin, target) <= _KEPT_UP_TO_FEET else _between)(origin, target)


def _between(origin: Square, target: Square) -> frozenset[Square]:
    across, down = target[0] - origin[0], target[1] - origin[1]
    length = max(abs(across), abs(down))
    squares = set()
    for step in range(1, length):
        x, y = across * step / length, down * step / length
        if abs(x - round(x)) + abs(y - round(y)) < 0.45:
            squares.add((origin[0] + round(x), origin[1] + round(y), *target[2:]))
    return frozenset(squares)


_kept_between = lru_cache(maxsize=20_000)(_between)


def in_the_way(origin: Square, mine: int, target: Square, theirs: int, square: Square, its: int) -> bool:
    """Whether something the size of a person, on one of the squares between, is at the height of the line."""
    along = feet_between(origin, square) / feet_between(origin, target)
    return its <= mine + EYE_FEET + along * (theirs + _WAIST_FEET - mine - EYE_FEET) <= its + EYE_FEET


@kept_with_board(30_000)
def _obstacles(
    board: Board, origin: Square, target: Square, altitude: int, their_altitude: int
) -> tuple[int, tuple[tuple[int, int], ...], bool]:
    """Which of the 16 corner-to-corner lines walls block, which each portal would, and whether a low thing is there."""
    mine, theirs = board.floor[origin] + altitude, board.floor[target] + their_altitude
    lines = _Lines(origin, target, mine, theirs)
    low = any(
        board.terrain[square].gives_cover and in_the_way(origin, mine, target, theirs, square, board.floor[square])
        for square in squares_between(origin, target)
        if square in board.terrain
    )
    walled, by_portal = 0, []
    for _, blocked in lines.blocked_by(board.all_opaque):
        walled |= blocked
    for index, blocked in lines.blocked_by(board.all_portals):
        if blocked & ~_TO_THE_WAIST:
            by_portal.append((1 << index, blocked & ~_TO_THE_WAIST))
            low = low or (board.portals[index].is_window and bool(blocked & _TO_THE_WAIST))
    return walled & ~_TO_THE_WAIST, tuple(by_portal), low or bool(walled & _TO_THE_WAIST)


class _Lines:
    """From each corner of one square to the eyes above each corner of another, and from its centre to the waist."""

    def __init__(self, origin: Square, target: Square, mine: int, theirs: int) -> None:
        self._origin, self._target, self._mine, self._theirs = origin, target, mine, theirs

    def blocked_by(self, barriers: Barriers) -> list[tuple[int, int]]:
        """The index of each barrier that is near, with a bit for each line that it blocks."""
        near = barriers.along(centre(self._origin), centre(self._target), 0.5)
        if not len(near):
            return []
        x1, y1, x2, y2 = barriers.ends.take(near, axis=1)[:, :, np.newaxis]
        xs, ys = _ENDS[0] + [[self._origin[0]], [self._target[0]]], _ENDS[1] + [[self._origin[1]], [self._target[1]]]
        here, there = ((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1) for x, y in zip(xs, ys, strict=True))
        across, down = xs[1] - xs[0], ys[1] - ys[0]
        first, second = (across * (y - ys[0]) - down * (x - xs[0]) for x, y in ((x1, y1), (x2, y2)))
        blocked, tops = (here * there < 0) & (first * second <= EPSILON), barriers.tops[near]
        rows, lines = (blocked & (tops < np.inf)[:, np.newaxis]).nonzero()
        if len(rows):
            along = here[rows, lines] / (here - there)[rows, lines]
            blocked[rows, lines] = self._high_enough(tops[rows], along, _UP_TO[lines])
        return list(zip(near.tolist(), (blocked @ _BITS).tolist(), strict=True))

    def _high_enough(self, tops: Floats, along: Floats, up_to: Floats) -> Bools:
        """Whether each barrier hides the target up to that many feet above its own."""
        mine, theirs, length = self._mine, self._theirs, feet_between(self._origin, self._target) / SQUARE_FEET
        above_the_line = mine + EYE_FEET + along * (theirs + up_to - mine - EYE_FEET) < tops
        underfoot = (tops <= theirs) & ((up_to > _WAIST_FEET) | ((1 - along) * length < 1))
        hides_legs = (up_to <= _WAIST_FEET) & (tops > mine + EYE_FEET)  # As the edge that the target stands on does.
        hides: Bools = np.where(underfoot, hides_legs, above_the_line) & ~((tops <= mine) & (along * length < 1))
        return hides
