"""The squares that a shape covers. It spreads from its origin in straight lines, so walls stop it."""

from dataclasses import dataclass
from typing import Literal

from tischrunde.grid.board import Board
from tischrunde.grid.squares import SQUARE_FEET, Square, heading


@dataclass(frozen=True, slots=True)
class Area:
    shape: Literal["sphere", "cylinder", "cube", "cone", "line", "blast", "burst"]
    """A blast is a cube that starts at its maker, and a burst a sphere around it."""
    feet: int
    width: int = SQUARE_FEET
    """Of a line."""

    @property
    def from_self(self) -> bool:
        return self.shape in ("cone", "line", "blast", "burst")

    def origin(self, maker: Square, aim: Square) -> Square:
        return maker if self.from_self else aim

    def squares(self, board: Board, maker: Square, aim: Square, closed: int, altitude: int = 0) -> list[Square]:
        """`altitude` is the maker's. A square counts if it is no further up or down than the shape's size."""
        origin, size = self.origin(maker, aim), self.feet // SQUARE_FEET
        altitude *= self.from_self
        level = board.floor[origin] + altitude
        nearby = board.unmask(board.around(origin, size) & board.sight.clear_from(origin, closed, altitude, 0))
        offsets = ((s, s[0] - origin[0], s[1] - origin[1], abs(board.floor[s] - level) // SQUARE_FEET) for s in nearby)
        return [square for square, x, y, z in offsets if z <= size and self._covers(x, y, z, size, maker, aim)]

    def _covers(self, x: int, y: int, z: int, size: int, maker: Square, aim: Square) -> bool:
        if self.shape in ("sphere", "cylinder", "burst"):
            # The eight neighbours are all 5 ft away, as they are for reach.
            return size == 1 or x * x + y * y + z * z * (self.shape != "cylinder") <= size * size
        if self.shape in ("cone", "line"):
            aim_x, aim_y = aim[0] - maker[0], aim[1] - maker[1]
            forward, sideways = x * aim_x + y * aim_y, x * aim_y - y * aim_x
            if self.shape == "line":
                half = self.width // SQUARE_FEET * max(abs(aim_x), abs(aim_y))
                return forward > 0 and -half < 2 * sideways <= half
            # As wide as it is long, at every distance.
            return forward > 0 and 2 * abs(sideways) <= forward and x * x + y * y <= size * size + 1
        directions = heading(maker, aim) if self.shape == "blast" else (0, 0)
        firsts = ({1: 1, -1: -size, 0: -((size - 1) // 2)}[direction] for direction in directions)
        return all(first <= offset < first + size for first, offset in zip(firsts, (x, y), strict=True))
