"""What a command has at hand while it runs: the dice and the log."""

from collections import deque
from collections.abc import Sequence
from typing import Any

from tischrunde.core.decision import RefusedError
from tischrunde.core.dice import Dice, Formula
from tischrunde.core.event import Event, Facts
from tischrunde.core.text import Text
from tischrunde.schips.hero import Hero
from tischrunde.schips.party import Party
from tischrunde.schips.terms import EVERYONE, GAME_MASTER

TOO_MANY_DICE = Text("More dice were typed in than this needs.")


class DiceNeededError(RefusedError):
    """Too few dice were typed in. Give the command again, with these added."""

    def __init__(self, dice: Formula, purpose: Text, entity: str | None, events: list[Event]) -> None:
        super().__init__(Text("{purpose} – roll {dice}", dice=dice, purpose=purpose))
        self.dice = dice
        self.entity = entity
        """Whose two special dice are meant, if they are."""
        self.events = events
        """What the dice so far would lead to."""


class Scene:
    def __init__(self, party: Party, actor: str, dice: Dice, typed: Sequence[int] | None) -> None:
        self.party, self.actor, self.dice = party, actor, dice
        self.typed = None if typed is None else deque(typed)
        self.events: list[Event] = []

    def roll(self, count: int, sides: int, purpose: Text, entity: str | None = None) -> list[int]:
        if self.typed is None:
            return [self.dice.roll(sides, self.actor, purpose.template) for _ in range(count)]
        if len(self.typed) < count:
            raise DiceNeededError(Formula(count, sides), purpose, entity, self.events)
        faces = [self.typed.popleft() for _ in range(count)]
        for face in faces:
            if not 1 <= face <= sides:
                raise RefusedError(Text("{dice} cannot show {face}.", dice=Formula(1, sides), face=face))
        return faces

    def draw(self, options: Sequence[str]) -> str:
        """Never by a typed die: the player would then choose."""
        if self.typed:
            raise RefusedError(TOO_MANY_DICE)
        return options[self.dice.roll(len(options), "bag", "draw") - 1]

    def tell(self, kind: str, hero: Hero | None = None, /, secret: Facts | None = None, **facts: Any) -> None:
        """Everyone learns the facts. Only the hero's player and the game master learn the `secret`."""
        facts = self._signed(hero, facts)
        whole = {**facts, **(secret or {})}
        shown = {EVERYONE: facts, hero.id: whole} if hero and secret else {EVERYONE: facts}
        self.events.append(Event(kind, whole, shown))

    def whisper(self, kind: str, hero: Hero | None = None, /, **facts: Any) -> None:
        """Between the game master and this hero's player."""
        facts = self._signed(hero, facts)
        self.events.append(Event(kind, facts, {hero.id: facts} if hero else {}))

    def _signed(self, hero: Hero | None, facts: Facts) -> Facts:
        if hero is None:
            return facts
        return {"hero": hero.id, "name": hero.name, "by_master": self.actor == GAME_MASTER, **facts}

    def report_roll(self, kind: str, hero: Hero, **facts: Any) -> None:
        assert hero.roll is not None
        roll = hero.roll.model_dump(mode="json")
        self.tell(kind, hero, roll=roll, typed=self.typed is not None, **facts)
