"""A map's fixed geometry. It is shared between matches, which keep the state of its doors themselves."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from typing import Literal

from tischrunde.grid.relief import STEP_FEET, Barrier, Relief
from tischrunde.grid.segments import Segment, crosses, diagonals, squares_near, touches, without_gaps
from tischrunde.grid.sight import Sight
from tischrunde.grid.squares import DIRECTIONS, Square, block, centre, feet_between, on_roof
from tischrunde.grid.terrain import ROOF, Terrain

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
        self._by_index: list[Square] = [*ground, *map(on_roof, ground)]
        self.bit = {square: 1 << index for index, square in enumerate(self._by_index) if square in self.terrain}
        self.everywhere = self.mask(self.squares)
        self.floor = {s: self.roofs[s[:2]] if s[2:] else (heights or {}).get(s, 0) for s in self.squares}
        self._by_floor: dict[int, int] = defaultdict(int)
        for square, floor in self.floor.items():
            self._by_floor[floor] |= self.bit[square]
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
        self.sight = Sight(self.width, self.height, self.floor, self.roofs, self.opaque, self.shut_portals)

        self.steps: dict[Square, dict[Square, int | None]] = {square: {} for square in self.squares}
        """From each square, its neighbours on foot, each with the index of the portal in between, if any."""
        self.climbs: dict[Square, dict[Square, int]] = {square: {} for square in self.squares}
        """From each square, the neighbours beyond a ledge or wall, each with the height that must be reached."""
        self.beside: list[list[Square]] = [[] for _ in portals]
        """For each portal, the squares right in front of it, on both sides."""
        self._find_ways(self.walls + solids)
        self.beside_mask = [self.mask(squares) for squares in self.beside]
        self._around: dict[tuple[Square, int], int] = {}
        self._room: dict[tuple[Square, int], int] = {}

    def mask(self, squares: Iterable[Square]) -> int:
        mask = 0
        for square in squares:
            mask |= self.bit[square]
        return mask

    def unmask(self, mask: int) -> list[Square]:
        squares = []
        while mask:
            lowest = mask & -mask
            squares.append(self._by_index[lowest.bit_length() - 1])
            mask ^= lowest
        return squares

    def around(self, square: Square, radius: int) -> int:
        """The mask of all squares up to `radius` squares away as seen from above, walls or not."""
        mask = self._around.get((square, radius))
        if mask is None:
            x, y = square[:2]
            left, right = max(x - radius, 0), min(x + radius + 1, self.width)
            row = ((1 << right - left) - 1) << left
            mask = sum(row << line * self.width for line in range(max(y - radius, 0), min(y + radius + 1, self.height)))
            mask = self._around[square, radius] = (mask | mask << self.width * self.height) & self.everywhere
        return mask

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

    def ceiling(self, square: Square) -> float:
        return self.roofs.get(square, inf)

    def _raise_walls(self, relief: Relief, walls: list[Wall]) -> None:
        gaps = [portal.segment for portal in self.portals]
        whole = [Barrier(wall.segment, relief.top_of(wall.segment, wall.height)) for wall in walls]
        self.walls = [Barrier(piece, wall.top) for wall in whole for piece in without_gaps(wall.segment, gaps)]
        self.shut_portals = []
        for gap in gaps:
            frames = (wall.top for wall in whole if without_gaps(wall.segment, [gap]) != [wall.segment])
            self.shut_portals.append(Barrier(gap, next(frames, relief.top_of(gap, None))))

    def _find_ways(self, walls: list[Barrier]) -> None:
        walls_near: dict[Square, list[Barrier]] = defaultdict(list)
        for wall in walls:
            for square in squares_near(wall.segment):
                walls_near[square].append(wall)
        portals_near: dict[Square, list[int]] = defaultdict(list)
        for index, portal in enumerate(self.portals):
            for square in squares_near(portal.segment):
                portals_near[square].append(index)

        walkable = {square for square, terrain in self.terrain.items() if terrain.walkable}
        for square in filter(walkable.__contains__, self.squares):
            x, y = cell = square[:2]
            for dx, dy in DIRECTIONS:
                a, b = centre(cell), centre((x + dx, y + dy))
                top = max((wall.top for wall in walls_near[cell] if touches(a, b, wall.segment)), default=0)
                through = next((n for n in portals_near[cell] if crosses(a, b, self.portals[n].segment)), None)
                for neighbour in filter(walkable.__contains__, ((x + dx, y + dy), on_roof((x + dx, y + dy)))):
                    self._connect(square, neighbour, top, through)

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
