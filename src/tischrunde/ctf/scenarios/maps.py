"""The map file, and the board that is built from it."""

import re
from collections.abc import Collection
from functools import cached_property, lru_cache
from itertools import chain, pairwise
from math import dist
from typing import Annotated, Self, get_args

from pydantic import AfterValidator, FailFast, Field, field_serializer, model_validator

from tischrunde.core.files import Document, InvalidError, Section, Slug, one_of
from tischrunde.core.notation import IN_SQUARES
from tischrunde.core.text import Text
from tischrunde.ctf.scenarios.fields import Block, SquareField, Title, squares_of
from tischrunde.ctf.scenarios.map_picture import PictureField
from tischrunde.grid.board import Board, Light, Portal, Wall
from tischrunde.grid.squares import SQUARE_FEET, Square, on_roof, square_name
from tischrunde.grid.terrain import TERRAINS

MAX_SIDE = 200
MAX_WALLS = 20_000
MAX_WALL_LENGTH = 300_000
"""In squares, of all walls, doors and windows together."""
MAX_PORTALS = 2_000
MAX_AREAS = 2_000
_MAX_COVERED = 25 * MAX_SIDE**2

Coordinate = Annotated[float, Field(ge=0, le=MAX_SIDE)]
Corner = tuple[Coordinate, Coordinate]
Line = Annotated[list[Corner], Field(min_length=2), FailFast()]


Height = Annotated[int, Field(ge=1, le=20), IN_SQUARES]
"""In squares, so that a file reads the same in feet and in metres."""

Blocks = Annotated[list[Block], Field(min_length=1, max_length=MAX_SIDE**2), FailFast()]
LIGHTS = get_args(Light)
_LIGHT_ALIASES = {
    "day": "daylight, Tag, Tageslicht",
    "bright": "bright light, hell, helles Licht",
    "dim": "dim light, dämmrig, Dämmerlicht",
    "dark": "darkness, dunkel, Dunkelheit",
}
LightLevel = Annotated[Slug, one_of(LIGHTS, _LIGHT_ALIASES)]


def _drawing(symbols: Collection[str]) -> AfterValidator:
    def check(drawing: str) -> str:
        rows = ["".join(line.split()).lower() for line in drawing.strip().splitlines() if line.strip()]
        if not rows or len(rows) > MAX_SIDE or len(rows[0]) > MAX_SIDE:
            raise InvalidError(Text("A map has 1 to {limit} rows and columns.", limit=MAX_SIDE))
        for number, row in enumerate(rows, 1):
            if len(row) != len(rows[0]):
                counts = {"row": number, "count": len(row), "first": len(rows[0])}
                raise InvalidError(Text("Row {row} has {count} squares, but row 1 has {first}.", **counts))
            if symbol := next((symbol for symbol in row if symbol not in symbols), None):
                found = {"row": number, "symbol": symbol, "valid": " ".join(symbols)}
                raise InvalidError(Text("Row {row}: “{symbol}” is unknown. Possible are: {valid}", **found))
        return "\n".join(rows)

    return AfterValidator(check)


class FreeWall(Section):
    line: Line
    height: Height


class Roof(Section):
    area: Blocks
    height: Annotated[int, Field(ge=2, le=20), IN_SQUARES] = 3
    """Above the highest ground beneath it."""


class Lighting(Section):
    area: Blocks
    level: LightLevel


class Window(Section):
    line: tuple[Corner, Corner]
    open: bool = False

    @model_validator(mode="after")
    def _has_width(self) -> Self:
        if self.line[0] == self.line[1]:
            raise InvalidError(Text("The two ends of this line are the same point."))
        return self


class Door(Window):
    kind: Annotated[Slug, one_of(("outer", "inner"), {"outer": "außen, Außentür", "inner": "innen, Innentür"})] = (
        "outer"
    )
    locked: bool | None = None
    """Outer doors are locked and inner ones are not, unless this says otherwise."""

    @property
    def is_locked(self) -> bool:
        return self.kind == "outer" if self.locked is None else self.locked


class Headquarters(Section):
    area: Blocks
    flag: SquareField


