"""The map file, and the board that is built from it."""

from functools import lru_cache
from itertools import pairwise
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from tischrunde.core.files import Document, InvalidError, Section, Slug, one_of
from tischrunde.core.text import Text
from tischrunde.ctf.fields import Block, SquareField, Title, squares_of
from tischrunde.grid.board import Board, Portal
from tischrunde.grid.segments import Segment
from tischrunde.grid.squares import Square, square_name
from tischrunde.grid.terrain import TERRAINS

MAX_SIDE = 100
MAX_WALLS = 2_000
MAX_PORTALS = 300

Coordinate = Annotated[float, Field(ge=0, le=MAX_SIDE)]
Corner = tuple[Coordinate, Coordinate]


def _check_terrain(drawing: str) -> str:
    rows = ["".join(line.split()).lower() for line in drawing.strip().splitlines() if line.strip()]
    if not rows or len(rows) > MAX_SIDE or len(rows[0]) > MAX_SIDE:
        raise InvalidError(Text("A map has 1 to {limit} rows and columns.", limit=MAX_SIDE))
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            uneven = Text(
                "Row {row} has {count} squares, but row 1 has {first}.", row=number, count=len(row), first=len(rows[0])
            )
            raise InvalidError(uneven)
        if symbol := next((symbol for symbol in row if symbol not in TERRAINS), None):
            valid = " ".join(TERRAINS)
            raise InvalidError(
                Text(
                    "Row {row}: “{symbol}” is no terrain. Possible are: {valid}", row=number, symbol=symbol, valid=valid
                )
            )
    return "\n".join(rows)


class Window(Section):
    line: tuple[Corner, Corner]
    open: bool = False

    @model_validator(mode="after")
    def _has_width(self) -> Self:
        if self.line[0] == self.line[1]:
            raise InvalidError(Text("The two ends of this line are the same point."))
        return self


class Door(Window):
    kind: Annotated[Slug, one_of(("outer", "inner"))] = "outer"
    locked: bool | None = None
    """Outer doors are locked and inner ones are not, unless this says otherwise."""


class Headquarters(Section):
    area: Annotated[list[Block], Field(min_length=1, max_length=200)]
    flag: SquareField


class Map(Document):
    FORMAT = "tischrunde-map"
    VERSION = 1

    name: Title
    terrain: Annotated[str, AfterValidator(_check_terrain)]
    walls: list[Annotated[list[Corner], Field(min_length=2)]] = []
    """Each is a line through corners. Doors and windows that lie on it are cut out."""
    doors: Annotated[list[Door], Field(max_length=MAX_PORTALS)] = []
    windows: Annotated[list[Window], Field(max_length=MAX_PORTALS)] = []
    hqs: Annotated[list[Headquarters], Field(max_length=12)] = []

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if sum(len(wall) - 1 for wall in self.walls) > MAX_WALLS:
            raise InvalidError(Text("A map has at most {limit} wall segments.", limit=MAX_WALLS))
        board, taken = self.board, set[Square]()
        for portal, beside in zip(board.portals, board.beside, strict=True):
            if not beside:
                raise InvalidError(
                    Text("{portal} does not lie between two squares that can be entered.", portal=portal.id)
                )
        for hq in self.hqs:
            for corner in (corner for block in hq.area for corner in block):
                self.require_on_map(corner)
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
        if not self.board.terrain[square].walkable:
            raise InvalidError(Text("Nobody can stand on {square}.", square=square_name(square)))

    @property
    def board(self) -> Board:
        """Doors come before windows in its portals."""
        walls = tuple(segment for wall in self.walls for segment in pairwise(wall))
        portals = [Portal(f"door-{number}", door.line) for number, door in enumerate(self.doors, 1)]
        portals += [Portal(f"window-{number}", window.line, True) for number, window in enumerate(self.windows, 1)]
        return _build_board(self.terrain, walls, tuple(portals))


@lru_cache(maxsize=16)
def _build_board(terrain: str, walls: tuple[Segment, ...], portals: tuple[Portal, ...]) -> Board:
    """Matches on one map share its board, and with it all that has been worked out about sight."""
    return Board([[TERRAINS[symbol] for symbol in row] for row in terrain.split("\n")], walls, portals)
