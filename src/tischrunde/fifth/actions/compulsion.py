"""What a creature does against its will: running from someone or to them, and dropping what it holds."""

from tischrunde.core.decision import Flow
from tischrunde.core.text import Text
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.basic import Dash
from tischrunde.fifth.actions.move import StandUp
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.effects.lasting import drop_weapons, let_go
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.surroundings.footing import Footing
from tischrunde.fifth.surroundings.movement import walk
from tischrunde.fifth.surroundings.senses import look_alone
from tischrunde.fifth.terms import Cost
from tischrunde.grid.squares import Square, feet_between

_DRIVEN = "driven"
"""Marks a turn for as long as the creature is being moved."""


class Compulsion(Effect):
    """Can `drive` its bearer away from its `source`, or towards it."""

    def drive(self, fight: Fight, me: Creature, towards: bool = False) -> Flow[None]:
        if me.clinging and not me.flies:
            return
        look_alone(fight, me)
        if StandUp().unavailable(fight, me) is None:
            StandUp().apply(fight, me)
        path, feet = self._way(fight, me, -1 if towards else 1)
        if not path:
            return
        if feet > me.movement_left or not towards:
            yield from take_action(fight, me, Dash())
        me.clinging = 0
        me.budget.marks += (_DRIVEN,)
        yield from walk(fight, me, path, wary=False)
        me.budget.marks = tuple(mark for mark in me.budget.marks if mark != _DRIVEN)

    def forbids(self, fight: Fight, me: Creature, action: Action) -> Text | None:
        """It picks nothing up on the way."""
        return self.text if _DRIVEN in me.budget.marks and action.price is Cost.MOVEMENT else None

    def _way(self, fight: Fight, me: Creature, sign: int) -> tuple[list[Square], int]:
        """With its cost. It gains all the ground that it can, and ends in danger only if no safe square gains any."""
        source, footing = fight.creatures.get(self.source or "", me).square, Footing(fight, me, believed=True)
        reach = footing.reach(me.movement_left + me.speed * (me.able and me.budget.action))
        gains = {s: sign * (feet_between(s, source) - feet_between(me.square, source)) for s in reach.costs}
        goals = (square for square, gain in gains.items() if gain > 0 and square not in footing.occupants)
        goal = min(goals, key=lambda s: (s in footing.hazards, -gains[s], reach.costs[s]), default=None)
        return ([], 0) if goal is None else (reach.path_to(goal), reach.costs[goal])


def take_action(fight: Fight, me: Creature, action: Action) -> Flow[None]:
    """If it still has its action."""
    if me.able and me.budget.action:
        me.budget.pay(Cost.ACTION)
        yield from action.perform(fight, me)


def drop_everything(fight: Fight, me: Creature) -> None:
    """What has turned to mist with its bearer cannot be dropped."""
    if "bodiless" not in me.abilities:
        drop_weapons(fight, me)
        let_go(fight, me)
