"""What a reader finds in a file, before rooms and locks are inferred."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Literal, TypeVar

from pydantic import BeforeValidator, Field

from tischrunde.core.files import Foreign, InvalidError
from tischrunde.core.text import Text
from tischrunde.ctf.scenarios.map_picture import Picture
from tischrunde.ctf.scenarios.maps import MAX_PORTALS, MAX_SIDE, MAX_WALLS
from tischrunde.grid.segments import Segment
from tischrunde.grid.squares import Square, square_name

T = TypeVar("T")

ROCK, FLOOR, OPEN_AIR = "#", "_", "."
_MOST_NAMED = 10

Number = Annotated[float, Field(ge=-1_000_000, le=1_000_000)]
Listed = Annotated[list[T], Field(fail_fast=True), BeforeValidator(lambda entries: entries or [])]
"""Exporters write an empty list in many ways."""


class Place(Foreign):
    x: Number
    y: Number


@dataclass(frozen=True, slots=True)
class Opening:
    line: Segment
    kind: Literal["door", "window", "window-if-outer"] = "door"
    open: bool = False
    locked: bool | None = None
    """None where the file does not tell."""


@dataclass(frozen=True, slots=True)
class Guess:
    """Something that the file did not say, and where to look on the map to review it."""

    kind: str
    text: Text
    squares: list[Square] = field(default_factory=list)
    lines: list[Segment] = field(default_factory=list)


@dataclass(slots=True)
class Sketch:
    """All coordinates are in squares, and within the map."""

    width: int
    height: int
    name: str = ""
    walls: list[Segment] = field(default_factory=list)
    openings: list[Opening] = field(default_factory=list)
    terrain: dict[Square, str] | None = None
    """If the file tells. A square that is left out is rock."""
    picture: Picture | None = None
    blank: frozenset[Square] = frozenset()
    """Where the picture is black or transparent."""
    dropped: list[Text] = field(default_factory=list)
    guesses: list[Guess] = field(default_factory=list)

    def __post_init__(self) -> None:
        if max(self.width, self.height) > MAX_SIDE or min(self.width, self.height) < 1:
            size = {"width": self.width, "height": self.height, "limit": MAX_SIDE}
            raise InvalidError(Text("This map has {width} × {height} squares; a side can have 1 to {limit}.", **size))

    def require_few_enough(self) -> None:
        if len(self.walls) > MAX_WALLS:
            raise InvalidError(Text("A map has at most {limit} wall segments.", limit=MAX_WALLS))
        windows = sum(opening.kind == "window" for opening in self.openings)
        if max(windows, len(self.openings) - windows) > MAX_PORTALS:
            raise InvalidError(Text("A map has at most {limit} doors and as many windows.", limit=MAX_PORTALS))

    def places(self, lines: Iterable[Segment]) -> list[str]:
        """The first few by name, for a message."""
        middles = (((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in lines)
        squares = sorted({(min(int(x), self.width - 1), min(int(y), self.height - 1)) for x, y in middles})
        return [*map(square_name, squares[:_MOST_NAMED]), *["…"] * (len(squares) > _MOST_NAMED)]
