"""What the tactician reads from the map alone: masks of neighbourhoods, and how far every square is from a goal."""

from bisect import bisect_right
from functools import reduce
from itertools import accumulate
from operator import or_
from typing import NamedTuple

from tischrunde.fifth.state import PortalLook
from tischrunde.grid.board import Board
from tischrunde.grid.keeping import WeighedCache, kept_with_board, mask_bytes
from tischrunde.grid.routes import router_for
from tischrunde.grid.squares import SQUARE_FEET, Square

Tolls = tuple[int | None, ...]

_SHUTTER_SQUARES = 16
_DEPTHS = (20, 80, -1)
"""How far a field reaches. Most goals are near, and a large map is slow to flood."""


class Field:
    """For each distance from some goals, the mask of all squares that are at most so far."""

    __slots__ = ("climbing", "tolls", "within")

    def __init__(self, within: list[int], tolls: Tolls, climbing: bool) -> None:
        self.within, self.tolls, self.climbing = within, tolls, climbing

    def distance(self, squares: int) -> int:
        """Of the nearest of these."""
        return bisect_right(self.within, 0, key=squares.__and__)

    def nearest(self, squares: int) -> int:
        distance = self.distance(squares)
        return self.within[distance] & squares if distance < len(self.within) else 0


def field_to(board: Board, goals: int, start: int, tolls: Tolls, climbing: bool, avoided: int = 0) -> Field | None:
    """One that reaches the start without touching lava or the avoided squares, if there is a way."""
    fields = _fields(board)
    for depth in _DEPTHS:
        key = (goals, tolls, climbing, avoided, depth)
        if (field := fields.get(key)) is None:
            router = router_for(board, climbing)
            layers = router.flood(goals, 0, tolls, router.lava | avoided, router.difficult, depth)
            field = Field(list(accumulate(layers, or_)), tolls, climbing)
            fields.put(key, field, len(layers) * mask_bytes(board.bits))
        if field.within[-1] & start:
            return field
        if len(field.within) <= depth:
            break
    return None


@kept_with_board(1)
def _fields(board: Board) -> WeighedCache[Field]:
    return WeighedCache(megabytes=24)


class Doors(NamedTuple):
    shut: int
    """A bit for each portal."""
    far: Tolls
    """For a long way, on which locks can be overcome."""
    opening: Tolls
    """For this turn, with a hand to spare for opening a door."""
    walking: Tolls


@kept_with_board(500)
def doors_for(board: Board, looks: tuple[PortalLook, ...], home: int, lock: int) -> Doors:
    """A team's own doors open for it. `lock` is what getting through any other locked door or shutter is worth."""
    shut, far, opening, walking = 0, list[int | None](), list[int | None](), list[int | None]()
    for index, (portal, look, front) in enumerate(zip(board.portals, looks, board.beside_mask, strict=True)):
        clear, step = look in ("open", "broken"), int(portal.is_window)
        opens = clear or (not portal.is_window and (look == "closed" or bool(front & home)))
        shut |= (not clear) << index
        far.append(step if opens else _SHUTTER_SQUARES if portal.is_window else lock)
        opening.append(step if opens else None)
        walking.append(step if clear else None)
    return Doors(shut, tuple(far), tuple(opening), tuple(walking))


@kept_with_board(2_000)
def beside(board: Board, square: Square) -> int:
    """The squares that are one step from this one, with no door in between."""
    return board.mask(near for near, portal in board.steps[square].items() if portal is None)


def up_to(board: Board, square: Square) -> int:
    """Where to go to meet whoever is on this square."""
    return beside(board, square) or board.bit[square]


def in_range(board: Board, square: Square, height: int, feet: int) -> int:
    """Walls or not."""
    return board.around(square, feet // SQUARE_FEET) & _level_with(board, height, feet)


_level_with = kept_with_board(200)(Board.level_with)


def squares_to(board: Board, square: Square, goals: int) -> int:
    """As the crow flies."""
    return bisect_right(range(max(board.width, board.height)), 0, key=lambda far: board.around(square, far) & goals)


@kept_with_board(1)
def middle_of(board: Board) -> int:
    """The smallest block round the very middle of the map that has some ground to stand on."""
    ground = board.walkable & ~router_for(board).lava & (1 << board.width * board.height) - 1
    corners = [(x // 2, y // 2) for x in (board.width - 1, board.width) for y in (board.height - 1, board.height)]
    radius = 1
    while not (middle := ground & reduce(or_, (board.around(corner, radius) for corner in corners))):
        radius += 1
    return middle
