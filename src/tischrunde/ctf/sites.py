"""The squares of a map where an HQ, a neutral flag or the hill could go, and the walks between them."""

from collections.abc import Collection, Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from tischrunde.ctf.walks import distances_from, measure_from
from tischrunde.grid.board import Board
from tischrunde.grid.routes import router_for
from tischrunde.grid.squares import Square

Numbers = NDArray[np.int64]

FAR = 9_999
# Each site costs a flood of the whole board, so a large map gets fewer.
_SQUARES_TO_FLOOD = 500_000
_FEWEST_SITES = 100


@lru_cache(maxsize=16)
def open_ground(board: Board, shut: frozenset[int]) -> frozenset[Square]:
    """The largest region that needs no climb and none of the `shut` portals, by their index."""
    router, tolls = router_for(board, False), [None if index in shut else 0 for index in range(len(board.portals))]
    largest: Collection[Square] = ()
    seen = set(board.lava)
    for square, terrain in board.terrain.items():
        if terrain.walkable and square not in seen and not square[2:]:
            region = router.distances(square, tolls, router.lava)
            seen.update(region)
            largest = max(largest, region, key=len)
    return frozenset(largest)


def patch(board: Board, centre: Square, radius: int) -> list[Square]:
    """The squares round a centre that are in one room and on one level with it."""
    found = {centre}
    for _ in range(radius):
        found |= {step for square in found for step, portal in board.steps[square].items() if portal is None}
        found = {square for square in found if square not in board.lava and len(square) == len(centre)}
    return sorted(found)


class Sites:
    """The `given` squares come first. Tables are indexed by the sites' numbers."""

    def __init__(self, board: Board, origin: Square, given: tuple[Square, ...]) -> None:
        reached = distances_from(board, origin)
        free = [square for square in board.squares if square in reached and not square[2:]]
        most = max(_SQUARES_TO_FLOOD // len(board.squares), _FEWEST_SITES)
        if len(free) > most:  # A scrambled choice, since every nth square would make stripes.
            free = sorted(free, key=lambda s: (s[0] * 7_919 + s[1] * 104_729) ** 2 % 1_000_003)[:most]
        self.board, self.area, self.squares = board, len(reached), [*given, *free]
        self._column = {square: index for index, square in enumerate(board.squares)}
        self._to_all = np.full((len(self.squares), len(board.squares)), FAR, np.int16)
        for row, site in zip(self._to_all, self.squares, strict=True):
            distances = measure_from(board, site)
            row[[self._column[square] for square in distances]] = list(distances.values())
        self.walk: Numbers = self._to_all[:, [self._column[site] for site in self.squares]].astype(np.int64)
        self.walk_to_patch: Numbers = np.stack([self.walk_to(patch(board, s, 1)) for s in self.squares], axis=1)
        places = np.array([site[:2] for site in self.squares], np.int64)
        self.gap: Numbers = np.abs(places[:, None] - places[None]).max(axis=2)
        """As the crow flies."""

    def walk_to(self, goals: Iterable[Square]) -> Numbers:
        nearest: Numbers = self._to_all[:, [self._column[goal] for goal in goals]].min(axis=1).astype(np.int64)
        return nearest


sites_of = lru_cache(maxsize=8)(Sites)
