"""The cleric's features."""

from tischrunde.core.text import Text
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effect import Effect
from tischrunde.fifth.rolls import Amount


class DiscipleOfLife(Effect, kind="disciple-of-life"):
    label = Text("Disciple of Life")
    text = Text("Your healing spells restore 2 more hit points, plus their level.")

    def healing(self, me: Creature, slot: int, amount: Amount) -> None:
        amount.add(self.kind, 2 + slot)
