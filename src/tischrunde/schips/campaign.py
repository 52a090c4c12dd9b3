"""A Schips table over a whole campaign: its state, its log, and the steps that can still be undone."""

import secrets
from collections.abc import Sequence
from copy import deepcopy

from pydantic import ValidationError

from tischrunde.core.decision import Answer, RefusedError
from tischrunde.core.dice import Dice, SeededDice
from tischrunde.core.event import Event
from tischrunde.core.text import Text
from tischrunde.schips.commands import AddHero, Command, Undo
from tischrunde.schips.commands.undo import UNDO_DEPTH, Change, steps_to_undo
from tischrunde.schips.hero import Hero
from tischrunde.schips.offers import Offer, offers_for
from tischrunde.schips.scene import TOO_MANY_DICE, Scene
from tischrunde.schips.sheet import Sheet
from tischrunde.schips.state import State
from tischrunde.schips.terms import GAME_MASTER


class UnconfirmedError(RefusedError):
    """The command could kill a hero or lose one. Give it again, confirmed."""


class Campaign:
    def __init__(self, name: str, dice: Dice | None = None) -> None:
        self.state = State(name=name)
        self.dice = dice or SeededDice(secrets.randbits(128))
        self.events: list[Event] = []
        self.changes: list[Change] = []

    def add_hero(self, sheet: Sheet) -> str:
        """Gives the hero's id."""
        return str(self.act(AddHero(sheet))[0].facts["hero"])

    def hero(self, key: str) -> Hero:
        """As of now: each command makes a new state."""
        return self.state.heroes[key]

    def offers(self, hero: str) -> list[Offer]:
        return offers_for(self.state, self.hero(hero))

    def act(
        self,
        command: Command | Undo,
        by: str = GAME_MASTER,
        *,
        dice: Sequence[int] | None = None,
        confirmed: bool = False,
    ) -> list[Event]:
        """Gives the new events, or raises a `RefusedError` and changes nothing.

        `by` is a hero's id or the game master. `dice` are real dice, in the order in which the command needs them.
        """
        checked = Answer.from_data(command.to_data())
        if not isinstance(checked, Command | Undo) or not checked.permits(self.state, by):
            raise RefusedError(Text("Only the game master can do this."))
        if isinstance(checked, Undo):
            return self._undo(checked)
        if refusal := checked.refusal(self.state):
            raise RefusedError(refusal)
        if not confirmed and (warning := checked.warning(self.state)):
            raise UnconfirmedError(warning)
        state = deepcopy(self.state)
        scene = Scene(state, by, self.dice, dice)
        try:
            checked.perform(state, scene)
            state.check()
        except ValidationError as error:
            # Only figures at their very limits get here. A state that could not be read back is never kept.
            raise RefusedError(Text("This would take a figure beyond what the table can hold.")) from error
        if scene.typed:
            raise RefusedError(TOO_MANY_DICE)
        numbers = range(len(self.events), len(self.events) + len(scene.events))
        change = Change.between(self.state, state, numbers)
        if change.events or change.shared or change.heroes:
            self.changes = [*self.changes, change][-UNDO_DEPTH:]
        self.state = state
        self.events += scene.events
        return scene.events

    def _undo(self, command: Undo) -> list[Event]:
        steps = steps_to_undo(self.changes, command.event)
        if isinstance(steps, Text):
            raise RefusedError(steps)
        state = self.state
        for step in reversed(steps):
            state = step.reverted(state)
        # Only those who saw the step learn that it is undone.
        viewers = dict.fromkeys(viewer for number in steps[0].events for viewer in self.events[number].shown)
        notice = Event("undone", {"events": steps[0].events}, {viewer: {} for viewer in viewers})
        self.state, self.changes = state, [change for change in self.changes if all(change is not s for s in steps)]
        self.events.append(notice)
        return [notice]
