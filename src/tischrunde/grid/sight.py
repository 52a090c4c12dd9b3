"""Lines between the centres of squares, worked out once for each viewpoint.

A line that only grazes a corner is clear. So each line is tested twice, shifted a hair to the left and to the right,
and is clear if either is. A double mask holds the left results in its low half and the right ones in its high half.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from tischrunde.grid.segments import EPSILON, Segment, diagonals
from tischrunde.grid.squares import Square, centre

_CELLS_AT_ONCE = 500_000


class Sight:
    def __init__(self, width: int, height: int, walls: Sequence[Segment], portals: Sequence[Segment]) -> None:
        self._count = width * height
        self._all = (1 << self._count) - 1
        rows, columns = np.divmod(np.arange(self._count), width)
        self._xs, self._ys = columns + 0.5, rows + 0.5
        self._walls, self._portals = _as_array(walls), _as_array(portals)
        self._viewpoints: dict[Square, tuple[int, list[tuple[int, int]]]] = {}
        self.clear_from = lru_cache(maxsize=50_000)(self._clear_from)
        self.behind = lru_cache(maxsize=1_000)(self._behind)

    def _clear_from(self, viewpoint: Square, closed: int) -> int:
        """The mask of squares with a clear line to the viewpoint. `closed` has a bit for each closed portal."""
        if viewpoint not in self._viewpoints:
            self._viewpoints[viewpoint] = self._survey(viewpoint)
        clear, shadows = self._viewpoints[viewpoint]
        for portal_bit, shadow in shadows:
            if closed & portal_bit:
                clear &= ~shadow
        return (clear | clear >> self._count) & self._all

    def _behind(self, viewpoint: Square, cloud: tuple[Square, ...]) -> int:
        """The mask of squares that something filling the given squares hides from the viewpoint."""
        shadow = self._shadow(viewpoint, _as_array([line for square in cloud for line in diagonals(square)]))
        return shadow & shadow >> self._count

    def _survey(self, viewpoint: Square) -> tuple[int, list[tuple[int, int]]]:
        clear = ~self._shadow(viewpoint, self._walls) & (self._all | self._all << self._count)
        shadows = (_as_mask(row) & clear for row in self._blocked(viewpoint, self._portals))
        return clear, [(1 << index, shadow) for index, shadow in enumerate(shadows) if shadow]

    def _shadow(self, viewpoint: Square, segments: NDArray[np.float64]) -> int:
        shadow, batch = 0, max(_CELLS_AT_ONCE // self._count, 1)
        for first in range(0, len(segments), batch):
            shadow |= _as_mask(np.asarray(self._blocked(viewpoint, segments[first : first + batch]).any(axis=0)))
        return shadow

    def _blocked(self, viewpoint: Square, segments: NDArray[np.float64]) -> NDArray[np.bool_]:
        """A row for each segment, a column for each bit of a double mask."""
        x, y = centre(viewpoint)
        xs, ys = self._xs - x, self._ys - y
        x1, y1, x2, y2 = (segments - (x, y, x, y)).T[:, :, np.newaxis]
        first, second = xs * y1 - ys * x1, xs * y2 - ys * x2
        near_side = x1 * y2 - y1 * x2
        beyond = near_side * (near_side + first - second) < 0
        left = beyond & ((first > EPSILON) != (second > EPSILON))
        right = beyond & ((first > -EPSILON) != (second > -EPSILON))
        return np.concatenate((left, right), axis=1)


def _as_array(segments: Sequence[Segment]) -> NDArray[np.float64]:
    return np.array(segments, dtype=np.float64).reshape(-1, 4)


def _as_mask(bits: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(bits, bitorder="little").tobytes(), "little")
