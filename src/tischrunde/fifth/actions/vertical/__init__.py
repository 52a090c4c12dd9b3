"""Climbing, jumping and flying higher or lower."""

from collections.abc import Iterator

from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.vertical.climbing import Climb
from tischrunde.fifth.actions.vertical.flying import Fly, altitudes_within
from tischrunde.fifth.actions.vertical.jumping import Jump
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.fight import Fight

__all__ = ["Climb", "Fly", "Jump", "templates"]


def templates(fight: Fight, me: Creature) -> Iterator[Action]:
    if me.flies:
        yield from map(Fly, altitudes_within(fight, me, me.movement_left))
    else:
        yield from (action for action in (Climb(), Jump()) if action.candidates(fight, me).choices)
