"""Cover between two squares that have a clear line between their centres."""

from enum import IntEnum
from functools import lru_cache

from tischrunde.grid.board import Board
from tischrunde.grid.fan import EYE_FEET
from tischrunde.grid.keeping import kept_with_board
from tischrunde.grid.relief import Barrier
from tischrunde.grid.segments import crosses, side
from tischrunde.grid.squares import SQUARE_FEET, Point, Square, centre, feet_between

# Corners are pulled in a little, so that a wall along a square's edge is not between it and anything on its own side.
_INSET = 0.05
_WAIST_FEET = 2.5
_KEPT_UP_TO_FEET = 150
"""The squares of longer lines would fill the memory."""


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
    lines = [(a, b) for a in _corners(origin) for b in _corners(target)]
    mine, theirs = board.floor[origin] + altitude, board.floor[target] + their_altitude
    middle, length = (centre(origin), centre(target)), feet_between(origin, target) / SQUARE_FEET

    def hides(barrier: Barrier, a: Point, b: Point, up_to: float) -> bool:
        """Whether it hides the target up to that many feet above its own."""
        if not crosses(a, b, barrier.segment):
            return False
        here, there = side(*barrier.segment, a), side(*barrier.segment, b)
        along = here / (here - there)
        if barrier.top <= mine and along * length < 1:
            return False
        if barrier.top <= theirs and (up_to > _WAIST_FEET or (1 - along) * length < 1):
            return up_to <= _WAIST_FEET and barrier.top > mine + EYE_FEET  # The edge that it stands on hides its legs.
        return mine + EYE_FEET + along * (theirs + up_to - mine - EYE_FEET) < barrier.top

    def blocked_lines(barrier: Barrier) -> int:
        return sum(1 << index for index, (a, b) in enumerate(lines) if hides(barrier, a, b, EYE_FEET))

    walled, by_portal = 0, []
    low = any(
        board.terrain[square].gives_cover and in_the_way(origin, mine, target, theirs, square, board.floor[square])
        for square in squares_between(origin, target)
        if square in board.terrain
    )
    for index in board.all_opaque.along(*middle, 0.5).tolist():
        barrier = board.opaque[index]
        walled |= blocked_lines(barrier)
        low = low or hides(barrier, *middle, _WAIST_FEET)
    for index in board.all_portals.along(*middle, 0.5).tolist():
        barrier = board.shut_portals[index]
        if blocked := blocked_lines(barrier):
            by_portal.append((1 << index, blocked))
            low = low or (board.portals[index].is_window and hides(barrier, *middle, _WAIST_FEET))
    return walled, tuple(by_portal), low


def _corners(square: Square) -> list[Point]:
    return [(square[0] + dx, square[1] + dy) for dx in (_INSET, 1 - _INSET) for dy in (_INSET, 1 - _INSET)]
