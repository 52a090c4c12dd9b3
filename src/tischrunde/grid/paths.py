"""Everywhere one can get to with a limited budget, and the best way there."""

from collections.abc import Callable, Iterable
from heapq import heappop, heappush

from tischrunde.grid.squares import SQUARE_FEET, Square

StepCost = Callable[[Square, Square], int | None]
"""What a step costs, which is at least a square's feet, or None if it cannot be taken."""


class Reach:
    """Among equally cheap paths it takes the one with the least risk, then the straightest."""

    def __init__(
        self,
        neighbours: Callable[[Square], Iterable[Square]],
        start: Square,
        budget: int,
        cost: StepCost,
        risk: Callable[[Square, Square], int],
    ) -> None:
        self.costs: dict[Square, int] = {}
        self._previous: dict[Square, Square] = {}
        self._start = start
        queue = [(0, 0, 0, start, start)]
        best, costs = {start: queue[0]}, self.costs
        while queue:
            spent, risked, slants, square, previous = heappop(queue)
            if square in costs:
                continue
            costs[square], self._previous[square], least = spent, previous, spent + SQUARE_FEET
            for neighbour in neighbours(square) if least <= budget else ():
                known = best.get(neighbour)
                if known and known[0] < least:
                    continue
                slanted = slants + (neighbour[0] != square[0] and neighbour[1] != square[1])
                if known and known < (least, risked, slanted, neighbour, square):  # Not even the best step would do.
                    continue
                price = cost(square, neighbour)
                if price is not None and spent + price <= (known[0] if known else budget):
                    way = (spent + price, risked + risk(square, neighbour), slanted, neighbour, square)
                    if not known or way < known:
                        best[neighbour] = way
                        heappush(queue, way)

    def path_to(self, square: Square) -> list[Square]:
        """Without the starting square."""
        path = []
        while square != self._start:
            path.append(square)
            square = self._previous[square]
        return path[::-1]
