"""Infers from the walls which part of a map is played on, and what of that is indoors."""

from collections.abc import Collection, Iterable, Iterator
from math import isqrt

from tischrunde.formats.maps.lines import squares_near
from tischrunde.formats.maps.sketch import OPEN_AIR, ROCK, Sketch
from tischrunde.grid.board import Board, Portal, Wall
from tischrunde.grid.segments import Segment, crosses
from tischrunde.grid.squares import Square, centre
from tischrunde.grid.terrain import TERRAINS

_ROOM_FOR_A_MATCH = 40
# The void is often larger than its dungeon, so squares count several times where they look built.
_WITH_DOORS = 20
_ENCLOSED = 6


class Survey:
    """The steps on a sketch. Its board has a margin of one square, which shows where the map is open to the world."""

    def __init__(self, sketch: Sketch) -> None:
        columns, rows, stated = range(-1, sketch.width + 1), range(-1, sketch.height + 1), sketch.terrain
        symbols = ((OPEN_AIR if stated is None else stated.get((x, y), ROCK) for x in columns) for y in rows)
        board = Board(
            [[TERRAINS[symbol] for symbol in row] for row in symbols],
            [Wall(_in_margin(wall)) for wall in sketch.walls],
            [Portal(str(number), _in_margin(opening.line)) for number, opening in enumerate(sketch.openings)],
        )
        squares = ((x, y) for y in range(sketch.height) for x in range(sketch.width))
        self.steps: dict[Square, dict[Square, int | None]] = {s: {} for s in squares if stated is None or s in stated}
        self.exposed: set[Square] = set()
        self.beside: list[set[Square]] = [set() for _ in sketch.openings]
        self.leading_off: set[int] = set()
        """The doors and windows that lead off the map."""
        for square, steps in self.steps.items():
            for (x, y), portal in board.steps[square[0] + 1, square[1] + 1].items():
                if (end := (x - 1, y - 1)) in self.steps:
                    steps[end] = portal
                    if portal is not None:
                        self.beside[portal].add(square)
                elif portal is not None:
                    self.leading_off.add(portal)
                elif end[0] == square[0] or end[1] == square[1]:
                    self.exposed.add(square)

    def crossings(self, line: Segment) -> set[Square]:
        """The squares from which a step leads across a line."""
        steps = ((start, end) for start in squares_near(line) for end in self.steps.get(start, ()))
        return {start for start, end in steps if crosses(centre(start), centre(end), line)}

    def regions(self, squares: Iterable[Square], *, through_portals: bool) -> Iterator[list[Square]]:
        left = set(squares)
        for first in sorted(left):
            if first in left:
                left.remove(first)
                region = [first]
                for square in region:
                    for end, portal in self.steps[square].items():
                        if end in left and (through_portals or portal is None):
                            left.remove(end)
                            region.append(end)
                yield region


def _in_margin(segment: Segment) -> Segment:
    (x1, y1), (x2, y2) = segment
    return (x1 + 1, y1 + 1), (x2 + 1, y2 + 1)


class Rooms:
    def __init__(self, survey: Survey, blank: Collection[Square]) -> None:
        self._survey = survey
        self._doorsteps = set[Square]().union(*survey.beside)
        void = self._void(blank)
        areas = list(survey.regions(survey.steps.keys() - void, through_portals=True))
        if void and max(map(len, areas), default=0) < _ROOM_FOR_A_MATCH:  # A dark picture, not a void.
            void, areas = set(), list(survey.regions(survey.steps, through_portals=True))
        shore = (end for square in void for end, portal in survey.steps[square].items() if portal is None)
        self._exposed = survey.exposed.union(shore)
        self.playable = set(max(areas, key=self._worth))
        """One connected area."""
        rooms = survey.regions(self.playable, through_portals=False)
        self.indoors = {square for room in rooms if self._is_enclosed(room) for square in room}
        self.spared = set(self._flanks()) - self.playable
        """Out of reach, but rock there would block a slanting passage."""

    def _void(self, blank: Collection[Square]) -> set[Square]:
        """Where the picture is blank from its edge on. A door into it keeps its doorstep."""
        regions = self._survey.regions(self._survey.steps.keys() & blank, through_portals=False)
        void = {square for region in regions if not self._survey.exposed.isdisjoint(region) for square in region}
        return void.difference(*(beside for beside in self._survey.beside if not beside <= void))

    def _is_enclosed(self, region: list[Square]) -> bool:
        """A passage may leave the map, but open ground meets the edge along a whole side."""
        return len(self._exposed.intersection(region)) < isqrt(len(region))

    def _worth(self, area: list[Square]) -> int:
        if len(area) < _ROOM_FOR_A_MATCH:
            return len(area)
        if not self._doorsteps.isdisjoint(area):
            return len(area) * _WITH_DOORS
        return len(area) * (_ENCLOSED if self._is_enclosed(area) else 1)

    def _flanks(self) -> Iterator[Square]:
        steps = self._survey.steps
        for start in self.playable:
            for end, portal in steps[start].items():
                flanks = (start[0], end[1]), (end[0], start[1])
                if end in self.playable and start not in flanks and not self.playable.issuperset(flanks):
                    detours = (f for f in flanks if f in self.playable and f in steps[start] and end in steps[f])
                    if portal is not None or not any(detours):
                        yield from flanks
