"""The warlock's invocations that need no pact boon."""

from dataclasses import replace
from typing import ClassVar

from tischrunde.core.decision import Flow, answer
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.combat.rolls import Amount
from tischrunde.fifth.combat.strikes import Strike
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Deed, Effect, Onward
from tischrunde.fifth.effects.features import NO_BEARING, Feature, FeatureUse
from tischrunde.fifth.effects.lasting import add_effect, end_all
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.spell import Spell
from tischrunde.fifth.magic.spellwork import Casting
from tischrunde.fifth.prompts import confirm
from tischrunde.fifth.surroundings.movement import push
from tischrunde.fifth.terms import Life

BLAST = "eldritch-blast"
SPEAR_FEET, REPELLING_FEET = 300, 10


class AgonizingBlast(Effect, kind="agonizing-blast"):
    label = Text("Agonising Blast")
    text = Text("Every beam of Eldritch Blast adds your Charisma modifier to its damage.")

    def spell_damage(self, fight: Fight, me: Creature, casting: Casting, damage: Amount) -> Flow[None]:
        if casting.spell.id == BLAST:
            damage.add(self.kind, me.modifier("cha"))
        yield from ()


class EldritchSpear(Effect, kind="eldritch-spear"):
    label = Text("Eldritch Spear")
    text = Text("Eldritch Blast reaches creatures up to {feet} away.", feet=Feet(SPEAR_FEET))

    def altering(self, me: Creature, spell: Spell) -> Spell:
        return replace(spell, range=SPEAR_FEET) if spell.id == BLAST else spell


class RepellingBlast(Effect, kind="repelling-blast"):
    label = Text("Repelling Blast")
    text = Text("Every beam of Eldritch Blast that hits can push its target {feet} away.", feet=Feet(REPELLING_FEET))
    policy = Text("Push with Repelling Blast")

    def landed(self, fight: Fight, me: Creature, strike: Strike, taken: int) -> Flow[None]:
        target = strike.target
        if strike.roll.purpose != BLAST or target is None or target.life is not Life.UP or target.absent:
            return
        question = Text("Push {name} {feet} away?", name=target.label, feet=Feet(REPELLING_FEET))
        if (yield from confirm(fight, me, self.kind, question)):
            yield from push(fight, target, me.square, REPELLING_FEET)


class _Sense(Effect):
    sense: ClassVar[str]
    feet: ClassVar[int]

    def shape(self, me: Creature) -> None:
        me.extend_sense(self.sense, self.feet)


class DevilsSight(_Sense, kind="devils-sight"):
    label = Text("Devil’s Sight")
    sense, feet = "devils-sight", 120
    text = Text("You see {feet} in darkness, even if it is magical.", feet=Feet(feet))


class WitchSight(_Sense, kind="witch-sight"):
    label = Text("Witch Sight")
    sense, feet = "see-invisible", 30
    text = Text("You see invisible creatures within {feet}.", feet=Feet(feet))


class OneWithShadows(Feature, kind="one-with-shadows"):
    label = Text("One with Shadows")
    text = Text("In dim light or darkness, an action makes you invisible until you move, act or react.")


class Shadowed(Effect, kind="shadowed"):
    """`value` is the turn on which it began."""

    label = OneWithShadows.label
    text = Text("Invisible until it moves, acts or reacts.")
    conditions = ("invisible",)

    def did(self, fight: Fight, me: Creature, deed: Deed) -> None:
        end_all(fight, me, self.kind)

    def stepped(self, fight: Fight, me: Creature, onward: Onward) -> Flow[None]:
        end_all(fight, me, self.kind)
        yield from ()

    def turn_ended(self, fight: Fight, me: Creature) -> Flow[None]:
        if me.budget.acted and fight.state.turn != self.value:
            end_all(fight, me, self.kind)
        yield from ()


@answer("one-with-shadows")
class MeldWithShadows(FeatureUse, of="one-with-shadows"):
    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        gloomy = (fight.dark | fight.dim) & me.mask or any(me.square in gloom for gloom in fight.glooms)
        return super().unavailable(fight, me) or (None if gloomy else Text("It is too bright here."))

    def apply(self, fight: Fight, me: Creature) -> None:
        self.use(fight, me)
        end_all(fight, me, "shadowed")
        add_effect(fight, me, Effect.of("shadowed", value=fight.state.turn))


class BookOfAncientSecrets(Effect, kind="book-of-ancient-secrets"):
    label = Text("Book of Ancient Secrets")
    idle = Text("Has no bearing on a match: a ritual takes a hundred rounds.")


class EyesOfTheRuneKeeper(Effect, kind="eyes-of-the-rune-keeper"):
    label = Text("Eyes of the Rune Keeper")
    idle = NO_BEARING


class GazeOfTwoMinds(Effect, kind="gaze-of-two-minds"):
    label = Text("Gaze of Two Minds")
    idle = Text("Has no bearing on a match: a team shares all that its members perceive.")
