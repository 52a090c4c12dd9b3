"""The room that Large and bigger creatures take.

Such a creature stands on a block of squares, named by the top left one. Where walls, doors or others leave too little
room, its block is smaller and it is squeezing. So no two creatures ever share a square, however they got there.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from tischrunde.fifth.creature import Creature
from tischrunde.grid.squares import Square, block

if TYPE_CHECKING:
    from tischrunde.fifth.fight import Fight


def span_at(fight: Fight, creature: Creature, corner: Square) -> int:
    """The side of the largest block that it could take from this square."""
    board = fight.board
    taken = 0
    for other in fight.creatures.values():
        if other is not creature and other.takes_room:
            taken |= other.mask
    span = board.room(corner, creature.size.span)
    while span > 1 and board.mask(block(corner, span)) & taken:
        span -= 1
    return span


def fit(fight: Fight, creature: Creature) -> None:
    creature.span = span_at(fight, creature, creature.square)
    creature.looks += 1
    creature.mask = fight.board.mask(creature.squares)


def unfold_all(fight: Fight) -> None:
    """Whoever squeezes takes the room that has become free, and whoever has shrunk gives it up."""
    for creature in fight.giants:
        if creature.span != creature.size.span and creature.takes_room:
            fit(fight, creature)


def grow(fight: Fight, creature: Creature) -> None:
    """Spread out in the direction that has the most room, keeping the top left square that it had."""
    (x, y, *roof), span = creature.square, creature.size.span
    corners = [(x - left, y - up, *roof) for up in range(span) for left in range(span)]
    spans = {corner: span_at(fight, creature, corner) for corner in corners if corner in fight.board.bit}
    best = max((c for c in spans if creature.square in block(c, spans[c])), key=spans.__getitem__)
    fight.place(creature, best)


def corners_over(fight: Fight, span: int, square: Square) -> list[Square]:
    """From which top left squares a creature of this span would stand on a square, as far as the walls go."""
    x, y, *roof = square
    corners = ((x - left, y - up, *roof) for up in range(span) for left in range(span))
    return [c for c in corners if c in fight.board.bit and max(x - c[0], y - c[1]) < fight.board.room(c, span)]
