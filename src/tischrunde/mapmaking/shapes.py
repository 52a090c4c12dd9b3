"""Rectangles, blobs and winding lines of squares, in whole numbers only."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import pairwise

from tischrunde.grid.squares import Square
from tischrunde.mapmaking.luck import Luck

SIDES: tuple[Square, ...] = ((1, 0), (0, 1), (-1, 0), (0, -1))
FINE = 8
Spot = tuple[int, int]
"""A point in eighths of a square, which are exact as floats too."""


@dataclass(frozen=True, slots=True)
class Box:
    """A rectangle of squares. All four bounds belong to it."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def round(cls, middle: Square, radius: int) -> "Box":
        return cls(middle[0], middle[1], middle[0], middle[1]).grown(radius)

    @classmethod
    def spanning(cls, a: Square, b: Square) -> "Box":
        return cls(min(a[0], b[0]), min(a[1], b[1]), max(a[0], b[0]), max(a[1], b[1]))

    def grown(self, by: int) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    @property
    def middle(self) -> Square:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    @property
    def squares(self) -> list[Square]:
        return [(x, y) for y in range(self.top, self.bottom + 1) for x in range(self.left, self.right + 1)]

    @property
    def corners(self) -> list[Square]:
        return [(self.left, self.top), (self.right, self.top), (self.right, self.bottom), (self.left, self.bottom)]

    @property
    def rim(self) -> list[Square]:
        return [(x, y) for x, y in self.squares if x in (self.left, self.right) or y in (self.top, self.bottom)]

    @property
    def outline(self) -> list[Spot]:
        left, top, right, bottom = (FINE * n for n in (self.left, self.top, self.right + 1, self.bottom + 1))
        return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]

    def along(self, side: Square) -> list[Square]:
        """Its outermost squares on one of the `SIDES`."""
        inside = set(self.squares)
        return [square for square in self.squares if moved(square, side) not in inside]


def moved(square: Square, step: Square, times: int = 1) -> Square:
    return square[0] + times * step[0], square[1] + times * step[1]


def across(side: Square) -> Square:
    return -side[1], side[0]


def gap(a: Square, b: Square) -> int:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def nearest(squares: Iterable[Square], goal: Square) -> Square:
    return min(squares, key=lambda square: (abs(square[0] - goal[0]) + abs(square[1] - goal[1]), square))


def side_facing(start: Square, goal: Square) -> Square:
    return max(SIDES, key=lambda side: side[0] * (goal[0] - start[0]) + side[1] * (goal[1] - start[1]))


def spot_of(square: Square) -> Spot:
    return FINE * square[0] + FINE // 2, FINE * square[1] + FINE // 2


def edge_of(square: Square, side: Square) -> list[Spot]:
    x, y = moved(spot_of(square), side, FINE // 2)
    dx, dy = moved((0, 0), across(side), FINE // 2)
    return [(x - dx, y - dy), (x + dx, y + dy)]


def bearing(degrees: int) -> Square:
    """Cosine and sine in thousandths, by Bhaskara's formula."""

    def sine(angle: int) -> int:
        half, rest = divmod(angle % 360, 180)
        return (-1 if half else 1) * (4_000 * rest * (180 - rest) // (40_500 - rest * (180 - rest)))

    return sine(degrees + 90), sine(degrees)


def widened(squares: Iterable[Square], by: int = 1) -> list[Square]:
    steps = Box.round((0, 0), by).squares
    return list(dict.fromkeys((x + dx, y + dy) for x, y in squares for dx, dy in steps))


def disc(middle: Square, radius: int) -> list[Square]:
    steps = Box.round((0, 0), radius).squares
    return [moved(middle, (x, y)) for x, y in steps if x * x + y * y < radius * (radius + 1) + (radius < 1)]


def blob(luck: Luck, middle: Square, radius: int) -> list[Square]:
    """A disc with a few bulges, about as wide as one of this radius."""
    squares = disc(middle, max(radius - 1, 1))
    for _ in range(radius + 1):
        reach = (radius + 1) // 2
        bulge = moved(middle, (luck.between(-reach, reach), luck.between(-reach, reach)))
        squares += disc(bulge, luck.between(max(radius // 2, 1), max(radius - reach, 1)))
    return list(dict.fromkeys(squares))


def winding(luck: Luck, stops: list[Square], sway: int = 25) -> list[Square]:
    """A line through the stops whose squares share sides. Its bends swing out by up to `sway` percent."""
    points: list[Square] = [spot_of(stop) for stop in stops]
    for _ in range(2):
        bent = points[:1]
        for a, b in pairwise(points):
            dx, dy, swing = b[0] - a[0], b[1] - a[1], luck.pick((-1, 1)) * luck.between(sway // 3, sway)
            bent += [(a[0] + dx // 2 - dy * swing // 100, a[1] + dy // 2 + dx * swing // 100), b]
        points = bent
    line = stops[:1]
    for x, y in points[1:]:
        goal = x // FINE, y // FINE
        while line[-1] != goal:
            line.append(moved(line[-1], side_facing(line[-1], goal)))
    return list(dict.fromkeys(line))


def flood(start: Square, passes: Callable[[Square, Square], bool]) -> list[Square]:
    """All that is joined to the start by sides, nearest first."""
    found, seen = [start], {start}
    for square in found:
        for dx, dy in SIDES:
            if (beside := (square[0] + dx, square[1] + dy)) not in seen and passes(square, beside):
                seen.add(beside)
                found.append(beside)
    return found
