"""Cover between two squares that have a clear line between their centres."""

from enum import IntEnum
from functools import lru_cache

from tischrunde.grid.board import Board
from tischrunde.grid.segments import Segment, crosses
from tischrunde.grid.squares import Point, Square, centre

# Corners are pulled in a little, so that a wall along a square's edge is not between it and anything on its own side.
_INSET = 0.05


class Cover(IntEnum):
    """The value is the bonus to AC and Dexterity saves."""

    NONE = 0
    HALF = 2
    THREE_QUARTERS = 5


def cover_between(board: Board, origin: Square, target: Square, closed: int) -> Cover:
    """From the origin's best corner: one or two of the target's corners hidden is half cover, more three-quarters."""
    walled, by_portal, low = _obstacles(board, origin, target)
    for portal_bit, lines in by_portal:
        if closed & portal_bit:
            walled |= lines
    hidden = min((walled >> corner * 4 & 0b1111).bit_count() for corner in range(4))
    if hidden >= 3:
        return Cover.THREE_QUARTERS
    return Cover.HALF if hidden or low else Cover.NONE


@lru_cache(maxsize=20_000)
def squares_between(origin: Square, target: Square) -> frozenset[Square]:
    """The squares whose middle part the line between two centres runs through."""
    across, down = target[0] - origin[0], target[1] - origin[1]
    length = max(abs(across), abs(down))
    squares = set()
    for step in range(1, length):
        x, y = across * step / length, down * step / length
        if abs(x - round(x)) + abs(y - round(y)) < 0.45:
            squares.add((origin[0] + round(x), origin[1] + round(y)))
    return frozenset(squares)


@lru_cache(maxsize=50_000)
def _obstacles(board: Board, origin: Square, target: Square) -> tuple[int, tuple[tuple[int, int], ...], bool]:
    """Which of the 16 corner-to-corner lines walls block, which each portal would, and whether a low thing is there."""
    left, right = min(origin[0], target[0]), max(origin[0], target[0]) + 1
    top, bottom = min(origin[1], target[1]), max(origin[1], target[1]) + 1
    lines = [(a, b) for a in _corners(origin) for b in _corners(target)]

    def blocked_lines(segment: Segment) -> int:
        (x1, y1), (x2, y2) = segment
        if (x1 <= left >= x2) or (x1 >= right <= x2) or (y1 <= top >= y2) or (y1 >= bottom <= y2):
            return 0
        return sum(1 << index for index, (a, b) in enumerate(lines) if crosses(a, b, segment))

    walled = 0
    for wall in board.opaque:
        walled |= blocked_lines(wall)
    by_portal = []
    low = any(board.terrain[square].gives_cover for square in squares_between(origin, target))
    for index, portal in enumerate(board.portals):
        if blocked := blocked_lines(portal.segment):
            by_portal.append((1 << index, blocked))
            low = low or (portal.is_window and crosses(centre(origin), centre(target), portal.segment))
    return walled, tuple(by_portal), low


def _corners(square: Square) -> list[Point]:
    return [(square[0] + dx, square[1] + dy) for dx in (_INSET, 1 - _INSET) for dy in (_INSET, 1 - _INSET)]
