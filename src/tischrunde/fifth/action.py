"""An action is an answer that carries its own rules: what it costs, when it is legal and what it does."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, ClassVar, Literal

from tischrunde.core.decision import Aim, Answer, Flow
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.terms import NO_FREE_HAND, Cost, Life
from tischrunde.grid.squares import Square

Group = Literal["objective", "move", "attack", "spell", "feature", "door", "item", "other", "end"]
_OUT = Life.OUT
"""Looking a member of an enum up is slow."""


@dataclass(slots=True)
class Preview:
    """What an action would do, as far as its side can know."""

    notes: list[Text] = field(default_factory=list)
    warnings: list[Text] = field(default_factory=list)
    path: list[Square] = field(default_factory=list)
    area: list[Square] = field(default_factory=list)
    affected: list[str] = field(default_factory=list)
    threats: list[str] = field(default_factory=list)


class Action(Answer):
    """`unavailable` and `misaimed` may use only what the actor's side knows, since their result is shown to it."""

    label: ClassVar[Text]
    hint: ClassVar[Text | None] = None
    group: ClassVar[Group] = "other"
    price: ClassVar[Cost] = Cost.ACTION
    needs_body: ClassVar[bool] = True
    """It handles or hits things, which a cloud of mist cannot."""
    can_be_readied: ClassVar[bool] = False

    def key(self) -> str:
        """Names a template among those that can be readied."""
        return self.do

    def cost(self, fight: Fight, me: Creature) -> Cost:
        return self.price

    def title(self, fight: Fight, me: Creature) -> Text:
        return self.label

    def variant(self, fight: Fight, me: Creature) -> Text | None:
        """Tells apart offers with the same title."""
        return None

    def section(self, fight: Fight, me: Creature) -> Text | None:
        """A heading within its group."""
        return None

    def describe(self, fight: Fight, me: Creature) -> Text | None:
        return self.hint

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        """Why it cannot be done at all now, however it is aimed."""
        return None

    def candidates(self, fight: Fight, me: Creature) -> Aim | None:
        """Where it might be aimed. `misaimed` sorts out the rest."""
        return None

    def misaimed(self, fight: Fight, me: Creature) -> Text | None:
        return None

    def barred(self, fight: Fight, me: Creature) -> Text | None:
        """Why it cannot be aimed like this, by its own rules or by an effect such as a charm."""
        refusal = self.misaimed(fight, me)
        for effect in me.hooks["forbids"]:
            refusal = refusal or effect.forbids(fight, me, self)
        return refusal

    def choices(self, fight: Fight, me: Creature, aim: Aim) -> list[Any]:
        return [choice for choice in aim.choices if aim.fill(self, choice).misaimed(fight, me) is None]

    def harms(self) -> Iterable[str]:
        """The creatures that it singles out for harm."""
        return ()

    def preview(self, fight: Fight, me: Creature) -> Preview:
        return Preview()

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        """Do it. Its cost has been paid. An action that asks nobody anything overrides `apply` instead."""
        self.apply(fight, me)
        yield from ()

    def apply(self, fight: Fight, me: Creature) -> None: ...


@dataclass(frozen=True)
class AtCreature(Action):
    """An action on one creature with a clear line to it."""

    target: str = ""

    feet: ClassVar[int] = 5
    hostile: ClassVar[bool] = False
    on_self: ClassVar[bool] = False
    on_bodies: ClassVar[bool] = False

    def candidates(self, fight: Fight, me: Creature) -> Aim | None:
        return Aim("target", nearest_first(fight, me, self.hostile))

    def misaimed(self, fight: Fight, me: Creature) -> Text | None:
        target = fight.find(me, self.target)
        if target is None or (target is me and not self.on_self) or (target.life is _OUT and not self.on_bodies):
            return Text("There is no such target.")
        return self.unfit(fight, me, target) or out_of_range(fight, me, target, self.reach(fight, me))

    def choices(self, fight: Fight, me: Creature, aim: Aim) -> list[Any]:
        if type(self).misaimed is AtCreature.misaimed:  # Most are too far away, which is quick to see.
            feet, creatures = self.reach(fight, me), fight.creatures
            aim = Aim(aim.field, [other for other in aim.choices if me.feet_to(creatures[other]) <= feet])
        return super().choices(fight, me, aim)

    def reach(self, fight: Fight, me: Creature) -> int:
        return self.feet

    def unfit(self, fight: Fight, me: Creature, target: Creature) -> Text | None:
        return None

    def harms(self) -> Iterable[str]:
        return (self.target,) if self.hostile else ()


def nearest_first(fight: Fight, me: Creature, enemies_only: bool) -> list[str]:
    known = [other for other in fight.known_to(me) if not enemies_only or other.side != me.side]
    known.sort(key=lambda other: (other.life is _OUT, other is me, me.feet_to(other)))
    return [other.id for other in known]


def out_of_range(fight: Fight, me: Creature, target: Creature, feet: int) -> Text | None:
    distance = me.feet_to(target)
    if distance > feet:
        return _too_far(target.label, distance, feet)
    if me.ethereal != target.ethereal or (target is not me and (me.absent or target.absent)):
        return Text("That is on the other plane.")
    if not fight.line_clear(me, target):
        return Text("There is no clear line to {name}.", name=target.label)
    return None


@lru_cache(maxsize=4096)
def _too_far(name: Text, distance: int, feet: int) -> Text:
    """The most common refusal, so it is worded only once."""
    return Text(
        "{name} is {distance} away; the range is {range}.", name=name, distance=Feet(distance), range=Feet(feet)
    )


def no_free_hand(me: Creature) -> Text | None:
    return None if me.free_hands else NO_FREE_HAND
