"""Long routes across the whole board, by flooding masks: many times faster than searching square by square."""

from collections.abc import Sequence
from functools import lru_cache

from tischrunde.grid.board import Board
from tischrunde.grid.squares import DIRECTIONS, Square

Tolls = Sequence[int | None]
"""For each portal, the extra squares that passing it is worth, or None if it cannot be passed."""


class Router:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._everywhere = (1 << len(board.squares)) - 1
        self._difficult = board.mask(board.difficult)
        self._at_portals = board.mask(square for squares in board.beside for square in squares)
        self._crossings = [
            [(portal, board.bit[neighbour]) for neighbour, portal in steps.items() if portal is not None]
            for steps in board.steps.values()
        ]
        self._shifts = []
        for dx, dy in DIRECTIONS:
            offset = dy * board.width + dx
            if offset > 0:
                starts = board.mask(
                    s for s, steps in board.steps.items() if steps.get((s[0] + dx, s[1] + dy), 0) is None
                )
                self._shifts.append((offset, starts))

    def route(self, start: Square, goals: int, tolls: Tolls, blocked: int = 0, slow: int = 0) -> list[Square] | None:
        """The shortest way to any of the goals, without the start. Goals, blocked and slow squares are masks."""
        board, slow = self._board, slow | self._difficult
        layers: list[int] = []
        waiting = {0: board.bit[start]}
        unvisited = self._everywhere & ~blocked | waiting[0]
        while waiting:
            cost = len(layers)
            front = waiting.pop(cost, 0) & unvisited
            layers.append(front)
            if front & goals:
                return self._trace_back(layers, board.unmask(front & goals), start, tolls, slow)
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
            at_portals = front & self._at_portals
            while at_portals:
                index = at_portals.bit_length() - 1
                at_portals ^= 1 << index
                for portal, bit in self._crossings[index]:
                    if (toll := tolls[portal]) is not None and bit & unvisited:
                        arrival = cost + toll + (2 if bit & slow else 1)
                        waiting[arrival] = waiting.get(arrival, 0) | bit
        return None

    def _trace_back(
        self, layers: list[int], ends: list[Square], start: Square, tolls: Tolls, slow: int
    ) -> list[Square]:
        bit, steps = self._board.bit, self._board.steps
        square = min(ends, key=lambda end: abs(end[0] - start[0]) + abs(end[1] - start[1]))
        path, cost = [], len(layers) - 1
        while square != start:
            path.append(square)
            cost -= 2 if bit[square] & slow else 1
            for neighbour, portal in steps[square].items():
                toll = 0 if portal is None else tolls[portal]
                if toll is not None and toll <= cost and layers[cost - toll] & bit[neighbour]:
                    square, cost = neighbour, cost - toll
                    break
        return path[::-1]


router_for = lru_cache(maxsize=16)(Router)
