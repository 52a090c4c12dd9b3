"""A map while it is drawn. Whatever is drawn on a symmetric one appears in every half or quarter at once."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from tischrunde.grid.board import Light
from tischrunde.grid.squares import Point, Square, square_name
from tischrunde.mapmaking.shapes import FINE, Box, Spot, bearing


class Sketch:
    def __init__(self, width: int, height: int, turns: int) -> None:
        """Both sides are odd. It looks the same after a turn by 1/`turns` of a circle, which is 1, 2 or 4."""
        self.width, self.height, self.turns = width, height, turns
        self.middle: Square = width // 2, height // 2
        self.terrain = dict.fromkeys(Box(0, 0, width - 1, height - 1).squares, ".")
        self.heights = dict.fromkeys(self.terrain, 0)
        self.light: Light = "day"
        self.lights: dict[Square, Light] = {}
        self.taken: set[Square] = set()
        """Where nothing more may be put."""
        self.ways: set[Square] = set()
        """What must stay passable."""
        self.walls: list[tuple[list[Point], int | None]] = []
        """Each with its height, if it stands free."""
        self.doors: list[dict[str, Any]] = []
        self.windows: list[dict[str, Any]] = []
        self._roofs: list[dict[str, Any]] = []
        self._twins = {square: self._turned(square, width - 1, height - 1) for square in self.terrain}
        self.share = [square for square, twins in self._twins.items() if square == min(twins)]
        """One square of each set of twins."""

    def twins(self, square: Square) -> list[Square]:
        """The square itself and where the turns take it. Beyond the border there are none."""
        return self._twins.get(square, [])

    def twin_boxes(self, box: Box) -> list[Box]:
        first, _, last, _ = box.corners
        return [Box.spanning(a, b) for a, b in zip(self.twins(first), self.twins(last), strict=True)]

    def towards(self, degrees: int, percent: int, margin: int = 0) -> Square:
        """From the middle towards a ring that keeps this margin. All its squares take about as long to walk to."""
        x, y = bearing(degrees)
        length = 100 * (max(abs(x), abs(y)) + min(abs(x), abs(y)) // 6)
        parts = zip(self.middle, (x, y), strict=True)
        return tuple(half + (2 * part * percent * (half - margin) + length) // (2 * length) for half, part in parts)

    def from_border(self, square: Square) -> int:
        return min(square[0], square[1], self.width - 1 - square[0], self.height - 1 - square[1])

    def is_free(self, square: Square, on: str = ".") -> bool:
        return self.terrain.get(square, "?") in on and square not in self.taken and square not in self.ways

    def has_room(self, squares: Sequence[Square], on: str = ".") -> bool:
        """Whether all are free, and clear of their own twins."""
        if not all(self.is_free(square, on) for square in squares):
            return False
        return set(squares).isdisjoint(twin for square in squares for twin in self._twins[square][1:])

    def paint(self, squares: Iterable[Square], symbol: str) -> None:
        self.terrain.update(dict.fromkeys(self._with_twins(squares), symbol))

    def put(self, squares: Iterable[Square], symbol: str, on: str = ".") -> list[Square]:
        """Paints those that are free, and gives them."""
        free = [square for square in squares if self.is_free(square, on)]
        self.paint(free, symbol)
        return free

    def take(self, squares: Iterable[Square]) -> None:
        self.taken.update(self._with_twins(squares))

    def keep_clear(self, squares: Iterable[Square]) -> None:
        self.ways.update(self._with_twins(squares))

    def lift(self, squares: Iterable[Square], height: int) -> None:
        self.heights.update(dict.fromkeys(self._with_twins(squares), height))

    def shine(self, squares: Iterable[Square], level: Light) -> None:
        self.lights.update(dict.fromkeys(self._with_twins(squares), level))

    def wall(self, line: Sequence[Spot], height: int | None = None) -> None:
        self.walls += [(twin, height) for twin in self._twin_lines(line)]

    def door(self, line: Sequence[Spot], kind: str = "outer") -> None:
        self.doors += [{"line": twin, "kind": kind} for twin in self._twin_lines(line)]

    def window(self, line: Sequence[Spot], is_open: bool) -> None:
        self.windows += [{"line": twin, "open": is_open} for twin in self._twin_lines(line)]

    def roof(self, box: Box, height: int) -> None:
        self._roofs.append({"area": [block_name(twin) for twin in self.twin_boxes(box)], "height": height})

    def to_data(self) -> dict[str, Any]:
        """As in a map file."""
        levels = [level for level in ("dark", "bright") if level in self.lights.values()]
        return {
            "terrain": self._drawing(self.terrain.values()),
            "heights": self._drawing(str(n or ".") for n in self.heights.values())
            if any(self.heights.values())
            else None,
            "walls": [line for line, height in self.walls if height is None],
            "free_walls": [{"line": line, "height": height} for line, height in self.walls if height],
            "doors": self.doors,
            "windows": self.windows,
            "roofs": self._roofs,
            "light": self.light,
            "lights": [{"area": self._lit_blocks(level), "level": level} for level in levels],
        }

    def _drawing(self, symbols: Iterable[str]) -> str:
        text = "".join(symbols)
        return "\n".join(text[start : start + self.width] for start in range(0, len(text), self.width))

    def _lit_blocks(self, level: str) -> list[str]:
        runs = groupby(self.terrain, lambda square: (square[1], self.lights.get(square)))
        rows = (list(run) for (_, light), run in runs if light == level)
        return [block_name(Box.spanning(row[0], row[-1])) for row in rows]

    def _with_twins(self, squares: Iterable[Square]) -> list[Square]:
        return [twin for square in squares for twin in self._twins.get(square, ())]

    def _twin_lines(self, line: Sequence[Spot]) -> list[list[Point]]:
        turned = (self._turned(spot, FINE * self.width, FINE * self.height) for spot in line)
        return [[(x / FINE, y / FINE) for x, y in twin] for twin in zip(*turned, strict=True)]

    def _turned(self, point: Square, right: int, bottom: int) -> list[Square]:
        x, y = point
        quarters: list[Square] = [(x, y), (right - y, x), (right - x, bottom - y), (y, bottom - x)]
        return quarters[:: 4 // self.turns]


def block_name(box: Box) -> str:
    return f"{square_name((box.left, box.top))}:{square_name((box.right, box.bottom))}"
