"""Spreads NPCs and treasures evenly over a map, and fairly between its teams. The map must have their HQs."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from tischrunde.core.dice import SeededDice
from tischrunde.core.files import InvalidError
from tischrunde.core.text import Text
from tischrunde.ctf.placing.walks import table_from
from tischrunde.ctf.scenarios.draft import Draft, Npc, TreasurePlace
from tischrunde.grid.board import Board
from tischrunde.grid.keeping import kept_with_board
from tischrunde.grid.masks import Indices, pack, unpack
from tischrunde.grid.squares import Square, block

_CLEARANCE = 3
"""Squares between an HQ and anything that is spread, where the map has room for that."""
_SQUARES_EACH = 20


def spread_npcs(scenario: Draft, roster: Mapping[str, int], seed: int = 0) -> list[Npc]:
    """In place of the scenario's own. The strongest are dealt first, so that each team meets the same."""
    monsters = scenario.monsters
    kinds = sorted(Counter(roster).elements(), key=lambda kind: (-monsters[kind].xp, kind))
    spans = [monsters[kind].size.span for kind in kinds]
    places = _Spreader(scenario, [place.at for place in scenario.treasures], spans, seed).deal()
    return [Npc.model_construct(monster=kind, at=at) for kind, at in zip(kinds, places, strict=True)]


def suggest_treasures(teams: int) -> int:
    """At least three, and as many for each team."""
    return teams * (2 if teams < 4 else 1)


def spread_treasures(scenario: Draft, items: Sequence[str | None], seed: int = 0) -> list[TreasurePlace]:
    """In place of the scenario's own: one for each item, where None is rolled when found."""
    monsters = scenario.monsters
    taken = (square for npc in scenario.npcs for square in block(npc.at, monsters[npc.monster].size.span))
    places = _Spreader(scenario, filter(scenario.map.board.terrain.__contains__, taken), [1] * len(items), seed).deal()
    return [TreasurePlace.model_construct(at=at, item=item) for at, item in zip(places, items, strict=True)]


class _Spreader:
    """Squares are known by their index, and a choice of them is an ascending array."""

    def __init__(self, scenario: Draft, taken: Iterable[Square], spans: list[int], seed: int) -> None:
        """`spans` has the side of each piece's space."""
        board, homes = scenario.map.board, scenario.hq_squares
        self._board, self._spans, self._dice, count = board, spans, SeededDice(seed), len(spans)
        self._placed, ground = 0, board.width * board.height
        self._walks = np.stack([table_from(board, hq.flag)[:ground] for hq in scenario.hqs])
        free = pack(self._walks[0] >= 0) & ~board.mask((*taken, *scenario.hill, *scenario.neutral_flags))
        for clearance in range(_CLEARANCE, -1, -1):
            near_home = 0
            for square in homes:
                near_home |= board.around(square, clearance)
            self._free = free & ~near_home
            if self._free.bit_count() >= (_SQUARES_EACH if clearance > 1 else 1) * count:
                break
        if self._free.bit_count() < count:
            raise InvalidError(Text("The map has room for only {count} of them.", count=self._free.bit_count()))
        ys, xs = self._ys, self._xs = np.divmod(np.arange(ground), board.width)
        self._room = (2 * np.min([xs + 1, ys + 1, board.width - xs, board.height - ys], axis=0)) ** 2
        """For each square, the squared distance to what is placed or to the border, which would else attract."""
        self._home = self._walks.min(axis=0)
        for hq in scenario.hqs:
            self._repel_from(hq.flag)

    def deal(self) -> list[Square]:
        """One for each team in turn, equally far from its HQ. Those left over go where two teams are equally near."""
        places: list[Square] = []
        teams = len(self._walks)
        for lap in range(len(self._spans) // teams):
            distance = None
            for turn in range(teams):
                walk = self._walks[(lap + turn) % teams]
                span = self._spans[len(places)]
                best = self._best(self._ground_of(walk, self._fitting(span)), distance)
                places.append(self._take(best, span))
                distance = distance or int(self._home[best])
        for span in self._spans[len(places) :]:
            fitting = self._fitting(span)
            roomy = self._roomy(fitting)
            contested = roomy[(self._walks[:, roomy] <= self._home[roomy] + 1).sum(axis=0) > 1]
            places.append(self._take(self._best(contested if len(contested) else fitting, None), span))
        return places

    def _fitting(self, span: int) -> Indices:
        """The free squares where so large a piece need not squeeze, or failing that squeezes least."""
        if not self._free:
            raise InvalidError(Text("The map has room for only {count} of them.", count=self._placed))
        whole = self._free & _corners_with_room(self._board, span)
        for x, y in block((0, 0), span):
            whole &= self._free >> y * self._board.width + x
        return unpack(whole, len(self._room)).nonzero()[0] if whole else self._fitting(span - 1)

    def _roomy(self, squares: Indices, quarters: int = 2) -> Indices:
        """Those with at least so many quarters of the most room that any of them has."""
        roomy: Indices = squares[4 * self._room[squares] >= quarters * self._room[squares].max()]
        return roomy

    def _ground_of(self, walk: Indices, squares: Indices) -> Indices:
        """The squares that a team reaches first. Once those are crowded, the nearest that are not."""
        roomy = self._roomy(squares)
        behind = walk[roomy] - self._home[roomy]
        nearest: Indices = roomy[behind == behind.min()]
        return nearest

    def _best(self, squares: Indices, distance: int | None) -> int:
        """Among the roomiest squares, one that is nearest to the wanted distance from its HQ."""
        if distance is None:
            roomy = self._roomy(squares, 3)
            return int(roomy[self._dice.roll(len(roomy), "spread", "square") - 1])
        roomy = self._roomy(squares)
        return int(roomy[np.lexsort((-self._room[roomy], abs(self._home[roomy] - distance)))[0]])

    def _take(self, index: int, span: int) -> Square:
        board, square = self._board, self._board.by_index[index]
        self._placed += 1
        self._free &= ~board.mask(filter(board.terrain.__contains__, block(square, span)))
        self._repel_from(square)
        return square

    def _repel_from(self, place: Square) -> None:
        self._room = np.minimum(self._room, (self._xs - place[0]) ** 2 + (self._ys - place[1]) ** 2)


@kept_with_board(8)
def _corners_with_room(board: Board, span: int) -> int:
    """The mask of the squares whose `Board.room` is the whole span."""
    whole = board.everywhere
    for across, down in ((1, 0), (0, 1)) if span > 1 else ():
        joined = board.mask(s for s, steps in board.steps.items() if steps.get((s[0] + across, s[1] + down), 0) is None)
        for x, y in block((0, 0), span):
            if max(x + across, y + down) < span:
                whole &= joined >> y * board.width + x
    return whole
