"""Mends walls that were drawn for the eye, so that steps between the squares' centres treat them as meant."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import ceil, dist, floor

from tischrunde.grid.segments import Segment, side
from tischrunde.grid.squares import Point, Square

_ON_THE_WALL = 0.15
"""A door this near to a wall is in it."""
_CRACK = 0.25
_NUDGE = (0.013, 0.007)
_MOST_COMPARED = 40


def _rounded(point: Point) -> Point:
    return round(point[0], 3) + 0.0, round(point[1], 3) + 0.0


def _at(segment: Segment, share: float) -> Point:
    (x1, y1), (x2, y2) = segment
    return x1 + (x2 - x1) * share, y1 + (y2 - y1) * share


def _share_of(segment: Segment, point: Point) -> float:
    (x1, y1), (x2, y2) = segment
    return ((point[0] - x1) * (x2 - x1) + (point[1] - y1) * (y2 - y1)) / dist(*segment) ** 2


def _distance(segment: Segment, point: Point) -> float:
    """From the endless line."""
    return abs(side(*segment, point)) / dist(*segment)


def _squares_along(segment: Segment) -> set[Square]:
    """Those that it runs through, but for a clipped corner."""
    samples = ceil(2 * dist(*segment))
    return {(floor(x), floor(y)) for x, y in (_at(segment, n / samples) for n in range(samples + 1))}


def _around(square: Square) -> Iterator[Square]:
    return product(range(square[0] - 1, square[0] + 2), range(square[1] - 1, square[1] + 2))


def squares_near(segment: Segment) -> set[Square]:
    return {square for crossed in _squares_along(segment) for square in _around(crossed)}


def clipped(segment: Segment, width: int, height: int) -> Segment | None:
    """The part that is on the map, if that has a length."""
    first, last = 0.0, 1.0
    for start, end, limit in zip(*segment, (width, height), strict=True):
        if start != end:
            enters, leaves = sorted((-start / (end - start), (limit - start) / (end - start)))
            first, last = max(first, enters), min(last, leaves)
        elif not 0 <= start <= limit:
            return None
    a, b = _rounded(_at(segment, first)), _rounded(_at(segment, last))
    return (a, b) if first < last and a != b else None


def widened(segment: Segment, length: float) -> Segment:
    more = (length / dist(*segment) - 1) / 2
    return _at(segment, -more), _at(segment, 1 + more)


def straightened(edges: Iterable[Segment]) -> list[Segment]:
    """Edges of squares, each running right or down, joined into long walls."""
    starts: dict[tuple[Point, bool], Point] = {}
    for start, end in sorted(edges):
        upright = start[0] == end[0]
        starts[end, upright] = starts.pop((start, upright), start)
    return [(start, end) for (end, _), start in starts.items()]


def chained(walls: Iterable[Segment]) -> list[list[Point]]:
    lines: list[list[Point]] = []
    for start, end in walls:
        if lines and lines[-1][-1] == start:
            lines[-1].append(end)
        else:
            lines.append([start, end])
    return lines


def cut_open(walls: Iterable[Segment], gaps: Sequence[Segment]) -> list[Segment]:
    """Some programs draw a wall straight through its doors, and not quite on their line."""
    near: dict[Square, list[Segment]] = defaultdict(list)
    for gap in gaps:
        for square in squares_near(gap):
            near[square].append(gap)
    pieces = []
    for wall in walls:
        candidates = {gap for square in _squares_along(wall) for gap in near.get(square, ())} if gaps else ()
        cuts = (sorted(_share_of(wall, end) for end in gap) for gap in candidates if _lies_in(gap, wall))
        reached = 0.0
        for opens, closes in (*sorted(cuts), (1, 1)):
            piece = _rounded(_at(wall, reached)), _rounded(_at(wall, min(opens, 1)))
            if min(opens, 1) > reached and piece[0] != piece[1]:
                pieces.append(piece)
            reached = max(reached, closes)
    return pieces


def _lies_in(gap: Segment, wall: Segment) -> bool:
    """The shorter of the two runs along the longer."""
    short, long = sorted((gap, wall), key=lambda segment: dist(*segment))
    along = abs(_share_of(long, short[0]) - _share_of(long, short[1])) * dist(*long)
    return along > 0.9 * dist(*short) and all(_distance(long, end) <= _ON_THE_WALL for end in short)


def bridges(walls: Sequence[Segment], gaps: Sequence[Segment]) -> list[Segment]:
    """Short walls that close the cracks between loose ends, through which a step could slip."""
    ends = Counter(end for segment in (*walls, *gaps) for end in segment)
    joined = {frozenset(segment) for segment in (*walls, *gaps)}
    loose: dict[Square, list[Point]] = defaultdict(list)
    found = []
    for end in (end for end, count in ends.items() if count == 1):
        cell = floor(end[0] / _CRACK), floor(end[1] / _CRACK)
        others = [other for near in _around(cell) for other in loose.get(near, ())[:_MOST_COMPARED]]
        others = [other for other in others if dist(end, other) <= _CRACK and frozenset((end, other)) not in joined]
        if others:
            found.append((min(others, key=lambda other: dist(end, other)), end))
        loose[cell].append(end)
    return found


def off_centre(segments: Sequence[Segment], width: int, height: int) -> list[Segment]:
    """A square with a wall through its very centre is on neither side, so such a wall moves by a hair."""
    moved = {
        (x, y): _rounded((x + _NUDGE[0] * (0 < x < width - 0.1), y + _NUDGE[1] * (0 < y < height - 0.1)))
        for segment in segments
        if any(_distance(segment, (x + 0.5, y + 0.5)) < 1e-6 for x, y in _squares_along(segment))
        for x, y in segment
    }
    shifted = ((moved.get(a, a), moved.get(b, b)) for a, b in segments)
    return [new if new[0] != new[1] else old for old, new in zip(segments, shifted, strict=True)]