class Map(Document):
    FORMAT = "tischrunde-map"
    VERSION = 2

    name: Title
    terrain: Annotated[str, _drawing(TERRAINS)]
    heights: Annotated[str, _drawing(".0123456789")] | None = None
    """The ground's height in squares, drawn like the terrain. A dot is 0."""
    walls: Annotated[list[Line], FailFast()] = []
    """Each is a line through corners. Doors and windows that lie on it are cut out."""
    free_walls: Annotated[list[FreeWall], FailFast()] = []
    roofs: Annotated[list[Roof], Field(max_length=MAX_AREAS)] = []
    light: LightLevel = "day"
    lights: Annotated[list[Lighting], Field(max_length=MAX_AREAS)] = []
    """Where it differs from `light`. A later entry wins."""
    doors: Annotated[list[Door], Field(max_length=MAX_PORTALS)] = []
    windows: Annotated[list[Window], Field(max_length=MAX_PORTALS)] = []
    hqs: Annotated[list[Headquarters], Field(max_length=12)] = []
    """A match uses as many as it has teams, from the first."""
    hill: Annotated[list[Block], Field(max_length=200)] = []
    neutral_flags: Annotated[list[SquareField], Field(max_length=20)] = []
    """A variant uses as many as it needs, from the first."""
    picture: PictureField | None = None

    @field_serializer("version")
    def _least_version(self, version: int) -> int:
        rows = self.terrain.split("\n")
        beyond_the_first = (
            self.picture
            or max(len(rows), len(rows[0])) > 100
            or self._segment_count() > 2_000
            or max(len(self.doors), len(self.windows)) > 300
            or max(len(self.roofs), len(self.lights), *map(len, self._areas())) > 200
        )
        return 2 if beyond_the_first else version

    def _lines(self) -> list[list[Corner]]:
        return [*self.walls, *(wall.line for wall in self.free_walls)]

    def _segment_count(self) -> int:
        return sum(len(line) - 1 for line in self._lines())

    def _areas(self) -> list[list[tuple[Square, Square]]]:
        return [self.hill, *(part.area for parts in (self.roofs, self.lights, self.hqs) for part in parts)]

    @model_validator(mode="after")
    def _is_within_limits(self) -> Self:
        """Comes before anything that builds the board."""
        if self._segment_count() > MAX_WALLS:
            raise InvalidError(Text("A map has at most {limit} wall segments.", limit=MAX_WALLS))
        lines = (*self._lines(), *(portal.line for portal in (*self.doors, *self.windows)))
        if sum(dist(*segment) for line in lines for segment in pairwise(line)) > MAX_WALL_LENGTH:
            raise InvalidError(Text("A map’s walls are at most {limit} squares long in all.", limit=MAX_WALL_LENGTH))
        if sum((b[0] - a[0] + 1) * (b[1] - a[1] + 1) for a, b in chain(*self._areas())) > _MAX_COVERED:
            raise InvalidError(Text("A map’s areas cover at most {limit} squares in all.", limit=_MAX_COVERED))
        return self

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        rows = self.terrain.split("\n")
        if self.heights and list(map(len, self.heights.split("\n"))) != list(map(len, rows)):
            raise InvalidError(Text("The heights must have as many rows and columns as the terrain."))
        for _, (x, y, *_) in chain(*(roof.area for roof in self.roofs), *(part.area for part in self.lights)):
            if x >= len(rows[0]) or y >= len(rows):
                raise InvalidError(Text("{square} is outside the map.", square=square_name((x, y))))
        board, taken = self.board, set[Square]()
        for square in (*squares_of(self.hill), *squares_of([block for hq in self.hqs for block in hq.area])):
            self.require_on_map(square)
        for square in self.neutral_flags:
            self.require_walkable(square)
        for portal, beside in zip(board.portals, board.beside, strict=True):
            if not beside:
                raise InvalidError(
                    Text("{portal} does not lie between two squares that can be entered.", portal=portal.id)
                )
        for hq in self.hqs:
            self.require_walkable(hq.flag)
            area = squares_of(hq.area)
            if hq.flag not in area:
                raise InvalidError(Text("The flag on {square} is outside its HQ.", square=square_name(hq.flag)))
            if shared := taken.intersection(area):
                raise InvalidError(Text("Two HQs overlap on {square}.", square=square_name(min(shared))))
            taken.update(area)
        return self

    def require_on_map(self, square: Square) -> None:
        if square not in self.board.terrain:
            raise InvalidError(Text("{square} is outside the map.", square=square_name(square)))

    def require_walkable(self, square: Square) -> None:
        self.require_on_map(square)
        if not self.board.terrain[square].walkable or square in self.board.lava:
            raise InvalidError(Text("Nobody can stand on {square}.", square=square_name(square)))

    @cached_property
    def board(self) -> Board:
        """Doors come before windows in its portals. A `model_copy` keeps it, so must not change what it is made of."""
        walls = [Wall(segment) for line in self.walls for segment in pairwise(line)]
        walls += [
            Wall(segment, wall.height * SQUARE_FEET) for wall in self.free_walls for segment in pairwise(wall.line)
        ]
        portals = [Portal(f"door-{number}", door.line) for number, door in enumerate(self.doors, 1)]
        portals += [Portal(f"window-{number}", window.line, True) for number, window in enumerate(self.windows, 1)]
        roofs = tuple((tuple(roof.area), roof.height) for roof in self.roofs)
        lights = tuple((tuple(part.area), part.level) for part in self.lights)
        build = _small_board if len(self.terrain) <= _SMALL_SQUARES else _large_board
        return build(self.terrain, self.heights, tuple(walls), tuple(portals), roofs, self.light, lights)


_Area = tuple[tuple[Square, Square], ...]


def _build_board(
    terrain: str,
    heights: str | None,
    walls: tuple[Wall, ...],
    portals: tuple[Portal, ...],
    roofs: tuple[tuple[_Area, int], ...],
    light: Light,
    lights: tuple[tuple[_Area, Light], ...],
) -> Board:
    """Matches on one map share its board, and with it all that has been worked out about sight."""
    rows = [[TERRAINS[symbol] for symbol in row] for row in terrain.split("\n")]
    levels = (heights or re.sub(".", "0", terrain)).replace(".", "0").split("\n")
    ground: dict[Square, int] = {
        (x, y): int(n) * SQUARE_FEET for y, row in enumerate(levels) for x, n in enumerate(row)
    }
    covered: dict[Square, int] = {}
    for area, height in roofs:
        squares = [square[:2] for square in squares_of(area)]
        covered |= dict.fromkeys(squares, max(ground[square] for square in squares) + height * SQUARE_FEET)
    lit = dict.fromkeys((*ground, *map(on_roof, covered)), light)
    for area, level in lights:
        lit |= dict.fromkeys(squares_of(area), level)
    return Board(rows, walls, portals, ground, covered, lit)


# The editor makes a board for each change, and a large one takes tens of megabytes.
_SMALL_SQUARES = 5_000
_small_board, _large_board = lru_cache(16)(_build_board), lru_cache(3)(_build_board)
