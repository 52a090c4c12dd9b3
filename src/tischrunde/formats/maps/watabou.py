"""The JSON of Watabou's One Page Dungeon."""

from collections.abc import Iterator
from itertools import pairwise, product
from math import atan2, cos, dist, hypot, pi, sin
from typing import Annotated

from pydantic import Field

from tischrunde.core.files import Foreign, InvalidError
from tischrunde.core.text import Text
from tischrunde.ctf.scenarios.maps import MAX_SIDE
from tischrunde.formats.loose import as_name
from tischrunde.formats.maps.lines import clipped, straightened
from tischrunde.formats.maps.sketch import Guess, Listed, Opening, Place, Sketch
from tischrunde.grid.segments import Segment
from tischrunde.grid.squares import DIRECTIONS, Point, Square, centre

_PASSAGES, _STAIRS, _BARRED, _SECRET = (0, 2), (3, 8, 9), (4, 7), 6
"""Types of door. Any other is an ordinary one."""
_STONE, _WATER, _STEPS = ",", "~", "/"
_COLUMN = 0.1
_ARC_PIECES = 5
_SIDES = DIRECTIONS[:4]

_Whole = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]


class _Cell(Foreign):
    x: _Whole
    y: _Whole


class _Rect(_Cell):
    w: Annotated[_Whole, Field(ge=1)]
    h: Annotated[_Whole, Field(ge=1)]
    rotunda: bool = False


class _Door(_Cell):
    dir: _Cell = _Cell(x=0, y=0)
    type: int = 1


class Dungeon(Foreign):
    title: object = None
    rects: Annotated[list[_Rect], Field(min_length=1, fail_fast=True)]
    doors: Listed[_Door] = []
    columns: Listed[Place] = []
    """Points, mostly between squares."""
    water: Listed[_Cell] = []
    notes: object = None


def read_watabou(file: Dungeon) -> Sketch:
    rects = [*file.rects, *(_Rect(x=door.x, y=door.y, w=1, h=1) for door in file.doors)]
    left, top = min(rect.x for rect in rects), min(rect.y for rect in rects)
    width, height = max(rect.x + rect.w for rect in rects) - left, max(rect.y + rect.h for rect in rects) - top
    margin = int(max(width, height) + 2 <= MAX_SIDE)
    name = as_name(file.title) if isinstance(file.title, str) else ""
    sketch, left, top = Sketch(width + 2 * margin, height + 2 * margin, name), left - margin, top - margin
    if sum(rect.w * rect.h for rect in rects) > 25 * MAX_SIDE**2:
        raise InvalidError(Text("A map’s areas cover at most {limit} squares in all.", limit=25 * MAX_SIDE**2))

    rects = [rect.model_copy(update={"x": rect.x - left, "y": rect.y - top}) for rect in rects]
    floor = sketch.terrain = {square: _STONE for rect in rects for square in _squares(rect)}
    floor |= {square: _WATER for cell in file.water if (square := (cell.x - left, cell.y - top)) in floor}
    _raise_walls(sketch, floor, [rect for rect in dict.fromkeys(rects) if rect.rotunda])
    for column in file.columns:
        x, y = column.x - left, column.y - top
        corners = [(x + dx * _COLUMN, y + dy * _COLUMN) for dx, dy in ((-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1))]
        sketch.walls += filter(None, (clipped(side, sketch.width, sketch.height) for side in pairwise(corners)))
    _hang_doors(sketch, floor, {(door.x - left, door.y - top): door for door in file.doors})
    sketch.require_few_enough()
    if isinstance(file.notes, list) and file.notes:
        sketch.dropped.append(Text("Notes left out: {count}.", count=len(file.notes)))
    return sketch


def _squares(rect: _Rect) -> list[Square]:
    return list(product(range(rect.x, rect.x + rect.w), range(rect.y, rect.y + rect.h)))


def _edge(square: Square, side: Square) -> Segment:
    x, y = square[0] + max(side[0], 0), square[1] + max(side[1], 0)
    return (x, y), (x + abs(side[1]), y + abs(side[0]))


def _beyond(square: Square, side: Square) -> Square:
    return square[0] + side[0], square[1] + side[1]


def _raise_walls(sketch: Sketch, floor: dict[Square, str], rotundas: list[_Rect]) -> None:
    """A round room meets its square at the middle of each side. With a way out elsewhere, it stays square."""
    edges = {_edge(square, side) for square in floor for side in _SIDES if _beyond(square, side) not in floor}
    for rect in rotundas:
        squares, middle = set(_squares(rect)), (rect.x + rect.w / 2, rect.y + rect.h / 2)
        aside = (square for square in squares if centre(square)[0] != middle[0] and centre(square)[1] != middle[1])
        corners = {_edge(square, side) for square in aside for side in _SIDES if _beyond(square, side) not in squares}
        if rect.w == rect.h > 1 and rect.w % 2 and corners <= edges:
            edges -= corners
            sketch.walls += filter(None, (clipped(arc, sketch.width, sketch.height) for arc in _arcs(middle, rect.w)))
            for square in squares:
                if dist(centre(square), middle) > hypot(rect.w / 2, 0.5):
                    floor.pop(square, None)
    sketch.walls += straightened(edges)


def _arcs(middle: Point, diameter: int) -> Iterator[Segment]:
    radius, jamb = hypot(diameter / 2, 0.5), atan2(0.5, diameter / 2)
    for quarter in range(4):
        angles = (quarter * pi / 2 + jamb + (pi / 2 - 2 * jamb) * n / _ARC_PIECES for n in range(_ARC_PIECES + 1))
        yield from pairwise((middle[0] + radius * cos(angle), middle[1] + radius * sin(angle)) for angle in angles)


def _hang_doors(sketch: Sketch, floor: dict[Square, str], doors: dict[Square, _Door]) -> None:
    """A door takes a whole square in the file. Here it hangs on the edge by which that square is entered."""
    barred, secret = [], []
    for square, door in doors.items():
        if door.type in _STAIRS:
            floor[square] = _STEPS
        elif door.type not in _PASSAGES:
            sides = [side for side in _SIDES if _beyond(square, side) in floor] or [_SIDES[0]]
            line = _edge(square, min(sides, key=lambda side: side[0] * door.dir.x + side[1] * door.dir.y))
            sketch.openings.append(Opening(line, locked=door.type in _BARRED))
            barred += [line] * (door.type in _BARRED)
            secret += [line] * (door.type == _SECRET)
    if barred:
        text = Text("Portcullises and barred doors became locked doors: {places}.", places=sketch.places(barred))
        sketch.guesses.append(Guess("locked", text, lines=barred))
    if secret:
        text = Text("Secret doors became ordinary ones: {places}.", places=sketch.places(secret))
        sketch.guesses.append(Guess("unlocked", text, lines=secret))
