"""The paladin's features."""

from collections.abc import Iterator

from tischrunde.core.decision import answer
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.action import Action, AtCreature
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effect import Effect, Switch
from tischrunde.fifth.features import FeatureUse
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.health import heal
from tischrunde.fifth.lasting import add_effect, end_effect
from tischrunde.fifth.rolls import Amount
from tischrunde.fifth.senses import senses_unholy
from tischrunde.fifth.terms import Life


class LayOnHands(Effect, kind="lay-on-hands"):
    label = Text("Lay on Hands")
    text = Text("Heal by touch from a pool of 5 hit points a level, or spend 5 of them to end a poison.")

    def shape(self, me: Creature) -> None:
        me.resources[self.kind] = 5 * me.sheet.level

    def actions(self, fight: Fight, me: Creature) -> Iterator[Action]:
        pool = me.left(self.kind)
        amounts = {max(pool, 1), *range(1, min(pool, 5)), *range(5, pool, 5)}
        yield from (LayHands(amount=amount) for amount in sorted(amounts, reverse=True))
        if any("poisoned" in other.conditions for other in fight.known_to(me)):
            yield LayHands(amount=5, cure=True)


@answer("lay-on-hands")
class LayHands(FeatureUse, AtCreature, of="lay-on-hands"):
    amount: int = 1
    cure: bool = False

    on_self = True

    def variant(self, fight: Fight, me: Creature) -> Text:
        return Text("End a poison") if self.cure else Text("{amount} HP", amount=self.amount)

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        if 0 < self._points <= me.left(self.do):
            return None
        return super().unavailable(fight, me) or Text("The pool holds only {left}.", left=me.left(self.do))

    def apply(self, fight: Fight, me: Creature) -> None:
        me.spend(self.do, self._points)
        target = fight.creatures[self.target]
        fight.tell("feature", me, target, feature=self.do)
        poison = next((e for e in target.effects if "poisoned" in (e.kind, *e.conditions)), None)
        if target.sheet.creature_type in ("undead", "construct") or (self.cure and poison is None):
            fight.tell("unaffected", target=target)
        elif self.cure and poison:
            end_effect(fight, target, poison)
        else:
            heal(fight, target, Amount([(self.do, self.amount, 0, ())]))

    @property
    def _points(self) -> int:
        return 5 if self.cure else self.amount


class DivineSense(Effect, kind="divine-sense"):
    label = Text("Divine Sense")
    text = Text("Locate celestials, fiends and undead within {feet} that no wall shields.", feet=Feet(60))

    def shape(self, me: Creature) -> None:
        me.resources[self.kind] = max(1 + me.modifier("cha"), 0)

    def actions(self, fight: Fight, me: Creature) -> Iterator[Action]:
        yield Sense()


class Sensing(Switch, kind="sensing"):
    label = DivineSense.label
    text = DivineSense.text


@answer("divine-sense")
class Sense(FeatureUse, of="divine-sense"):
    def apply(self, fight: Fight, me: Creature) -> None:
        me.spend(self.do)
        fight.tell("feature", me, feature=self.do)
        add_effect(fight, me, Effect.of("sensing", turns=1, clock=me.id, edge="end"))
        found = [c.id for c in fight.creatures.values() if c.life is Life.UP and senses_unholy(fight, me, c)]
        fight.tell_only([me.side], "sensed", actor=me.id, found=found)
