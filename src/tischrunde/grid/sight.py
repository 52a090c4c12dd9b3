"""Lines from eye to eye between the centres of squares, worked out once for each viewpoint.

A line that only grazes a corner is clear. So each line is tested twice, shifted a hair to the left and to the right,
and is clear if either is. A double mask holds the left results in its low half and the right ones in its high half.
Whoever stands at an edge can lean over it, so the edges of a line's own two squares do not block it.
"""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from tischrunde.grid.barriers import Barriers
from tischrunde.grid.fan import EYE_FEET, OWN_SQUARE, Fan, Field
from tischrunde.grid.keeping import WeighedCache, mask_bytes, masks_in
from tischrunde.grid.masks import Indices, pack
from tischrunde.grid.relief import Barrier
from tischrunde.grid.segments import diagonals
from tischrunde.grid.squares import Square, centre

_Survey = tuple[int, list[tuple[int, int]]]
"""The double mask of what is clear with all portals open, and the bit and shadow of each portal in view."""


class Sight:
    def __init__(
        self,
        field: Field,
        floors: Mapping[Square, int],
        roofs: Mapping[Square, int],
        barriers: Barriers,
        portals: Barriers,
    ) -> None:
        self._field, self._bits = field, field.bits
        self._floors, self._roofs, self._barriers, self._portals = floors, roofs, barriers, portals
        self._exists = np.zeros(field.bits, np.bool_)
        self._exists[field.squares] = True
        self._roof_levels = set(roofs.values())
        self._roof_over = np.zeros(field.bits)
        for square, level in roofs.items():
            self._roof_over[square[1] * field.width + square[0]] = level
        self._surveys = WeighedCache[_Survey](megabytes=32)
        self.clear_from = lru_cache(masks_in(16, field.bits))(self._clear_from)
        self.behind = lru_cache(masks_in(2, field.bits))(self._behind)

    def _clear_from(self, viewpoint: Square, closed: int, altitude: int = 0, their_altitude: int = 0) -> int:
        """The mask of squares with a clear line to the viewpoint. `closed` has a bit for each closed portal.

        The altitudes say how far above their squares the viewer, and those looked at, are.
        """
        key = (viewpoint, altitude, their_altitude)
        if (survey := self._surveys.get(key)) is None:
            survey = self._survey(*key)
            self._surveys.put(key, survey, (1 + len(survey[1])) * mask_bytes(2 * self._bits))
        clear, shadows = survey
        for portal_bit, shadow in shadows:
            if closed & portal_bit:
                clear &= ~shadow
        return (clear | clear >> self._bits) & (1 << self._bits) - 1

    def _behind(self, viewpoint: Square, cloud: tuple[Square, ...]) -> int:
        """The mask of squares that something filling the given squares hides from the viewpoint."""
        fan = Fan(self._field, viewpoint)
        fan.add_shadows(Barriers([Barrier(line) for square in cloud for line in diagonals(square)]))
        return pack(fan.blocked[0] & fan.blocked[1])

    def _survey(self, viewpoint: Square, altitude: int, their_altitude: int) -> _Survey:
        mine = self._floors[viewpoint] + altitude
        fan = Fan(self._field, viewpoint, mine, their_altitude)
        fan.add_shadows(self._barriers)
        lit = fan.lit
        for level in self._roof_levels:
            fan.blocked[:, self._beyond_roofs(level, viewpoint, mine, their_altitude, lit)] = True
        clear = pack(~fan.blocked & self._exists)
        shadows = ((1 << index, pack(shadow) & clear) for index, shadow in fan.shadows_of(self._portals, lit))
        return clear, [entry for entry in shadows if entry[1]]

    def _beyond_roofs(self, level: int, viewpoint: Square, mine: int, their_altitude: int, squares: Indices) -> Indices:
        """Those of the squares that a roof at this height is in the way of."""
        field, (x, y) = self._field, centre(viewpoint)
        squares = squares[(mine + EYE_FEET - level) * (field.floors[squares] + their_altitude + EYE_FEET - level) < 0]
        if not len(squares):
            return squares
        xs, ys = field.xs[squares] - x, field.ys[squares] - y
        along = (level - mine - EYE_FEET) / (field.floors[squares] + their_altitude - mine)
        columns, rows = (x + along * xs).astype(int), (y + along * ys).astype(int)
        length = np.maximum(abs(xs), abs(ys))
        if mine >= level:
            leans = (along * length <= OWN_SQUARE) & (self._roof_over[squares] == 0)
        else:
            leans = ((1 - along) * length <= OWN_SQUARE) & (viewpoint not in self._roofs)
        hidden: Indices = squares[(self._roof_over[rows * field.width + columns] == level) & ~leans]
        return hidden
