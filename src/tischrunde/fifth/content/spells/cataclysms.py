"""Meteor Swarm and Fire Storm, whose areas are put together piece by piece, and which wreck doors too."""

from tischrunde.core.decision import Flow
from tischrunde.core.text import Text
from tischrunde.fifth.action import Preview
from tischrunde.fifth.actions.doors import batter
from tischrunde.fifth.combat.rolls import Amount
from tischrunde.fifth.content.spells.blasts import Explosion
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.spell_aim import aim_mask
from tischrunde.fifth.magic.spell_behaviours import SavingThrow, spread
from tischrunde.fifth.magic.spellwork import Casting
from tischrunde.fifth.prompts import choose_square
from tischrunde.fifth.state import closed_mask
from tischrunde.grid.squares import Square, block

METEORS, CUBES, CUBE_SPAN = 4, 10, 2


class Cataclysm(SavingThrow):
    def afterwards(self, fight: Fight, casting: Casting, damage: Amount | None) -> Flow[None]:
        area, closed = fight.board.mask(casting.area), fight.closed
        for index, beside in enumerate(fight.board.beside_mask):
            if closed >> index & 1 and beside & area:
                damage = damage or (yield from casting.damage(fight))
                for damage_type, part in (("fire", damage), *damage.others.items()):
                    if fight.closed >> index & 1:
                        yield from batter(fight, casting.caster, index, part, damage_type)


def _show_so_far(fight: Fight, casting: Casting, squares: list[Square]) -> None:
    fight.tell_only([casting.caster.side], "area", spell=casting.spell.id, squares=list(squares))


class MeteorSwarm(Explosion, Cataclysm, name="meteor-swarm"):
    def preview(self, fight: Fight, casting: Casting, preview: Preview) -> None:
        preview.notes.append(Text("This is the first meteor. You aim the others next."))

    def complete_aim(self, fight: Fight, casting: Casting) -> Flow[None]:
        me, board, sphere = casting.caster, fight.board, casting.spell.area
        assert sphere is not None and casting.square is not None
        points, believed = [casting.square], closed_mask(fight.knowledge(me).portals)
        squares = list(dict.fromkeys((casting.square, *board.unmask(aim_mask(fight, me, casting.spell)))))
        while len(points) < METEORS:
            _show_so_far(fight, casting, spread(board, sphere, points[-1], believed))
            question = Text(
                "Where does meteor {number} of {most} fall? Pick the same square again to let the rest fall there.",
                number=len(points) + 1,
                most=METEORS,
            )
            point = yield from choose_square(fight, me, "spell-area", question, squares)
            if point in points:
                break
            points.append(point)
        spheres = (spread(board, sphere, point, fight.closed) for point in points)
        casting.area = list(dict.fromkeys(square for squares in spheres for square in squares))


class FireStorm(Cataclysm, name="fire-storm"):
    """The cubes lie side by side on the grid that the first one sets, and each square picked draws them towards it."""

    def squares(self, fight: Fight, casting: Casting, closed: int) -> list[Square]:
        assert casting.square is not None
        return self._covered(fight, casting, [casting.square])

    def preview(self, fight: Fight, casting: Casting, preview: Preview) -> None:
        preview.notes.append(Text("This is the first cube. You lay the others next."))

    def complete_aim(self, fight: Fight, casting: Casting) -> Flow[None]:
        me = casting.caster
        assert casting.square is not None
        corners = [casting.square]
        in_range = fight.board.unmask(aim_mask(fight, me, casting.spell))
        squares = list(dict.fromkeys((casting.square, *(s for s in in_range if s[2:] == casting.square[2:]))))
        while len(corners) < CUBES:
            _show_so_far(fight, casting, casting.area)
            question = Text(
                "Where does the fire run to? {left} cubes are left. Pick a square that already burns to stop.",
                left=CUBES - len(corners),
            )
            goal = yield from choose_square(fight, me, "spell-area", question, squares)
            if goal in casting.area:
                break
            _extend(corners, goal)
            casting.area = self._covered(fight, casting, corners)

    def _covered(self, fight: Fight, casting: Casting, corners: list[Square]) -> list[Square]:
        reached = aim_mask(fight, casting.caster, casting.spell)
        return [s for corner in corners for s in block(corner, CUBE_SPAN) if fight.board.bit.get(s, 0) & reached]


def _extend(corners: list[Square], goal: Square) -> None:
    """Add cubes face to face, from the nearest one, until the goal is covered or none is left."""

    def cubes_off(corner: Square) -> tuple[int, int]:
        return (goal[0] - corner[0]) // CUBE_SPAN, (goal[1] - corner[1]) // CUBE_SPAN

    corner = min(corners, key=lambda corner: sum(map(abs, cubes_off(corner))))
    while len(corners) < CUBES and any(off := cubes_off(corner)):
        axis = int(abs(off[1]) > abs(off[0]))
        moved = list(corner)
        moved[axis] += CUBE_SPAN if off[axis] > 0 else -CUBE_SPAN
        corners.append(corner := tuple(moved))
