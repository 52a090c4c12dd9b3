"""A map's fixed geometry. It is shared between matches, which keep the state of its doors themselves."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tischrunde.grid.segments import Segment, crosses, diagonals, squares_near, touches, without_gaps
from tischrunde.grid.sight import Sight
from tischrunde.grid.squares import DIRECTIONS, Square, centre
from tischrunde.grid.terrain import Terrain


@dataclass(frozen=True, slots=True)
class Portal:
    """A door or a window."""

    id: str
    segment: Segment
    is_window: bool = False


class Board:
    """Sets of squares are also kept as masks: integers with bit `y * width + x` set for each member."""

    def __init__(self, rows: Sequence[Sequence[Terrain]], walls: Iterable[Segment], portals: Sequence[Portal]) -> None:
        self.width, self.height = len(rows[0]), len(rows)
        self.terrain = {(x, y): terrain for y, row in enumerate(rows) for x, terrain in enumerate(row)}
        self.squares = list(self.terrain)
        self.bit = {square: 1 << index for index, square in enumerate(self.squares)}
        self.portals = tuple(portals)
        self.portal_index = {portal.id: index for index, portal in enumerate(portals)}
        gaps = [portal.segment for portal in portals]
        self.walls = [piece for wall in walls if wall[0] != wall[1] for piece in without_gaps(wall, gaps)]
        self.difficult = frozenset(square for square, terrain in self.terrain.items() if terrain.difficult)

        solids = [square for square, terrain in self.terrain.items() if terrain.blocks_sight]
        self.opaque = self.walls + [line for square in solids for line in diagonals(square)]
        self.sight = Sight(self.width, self.height, self.opaque, gaps)

        self.steps: dict[Square, dict[Square, int | None]] = {square: {} for square in self.squares}
        """From each square, its neighbours on foot, each with the index of the portal in between, if any."""
        self.beside: list[list[Square]] = [[] for _ in portals]
        """For each portal, the squares right in front of it, on both sides."""
        self._find_steps()
        self.beside_mask = [self.mask(squares) for squares in self.beside]
        self._around: dict[tuple[Square, int], int] = {}

    def mask(self, squares: Iterable[Square]) -> int:
        mask = 0
        for square in squares:
            mask |= self.bit[square]
        return mask

    def unmask(self, mask: int) -> list[Square]:
        squares = []
        while mask:
            lowest = mask & -mask
            squares.append(self.squares[lowest.bit_length() - 1])
            mask ^= lowest
        return squares

    def around(self, square: Square, radius: int) -> int:
        """The mask of all squares up to `radius` squares away, walls or not."""
        mask = self._around.get((square, radius))
        if mask is None:
            x, y = square
            left, right = max(x - radius, 0), min(x + radius + 1, self.width)
            row = ((1 << right - left) - 1) << left
            mask = sum(row << line * self.width for line in range(max(y - radius, 0), min(y + radius + 1, self.height)))
            self._around[square, radius] = mask
        return mask

    def _find_steps(self) -> None:
        walls_near: dict[Square, list[Segment]] = defaultdict(list)
        for wall in self.opaque:
            for square in squares_near(wall):
                walls_near[square].append(wall)
        portals_near: dict[Square, list[int]] = defaultdict(list)
        for index, portal in enumerate(self.portals):
            for square in squares_near(portal.segment):
                portals_near[square].append(index)

        walkable = {square for square, terrain in self.terrain.items() if terrain.walkable}
        for square in filter(walkable.__contains__, self.squares):
            for dx, dy in DIRECTIONS:
                neighbour = (square[0] + dx, square[1] + dy)
                a, b = centre(square), centre(neighbour)
                if neighbour not in walkable or any(touches(a, b, wall) for wall in walls_near[square]):
                    continue
                through = next((n for n in portals_near[square] if crosses(a, b, self.portals[n].segment)), None)
                self.steps[square][neighbour] = through
                if through is not None and square not in self.beside[through]:
                    self.beside[through].append(square)
