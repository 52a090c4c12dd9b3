"""The squares of a map where an HQ, a neutral flag or the hill could go, and the walks between them."""

from collections.abc import Iterable
from functools import cached_property
from heapq import heappop, heappush

import numpy as np
from numpy.typing import NDArray

from tischrunde.ctf.placing.walks import table_from, tables_from
from tischrunde.grid.board import Board
from tischrunde.grid.keeping import kept_with_board
from tischrunde.grid.routes import Router, Tolls, router_for
from tischrunde.grid.squares import Square

Numbers = NDArray[np.int64]

FAR = 9_999
# Each site costs a flood of the whole board, so a large map gets fewer, and a large maze fewer still.
_SQUARES_TO_FLOOD = 500_000
_SITES_OF_A_LARGE_MAP = 160
_BITS_TO_FLOOD = 5_000_000
_LAYERS_TO_FLOOD = 60_000
_FEWEST_SITES = 24


@kept_with_board(8)
def playing_area(board: Board, start: Square | None) -> int:
    """The mask of all that is connected with a square in any way but through lava, or else of the largest such area."""
    router, tolls = router_for(board, True), [0] * len(board.portals)
    if start is None:
        return _largest_region(board, router, tolls, board.walkable)
    return router.region(start, tolls, router.lava)


@kept_with_board(8)
def open_ground(board: Board, shut: frozenset[int], area: int) -> int:
    """The mask of an area's largest part that needs no climb and none of the `shut` portals, by their index."""
    tolls = [None if index in shut else 0 for index in range(len(board.portals))]
    return _largest_region(board, router_for(board, False), tolls, area)


def _largest_region(board: Board, router: Router, tolls: Tolls, among: int) -> int:
    largest, unseen = 0, among & ~router.lava
    ground = (1 << board.width * board.height) - 1
    while unseen & ground and unseen.bit_count() > largest.bit_count():
        region = router.region(board.by_index[(unseen & -unseen).bit_length() - 1], tolls, router.lava)
        largest, unseen = max(largest, region, key=int.bit_count), unseen & ~region
    return largest


def patch(board: Board, centre: Square, radius: int) -> list[Square]:
    """The squares round a centre that are in one room and on one level with it."""
    found = {centre}
    for _ in range(radius):
        found |= {step for square in found for step, portal in board.steps[square].items() if portal is None}
        found = {square for square in found if square not in board.lava and len(square) == len(centre)}
    return sorted(found)


def huddle(board: Board, centre: Square, count: int, taken: frozenset[Square]) -> list[Square]:
    """So many free squares as near to a centre as can be, in its room or failing that beyond a door or window."""
    found, queue = set[Square](), [(0, 0, centre)]
    while queue and len(found) < count:
        portals, steps, square = heappop(queue)
        if square not in found and square not in taken and square not in board.lava and len(square) == len(centre):
            found.add(square)
            for step, portal in board.steps[square].items():
                heappush(queue, (portals + (portal is not None), steps + 1, step))
    return sorted(found)


class Sites:
    """The `given` squares come first. Tables are indexed by the sites' numbers."""

    def __init__(self, board: Board, origin: Square, given: tuple[Square, ...]) -> None:
        reached = table_from(board, origin)
        free = [board.by_index[index] for index in np.flatnonzero(reached[: board.width * board.height] >= 0).tolist()]
        most = max(_SQUARES_TO_FLOOD // len(board.squares), _SITES_OF_A_LARGE_MAP)
        most = min(most, _BITS_TO_FLOOD // board.bits, max(_LAYERS_TO_FLOOD // (int(reached.max()) + 1), _FEWEST_SITES))
        if len(free) > most:  # A scrambled choice, since every nth square would make stripes.
            free = sorted(free, key=lambda s: (s[0] * 7_919 + s[1] * 104_729) ** 2 % 1_000_003)[:most]
        self.board, self.area, self.squares = board, int((reached >= 0).sum()), [*given, *free]
        self._to_all = np.empty((len(self.squares), board.bits), np.int16)
        for row, distances in zip(self._to_all, tables_from(board, self.squares), strict=True):
            row[:] = np.where(distances < 0, FAR, np.minimum(distances, FAR))
        self.walk: Numbers = self._to_all[:, [board.index[site] for site in self.squares]].astype(np.int64, "C")
        xs, ys = np.array([site[:2] for site in self.squares], np.int64).T
        self.gap: Numbers = np.maximum(abs(xs[:, None] - xs), abs(ys[:, None] - ys))
        """As the crow flies."""

    @cached_property
    def walk_to_patch(self) -> Numbers:
        return np.stack([self.walk_to(patch(self.board, site, 1)) for site in self.squares], axis=1)

    def walk_to(self, goals: Iterable[Square]) -> Numbers:
        nearest: Numbers = self._to_all[:, [self.board.index[goal] for goal in goals]].min(axis=1).astype(np.int64)
        return nearest


sites_of = kept_with_board(2)(Sites)
