"""One creature's turn, from its start to its end."""

from collections.abc import Iterator
from typing import Protocol

from tischrunde.core.decision import Flow
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions import attack, basic, cast, doors, gear, grapple, move, ready, vertical
from tischrunde.fifth.budget import Budget
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.decisions import Interruption, Pass, TurnDecision
from tischrunde.fifth.effects.lasting import announce, run_clocks
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.surroundings.heights import burn, settle
from tischrunde.fifth.surroundings.movement import break_stretched_grapples
from tischrunde.fifth.terms import Life


class Companion(Protocol):
    """Goes along with a turn: it says what is offered, and has each chosen action performed."""

    def actions(self, fight: Fight, me: Creature) -> Iterator[Action]: ...

    def perform(self, action: Action, me: Creature) -> Flow[None]: ...


def start_turn(fight: Fight, me: Creature, clock: Creature) -> None:
    """`clock` is whose turn it is: the creature itself, or what possesses it."""
    fight.state.active = me.id
    fight.state.turn += 1
    run_clocks(fight, clock, "start")
    if me is not clock:
        run_clocks(fight, me, "start")
    me.reaction = True
    me.budget = Budget(action=True, bonus=True, interaction=True)
    for effect in me.hooks["turn_started"]:
        effect.turn_started(fight, me)
    if me.burdens:  # What it carries may count from the start of its own turn.
        fight.look()


def open_turn(fight: Fight, me: Creature) -> Flow[None]:
    """What befalls a creature at the start of its turn."""
    for effect in me.hooks["turn_opens"]:
        yield from effect.turn_opens(fight, me)
    if fight.witnesses:
        yield from announce(fight, "turn-start", me)


def act(fight: Fight, me: Creature, companion: Companion | None = None) -> Flow[None]:
    """Ask for actions until the creature passes or can do no more."""
    mind = me.mind
    if me.absent and not me.able:
        return
    if fight.aloft:
        yield from settle(fight)
    for effect in me.hooks["takes_turn"]:
        if me.conscious and (yield from effect.takes_turn(fight, me)):
            return
    while me.life is Life.UP and me.mind == mind and (me.able or me.movement_left) and not fight.over:
        action: Action | Interruption = yield TurnDecision(fight, me, companion.actions if companion else turn_actions)
        if isinstance(action, Interruption):
            yield from action.flow
            continue
        if isinstance(action, Pass):
            return
        me.budget.answers += 1
        if type(action) is ready.Ready:
            if (completed := (yield from action.completed(fight, me))) is None:
                continue
            action = completed
        me.budget.pay(action.cost(fight, me), me.attacks)
        me.budget.run *= action.group == "move"
        revision = fight.revision
        yield from companion.perform(action, me) if companion else action.perform(fight, me)
        if fight.revision != revision or me.altitude:
            yield from settle(fight)
            break_stretched_grapples(fight)


def end_turn(fight: Fight, me: Creature, clock: Creature) -> Flow[None]:
    if fight.aloft:
        yield from settle(fight)
    if fight.board.lava:
        yield from burn(fight, me)
    for effect in me.hooks["turn_ended"]:
        yield from effect.turn_ended(fight, me)
    if fight.witnesses:
        yield from announce(fight, "turn-end", me)
    close_turn(fight, me, clock)


def close_turn(fight: Fight, me: Creature, clock: Creature) -> None:
    run_clocks(fight, clock, "end")
    if me is not clock:
        run_clocks(fight, me, "end")
    me.budget = Budget()
    fight.state.active = None
    if fight.giants and any(giant.squeezing and giant.takes_room for giant in fight.giants):
        fight.changed()


def turn_actions(fight: Fight, me: Creature) -> Iterator[Action]:
    """All that is worth offering. Some of it may be refused, and then says why."""
    for module in (move, vertical, attack, cast):
        yield from module.templates(fight, me)
    for effect in me.hooks["actions"]:
        yield from effect.actions(fight, me)
    for module in (doors, gear, basic, grapple, ready):
        yield from module.templates(fight, me)
    yield Pass()
