"""The third dimension of a map: how high its ground, roofs and walls are. All heights are in feet."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from math import floor, hypot, inf

from tischrunde.grid.segments import Segment
from tischrunde.grid.squares import Square

STEP_FEET = 5
"""Up to this, a difference in height is a stair or a slope. More is a ledge."""


@dataclass(frozen=True, slots=True)
class Barrier:
    """Anything upright: a wall, a closed door, the face of a ledge."""

    segment: Segment
    top: float = inf


class Relief:
    def __init__(self, ground: Mapping[Square, int], roofs: Mapping[Square, int]) -> None:
        """Both map squares of the ground level to heights. Squares left out of `ground` are solid."""
        self.ground, self.roofs = ground, roofs

    def top_of(self, wall: Segment, height: int | None) -> float:
        """A wall without a height of its own reaches the roof that it carries, or else has no top."""
        if height is None and not self.roofs:
            return inf
        (x1, y1), (x2, y2) = wall
        aside = 0.3 / hypot(x2 - x1, y2 - y1)
        points = (
            (x1 + (x2 - x1) * along + sign * aside * (y2 - y1), y1 + (y2 - y1) * along - sign * aside * (x2 - x1))
            for along in (0.1, 0.45, 0.9)
            for sign in (1, -1)
        )
        beside = [(floor(x), floor(y)) for x, y in points]
        if height is not None:
            return max(self.ground.get(square, 0) for square in beside) + height
        return max((self.roofs[square] for square in beside if square in self.roofs), default=inf)

    def ledges(self) -> Iterator[tuple[Barrier, int]]:
        """The edges at which the ground changes height, joined into long ones, each with its drop."""
        for axis in (0, 1):
            edges = []
            for square, height in self.ground.items():
                other = self.ground.get((square[0] + 1 - axis, square[1] + axis), height)
                if other != height:
                    edges.append((square[axis] + 1, max(height, other), abs(height - other), square[1 - axis]))
            runs = groupby(enumerate(sorted(edges)), lambda entry: (*entry[1][:3], entry[1][3] - entry[0]))
            for (line, top, drop, _), run in runs:
                along = [edge[3] for _, edge in run]
                start, end = (line, along[0]), (line, along[-1] + 1)
                yield Barrier((start[::-1], end[::-1]) if axis else (start, end), top), drop
