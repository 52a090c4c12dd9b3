"""Walls, doors and windows are line segments at any angle."""

from collections.abc import Iterable

from tischrunde.grid.squares import Point, Square

Segment = tuple[Point, Point]

EPSILON = 1e-9


def side(start: Point, end: Point, point: Point) -> float:
    """Positive on one side of the line from start to end, negative on the other."""
    return (end[0] - start[0]) * (point[1] - start[1]) - (end[1] - start[1]) * (point[0] - start[0])


def crosses(a: Point, b: Point, segment: Segment) -> bool:
    """Whether the line from a to b passes through the segment. Grazing one of its ends counts."""
    start, end = segment
    return side(start, end, a) * side(start, end, b) < 0 and side(a, b, start) * side(a, b, end) <= EPSILON


def diagonals(square: Square) -> tuple[Segment, Segment]:
    """Stand in for something that fills a square: they stop lines through it, but not lines to its centre."""
    x, y = square[:2]
    return ((x, y), (x + 1, y + 1)), ((x + 1, y), (x, y + 1))


def without_gaps(wall: Segment, gaps: Iterable[Segment]) -> list[Segment]:
    """What is left of a wall once the doors and windows that lie on it are cut out."""
    cuts = []
    for gap in gaps:
        if all(abs(side(*wall, point)) < 1e-6 for point in gap):
            cuts.append(sorted((_along(wall, point), point) for point in gap))
    pieces, reached, start = [], 0.0, wall[0]
    for (opens, first), (closes, last) in sorted(cuts):
        if closes > reached and opens < 1:
            if opens > reached:
                pieces.append((start, first))
            reached, start = closes, last
    return [*pieces, (start, wall[1])] if reached < 1 else pieces


def _along(segment: Segment, point: Point) -> float:
    (x1, y1), (x2, y2) = segment
    return ((point[0] - x1) * (x2 - x1) + (point[1] - y1) * (y2 - y1)) / ((x2 - x1) ** 2 + (y2 - y1) ** 2)
