"""Long routes across the whole board, by flooding masks: many times faster than searching square by square."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from tischrunde.grid.board import Board
from tischrunde.grid.squares import DIRECTIONS, SQUARE_FEET, Square

Tolls = Sequence[int | None]
"""For each portal, the extra squares that passing it is worth, or None if it cannot be passed."""

_Link = tuple[Square, int, int | None, int]
"""A neighbour, its bit, the portal in between and the extra squares of climbing."""

_CHECK_SQUARES = 6
"""What the risk of a climb's check is worth."""


class Router:
    """Costs are counted in squares. A router either never climbs, which is faster, or does where that is shortest."""

    def __init__(self, board: Board, climbing: bool = False) -> None:
        self._board = board
        self._difficult = board.mask(board.difficult)
        self.lava = board.mask(board.lava)
        self._links = {square: list(self._links_from(square, climbing)) for square in board.squares}
        self._shifts = []
        for dx, dy in DIRECTIONS:
            if (offset := dy * board.width + dx) > 0:
                plain = (s for s, steps in board.steps.items() if steps.get((s[0] + dx, s[1] + dy, *s[2:]), 0) is None)
                self._shifts.append((offset, board.mask(plain)))
        self._special: dict[int, list[_Link]] = {}
        """By a square's index, the links that are no plain shift of the mask."""
        for square, links in self._links.items():
            if special := [link for link in links if link[2] is not None or link[3] or len(link[0]) != len(square)]:
                self._special[board.bit[square].bit_length() - 1] = special
        self._has_special = sum(1 << index for index in self._special)

    def route(self, start: Square, goals: int, tolls: Tolls, blocked: int = 0, slow: int = 0) -> list[Square] | None:
        """The shortest way to any of the goals, without the start. Goals, blocked and slow squares are masks."""
        slow |= self._difficult
        layers = self._flood(start, goals, tolls, blocked, slow)
        ends = self._board.unmask(layers[-1] & goals)
        return self._trace_back(layers, ends, start, tolls, slow) if ends else None

    def distances(self, start: Square, tolls: Tolls, blocked: int = 0) -> dict[Square, int]:
        """To every square that can be reached."""
        layers = self._flood(start, 0, tolls, blocked, self._difficult)
        return {square: cost for cost, layer in enumerate(layers) for square in self._board.unmask(layer)}

    def _links_from(self, square: Square, climbing: bool) -> Iterator[_Link]:
        board = self._board
        for neighbour, portal in board.steps[square].items():
            yield neighbour, board.bit[neighbour], portal, 0
        for neighbour, peak in board.climbs[square].items() if climbing else ():
            feet = 2 * peak - board.floor[square] - board.floor[neighbour]
            yield neighbour, board.bit[neighbour], None, 2 * feet // SQUARE_FEET + _CHECK_SQUARES

    def _flood(self, start: Square, goals: int, tolls: Tolls, blocked: int, slow: int) -> list[int]:
        """For each cost, the mask of squares at that cost, up to the first goal."""
        layers: list[int] = []
        waiting = {0: self._board.bit[start]}
        unvisited = self._board.everywhere & ~blocked | waiting[0]
        while waiting:
            cost = len(layers)
            front = waiting.pop(cost, 0) & unvisited
            layers.append(front)
            if front & goals:
                break
            if not front:
                continue
            unvisited ^= front
            spread = 0
            for offset, starts in self._shifts:
                spread |= (front & starts) << offset | (front >> offset) & starts
            spread &= unvisited
            late = spread & slow
            waiting[cost + 1] = waiting.get(cost + 1, 0) | spread ^ late
            if late:
                waiting[cost + 2] = waiting.get(cost + 2, 0) | late
            special = front & self._has_special
            while special:
                index = special.bit_length() - 1
                special ^= 1 << index
                for _, bit, portal, extra in self._special[index]:
                    toll = extra if portal is None else tolls[portal]
                    if toll is not None and bit & unvisited:
                        arrival = cost + toll + (2 if bit & slow else 1)
                        waiting[arrival] = waiting.get(arrival, 0) | bit
        return layers

    def _trace_back(
        self, layers: list[int], ends: list[Square], start: Square, tolls: Tolls, slow: int
    ) -> list[Square]:
        square = min(ends, key=lambda end: abs(end[0] - start[0]) + abs(end[1] - start[1]))
        path, cost = [], len(layers) - 1
        while square != start:
            path.append(square)
            cost -= 2 if self._board.bit[square] & slow else 1
            for neighbour, bit, portal, extra in self._links[square]:
                toll = extra if portal is None else tolls[portal]
                if toll is not None and toll <= cost and layers[cost - toll] & bit:
                    square, cost = neighbour, cost - toll
                    break
        return path[::-1]


router_for = lru_cache(maxsize=32)(Router)
