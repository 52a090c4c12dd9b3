"""Climbing walls and ledges."""

from tischrunde.core.decision import Aim, Flow, answer
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.action import Preview
from tischrunde.fifth.actions.move import preview_move
from tischrunde.fifth.actions.vertical.base import OwnPower, blocked, floats, no_room
from tischrunde.fifth.combat.rolls import check
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.surroundings.heights import plummet
from tischrunde.fifth.surroundings.movement import shift
from tischrunde.grid.relief import STEP_FEET
from tischrunde.grid.squares import SQUARE_FEET, Square


@answer("climb")
class Climb(OwnPower):
    """Up, over or down to a neighbouring square, as far as movement allows. The own square means back down."""

    square: Square = (-1, -1)

    label = Text("Climb")
    hint = Text("Costs double movement, and an Athletics check halfway. You can hang on until your next turn.")

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        tired = me.movement_left < _climbing_cost(me)
        return super().unavailable(fight, me) or (Text("No movement is left.") if tired else None)

    def candidates(self, fight: Fight, me: Creature) -> Aim:
        """Whoever hangs on a wall keeps to it, so that its check halfway cannot be got round."""
        board = fight.board
        onward = [square for square, peak in board.climbs[me.square].items() if me.clinging in (0, peak)]
        if floats(me):
            onward = [at for at in onward if board.climbs[me.square][at] + STEP_FEET >= me.height < board.ceiling(at)]
        return Aim("square", [*onward, *([me.square] if me.clinging else [])])

    def misaimed(self, fight: Fight, me: Creature) -> Text | None:
        if self.square not in self.candidates(fight, me).choices or no_room(fight, me, self.square):
            return Text("Pick a free square right beyond a wall or ledge.")
        return None

    def preview(self, fight: Fight, me: Creature) -> Preview:
        board, peak = fight.board, self._peak(fight, me)
        up, down = peak - me.height, peak - board.floor[self.square]
        cost = (up + down) // SQUARE_FEET * _climbing_cost(me) + self._crossing_cost(fight, me)
        preview = preview_move(fight, me, [self.square], min(cost, me.movement_left))
        for face in (peak - board.floor[me.square] if up else 0, down):
            if face > STEP_FEET and _can_slip(me):
                risk = Text(
                    "Athletics against DC {dc}, or fall {feet}.", dc=fight.state.hazards.climb_dc, feet=Feet(face // 2)
                )
                preview.warnings.append(risk)
        if cost > me.movement_left:
            preview.warnings.append(Text("The whole climb costs {cost}, so you stop on the wall.", cost=Feet(cost)))
        return preview

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        me.budget.run = 0
        fight.tell("climb", me)
        yield from self._climb(fight, me)
        me.clinging *= me.altitude > 0

    def _climb(self, fight: Fight, me: Creature) -> Flow[None]:
        goal, peak, crossing = self.square, self._peak(fight, me), self._crossing_cost(fight, me)
        if goal != me.square:
            me.clinging = peak
            if not (yield from _scale(fight, me, peak)) or blocked(fight, me, goal):
                return
            altitude = peak - fight.board.floor[goal]
            if not (yield from shift(fight, me, goal, altitude, crossing, clinging=peak)):
                return
        if (yield from _scale(fight, me, fight.board.floor[goal])):
            fight.tell("moved", me, square=goal)

    def _peak(self, fight: Fight, me: Creature) -> int:
        return max(fight.board.climbs[me.square].get(self.square, 0), me.height)

    def _crossing_cost(self, fight: Fight, me: Creature) -> int:
        """Getting over the top is part of the way up, but stepping over an edge is a step."""
        return SQUARE_FEET * (self._peak(fight, me) == fight.board.floor[me.square])


def _can_slip(me: Creature) -> bool:
    return me.abilities.isdisjoint(("spider-climb", "levitating"))


def _climbing_cost(me: Creature) -> int:
    return SQUARE_FEET * (1 if "climber" in me.abilities else 2)


def _scale(fight: Fight, me: Creature, height: int) -> Flow[bool]:
    """Along the face that the creature is at. True if it gets to that height."""
    foot, top = fight.board.floor[me.square], me.clinging
    while me.height != height:
        onward = me.height + (SQUARE_FEET if height > me.height else -SQUARE_FEET)
        if me.movement_left < _climbing_cost(me):
            fight.tell("clings", me, feet=me.altitude)
            return False
        before, after = 2 * me.height - foot - top, 2 * onward - foot - top
        if before and before * after <= 0 and top - foot > STEP_FEET and _can_slip(me):
            dc = fight.state.hazards.climb_dc
            if (yield from check(fight, me, "athletics", dc, advantage=me.abilities & {"sure-grip"})) < dc:
                me.budget.moved += _climbing_cost(me)
                yield from plummet(fight, me, (top - foot) // 2)
                return False
        if not (
            yield from shift(fight, me, me.square, onward - foot, _climbing_cost(me), clinging=top * (onward > foot))
        ):
            return False
    return True
