"""Falling, and where something that moves on the level gets to."""

from tischrunde.core.decision import Flow
from tischrunde.core.dice import Formula
from tischrunde.fifth.combat.damage import take_damage
from tischrunde.fifth.combat.rolls import Amount
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.lasting import knock_prone
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.terms import Life
from tischrunde.grid.board import Board
from tischrunde.grid.relief import STEP_FEET
from tischrunde.grid.squares import DIRECTIONS, Square, on_roof

FALL_FEET = 10
"""Each full so many feet of a fall do damage once."""


def fall_damage(fight: Fight, feet: int) -> Formula:
    hazards = fight.state.hazards
    times, each = min(feet // FALL_FEET, hazards.fall_most_times), hazards.fall_damage
    return Formula(each.count * times, each.sides, each.bonus * times)


def plummet(fight: Fight, creature: Creature, feet: int) -> Flow[None]:
    """Land on the square below. A fall that does damage leaves the creature prone."""
    creature.clinging = 0
    fight.revision += 1
    fight.place(creature, creature.square, 0)
    if creature.life is Life.OUT:
        return
    fight.tell("fell", target=creature, feet=feet)
    if feet < FALL_FEET or creature.ethereal:
        return
    for watcher, effect in fight.watchers.get("watching_fall", ()):
        yield from effect.watching_fall(fight, watcher, creature, feet)
    if "soft-landing" not in creature.abilities:
        damage = Amount().roll(fight, creature, "fall", fall_damage(fight, feet))
        if (yield from take_damage(fight, creature, damage, "bludgeoning", cause="fall")):
            knock_prone(fight, creature)


def settle(fight: Fight) -> Flow[None]:
    """Whoever is off the ground falls, unless it flies, or is on a wall and fit to hold on."""
    for creature in fight.aloft:
        holds_on = creature.clinging and creature.able and "prone" not in creature.conditions
        holds_on = holds_on or "levitating" in creature.abilities
        if not creature.flies and not holds_on and creature.host is None and not creature.absent:
            yield from plummet(fight, creature, creature.altitude)


def burn(fight: Fight, creature: Creature) -> Flow[None]:
    """At the end of its turn, for the deepest lava that it has touched since its last one."""
    depth, creature.scorched = max(creature.scorched, fight.lava_under(creature)), 0
    if depth and creature.life is not Life.OUT:
        damage = Amount().roll(fight, creature, "lava", fight.state.hazards.lava_damage[depth - 1])
        yield from take_damage(fight, creature, damage, "fire", cause="lava")


def has_handhold(board: Board, square: Square, altitude: int) -> bool:
    """Whether the floor, a ceiling or a wall is within reach of someone who floats there."""
    height = board.floor[square] + altitude
    if altitude <= STEP_FEET or board.ceiling(square) - height <= 2 * STEP_FEET:
        return True
    if any(peak >= height for peak in board.climbs[square].values()):
        return True
    # What can be neither walked to nor climbed over is rock, or a wall without a top.
    ways = {way[:2] for way in (*board.steps[square], *board.climbs[square])}
    sides = ((square[0] + x, square[1] + y) for x, y in DIRECTIONS[:4])
    return any(side in board.floor and side not in ways for side in sides)


def level_with(board: Board, start: Square, direction: Square, height: int, closed: int) -> Square | None:
    """The square below whatever moves one square that way at a height, unless a wall, door or window stops it."""
    x, y = start[0] + direction[0], start[1] + direction[1]
    for square in (on_roof((x, y)), (x, y)):
        if square not in board.floor or board.floor[square] > height + STEP_FEET or board.ceiling(square) <= height:
            continue
        if square in board.steps[start]:
            portal = board.steps[start][square]
            if portal is None or not (closed >> portal & 1 or board.portals[portal].is_window):
                return square
        elif square in board.climbs[start] and board.climbs[start][square] <= max(height, board.floor[square]):
            return square
    if 0 in direction:
        return None
    # Diagonally over an edge, if both ways round the corner are open.
    ways = {
        (corner := level_with(board, start, first, height, closed))
        and level_with(board, corner, second, height, closed)
        for first, second in (((direction[0], 0), (0, direction[1])), ((0, direction[1]), (direction[0], 0)))
    }
    return ways.pop() if len(ways) == 1 else None
