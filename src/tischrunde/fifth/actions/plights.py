"""Getting oneself or a neighbour out of a web, a fire or a monster's belly."""

from collections.abc import Iterator
from typing import ClassVar

from tischrunde.core.decision import Flow, answer
from tischrunde.core.text import Text
from tischrunde.fifth.action import Action, AtCreature
from tischrunde.fifth.combat.rolls import check
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import KINDS, Effect
from tischrunde.fifth.effects.lasting import end_effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.names import LINES
from tischrunde.grid.squares import SQUARE_FEET

LINES["rescue"] = Text("{actor} tries to put an end to it for {target}: {effect}.")


class Plight(Effect):
    """An action of its bearer or of a neighbour can end it."""

    remedy: ClassVar[Text]
    skill: ClassVar[str | None] = None
    """Of the check against `value` that this takes."""
    visible = True

    def rescuing(self, fight: Fight, me: Creature, rescuer: Creature) -> Flow[None]:
        """Someone has tried."""
        yield from ()

    def other_remedies(self, fight: Fight, rescuer: Creature) -> Iterator[Action]:
        yield from ()


@answer("rescue")
class Rescue(AtCreature):
    plight: str = ""

    group = "move"
    on_self = True

    def title(self, fight: Fight, me: Creature) -> Text:
        kind = KINDS[self.plight]
        assert issubclass(kind, Plight)
        return kind.remedy

    def describe(self, fight: Fight, me: Creature) -> Text | None:
        return KINDS[self.plight].text

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        return None if issubclass(KINDS.get(self.plight, Effect), Plight) else Text("That is not one of the choices.")

    def unfit(self, fight: Fight, me: Creature, target: Creature) -> Text | None:
        return None if target.effect(self.plight) else Text("{name} does not have that.", name=target.label)

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        target = fight.creatures[self.target]
        plight = target.effect(self.plight)
        assert isinstance(plight, Plight)
        fight.tell("rescue", me, target, effect=self.plight)
        if plight.skill is None or (yield from check(fight, me, plight.skill, plight.value)) >= plight.value:
            end_effect(fight, target, plight)
        yield from plight.rescuing(fight, target, me)


def templates(fight: Fight, me: Creature) -> Iterator[Action]:
    near = (other for other in fight.known_to(me) if other.effects and me.feet_to(other) <= SQUARE_FEET)
    plights = {effect.kind: effect for other in near for effect in other.effects if isinstance(effect, Plight)}
    for kind, plight in plights.items():
        yield Rescue(plight=kind)
        yield from plight.other_remedies(fight, me)
