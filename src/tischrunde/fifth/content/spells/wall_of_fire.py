"""Wall of Fire: a row or ring of squares that nobody sees through, and the heat on one side of it."""

from typing import ClassVar

from tischrunde.core.decision import Flow
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.action import Preview
from tischrunde.fifth.combat.damage import take_damage
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.patterns import Hazard
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.spell_aim import aim_mask
from tischrunde.fifth.magic.spell_behaviours import SavingThrow
from tischrunde.fifth.magic.spellwork import Casting
from tischrunde.fifth.prompts import choose_square
from tischrunde.grid.squares import SQUARE_FEET, Square, feet_between

LENGTH_FEET, RING_RADIUS_FEET, HEAT_FEET = 60, 10, 10


def _row(start: Square, end: Square) -> list[Square]:
    """Without diagonal gaps, which could be walked and seen through."""
    across, down = end[0] - start[0], end[1] - start[1]
    row, x, y = [start], 0, 0
    while (x, y) != (abs(across), abs(down)):
        if (2 * x + 1) * abs(down) < (2 * y + 1) * abs(across):
            x += 1
        else:
            y += 1
        row.append((start[0] + (x if across > 0 else -x), start[1] + (y if down > 0 else -y), *start[2:]))
    return row


class WallOfFire(SavingThrow, name="wall-of-fire"):
    def squares(self, fight: Fight, casting: Casting, closed: int) -> list[Square]:
        assert casting.square is not None
        if casting.option != "ring":
            return [casting.square]
        near = fight.board.unmask(_near(fight, casting.square, RING_RADIUS_FEET, closed))
        return [square for square in near if feet_between(square, casting.square) == RING_RADIUS_FEET]

    def preview(self, fight: Fight, casting: Casting, preview: Preview) -> None:
        if casting.option != "ring":
            preview.notes.append(Text("The wall starts here. You pick its other end next."))

    def complete_aim(self, fight: Fight, casting: Casting) -> Flow[None]:
        me, board, start = casting.caster, fight.board, casting.square
        assert start is not None
        if casting.option == "ring":
            return
        reached, longest = aim_mask(fight, me, casting.spell), (LENGTH_FEET - SQUARE_FEET) // SQUARE_FEET
        lengths = {s: (s[0] - start[0]) ** 2 + (s[1] - start[1]) ** 2 for s in board.unmask(reached)}
        ends = [end for end in lengths if 0 < lengths[end] <= longest**2 and end[2:] == start[2:]]
        if ends:
            question = Text("Where does the wall end? It can be {feet} long.", feet=Feet(LENGTH_FEET))
            end = yield from choose_square(fight, me, "spell-area", question, sorted(ends, key=lengths.__getitem__))
            casting.area = [square for square in _row(start, end) if board.bit.get(square, 0) & reached]

    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        me = casting.caster
        if not casting.area:
            return
        # The question goes by the walls alone, since the caster may not know which doors are shut.
        sides = _sides(fight, casting, 0)
        heat: list[Square] = []
        if squares := [*sides[True], *sides[False]]:
            question = Text("Which side of the wall burns? Pick a square on it.")
            picked = yield from choose_square(fight, me, "spell-area", question, squares)
            heat = _sides(fight, casting, fight.closed)[picked in sides[True]]
        casting.leave_effect(fight, me, area=tuple(casting.area))
        if heat:
            casting.leave_effect(fight, me, area=tuple(heat), kind="wall-of-fire-heat")
        yield from super().run(fight, casting)

    def failed(self, fight: Fight, casting: Casting, target: Creature) -> Flow[None]:
        yield from ()


def _near(fight: Fight, square: Square, feet: int, closed: int) -> int:
    board = fight.board
    level = board.level_with(board.floor[square], feet)
    return board.around(square, feet // SQUARE_FEET) & board.sight.clear_from(square, closed) & level


def _sides(fight: Fight, casting: Casting, closed: int) -> dict[bool, list[Square]]:
    """The squares that the heat would reach: under True those inside the ring, or to the right of the row."""
    board, wall, near = fight.board, casting.area, 0
    for square in wall:
        near |= _near(fight, square, HEAT_FEET, closed)
    sides: dict[bool, list[Square]] = {True: [], False: []}
    (left, top), (across, down) = wall[0][:2], (wall[-1][0] - wall[0][0], wall[-1][1] - wall[0][1])
    for square in board.unmask(near & ~board.mask(wall)):
        x, y = square[0] - left, square[1] - top
        if casting.option == "ring" and casting.square:
            sides[feet_between(square, casting.square) < RING_RADIUS_FEET].append(square)
        elif 0 <= x * across + y * down <= across**2 + down**2 and (side := y * across - x * down):
            sides[side > 0].append(square)
    return sides


class Flames(Hazard, kind="wall-of-fire"):
    label = Text("Wall of Fire")
    text = Text("Nobody sees through it. Entering it or ending a turn in it burns, without a save.")
    moments: ClassVar[tuple[str, ...]] = ("enter", "turn-end")
    obscures = True

    def befalls(self, fight: Fight, casting: Casting, victim: Creature, moment: str) -> Flow[None]:
        damage = yield from casting.damage(fight)
        yield from take_damage(fight, victim, damage, "fire", magical=True, source=casting.caster, cause=self.spell)


class Heat(Flames, kind="wall-of-fire-heat"):
    label = Text("Heat of the wall")
    text = Text("Ending a turn here burns, without a save.")
    moments = ("turn-end",)
    obscures = False

    def holds(self, fight: Fight, creature: Creature) -> bool:
        """Someone large who is also in the wall burns only once."""
        wall = fight.creatures[self.source or ""].effect("wall-of-fire")
        return super().holds(fight, creature) and not (isinstance(wall, Flames) and wall.holds(fight, creature))
