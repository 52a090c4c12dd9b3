"""Long routes across the whole board, by flooding masks: many times faster than searching square by square."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from operator import or_

import numpy as np

from tischrunde.grid.board import Board
from tischrunde.grid.keeping import kept_with_board
from tischrunde.grid.masks import Indices, unpack
from tischrunde.grid.squares import SQUARE_FEET, Square

Tolls = Sequence[int | None]
"""For each portal, the extra squares that passing it is worth, or None if it cannot be passed."""

_Link = tuple[Square, int, int | None, int]
"""A neighbour, the index of its bit, the portal in between and the extra squares of climbing."""

_CHECK_SQUARES = 6
"""What the risk of a climb's check is worth."""


class Router:
    """Costs are counted in squares. A router either never climbs, which is faster, or does where that is shortest."""

    def __init__(self, board: Board, climbing: bool = False) -> None:
        self._board, self._climbing = board, climbing
        self.difficult = board.mask(board.difficult)
        self.lava = board.mask(board.lava)
        self.links = lru_cache(4_000)(lambda square: list(self._links_from(square)))
        self._special: dict[int, list[_Link]] = {}
        """By a square's index, the links that are no plain shift of the mask."""
        plain: dict[tuple[int, int], list[Square]] = {(1, 0): [], (0, 1): [], (1, 1): [], (1, -1): []}
        uneven = set[Square]()
        for square, steps in board.steps.items():
            x, y, level = square[0], square[1], len(square)
            for end, portal in steps.items():
                if portal is not None or len(end) != level:
                    uneven.add(square)
                elif end > square:
                    plain[end[0] - x, end[1] - y].append(square)
        self._shifts = []
        for (dx, dy), squares in plain.items():
            offset, starts = dy * board.width + dx, board.mask(squares)
            self._shifts.append((offset, starts) if offset > 0 else (-offset, starts >> -offset))
        for square in uneven.union(s for s, climbs in board.climbs.items() if climbing and climbs):
            links = self._links_from(square)
            self._special[board.index[square]] = [
                link for link in links if link[2] is not None or link[3] or len(link[0]) != len(square)
            ]
        self._has_special = board.mask(map(board.by_index.__getitem__, self._special))

    def route(self, start: Square, goals: int, tolls: Tolls, blocked: int = 0, slow: int = 0) -> list[Square] | None:
        """The shortest way to any of the goals, without the start. Goals, blocked and slow squares are masks."""
        slow |= self.difficult
        layers = self.flood(self._board.bit[start], goals, tolls, blocked, slow)
        ends = self._board.unmask(layers[-1] & goals)
        return self._trace_back(layers, ends, start, tolls, slow) if ends else None

    def distances(self, start: Square, tolls: Tolls, blocked: int = 0) -> dict[Square, int]:
        """To every square that can be reached, the nearest first."""
        table = self.table(start, tolls, blocked)
        reached = (table >= 0).nonzero()[0]
        reached = reached[table[reached].argsort(kind="stable")]
        return dict(zip(map(self._board.by_index.__getitem__, reached.tolist()), table[reached].tolist(), strict=True))

    def table(self, start: Square, tolls: Tolls, blocked: int = 0) -> Indices:
        """The same by the index of each square, with -1 for those out of reach."""
        layers = self.flood(self._board.bit[start], 0, tolls, blocked, self.difficult)
        table = np.full(self._board.bits, -1, np.intp)
        # A binary digit of all the costs at a time, which takes far fewer arrays than a layer at a time.
        for digit in range(len(layers).bit_length()):
            squares = reduce(or_, (layer for cost, layer in enumerate(layers, 1) if cost >> digit & 1))
            table += unpack(squares, len(table)) * (1 << digit)
        return table

    def every_step(self, tolls: Tolls, blocked: int = 0) -> Iterator[tuple[int, int, int]]:
        """Every step that can be taken: the indexes of its start and its end, and its cost."""
        board = self._board
        barred = set(board.unmask(blocked))
        for square, start in board.index.items():
            for neighbour, end, portal, extra in self._links_from(square):
                toll = extra if portal is None else tolls[portal]
                if toll is not None and neighbour not in barred:
                    yield start, end, toll + (2 if neighbour in board.difficult else 1)

    def region(self, start: Square, tolls: Tolls, blocked: int = 0) -> int:
        """The mask of all that can be reached."""
        return reduce(or_, self.flood(self._board.bit[start], 0, tolls, blocked, 0))

    def _links_from(self, square: Square) -> Iterator[_Link]:
        board = self._board
        for neighbour, portal in board.steps[square].items():
            yield neighbour, board.index[neighbour], portal, 0
        for neighbour, peak in board.climbs[square].items() if self._climbing else ():
            feet = 2 * peak - board.floor[square] - board.floor[neighbour]
            yield neighbour, board.index[neighbour], None, 2 * feet // SQUARE_FEET + _CHECK_SQUARES

    def flood(
        self, starts: int, goals: int, tolls: Tolls, blocked: int, slow: int, most: int = -1, stops: int = 0
    ) -> list[int]:
        """For each cost, the mask of squares at that cost, up to the first goal or the cost `most`.

        `stops` can be entered, but not left.
        """
        layers: list[int] = []
        soon, late, waiting = starts, 0, dict[int, int]()
        """What is reached at this cost, at the next, and through links at any later one."""
        unvisited = self._board.everywhere & ~blocked | soon
        (a, from_a), (b, from_b), (c, from_c), (d, from_d) = self._shifts
        has_special = self._has_special
        while soon or late or waiting:
            front = (soon | waiting.pop(len(layers), 0) if waiting else soon) & unvisited
            layers.append(front)
            if front & goals or len(layers) == most + 1:
                break
            unvisited ^= front
            if stops:
                front ^= front & stops
            spread = unvisited & (
                (front & from_a) << a | (front >> a) & from_a | (front & from_b) << b | (front >> b) & from_b
                | (front & from_c) << c | (front >> c) & from_c | (front & from_d) << d | (front >> d) & from_d
            )  # fmt: skip
            slowed = spread & slow
            soon, late = late | spread ^ slowed, slowed
            if special := front & has_special:
                self._follow_links(special, len(layers) - 1, tolls, slow, unvisited, waiting)
        return layers

    def _follow_links(
        self, starts: int, cost: int, tolls: Tolls, slow: int, wanted: int, waiting: dict[int, int]
    ) -> None:
        while starts:
            index = starts.bit_length() - 1
            starts ^= 1 << index
            for _, end, portal, extra in self._special[index]:
                toll = extra if portal is None else tolls[portal]
                if toll is not None and (bit := 1 << end) & wanted:
                    arrival = cost + toll + (2 if bit & slow else 1)
                    waiting[arrival] = waiting.get(arrival, 0) | bit

    def _trace_back(
        self, layers: list[int], ends: list[Square], start: Square, tolls: Tolls, slow: int
    ) -> list[Square]:
        square = min(ends, key=lambda end: abs(end[0] - start[0]) + abs(end[1] - start[1]))
        path, cost, bit, links = [], len(layers) - 1, self._board.bit, self.links
        while square != start:
            path.append(square)
            cost -= 2 if bit[square] & slow else 1
            layer = layers[cost]
            for neighbour, index, portal, extra in links(square):
                if portal is None and not extra:
                    if layer >> index & 1:
                        square = neighbour
                        break
                    continue
                toll = extra if portal is None else tolls[portal]
                if toll is not None and toll <= cost and layers[cost - toll] >> index & 1:
                    square, cost = neighbour, cost - toll
                    break
        return path[::-1]


def router_for(board: Board, climbing: bool = False) -> Router:
    return _router(board, climbing)


_router = kept_with_board(2)(Router)
