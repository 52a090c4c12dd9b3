"""The map's own light, and what spells and items add to it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tischrunde.grid.squares import SQUARE_FEET, Square

if TYPE_CHECKING:
    from tischrunde.fifth.fight import Fight


def relight(fight: Fight) -> bool:
    """Work out `Fight.dark` and `Fight.dim` again. True if they have changed."""
    board, before = fight.board, (fight.dark, fight.dim)
    if not board.dark | board.dim:
        return False
    sources = [(c.square, c.altitude, c.glow) for c in fight.creatures.values() if c.glow[1] and not c.absent]
    sources += [(middle_of(zone.area), 0, zone.glow) for zone in fight.zones if zone.glow[1]]
    bright = lit = 0
    for square, altitude, (near, far) in sources:
        if not any(square in gloom for gloom in fight.glooms):
            clear = board.sight.clear_from(square, fight.closed, altitude, 0)
            bright |= clear & board.around(square, near // SQUARE_FEET) if near else 0
            lit |= clear & board.around(square, (near + far) // SQUARE_FEET)
    fight.dark, fight.dim = board.dark & ~lit, (board.dim | board.dark & lit) & ~bright
    return before != (fight.dark, fight.dim)


def middle_of(area: tuple[Square, ...]) -> Square:
    x, y = (sum(square[axis] for square in area) / len(area) for axis in (0, 1))
    return min(area, key=lambda square: (square[0] - x) ** 2 + (square[1] - y) ** 2)
