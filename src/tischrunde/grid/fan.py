"""The lines from one viewpoint to every square, and the barriers that they meet.

The lines are sorted by bearing, so a barrier is tested only against the few that run its way. Bearings and distances
merely rule out pairs, with a margin. What is blocked is decided by products and sums, which every machine rounds alike.
"""

from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from tischrunde.grid.barriers import Barriers, portions, ranges
from tischrunde.grid.masks import Bools, Floats, Indices
from tischrunde.grid.segments import EPSILON
from tischrunde.grid.squares import Square, centre

EYE_FEET = 5.1
"""Just enough to look over a wall of one square."""
OWN_SQUARE = 0.5 + 1e-6

_TURN = 1 << 16
"""Bearings are whole numbers below this, which sort fastest."""
_SLACK = 2
_TOO_CLOSE_FOR_A_BEARING = 1e-3
_PAIRS_AT_ONCE = 16_000
"""Arrays of this size stay in the processor's cache."""
_FIRST_BATCH = 256


class Field:
    """What all viewpoints share. A square is known by the index of its bit."""

    def __init__(self, width: int, height: int, index: Mapping[Square, int], floors: Mapping[Square, int]) -> None:
        self.width, self.height = width, height
        self.squares: Indices = np.array(list(index.values()), np.intp)
        self.bits = width * height * (1 if len(index) == width * height else 2)
        self.ys, self.xs = (axis + 0.5 for axis in np.divmod(np.arange(self.bits) % (width * height), width))
        self.floors: Floats = np.zeros(self.bits)
        self.floors[self.squares] = [floors[square] for square in index]
        self.lowest = min(floors.values())
        down, across = np.mgrid[1 - height : height, 1 - width : width]
        self._bearings = _bearing(across, down).astype(np.uint16)
        self._lengths = np.maximum(abs(across), abs(down)).astype(np.uint16)

    def seen_from(self, viewpoint: Square) -> tuple[NDArray[np.uint16], NDArray[np.uint16]]:
        """The bearing of each square and its distance, by its bit."""
        left, top = self.width - 1 - viewpoint[0], self.height - 1 - viewpoint[1]
        window = np.s_[top : top + self.height, left : left + self.width]
        levels = self.bits // (self.width * self.height)
        bearings, lengths = (np.concatenate([t[window].ravel()] * levels) for t in (self._bearings, self._lengths))
        return bearings, lengths


