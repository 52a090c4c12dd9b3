"""The wizard's features."""

from tischrunde.core.text import Text
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effect import Effect
from tischrunde.fifth.fight import Fight


class ArcaneRecovery(Effect, kind="arcane-recovery"):
    label = Text("Arcane Recovery")
    text = Text("Once between long rests, a short rest gives back slots worth half your level, the highest first.")

    def shape(self, me: Creature) -> None:
        me.resources[self.kind] = 1

    def rested(self, fight: Fight, me: Creature) -> None:
        allowance = worth = (me.sheet.level + 1) // 2 * me.left(self.kind)
        for level in range(5, 0, -1):
            while level <= worth and me.spent.get(f"slot-{level}"):
                me.spend(f"slot-{level}", -1)
                worth -= level
        if worth < allowance:
            me.spend(self.kind)
            fight.tell_only([me.side], "feature", actor=me.id, feature=self.kind)
