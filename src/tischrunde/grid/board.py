"""A map's fixed geometry. It is shared between matches, which keep the state of its doors themselves."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import inf
from typing import Any, Literal

import numpy as np

from tischrunde.grid.barriers import Barriers
from tischrunde.grid.crossings import first_portals, wall_tops
from tischrunde.grid.fan import Field
from tischrunde.grid.gaps import gaps_in
from tischrunde.grid.keeping import masks_in
from tischrunde.grid.masks import pack, single_bits, unpack
from tischrunde.grid.relief import STEP_FEET, Barrier, Relief
from tischrunde.grid.segments import Segment, diagonals, without_gaps
from tischrunde.grid.sight import Sight
from tischrunde.grid.squares import DIRECTIONS, Square, block, feet_between, on_roof
from tischrunde.grid.terrain import ROOF, Terrain

_FEW = 24
"""Up to so many squares, masks are quicker bit by bit than through an array."""

Light = Literal["day", "bright", "dim", "dark"]
"""Day is bright, and sunlit wherever there is no roof."""


@dataclass(frozen=True, slots=True)
class Wall:
    segment: Segment
    height: int | None = None
    """In feet, for a wall that stands free."""


@dataclass(frozen=True, slots=True)
class Portal:
    """A door or a window."""

    id: str
    segment: Segment
    is_window: bool = False


class Board:
    """Sets of squares are also kept as masks: integers with bit `y * width + x` set for each member.

    The bits of roof squares follow those of the ground.
    """

    def __init__(
        self,
        rows: Sequence[Sequence[Terrain]],
        walls: Iterable[Wall],
        portals: Sequence[Portal],
        heights: Mapping[Square, int] | None = None,
        roofs: Mapping[Square, int] | None = None,
        light: Mapping[Square, Light] | None = None,
    ) -> None:
        """`heights` and `roofs` give feet above the map's lowest level."""
        self.width, self.height = len(rows[0]), len(rows)
        ground: dict[Square, Terrain] = {(x, y): terrain for y, row in enumerate(rows) for x, terrain in enumerate(row)}
        self.roofs = dict(sorted((roofs or {}).items(), key=lambda entry: entry[0][::-1]))
        self.terrain = {**ground, **dict.fromkeys(map(on_roof, self.roofs), ROOF)}
        self.squares = list(self.terrain)
        self.bits = len(ground) * (2 if self.roofs else 1)
        self.index = {s: s[1] * self.width + s[0] + len(ground) * len(s[2:]) for s in self.squares}
        """Of each square's bit."""
        self.by_index: list[Square] = [()] * self.bits
        for square, index in self.index.items():
            self.by_index[index] = square
        self.bit = single_bits(self.index)
        self.everywhere = self.mask(self.squares)
        self.floor = {s: self.roofs[s[:2]] if s[2:] else (heights or {}).get(s, 0) for s in self.squares}
        levels: dict[int, list[Square]] = defaultdict(list)
        for square, floor in self.floor.items():
            levels[floor].append(square)
        self._by_floor = {floor: self.mask(squares) for floor, squares in levels.items()}
        self.walkable = self.mask(square for square, terrain in self.terrain.items() if terrain.walkable)
        self.difficult = frozenset(square for square, terrain in self.terrain.items() if terrain.difficult)
        self.lava = frozenset(square for square, terrain in self.terrain.items() if terrain.lava)

        lit = {square: (light or {}).get(square, "bright") for square in self.squares}
        self.dim, self.dark = (self.mask(s for s in lit if lit[s] == level) for level in ("dim", "dark"))
        self.sunlit = self.mask(square for square in lit if lit[square] == "day" and square not in self.roofs)

        self.portals = tuple(portals)
        self.portal_index = {portal.id: index for index, portal in enumerate(portals)}
        relief = Relief({s: self.floor[s] for s, terrain in ground.items() if not terrain.blocks_sight}, self.roofs)
        self._raise_walls(relief, [wall for wall in walls if wall.segment[0] != wall.segment[1]])
        self.ledges = list(relief.ledges())
        solids = [Barrier(line) for s, terrain in ground.items() if terrain.blocks_sight for line in diagonals(s)]
        self.opaque = self.walls + solids + [ledge for ledge, _ in self.ledges]
        self.all_opaque, self.all_portals = Barriers(self.opaque), Barriers(self.shut_portals)
        field = Field(self.width, self.height, self.index, self.floor)
        self.sight = Sight(field, self.floor, self.roofs, self.all_opaque, self.all_portals)

        self.steps: dict[Square, dict[Square, int | None]] = {square: {} for square in self.squares}
        """From each square, its neighbours on foot, each with the index of the portal in between, if any."""
        self.climbs: dict[Square, dict[Square, int]] = {square: {} for square in self.squares}
        """From each square, the neighbours beyond a ledge or wall, each with the height that must be reached."""
        self.beside: list[list[Square]] = [[] for _ in portals]
        """For each portal, the squares right in front of it, on both sides."""
        self._find_ways(self.walls + solids)
        self.beside_mask = [self.mask(squares) for squares in self.beside]
        self.around = lru_cache(masks_in(8, self.bits))(self._around)
        self._room: dict[tuple[Square, int], int] = {}
        self.kept: dict[object, Callable[..., Any]] = {}
        """For `kept_with_board`."""

    def mask(self, squares: Iterable[Square]) -> int:
        mask, rest = 0, iter(squares)
        for count, square in enumerate(rest):
            mask |= self.bit[square]
            if count == _FEW:
                flags = np.zeros(self.bits, np.bool_)
                flags[[self.index[other] for other in rest]] = True
                return mask | pack(flags)
        return mask

    def unmask(self, mask: int) -> list[Square]:
        if mask.bit_count() > _FEW:
            return list(map(self.by_index.__getitem__, unpack(mask, self.bits).nonzero()[0].tolist()))
        squares = []
        while mask:
            index = mask.bit_length() - 1
            squares.append(self.by_index[index])
            mask ^= 1 << index
        return squares[::-1]

    def _around(self, square: Square, radius: int) -> int:
        """The mask of all squares up to `radius` squares away as seen from above, walls or not."""
        x, y = square[:2]
        left, right = max(x - radius, 0), min(x + radius + 1, self.width)
        top, bottom = max(y - radius, 0), min(y + radius + 1, self.height)
        row = (1 << right - left) - 1
        mask = sum(row << line * self.width for line in range(bottom - top)) << top * self.width + left
        return (mask | mask << self.width * self.height) & self.everywhere

    def level_with(self, height: int, feet: int) -> int:
        """The mask of all squares whose floor is at most so many feet above or below a height."""
        return sum(mask for floor, mask in self._by_floor.items() if abs(floor - height) <= feet)

    def room(self, corner: Square, span: int) -> int:
        """The side, up to `span`, of the largest block from this top left square that nothing runs through."""
        if span > 1 and (corner, span) not in self._room:
            squares = set(block(corner, span))
            pairs = ((s, (s[0] + x, s[1] + y, *s[2:])) for s in squares for x, y in ((1, 0), (0, 1)))
            whole = all(a in self.steps and self.steps[a].get(b, 0) is None for a, b in pairs if b in squares)
            self._room[corner, span] = span if whole else self.room(corner, span - 1)
        return self._room.get((corner, span), 1)

    def feet(self, a: Square, b: Square) -> int:
        return max(feet_between(a, b), abs(self.floor[a] - self.floor[b]))

    def neighbours(self, square: Square) -> dict[Square, str | None]:
        """Its `steps` with the portals' ids, for other people's bots."""
        return {goal: None if index is None else self.portals[index].id for goal, index in self.steps[square].items()}

    def ceiling(self, square: Square) -> float:
        return self.roofs.get(square, inf)

    def _raise_walls(self, relief: Relief, walls: list[Wall]) -> None:
        gaps = [portal.segment for portal in self.portals]
        whole = [Barrier(wall.segment, relief.top_of(wall.segment, wall.height)) for wall in walls]
        cuts, frames = gaps_in([wall.segment for wall in walls], gaps), dict[int, float]()
        self.walls: list[Barrier] = []
        for index, wall in enumerate(whole):
            pieces = without_gaps(wall.segment, (gaps[n] for n in cuts[index])) if index in cuts else None
            self.walls += [wall] if pieces is None else [Barrier(piece, wall.top) for piece in pieces]
            for number in cuts.get(index, ()):
                frames.setdefault(number, wall.top)
        self.shut_portals = [Barrier(gap, frames.get(n, relief.top_of(gap, None))) for n, gap in enumerate(gaps)]

    def _find_ways(self, walls: list[Barrier]) -> None:
        tops = wall_tops(self.width, self.height, Barriers(walls))
        portals = first_portals(self.width, self.height, self.all_portals)
        places: dict[Square, list[Square]] = defaultdict(list)
        for square, terrain in self.terrain.items():
            if terrain.walkable:
                places[square[:2]].append(square)
        ground = self.squares[: self.width * self.height]
        heights = np.array([-1 if s in self.roofs else self.floor[s] for s in ground]).reshape(self.height, self.width)
        windows = np.lib.stride_tricks.sliding_window_view(np.pad(heights, 1, "edge"), (3, 3))
        flat = (windows.min(axis=(2, 3)) == windows.max(axis=(2, 3))) & (heights >= 0)
        plain = (flat & ((tops == 0) | (tops == inf)).all(axis=2) & (portals == len(self.portals)).all(axis=2)).tolist()

        for square in (square for square, terrain in self.terrain.items() if terrain.walkable):
            x, y = square[:2]
            ways = zip(DIRECTIONS, tops[y, x].tolist(), strict=True)
            if plain[y][x]:  # Most squares: there is no height, roof or portal to consider.
                ends = (places.get((x + dx, y + dy)) for (dx, dy), top in ways if not top)
                self.steps[square] = {end[0]: None for end in ends if end}
                continue
            for ((dx, dy), top), portal in zip(ways, portals[y, x].tolist(), strict=True):
                for neighbour in places.get((x + dx, y + dy), ()):
                    self._connect(square, neighbour, top, portal if portal < len(self.portals) else None)

    def _connect(self, start: Square, end: Square, wall_top: float, portal: int | None) -> None:
        low, high = sorted((self.floor[start], self.floor[end]))
        headroom = min(self.ceiling(start), self.ceiling(end))
        portal_top = 0 if portal is None else self.shut_portals[portal].top
        diagonal = start[0] != end[0] and start[1] != end[1]
        if diagonal and max(self.floor[start[0], end[1]], self.floor[end[0], start[1]]) > high + STEP_FEET:
            return
        if wall_top <= high < headroom and high - low <= STEP_FEET:
            self.steps[start][end] = portal if portal_top > high else None
            if portal is not None and portal_top > high and start not in self.beside[portal]:
                self.beside[portal].append(start)
        elif not diagonal and (peak := max(high, wall_top, portal_top)) < headroom:
            self.climbs[start][end] = int(peak)
