"""Spreads NPCs and treasures evenly over a map, and fairly between its teams."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from tischrunde.core.dice import SeededDice
from tischrunde.core.files import InvalidError
from tischrunde.core.text import Text
from tischrunde.ctf.draft import Npc, TreasurePlace
from tischrunde.ctf.fields import squares_of
from tischrunde.ctf.scenario import Scenario
from tischrunde.ctf.walks import distances_from
from tischrunde.grid.squares import Square, block

_CLEARANCE = 3
"""Squares between an HQ and anything that is spread, where the map has room for that."""
_SQUARES_EACH = 20


def spread_npcs(scenario: Scenario, roster: Mapping[str, int], seed: int = 0) -> list[Npc]:
    """In place of the scenario's own. The strongest are dealt first, so that each team meets the same."""
    monsters = scenario.monsters
    kinds = sorted(Counter(roster).elements(), key=lambda kind: (-monsters[kind].xp, kind))
    spans = [monsters[kind].size.span for kind in kinds]
    places = _Spreader(scenario, [place.at for place in scenario.treasures], spans, seed).deal()
    return [Npc.model_construct(monster=kind, at=at) for kind, at in zip(kinds, places, strict=True)]


def suggest_treasures(teams: int) -> int:
    """At least three, and as many for each team."""
    return teams * (2 if teams < 4 else 1)


def spread_treasures(scenario: Scenario, items: Sequence[str | None], seed: int = 0) -> list[TreasurePlace]:
    """In place of the scenario's own: one for each item, where None is rolled when found."""
    monsters = scenario.monsters
    taken = (square for npc in scenario.npcs for square in block(npc.at, monsters[npc.monster].size.span))
    places = _Spreader(scenario, filter(scenario.map.board.terrain.__contains__, taken), [1] * len(items), seed).deal()
    return [TreasurePlace.model_construct(at=at, item=item) for at, item in zip(places, items, strict=True)]


class _Spreader:
    def __init__(self, scenario: Scenario, taken: Iterable[Square], spans: list[int], seed: int) -> None:
        """`spans` has the side of each piece's space."""
        board, homes = scenario.map.board, [square for hq in scenario.hqs for square in squares_of(hq.area)]
        self._board, self._spans, self._dice, count = board, spans, SeededDice(seed), len(spans)
        self._placed = 0
        self._walks = [distances_from(board, hq.flag) for hq in scenario.hqs]
        ground = board.mask(square for square in self._walks[0] if not square[2:])
        free = ground & ~board.mask((*taken, *scenario.hill, *scenario.neutral_flags))
        for clearance in range(_CLEARANCE, -1, -1):
            near_home = 0
            for square in homes:
                near_home |= board.around(square, clearance)
            squares = board.unmask(free & ~near_home)
            if len(squares) >= (_SQUARES_EACH if clearance > 1 else 1) * count:
                break
        if len(squares) < count:
            raise InvalidError(Text("The map has room for only {count} of them.", count=len(squares)))
        self._room = {s: (2 * min(s[0] + 1, s[1] + 1, board.width - s[0], board.height - s[1])) ** 2 for s in squares}
        """For each free square, the squared distance to what is placed or to the border, which would else attract."""
        self._home = {square: min(walk[square] for walk in self._walks) for square in squares}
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
                places.append(self._take(self._best(self._ground_of(walk, self._fitting(span)), distance), span))
                distance = distance or self._home[places[-1]]
        for span in self._spans[len(places) :]:
            fitting = self._fitting(span)
            contested = [s for s in fitting if sum(walk[s] <= self._home[s] + 1 for walk in self._walks) > 1]
            most = max(fitting.values())
            roomy = [square for square in contested if 2 * self._room[square] >= most]
            places.append(self._take(self._best(roomy or list(fitting), None), span))
        return places

    def _fitting(self, span: int) -> dict[Square, int]:
        """The part of `_room` where so large a piece need not squeeze, or failing that squeezes least."""
        if not self._room:
            raise InvalidError(Text("The map has room for only {count} of them.", count=self._placed))
        if span == 1:
            return self._room
        whole = {
            corner: room
            for corner, room in self._room.items()
            if all(map(self._room.__contains__, block(corner, span))) and self._board.room(corner, span) == span
        }
        return whole or self._fitting(span - 1)

    def _ground_of(self, walk: dict[Square, int], rooms: dict[Square, int]) -> list[Square]:
        """The squares that a team reaches first. Once those are crowded, the nearest that are not."""
        most = max(rooms.values())
        behind = {square: walk[square] - self._home[square] for square, room in rooms.items() if 2 * room >= most}
        least = min(behind.values())
        return [square for square in behind if behind[square] == least]

    def _best(self, squares: list[Square], distance: int | None) -> Square:
        """Among the roomiest squares, one that is nearest to the wanted distance from its HQ."""
        most = max(self._room[square] for square in squares)
        if distance is None:
            roomy = [square for square in squares if 4 * self._room[square] >= 3 * most]
            return roomy[self._dice.roll(len(roomy), "spread", "square") - 1]
        roomy = [square for square in squares if 2 * self._room[square] >= most]
        return min(roomy, key=lambda square: (abs(self._home[square] - distance), -self._room[square]))

    def _take(self, square: Square, span: int) -> Square:
        self._placed += 1
        for covered in block(square, span):
            self._room.pop(covered, None)
        self._repel_from(square)
        return square

    def _repel_from(self, place: Square) -> None:
        for square, room in self._room.items():
            self._room[square] = min(room, (square[0] - place[0]) ** 2 + (square[1] - place[1]) ** 2)
