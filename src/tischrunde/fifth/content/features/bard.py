"""The bard's features."""

from collections.abc import Iterator

from tischrunde.core.decision import answer
from tischrunde.core.text import Text
from tischrunde.fifth.action import Action, AtCreature
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effect import Effect
from tischrunde.fifth.features import FeatureUse
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.lasting import add_effect
from tischrunde.fifth.patterns import SpareDie
from tischrunde.fifth.terms import Cost


class BardicInspiration(Effect, kind="bardic-inspiration"):
    label = Text("Bardic Inspiration")
    text = Text("Give another creature that hears you a die to add to one attack, check or save.")

    def shape(self, me: Creature) -> None:
        me.resources[self.kind] = max(me.modifier("cha"), 1)

    def actions(self, fight: Fight, me: Creature) -> Iterator[Action]:
        yield Inspire()


class BardicDie(SpareDie, kind="bardic-die"):
    label = Text("Bardic Inspiration die")
    text = Text("You are asked whether to add it after each attack, check or save.")
    rolls = ("attack", "check", "save")

    @property
    def sides(self) -> int:
        return self.value


@answer("bardic-inspiration")
class Inspire(FeatureUse, AtCreature, of="bardic-inspiration"):
    price = Cost.BONUS
    feet = 60

    def unfit(self, fight: Fight, me: Creature, target: Creature) -> Text | None:
        if not target.conscious or (target.side == me.side and "deafened" in target.conditions):
            return Text("{name} cannot hear you.", name=target.label)
        if target.side != me.side:
            return Text("{name} is not willing.", name=target.label)
        return Text("{name} already has such a die.", name=target.label) if target.effect("bardic-die") else None

    def apply(self, fight: Fight, me: Creature) -> None:
        me.spend(self.do)
        target, sides = fight.creatures[self.target], 6 + 2 * min(me.sheet.level // 5, 3)
        fight.tell("feature", me, target, feature=self.do)
        add_effect(fight, target, Effect.of("bardic-die", source=me.id, value=sides, turns=100, clock=me.id))
