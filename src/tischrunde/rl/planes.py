"""A view's map as a picture with one plane for each thing that a square can have."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tischrunde.ctf.teams import is_neutral
from tischrunde.ctf.variants import variants
from tischrunde.ctf.viewing.views import Figure, View
from tischrunde.fifth.terms import NPCS
from tischrunde.grid.board import Board
from tischrunde.grid.squares import DIRECTIONS, Square
from tischrunde.rl.actions import Layout

Numbers = NDArray[np.float32]

_WAYS = ("east", "west", "south", "north", "south-east", "north-west", "north-east", "south-west")
"""In the order of `DIRECTIONS`."""
PLANES = (
    *(f"step-{way}" for way in _WAYS), "walkable", "difficult", "lava", "cover", "opaque", "floor", "dark", "sight",
    "own-hq", "enemy-hq", "hill", "errand", "own-flag", "enemy-flag", "neutral-flag", "treasure", "dropped", "zone",
    "acting", "friend", "enemy", "npc", "down", "last-seen",
)  # fmt: skip
_PLANE = {name: index for index, name in enumerate(PLANES)}
_STEP_THROUGH = {"open": 1, "broken": 1, "closed": 0.5, "locked": 0.25}
HIGHEST_FEET = 100


@dataclass(frozen=True, slots=True)
class _Doorway:
    portal: int
    at: tuple[int, int, int]


class Planes:
    def __init__(self, board: Board, layout: Layout) -> None:
        self._layout = layout
        self.shape = (layout.levels * layout.height, layout.width, len(PLANES))
        self._ground: Numbers = np.zeros(self.shape, np.float32)
        self._doorways: list[_Doorway] = []
        for square, terrain in board.terrain.items():
            cell = layout.cell(square)
            for name, value in (
                ("walkable", terrain.walkable),
                ("difficult", terrain.difficult),
                ("lava", terrain.lava / 2),
                ("cover", terrain.gives_cover),
                ("opaque", terrain.blocks_sight),
                ("floor", min(max(board.floor[square] / HIGHEST_FEET, 0), 1)),
            ):
                self._ground[*cell, _PLANE[name]] = value
            for goal, portal in board.steps[square].items():
                at = (*cell, DIRECTIONS.index((goal[0] - square[0], goal[1] - square[1])))
                self._ground[at] = 1
                if portal is not None:
                    self._doorways.append(_Doorway(portal, at))
        self._mark(self._ground, "dark", board.unmask(board.dim), 0.5)
        self._mark(self._ground, "dark", board.unmask(board.dark))

    def of(self, view: View, acting: str | None) -> Numbers:
        planes = self._ground.copy()
        for doorway in self._doorways:
            planes[doorway.at] = _STEP_THROUGH[view.portals[doorway.portal]]
        self._mark(planes, "sight", view.board.unmask(view.sight & view.board.everywhere))
        self._mark(planes, "hill", view.hill)
        self._mark(planes, "treasure", view.treasures)
        self._mark(planes, "dropped", (square for _, square in view.dropped))
        self._mark(planes, "zone", (square for _, area in view.zones for square in area))
        self._mark(planes, "errand", (to for errand in variants()[view.variant].errands(view) for to in errand.to))
        for team, hq in view.hqs.items():
            self._mark(planes, "own-hq" if team == view.side else "enemy-hq", hq)
        for flag in view.flags.values():
            self._mark(planes, flag_plane(view, flag.id), [flag.square] if flag.square else ())
        for figure in view.figures.values():
            self._mark(planes, "down" if figure.health in ("down", "out") else stance(view, figure), figure.squares)
            self._mark(planes, "acting", figure.squares if figure.id == acting else ())
        lost = (seen for creature, seen in view.last_seen.items() if creature not in view.figures)
        self._mark(planes, "last-seen", (square for square, health in lost if health != "out"))
        return planes

    def _mark(self, planes: Numbers, name: str, squares: Iterable[Square], value: float = 1) -> None:
        if cells := [self._layout.cell(square) for square in squares]:
            rows, columns = zip(*cells, strict=True)
            planes[rows, columns, _PLANE[name]] = value


def stance(view: View, figure: Figure) -> str:
    return "friend" if figure.side == view.side else "npc" if figure.side == NPCS else "enemy"


def flag_plane(view: View, flag: str) -> str:
    return "own-flag" if flag == view.side else "neutral-flag" if is_neutral(flag) else "enemy-flag"
