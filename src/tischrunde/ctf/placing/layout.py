"""Searches for the fairest sites. All figures are integers, so every machine finds the same."""

from dataclasses import dataclass
from itertools import combinations
from math import isqrt

import numpy as np

from tischrunde.core.dice import SeededDice
from tischrunde.ctf.placing.sites import FAR, Numbers, Sites
from tischrunde.grid.masks import Bools

IMPOSSIBLE = 10**9
_ATTEMPTS = 120
"""Divided by the number of pieces to place."""
_SAFELY_FAIR = 90
"""Per mille. A larger spread of the walks outweighs every other wish."""
_HARMLESS_SECLUSION = 150
"""Per mille, by which one HQ may lie further from its nearest enemy than another."""


@dataclass(frozen=True, eq=False)
class Piece:
    """An HQ, a neutral flag or the hill."""

    site: int | None = None
    """Where the map has it, if it does."""
    radius: int = 0
    drawbacks: Numbers | None = None
    """For a piece that is to be placed, what speaks against each site, in per mille of unfairness."""
    areas: list[int] | None = None
    """On a cramped map, the mask of what it would cover at each site. It then keeps no radius clear."""


class Layout:
    """A plan is a row of sites: for the HQs, then the neutral flags, then the hill."""

    def __init__(
        self, sites: Sites, hqs: list[Piece], flags: list[Piece], flags_to_win: int, hill: tuple[Piece, Numbers] | None
    ) -> None:
        """The hill comes with a table of the walks from each site to a hill at each site."""
        self._sites, self._teams, self._flags, self._flags_to_win = sites, len(hqs), len(flags), flags_to_win
        self._pieces = [*hqs, *flags, *([hill[0]] if hill else [])]
        self._to_hill = hill[1] if hill else None
        self._free = [index for index, piece in enumerate(self._pieces) if piece.site is None]
        self._side = max(isqrt(sites.area), 4)
        loose = {self._pieces[index] for index in self._free}
        self._overlap = {(piece, other): _overlaps(sites, piece, other) for piece in loose for other in loose}

    def best(self) -> list[int] | None:
        dice, attempts = SeededDice(0), range(_ATTEMPTS // max(len(self._free), 4))
        found = [self._improve(self._random_plan(dice)) for _ in attempts]
        # Only now, since a search that minds it at each step ends with all HQs in a huddle.
        cost, plan = min((cost + self._seclusion(plan), plan) for cost, plan in found)
        return plan if cost < IMPOSSIBLE // 2 else None

    def ranking(self) -> list[int]:
        """For a layout with one piece to place, the sites that can take it, from the best."""
        costs = self._costs([piece.site or 0 for piece in self._pieces], self._free[0])
        return [site for site in costs.argsort(kind="stable").tolist() if costs[site] < IMPOSSIBLE // 2]

    def _random_plan(self, dice: SeededDice) -> list[int]:
        sides = len(self._sites.squares)
        return [dice.roll(sides, "layout", "site") - 1 if p.site is None else p.site for p in self._pieces]

    def _improve(self, plan: list[int]) -> tuple[int, list[int]]:
        """Moves one piece at a time to its best site, until none gains by moving."""
        cost, settled = IMPOSSIBLE**2, 0
        while True:
            for index in self._free:
                costs = self._costs(plan, index)
                best = int(costs.argmin())
                if costs[best] < cost:
                    cost, plan[index], settled = int(costs[best]), best, 0
                settled += 1
                if settled >= len(self._free):
                    return cost, plan

    def _costs(self, plan: list[int], index: int) -> Numbers:
        """With the piece of this index on each site in turn."""
        hqs = self._rows(plan, index, range(self._teams))
        flags = self._rows(plan, index, range(self._teams, self._teams + self._flags))
        hill = self._rows(plan, index, range(self._teams + self._flags, len(plan)))
        return self._drawbacks(plan, index) + self._unfairness(hqs, flags, hill)

    def _seclusion(self, plan: list[int]) -> int:
        """Teams that meet early wear each other down, and one that is left alone wins, however equal the walks."""
        to_nearest, _ = self._among(np.array(plan[: self._teams], np.int64)[:, None])
        return 3 * max(int(_spread(to_nearest)[0]) - _HARMLESS_SECLUSION, 0)

    def _rows(self, plan: list[int], moving: int, indexes: range) -> Numbers:
        """The sites of some pieces, with a column for each site of the moving one if that is among them."""
        rows = np.array([plan[index] for index in indexes], np.int64)[:, None]
        if moving in indexes:
            rows = rows.repeat(len(self._sites.squares), axis=1)
            rows[indexes.index(moving)] = np.arange(len(self._sites.squares))
        return rows

    def _drawbacks(self, plan: list[int], moving: int) -> Numbers:
        mover, costs, constant = self._pieces[moving], self._pieces[moving].drawbacks, 0
        assert costs is not None
        staying = [(self._pieces[index], plan[index]) for index in self._free if index != moving]
        for position, (piece, site) in enumerate(staying):
            assert piece.drawbacks is not None
            overlaps = sum(bool(self._overlap[piece, other][site, at]) for other, at in staying[:position])
            constant += int(piece.drawbacks[site]) + IMPOSSIBLE * overlaps
            costs = costs + IMPOSSIBLE * self._overlap[piece, mover][site]
        return costs + constant

    def _unfairness(self, hqs: Numbers, flags: Numbers, hill: Numbers) -> Numbers:
        """Each column is a plan. Besides equal walks, it wants HQs far apart and goals between them."""
        square, costs = 1_000 // self._side, np.zeros(len(self._sites.squares), np.int64)
        walks, all_enemies = self._among(hqs)
        costs += _spread(all_enemies) // 4 + _spread(walks) // 4 - square * walks.min(axis=0)
        costs -= square * all_enemies.sum(axis=0) // (3 * self._teams**2)
        if self._flags:
            to_flags = _sorted_rows(self._to(flags, hqs))
            walks = to_flags[: self._flags_to_win].sum(axis=0)
            costs += _spread(to_flags[0]) // 4 + _spread(to_flags.sum(axis=0)) // 2
            costs += square * to_flags[-1].max(axis=0) // 4
            costs -= square * np.minimum(to_flags[0].min(axis=0), self._side // 3)
            costs -= 2 * square * np.minimum(self._among(flags)[0].min(axis=0), self._side // 5)
        if self._to_hill is not None:
            walks = self._to_hill[hqs, hill]
            costs += square * walks.max(axis=0) // 4 - square * np.minimum(walks.min(axis=0), self._side // 3)
        spread = _spread(walks)
        total: Numbers = costs + spread + 30 * np.maximum(spread - _SAFELY_FAIR, 0)
        return total

    def _among(self, pieces: Numbers) -> tuple[Numbers, Numbers]:
        """From each piece, the walk to the nearest other one, and to all of them together."""
        between = self._to(pieces, pieces)
        together = between.sum(axis=0)
        between[range(len(pieces)), range(len(pieces))] = FAR
        return between.min(axis=0), together

    def _to(self, goals: Numbers, starts: Numbers) -> Numbers:
        """The walks by goal, start and plan."""
        walks: Numbers = self._sites.walk.take(goals[:, None] + starts * len(self._sites.squares))
        return walks


def _sorted_rows(table: Numbers) -> Numbers:
    """In place, along the first axis. For so few rows, this is several times faster than `np.sort`."""
    for low, high in combinations(table, 2):
        low[:], high[:] = np.minimum(low, high), np.maximum(low, high)
    return table


def _overlaps(sites: Sites, piece: Piece, other: Piece) -> Bools:
    """By the site of each."""
    if piece.areas is None or other.areas is None:
        return sites.gap <= piece.radius + other.radius
    return np.array([[bool(mine & theirs) for theirs in other.areas] for mine in piece.areas])


def _spread(walks: Numbers) -> Numbers:
    shortest = walks.min(axis=0)
    per_mille: Numbers = 1_000 * (walks.max(axis=0) - shortest) // np.maximum(shortest, 1)
    return per_mille