class Fan:
    def __init__(self, field: Field, viewpoint: Square, mine: int = 0, their_altitude: int = 0) -> None:
        """`mine` is the height of the viewer's feet."""
        self._field, self._mine, self._their_altitude = field, mine, their_altitude
        self._x, self._y = centre(viewpoint)
        self._centre = np.array([[self._x], [self._y]] * 2)
        self._bearings, self._lengths = field.seen_from(viewpoint)
        self._lines = field.squares[self._bearings[field.squares].argsort(kind="stable")]
        self.blocked: Bools = np.zeros((2, field.bits), np.bool_)
        """By side and square."""

    @property
    def lit(self) -> Indices:
        """The squares that are not blocked on both sides, by bearing."""
        lit: Indices = self._lines[~(self.blocked[0] & self.blocked[1])[self._lines]]
        return lit

    def add_shadows(self, barriers: Barriers) -> None:
        """The nearest barriers come first, since they hide most, and what is hidden is not looked at again."""
        gaps = np.clip(barriers.gaps_to(self._x, self._y), 0, 255).astype(np.uint8)
        waiting = self._high_enough(barriers)
        waiting = waiting[gaps[waiting].argsort(kind="stable")]
        lines, batch, (left, right) = self._lines, _FIRST_BATCH, self.blocked
        while len(waiting) and len(lines):
            firsts, counts = self._spans(barriers, waiting[:batch], lines)
            done = next(portions(counts, _PAIRS_AT_ONCE)).stop
            _, squares, on_left, on_right = self._meet(barriers, waiting[:done], lines, firsts[:done], counts[:done])
            left[squares[on_left]] = right[squares[on_right]] = True
            waiting, batch = waiting[done:], max(4 * done, _FIRST_BATCH // 4)
            if len(waiting):
                lines = lines[~(left[lines] & right[lines]) & (self._lengths[lines] >= gaps[waiting[0]])]

    def shadows_of(self, barriers: Barriers, lines: Indices) -> Iterator[tuple[int, Bools]]:
        """Each barrier that blocks any of these lines, with what it alone would add to `blocked`."""
        longest = self._lengths[lines].max(initial=0)
        near = (barriers.gaps_to(self._x, self._y) <= longest).nonzero()[0]
        firsts, counts = self._spans(barriers, near, lines)
        for part in portions(counts, _PAIRS_AT_ONCE):
            owners, squares, left, right = self._meet(barriers, near[part], lines, firsts[part], counts[part])
            starts = np.flatnonzero(np.diff(owners, prepend=-1)).tolist()
            for start, end in zip(starts, [*starts[1:], len(owners)], strict=False):
                shadow, hit = np.zeros_like(self.blocked), squares[start:end]
                shadow[0][hit], shadow[1][hit] = left[start:end], right[start:end]
                yield int(owners[start]), shadow

    def _high_enough(self, barriers: Barriers) -> Indices:
        lowest_feet = min(self._mine, self._field.lowest + self._their_altitude)
        return (barriers.tops > lowest_feet + int(EYE_FEET)).nonzero()[0]

    def _relative(self, barriers: Barriers, chosen: Indices) -> Floats:
        ends: Floats = barriers.ends.take(chosen, axis=1) - self._centre
        return ends

    def _spans(self, barriers: Barriers, chosen: Indices, lines: Indices) -> tuple[Indices, Indices]:
        """For each barrier, the first of the lines that may meet it, and how many do from there on, going round."""
        ends = self._relative(barriers, chosen)
        xs, ys = ends[::2], ends[1::2]
        bearings = _bearing(xs, ys)
        start, end = np.where(xs[0] * ys[1] > ys[0] * xs[1], bearings, bearings[::-1])
        width = (end - start + _SLACK & _TURN - 1) + _SLACK
        start = start - _SLACK & _TURN - 1
        width[(abs(xs) + abs(ys)).min(axis=0) < _TOO_CLOSE_FOR_A_BEARING] = _TURN - 1
        end, ordered = start + width, self._bearings[lines]
        firsts = ordered.searchsorted(start.astype(np.uint16))
        lasts = ordered.searchsorted(end.astype(np.uint16), "right") + end // _TURN * len(lines)
        return firsts, np.minimum(lasts - firsts, len(lines))

    def _meet(
        self, barriers: Barriers, chosen: Indices, lines: Indices, firsts: Indices, counts: Indices
    ) -> tuple[Indices, Indices, Bools, Bools]:
        """For each barrier and each line in its span that reaches it: both, and whether each side is blocked."""
        field, squares = self._field, np.concatenate((lines, lines))[ranges(firsts, counts)]
        xs, ys = field.xs[squares] - self._x, field.ys[squares] - self._y
        spanning = counts.nonzero()[0]
        chosen, counts = chosen[spanning], counts[spanning]
        x1, y1, x2, y2 = (row.repeat(counts) for row in self._relative(barriers, chosen))
        first, second = xs * y1 - ys * x1, xs * y2 - ys * x2
        near_side = x1 * y2 - y1 * x2
        left, right = (first > EPSILON) != (second > EPSILON), (first > -EPSILON) != (second > -EPSILON)
        met = ((near_side * (near_side + first - second) < 0) & (left | right)).nonzero()[0]
        owners = chosen.repeat(counts)[met]
        tops = barriers.tops[owners]
        if len(low := (tops < np.inf).nonzero()[0]):
            pairs, stays = met[low], np.ones(len(met), np.bool_)
            stays[low] = ~self._passes_over(tops[low], squares[pairs], near_side[pairs] / (second - first)[pairs])
            met, owners = met[stays], owners[stays]
        return owners, squares[met], left[met], right[met]

    def _passes_over(self, tops: Floats, squares: Indices, along: Floats) -> Bools:
        mine, theirs, length = self._mine, self._field.floors[squares] + self._their_altitude, self._lengths[squares]
        over: Bools = mine + EYE_FEET + along * (theirs - mine) >= tops
        over |= (along * length <= OWN_SQUARE) & (tops <= mine)
        over |= ((1 - along) * length <= OWN_SQUARE) & (tops <= theirs)
        return over


def _bearing(across: Floats, down: Floats) -> Indices:
    """It grows with the angle, though not evenly, and is far cheaper."""
    quarters = down / np.maximum(abs(across) + abs(down), EPSILON)
    bearings: Indices = (np.where(across < 0, 6 - quarters, 4 + quarters) * (_TURN // 4)).astype(np.intp) & _TURN - 1
    return bearings
