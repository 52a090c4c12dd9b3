"""Monsters that cling to their victims."""

from collections.abc import Iterator
from typing import ClassVar

from tischrunde.core.decision import Flow, answer
from tischrunde.core.text import Text
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.attack import AttackSquare
from tischrunde.fifth.actions.plights import Plight
from tischrunde.fifth.bestiary.rider import Rider
from tischrunde.fifth.combat.damage import take_damage
from tischrunde.fifth.combat.rolls import Amount
from tischrunde.fifth.combat.strikes import Strike
from tischrunde.fifth.content.traits.afflicting import Ailment, leave
from tischrunde.fifth.content.traits.holds import keep_beside
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect, Happening
from tischrunde.fifth.effects.lasting import add_effect, end_effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.terms import Cost, Life, Size
from tischrunde.grid.squares import SQUARE_FEET

_FULL_OF_BLOOD = 10


class Latched(Ailment, Plight, kind="latched"):
    """On the victim of a monster that clings to it."""

    label = Text("Latched on to")
    text = Text("A monster clings on and attacks with advantage, until a Strength check tears it off.")
    remedy = Text("Tear it off")
    skill: ClassVar[str | None] = "str"

    @classmethod
    def inflict(cls, fight: Fight, me: Creature, victim: Creature, rider: Rider, cause: str, dealt: int) -> Flow[None]:
        if me.life is Life.UP and not me.effect("clinging-on") and leave(fight, me, victim, rider):
            add_effect(fight, me, Effect.of("clinging-on", subject=victim.id))
        yield from ()

    def ended(self, fight: Fight, me: Creature) -> None:
        monster = fight.creatures[self.source or ""]
        if clinging := monster.effect("clinging-on"):
            end_effect(fight, monster, clinging)

    def witness(self, fight: Fight, me: Creature, happening: Happening, actor: Creature) -> Flow[None]:
        monster = fight.creatures[self.source or ""]
        if actor is me and me.takes_room and me.ethereal == monster.ethereal:
            keep_beside(fight, monster, me)
        if not me.takes_room or not monster.takes_room or not fight.within(me, monster, SQUARE_FEET):
            end_effect(fight, me, self)
        yield from ()


class Hooded(Latched, kind="hooded"):
    label = Text("Head engulfed")
    text = Text("Blinded by a monster that clings on, until a Strength check tears it off.")
    conditions = ("blinded",)


class Bled(Latched, kind="bled"):
    """`slot` is the blood lost."""

    label = Text("Being bled")
    text = Text("Loses blood on each of the monster’s turns, until it has drunk 10 hit points or is torn off.")
    skill = None

    def turn_opens(self, fight: Fight, me: Creature) -> Flow[None]:
        yield from ()

    def witness(self, fight: Fight, me: Creature, happening: Happening, actor: Creature) -> Flow[None]:
        yield from super().witness(fight, me, happening, actor)
        if happening == "turn-start" and actor.id == self.source and self in me.effects:
            blood = Amount().roll(fight, actor, self.kind, self.ongoing)
            self.slot += blood.total
            yield from take_damage(fight, me, blood, self.notes[1], source=actor, cause=self.kind, irresistible=True)
            if self.slot >= _FULL_OF_BLOOD:
                end_effect(fight, me, self)


class ClingingOn(Effect, kind="clinging-on"):
    """`subject` is the victim."""

    label = Text("Clinging on")
    text = Text("Moves with its victim, and attacks nobody else.")
    visible = True

    def forbids(self, fight: Fight, me: Creature, action: Action) -> Text | None:
        sucking = any(isinstance(latch, Bled) for latch in self._latches(fight, me))
        attacks = isinstance(action, AttackSquare) or any(sucking or other != self.subject for other in action.harms())
        return self.text if attacks or action.cost(fight, me) is Cost.MOVEMENT else None

    def attacking(self, fight: Fight, me: Creature, strike: Strike) -> None:
        strike.roll.advantage.append(self.kind)

    def actions(self, fight: Fight, me: Creature) -> Iterator[Action]:
        yield Detach()

    def ended(self, fight: Fight, me: Creature) -> None:
        for latch in self._latches(fight, me):
            end_effect(fight, fight.creatures[self.subject], latch)

    def _latches(self, fight: Fight, me: Creature) -> list[Effect]:
        return [e for e in fight.creatures[self.subject].effects if isinstance(e, Latched) and e.source == me.id]


@answer("detach")
class Detach(Action):
    label = Text("Let go")
    group = "move"
    price = Cost.FREE

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        return None if me.effect("clinging-on") else Text("{name} does not have that.", name=me.label)

    def apply(self, fight: Fight, me: Creature) -> None:
        me.budget.moved += SQUARE_FEET
        if clinging := me.effect("clinging-on"):
            end_effect(fight, me, clinging)


class Enveloping(Effect, kind="enveloping"):
    label = Text("Enveloping")
    text = Text("A hit latches on. With advantage it engulfs the head of a victim that is at most Medium.")

    def landed(self, fight: Fight, me: Creature, strike: Strike, taken: int) -> Flow[None]:
        figures, victim = me.sheet.figures[self.kind], strike.target
        if victim and strike.weapon and strike.weapon.id == figures.weapon:
            head = strike.roll.advantage and not strike.roll.disadvantage and victim.size <= Size.MEDIUM
            rider = Rider("hooded" if head else "latched", dc=figures.dc)
            yield from Latched.inflict(fight, me, victim, rider, figures.weapon, taken)
