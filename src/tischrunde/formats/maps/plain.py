"""A plain picture, with a grid that is given or guessed."""

import re
from dataclasses import dataclass
from math import floor, isfinite

from tischrunde.core.files import InvalidError
from tischrunde.core.text import Text
from tischrunde.ctf.scenarios.maps import MAX_SIDE
from tischrunde.formats.maps.grid_lines import find_grid
from tischrunde.formats.maps.pixels import Decoded, lay_under
from tischrunde.formats.maps.sketch import Guess, Sketch

_USUAL_PIXELS = (70, 140, 100, 72, 128, 50, 64)
_USUAL_SQUARES = 30
_SQUARES_IN_NAME = re.compile(r"(?<!\d)([1-9]\d{0,2}) ?[x×] ?([1-9]\d{0,2})(?!\d)", re.IGNORECASE)
_PIXELS_IN_NAME = re.compile(r"(?<![\dx×])([1-9]\d{1,2})[ _-]?(?:ppi|dpi|ppg|pps|px)(?![a-z])", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Grid:
    """In pixels of the upright picture. With neither `pixels` nor `columns`, the squares' size is guessed."""

    pixels: float | None = None
    """The side of a square."""
    columns: int | None = None
    offset: tuple[float, float] = (0, 0)
    """Any corner of a square. Columns are counted from there to the right edge."""
    rows: int | None = None
    """With `columns`, for a picture whose squares are not quite square."""


def read_plain(decoded: Decoded, name: str, grid: Grid | None) -> tuple[Sketch, Grid]:
    """Also gives the grid that was used."""
    given, basis = grid or Grid(), None
    if given.pixels is None and given.columns is None:
        grid, basis = _guess(decoded, name)
        given = grid if given.offset == (0, 0) else Grid(_sides(grid, decoded.size)[0], offset=given.offset)
    across, down = _sides(given, decoded.size)
    (left, width), (top, height) = map(_squares_along, decoded.size, (across, down), given.offset)
    sketch = Sketch(width, height)
    lay_under(sketch, decoded, (left, top, left + width * across, top + height * down))
    if basis:
        figures = {"width": width, "height": height, "pixels": round(float(across), 1), "basis": basis}
        guessed = Text("The grid is a guess: {width} × {height} squares of {pixels} pixels, {basis}.", **figures)
        sketch.guesses.append(Guess("grid", guessed))
    sketch.dropped.append(Text("A plain picture has no walls or doors. Draw them in the editor."))
    return sketch, Grid(across, offset=(left, top))


def _sides(grid: Grid, size: tuple[int, int]) -> tuple[float, float]:
    counts = [count for count in (grid.columns, grid.rows) if count is not None]
    if not all(1 <= count <= MAX_SIDE for count in counts):
        raise InvalidError(Text("A map has 1 to {limit} rows and columns.", limit=MAX_SIDE))
    across = (size[0] - grid.offset[0]) / grid.columns if grid.columns and grid.pixels is None else grid.pixels or 0
    down = (size[1] - grid.offset[1]) / grid.rows if grid.rows and grid.pixels is None else across
    if (
        not all(map(isfinite, (across, down, *grid.offset)))
        or min(across, down) < 1
        or across > size[0]
        or down > size[1]
    ):
        raise InvalidError(
            Text("This grid does not fit a picture of {width} × {height} pixels.", width=size[0], height=size[1])
        )
    return across, down


def _squares_along(length: int, side: float, offset: float) -> tuple[float, int]:
    """Where the first begins, and how many there are. One counts if more than half of it is on the picture."""
    start = offset % side
    start -= side if start > side / 2 else 0
    return start, max(floor((length - start) / side + 0.499), 1)


def _guess(decoded: Decoded, name: str) -> tuple[Grid, Text]:
    width, height = decoded.size
    for pair in _SQUARES_IN_NAME.findall(name):
        for columns, rows in (map(int, pair), map(int, pair[::-1])):
            fits = abs(width * rows / (height * columns) - 1) < 0.03 and width >= 4 * columns
            if fits and max(columns, rows) <= MAX_SIDE:
                return Grid(columns=columns, rows=rows), Text("from the file’s name")
    if found := find_grid(decoded.image):
        return _tidied(decoded, *found), Text("from the lines in the picture")
    named = [int(pixels) for pixels in _PIXELS_IN_NAME.findall(name)]
    for pixels in (*named, *(pixels for pixels in _USUAL_PIXELS if width % pixels == height % pixels == 0)):
        if min(width, height) >= 5 * pixels and max(width, height) <= MAX_SIDE * pixels:
            return Grid(pixels), Text("from the file’s name") if pixels in named else Text("from the picture’s size")
    return Grid(min(max(width / _USUAL_SQUARES, height / _USUAL_SQUARES, 1), width, height)), Text(
        "for want of any clue"
    )


def _tidied(decoded: Decoded, side: float, x: float, y: float) -> Grid:
    """Lines that all but meet the picture's edges are meant to."""
    scale = decoded.size[0] / decoded.image.width
    side, x, y = side * scale, x * scale, y * scale
    slack = max(2 * scale, side / 25)
    if all(min(rest % side, -rest % side) <= slack for rest in (x, y, decoded.size[0] - x, decoded.size[1] - y)):
        return Grid(columns=round(decoded.size[0] / side), rows=round(decoded.size[1] / side))
    return Grid(round(side, 2), offset=(round(x, 1), round(y, 1)))
