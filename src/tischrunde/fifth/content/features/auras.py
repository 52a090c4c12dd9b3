"""The paladin's auras."""

from typing import ClassVar

from tischrunde.core.decision import Flow
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.combat.damage import Blow
from tischrunde.fifth.combat.rolls import Roll
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect, Happening, Switch
from tischrunde.fifth.effects.lasting import add_effect, collapse, end_effect
from tischrunde.fifth.fight import Fight

_NEAR, _FAR = 10, 30


def _in_aura(fight: Fight, paladin: Creature, other: Creature) -> bool:
    if not paladin.conscious or other.side != paladin.side:
        return False
    if other is paladin:
        return True
    one_plane = paladin.takes_room and other.takes_room and paladin.ethereal == other.ethereal
    return one_plane and fight.within(paladin, other, _FAR if "aura-improvements" in paladin.abilities else _NEAR)


class AuraOfProtection(Effect, kind="aura-of-protection"):
    label = Text("Aura of Protection")
    text = Text("While you are conscious, you and allies within {feet} add your Charisma to saves.", feet=Feet(_NEAR))

    def aura(self, fight: Fight, me: Creature, roller: Creature, roll: Roll) -> None:
        if roll.kind == "save" and _in_aura(fight, me, roller):
            # Of two paladins only the stronger counts.
            best = max(1, me.modifier("cha"), *(part[1] for part in roll.parts if part[0] == self.kind))
            roll.parts = [part for part in roll.parts if part[0] != self.kind]
            roll.add(self.kind, best)


class _WardingAura(Effect):
    """Keeps a condition off those inside, and suspends it for those who bring it in."""

    wards_off: ClassVar[str]

    def shielding(self, fight: Fight, me: Creature, other: Creature, effect: Effect) -> bool:
        return (self._causes(effect) or self.wards_off in effect.repelled_by) and _in_aura(fight, me, other)

    def witness(self, fight: Fight, me: Creature, happening: Happening, actor: Creature) -> Flow[None]:
        self._shelter(fight, me)
        yield from ()

    def damaged(self, fight: Fight, me: Creature, blow: Blow) -> Flow[None]:
        self._shelter(fight, me)
        yield from ()

    def _causes(self, effect: Effect) -> bool:
        return effect.kind == self.wards_off or self.wards_off in effect.conditions

    def _shelter(self, fight: Fight, me: Creature) -> None:
        mine = ("in-aura", me.id, self.wards_off)
        for other in [creature for creature in fight.creatures.values() if creature.effects]:
            shelter = next((e for e in other.effects if (e.kind, e.source, e.subject) == mine), None)
            due = any(map(self._causes, other.effects)) and _in_aura(fight, me, other)
            if due and not shelter:
                add_effect(fight, other, Effect.of("in-aura", source=me.id, subject=self.wards_off))
            elif shelter and not due:
                end_effect(fight, other, shelter)


class InAura(Effect, kind="in-aura"):
    """The condition `subject` is suspended."""

    label = Text("In a paladin’s aura")
    quiet = stacks = True

    def suspends(self, me: Creature) -> tuple[str, ...]:
        return (self.subject,)

    def ended(self, fight: Fight, me: Creature) -> None:
        """What takes hold again may incapacitate."""
        collapse(fight, me, was_able=True, was_conscious=True)


class AuraOfDevotion(_WardingAura, kind="aura-of-devotion"):
    label = Text("Aura of Devotion")
    text = Text("While you are conscious, you and allies within {feet} cannot be charmed.", feet=Feet(_NEAR))
    wards_off = "charmed"


class AuraOfCourage(_WardingAura, kind="aura-of-courage"):
    label = Text("Aura of Courage")
    text = Text("While you are conscious, you and allies within {feet} cannot be frightened.", feet=Feet(_NEAR))
    wards_off = "frightened"


class AuraImprovements(Switch, kind="aura-improvements"):
    label = Text("Aura Improvements")
    text = Text("Your auras reach {feet}.", feet=Feet(_FAR))
