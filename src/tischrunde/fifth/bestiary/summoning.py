"""Bringing a creature onto the board in the middle of a fight."""

from itertools import count

from tischrunde.fifth.bestiary.monsters import MONSTERS
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.fight import Fight
from tischrunde.grid.squares import Square


def summon(fight: Fight, monster: str, team: str, square: Square, place_of: Creature) -> Creature:
    """`place_of` is the creature by which it takes its place in the turn order."""
    number = next_number(fight, monster)
    newcomer = MONSTERS[monster].spawn(number, nearest_free(fight, square), fight.shared_features, team)
    newcomer.alert = True
    fight.enlist(newcomer, place_of)
    fight.tell("rises", newcomer)
    return newcomer


def next_number(fight: Fight, monster: str) -> int:
    """The first that gives an id which is not taken."""
    return next(number for number in count(1) if f"{monster}-{number}" not in fight.creatures)


def nearest_free(fight: Fight, square: Square, comer: Creature | None = None) -> Square:
    """That square or the nearest free one, if possible with no wall in between. The `comer` is not in its own way."""
    board = fight.board
    taken = {
        at for other in fight.creatures.values() if other.takes_room and other is not comer for at in other.squares
    }
    if square not in taken:
        return square
    free = board.walkable & ~board.mask(taken)
    in_view = free & board.sight.clear_from(square, fight.closed)
    return min(board.unmask(in_view or free), key=lambda other: board.feet(square, other))
