"""Growing and shrinking, by spell or by potion."""

from dataclasses import replace

from tischrunde.core.decision import Flow
from tischrunde.core.dice import Formula
from tischrunde.core.text import Text
from tischrunde.fifth.combat.rolls import Amount, Roll
from tischrunde.fifth.combat.strikes import Strike
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.spell_behaviours import (
    UnlessResisted,
)
from tischrunde.fifth.magic.spellwork import Casting
from tischrunde.fifth.terms import Size


class Resize(UnlessResisted, name="enlarge-reduce"):
    def affect(self, fight: Fight, casting: Casting, target: Creature) -> Flow[None]:
        kind = "enlarged" if casting.option == "enlarge" else "reduced"
        # Without a subject, spell and potion are the same effect, and do not add up.
        replace(casting, option="").leave_effect(fight, target, kind=kind)
        yield from ()


class Enlarged(Effect, kind="enlarged"):
    label = Text("Enlarged")
    text = Text("One size larger, with advantage on Strength checks and saves, and 1d4 more weapon damage.")
    repelled_by = ("enlarge-reduce",)
    visible = True

    def shape(self, me: Creature) -> None:
        me.size = Size(min(me.size + 1, Size.GARGANTUAN))

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.kind != "attack" and roll.ability == "str":
            roll.advantage.append(self.kind)

    def adding_damage(self, fight: Fight, me: Creature, strike: Strike, damage: Amount) -> None:
        damage.roll(fight, me, self.kind, Formula(1, 4), 1 + strike.critical)


class Reduced(Effect, kind="reduced"):
    label = Text("Reduced")
    text = Text("One size smaller, with disadvantage on Strength checks and saves, and 1d4 less weapon damage.")
    repelled_by = ("enlarge-reduce",)
    visible = True

    def shape(self, me: Creature) -> None:
        me.size = Size(max(me.size - 1, Size.TINY))

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.kind != "attack" and roll.ability == "str":
            roll.disadvantage.append(self.kind)

    def adding_damage(self, fight: Fight, me: Creature, strike: Strike, damage: Amount) -> None:
        damage.add(self.kind, -min(fight.roll(me, 4, self.kind), max(damage.total - 1, 0)))
