"""Many segments at once, to find the few that matter without looking at each in turn."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from tischrunde.grid.masks import Floats, Indices
from tischrunde.grid.relief import Barrier
from tischrunde.grid.segments import Segment
from tischrunde.grid.squares import Point


class Segments:
    """They are known by their index."""

    def __init__(self, segments: Iterable[Segment]) -> None:
        flat = np.array([value for start, end in segments for value in (*start, *end)], np.float64)
        self.ends: Floats = flat.reshape(-1, 4).T.copy()
        """Four rows: x and y of the starts, and of the ends."""
        x1, y1, x2, y2 = self.ends
        self._left, self._right = np.minimum(x1, x2), np.maximum(x1, x2)
        self._top, self._bottom = np.minimum(y1, y2), np.maximum(y1, y2)

    def __len__(self) -> int:
        return len(self._left)

    def within(self, left: float, top: float, right: float, bottom: float) -> Indices:
        """Those whose bounding box reaches into this one."""
        return ((self._right > left) & (self._left < right) & (self._bottom > top) & (self._top < bottom)).nonzero()[0]

    def along(self, a: Point, b: Point, margin: float) -> Indices:
        """At least those that a square meets as it slides from a to b. `margin` is half of its side."""
        (left, right), (top, bottom) = sorted((a[0], b[0])), sorted((a[1], b[1]))
        boxed = self.within(left - margin, top - margin, right + margin, bottom + margin)
        if not len(boxed):
            return boxed
        across, down, ends = b[0] - a[0], b[1] - a[1], self.ends.take(boxed, axis=1)
        sides = across * (ends[1::2] - a[1]) - down * (ends[::2] - a[0])
        width = margin * (abs(across) + abs(down))
        near: Indices = boxed[(sides.min(axis=0) <= width) & (sides.max(axis=0) >= -width)]
        return near

    def gaps_to(self, x: float, y: float) -> Floats:
        """Each is at least this many squares from a point, as a king moves. Negative within its bounding box."""
        gaps: Floats = np.maximum(
            np.maximum(self._left - x, x - self._right), np.maximum(self._top - y, y - self._bottom)
        )
        return gaps


class Barriers(Segments):
    def __init__(self, barriers: Sequence[Barrier]) -> None:
        super().__init__(barrier.segment for barrier in barriers)
        self.tops: Floats = np.array([barrier.top for barrier in barriers], np.float64)


def ranges(starts: Indices, counts: Indices) -> Indices:
    """Runs of consecutive numbers, one after the other."""
    runs: Indices = np.arange(counts.sum()) + (starts - counts.cumsum() + counts).repeat(counts)
    return runs


def portions(counts: Indices, most: int) -> Iterator[slice]:
    """Slices whose counts add up to no more than `most`, unless a single one does."""
    totals, start = counts.cumsum(), 0
    while start < len(counts):
        end = max(int(totals.searchsorted(totals[start] - counts[start] + most, "right")), start + 1)
        yield slice(start, end)
        start = end
