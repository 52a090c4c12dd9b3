"""Ruined walls at any angle."""

from itertools import groupby, pairwise

from tischrunde.grid.segments import side
from tischrunde.grid.squares import Square
from tischrunde.mapmaking.luck import Luck
from tischrunde.mapmaking.shapes import FINE, Box, Spot, gap, spot_of
from tischrunde.mapmaking.sketch import Sketch

_PIECE = 3 * FINE // 2
_NUDGES = ((0, 0), (1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1))


def squares_within(corners: list[Spot]) -> list[Square]:
    """Of a convex outline that runs clockwise."""
    xs, ys = ([corner[axis] // FINE for corner in corners] for axis in (0, 1))
    edges = list(pairwise([*corners, corners[0]]))
    squares = Box(min(xs), min(ys), max(xs), max(ys)).squares
    return [square for square in squares if all(side(a, b, spot_of(square)) > 0 for a, b in edges)]


def broken_wall(sketch: Sketch, luck: Luck, corners: list[Spot], height: int) -> None:
    """It has breaches with rubble, and is missing wherever something is in its way."""
    pieces = list(pairwise(_joints(corners)))
    standing, until_breach = [], luck.between(1, 5)
    for piece in pieces:
        fits = all(sketch.is_free(square, ".,") for square in _squares_under(*piece)) and not _meets_a_centre(*piece)
        standing.append(fits and until_breach > 0)
        if fits and until_breach <= 0:
            sketch.put(luck.some(_squares_under(*piece), 1), "%", ".,")
        until_breach = until_breach - 1 if until_breach > -luck.between(0, 1) else luck.between(4, 7)
    for stands, group in groupby(zip(standing, pieces, strict=True), lambda entry: entry[0]):
        run = [piece for _, piece in group]
        if stands and len(run) > 1:
            sketch.wall([run[0][0], *(end for _, end in run)], height)
            sketch.take(square for piece in run for square in _squares_under(*piece))


def _joints(corners: list[Spot]) -> list[Spot]:
    """Cuts the line into short pieces, each nudged off the centres of squares, where nobody could stand else."""
    x, y = corners[0]
    joints = [(x + (x % FINE == y % FINE == FINE // 2), y)]
    for (x1, y1), (x2, y2) in pairwise(corners):
        count = max(gap((x1, y1), (x2, y2)) // _PIECE, 1)
        for n in range(1, count + 1):
            ends = [(x1 + (x2 - x1) * n // count + dx, y1 + (y2 - y1) * n // count + dy) for dx, dy in _NUDGES]
            joints.append(next((end for end in ends if not _meets_a_centre(joints[-1], end)), ends[0]))
    return joints


def _meets_a_centre(a: Spot, b: Spot) -> bool:
    return any(side(a, b, spot_of(square)) == 0 for square in _squares_under(a, b))


def _squares_under(a: Spot, b: Spot) -> list[Square]:
    points = ((a[0] + (b[0] - a[0]) * n // 6, a[1] + (b[1] - a[1]) * n // 6) for n in range(7))
    return list(dict.fromkeys((x // FINE, y // FINE) for x, y in points))
