"""The features of the Path of the Berserker."""

from collections.abc import Iterable

from tischrunde.core.decision import Flow, answer
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.action import Action, AtCreature, Preview, out_of_range
from tischrunde.fifth.combat.damage import Blow
from tischrunde.fifth.combat.rolls import save
from tischrunde.fifth.content.features.barbarian import FRENZY
from tischrunde.fifth.content.features.manoeuvres import FeatureAttack, melee_weapons, strike_back
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.effects.features import Feature, FeatureUse
from tischrunde.fifth.effects.lasting import add_effect, end_all, end_effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.surroundings.senses import hears, sees
from tischrunde.fifth.terms import ABILITIES, Cost

_MENACE_FEET, _DREAD_FEET = 30, 60


class Frenzy(Feature, kind=FRENZY):
    label = Text("Frenzy")
    text = Text("A frenzied rage gives a melee attack as a bonus action each turn, and exhaustion when it ends.")


@answer("frenzied-attack")
class FrenziedAttack(FeatureAttack, of=FRENZY):
    price = Cost.BONUS

    @classmethod
    def templates(cls, fight: Fight, me: Creature) -> Iterable[Action]:
        return [cls(weapon=weapon) for weapon in melee_weapons(me)] if _frenzied(me) else ()

    def variant(self, fight: Fight, me: Creature) -> Text:
        return me.weapon(self.weapon).label

    def untimely(self, fight: Fight, me: Creature) -> Text | None:
        if not me.weapon(self.weapon).reach:
            return Text("That needs a melee weapon.")
        return None if _frenzied(me) else Text("{name} is not in a frenzy.", name=me.label)

    def reach(self, fight: Fight, me: Creature) -> int:
        return me.weapon(self.weapon).reach


def _frenzied(me: Creature) -> bool:
    rage = me.effect("raging")
    return rage is not None and rage.subject == FRENZY


class MindlessRage(Effect, kind="mindless-rage"):
    """`Raging` asks for it."""

    label = Text("Mindless Rage")
    text = Text("While you rage, no charm or fear has any hold on you.")


class IntimidatingPresence(Feature, kind="intimidating-presence"):
    label = Text("Intimidating Presence")
    text = Text(
        "Frighten a creature within {feet} until your next turn ends, or prolong that without a new save. "
        "Whoever passes the save is proof against it.",
        feet=Feet(_MENACE_FEET),
    )

    def ratings(self, me: Creature) -> list[object]:
        return [Text("DC {dc}", dc=me.dc_by("cha"))]


@answer("intimidate")
class Intimidate(FeatureUse, AtCreature, of="intimidating-presence"):
    feet = _DREAD_FEET
    hostile = True

    def unfit(self, fight: Fight, me: Creature, target: Creature) -> Text | None:
        if any(effect.kind == "seen-through" and effect.subject == target.id for effect in me.effects):
            return Text("{name} has already withstood that.", name=target.label)
        if self._dread(fight, me):
            return None
        if not sees(fight, me, target):
            return Text("You must be able to see {name}.", name=target.label)
        return out_of_range(fight, me, target, _MENACE_FEET)

    def preview(self, fight: Fight, me: Creature) -> Preview:
        note = Text("{ability} save against DC {dc}.", ability=ABILITIES["wis"], dc=me.dc_by("cha"))
        return Preview([] if self._dread(fight, me) else [note], affected=[self.target])

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        target = fight.creatures[self.target]
        end_all(fight, me, "hidden")
        self.use(fight, me, target)
        fight.fought(me, target)
        if dread := self._dread(fight, me):
            dread.turns = 2
        elif not (sees(fight, target, me) or hears(fight, target, me, _MENACE_FEET)):
            fight.tell("unaffected", target=target)
        elif (yield from save(fight, target, "wis", me.dc_by("cha"), self.feature, against=("frightened",), source=me)):
            add_effect(fight, me, Effect.of("seen-through", subject=target.id))
        else:
            add_effect(fight, target, Effect.of("intimidated", source=me.id, turns=1, clock=me.id, edge="end"))

    def _dread(self, fight: Fight, me: Creature) -> Effect | None:
        effects = fight.creatures[self.target].effects
        return next((effect for effect in effects if effect.kind == "intimidated" and effect.source == me.id), None)


class Intimidated(Effect, kind="intimidated"):
    label = Text("Intimidated")
    text = Text("Frightened. Ending a turn out of sight or over {feet} away ends it.", feet=Feet(_DREAD_FEET))
    conditions = ("frightened",)
    visible = stacks = True

    def turn_ended(self, fight: Fight, me: Creature) -> Flow[None]:
        if not fight.within(me, fight.creatures[self.source or ""], _DREAD_FEET):
            end_effect(fight, me, self)
        yield from ()


class SeenThrough(Effect, kind="seen-through"):
    """The `subject` has withstood its bearer's Intimidating Presence."""

    label = IntimidatingPresence.label
    quiet = True


class Retaliation(Effect, kind="retaliation"):
    label = Text("Retaliation")
    text = Text("As a reaction, make a melee attack on a creature next to you that has damaged you.")
    policy = Text("Use Retaliation")

    def damaged(self, fight: Fight, me: Creature, blow: Blow) -> Flow[None]:
        if blow.source and me.feet_to(blow.source) <= 5:
            yield from strike_back(fight, me, blow.source, self, melee_weapons(me))
