"""Moves single NPCs and treasures from one HQ's side of the map towards another's."""

from collections import Counter
from collections.abc import Sequence

from tischrunde.ctf.placing.walks import distances_from
from tischrunde.ctf.scenarios.fields import squares_of
from tischrunde.ctf.scenarios.scenario import Scenario
from tischrunde.grid.squares import Square, block

_CLEARANCE = 2
"""Squares between an HQ and anything that is moved."""
_NEAR_ENOUGH = 3
"""Steps by which a square may miss the wanted walks, if more teams pass it."""


class Shift:
    """From the side of the HQ `away` towards the HQ `to`. `traffic` counts the steps onto each square."""

    def __init__(self, scenario: Scenario, away: int, to: int, traffic: Counter[Square]) -> None:
        self._scenario, self._board, self._traffic = scenario, scenario.map.board, traffic
        walks = [distances_from(self._board, hq.flag) for hq in scenario.hqs]
        self._away, self._to = walks[away], walks[to]
        self._reached = self._away.keys() & self._to.keys()
        self._others = [walk for hq, walk in enumerate(walks) if hq not in (away, to)]

    def npcs(self, count: int, *, across: bool) -> Scenario:
        """The strongest go first: `across` to the other side, or else to the middle."""
        npcs, monsters = list(self._scenario.npcs), self._scenario.monsters
        movable = sorted(self._on_the_side([npc.at for npc in npcs]), key=lambda n: -monsters[npcs[n].monster].xp)
        moved = self._scenario
        for index in movable[:count]:
            at = self._new_place(moved, npcs[index].at, monsters[npcs[index].monster].size.span, across)
            npcs[index] = npcs[index].model_copy(update={"at": at})
            moved = moved.model_copy(update={"npcs": list(npcs)})
        return moved

    def treasures(self, count: int, *, across: bool) -> Scenario:
        places, moved = list(self._scenario.treasures), self._scenario
        for index in self._on_the_side([place.at for place in places])[:count]:
            places[index] = places[index].model_copy(update={"at": self._new_place(moved, places[index].at, 1, across)})
            moved = moved.model_copy(update={"treasures": list(places)})
        return moved

    def _on_the_side(self, squares: Sequence[Square]) -> list[int]:
        """The indexes of those that the HQ `away` reaches first, from the nearest."""
        own = [
            index
            for index, at in enumerate(squares)
            if at in self._reached and all(self._away[at] < walk.get(at, 0) for walk in (self._to, *self._others))
        ]
        return sorted(own, key=lambda index: self._away[squares[index]])

    def _new_place(self, scenario: Scenario, old: Square, span: int, across: bool) -> Square:
        """The old one if there is no room."""
        middle = (self._away[old] + self._to[old]) // 2
        from_away, from_to = (self._to[old], self._away[old]) if across else (middle, middle)

        def preference(square: Square) -> tuple[int, int, int, Square]:
            miss = abs(self._away[square] - from_away) + abs(self._to[square] - from_to)
            return max(miss, _NEAR_ENOUGH), -self._traffic[square], miss, square

        board, taken = self._board, _taken(scenario)
        for square in sorted((square for square in self._reached if len(square) == 2), key=preference):
            space = block(square, span)
            if board.room(square, span) == span and board.lava.isdisjoint(space) and not board.mask(space) & taken:
                return square
        return old


def _taken(scenario: Scenario) -> int:
    """The mask of where nothing is put: on the goals, round the HQs, and next to what is there."""
    board, monsters = scenario.map.board, scenario.monsters
    taken = board.mask((*scenario.hill, *scenario.neutral_flags))
    for square in (square for hq in scenario.hqs for square in squares_of(hq.area)):
        taken |= board.around(square, _CLEARANCE)
    for npc in scenario.npcs:
        taken |= board.around(npc.at, monsters[npc.monster].size.span)
    for place in scenario.treasures:
        taken |= board.around(place.at, 1)
    return taken
