"""Levitate. How a floating creature pulls itself along walls is a matter of `Footing`."""

from collections.abc import Iterable

from tischrunde.core.decision import Flow, answer
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.action import Action, Preview
from tischrunde.fifth.actions.move import preview_move
from tischrunde.fifth.actions.vertical.flying import altitudes_within, rise_or_sink
from tischrunde.fifth.content.spells.follow_ups import FollowUp
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.effects.lasting import end_effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.spell import SPELLS, Spell
from tischrunde.fifth.magic.spell_behaviours import (
    UnlessResisted,
)
from tischrunde.fifth.magic.spellwork import Casting
from tischrunde.fifth.surroundings.movement import arrive
from tischrunde.fifth.terms import Cost, Size
from tischrunde.grid.squares import SQUARE_FEET

MOST_FEET = 20
"""Of rising when the spell is cast, and of rising or sinking in a turn."""


def _hoist(fight: Fight, target: Creature, altitude: int) -> Flow[None]:
    target.clinging = 0
    fight.revision += 1
    fight.place(target, target.square, altitude)
    fight.tell("hovers", target, feet=altitude)
    yield from arrive(fight, target, None)


class Levitate(UnlessResisted, name="levitate"):
    def unfit(self, fight: Fight, me: Creature, spell: Spell, target: Creature) -> Text | None:
        if target.size > Size.MEDIUM:
            return Text("{name} is too heavy.", name=target.label)
        return super().unfit(fight, me, spell, target)

    def affect(self, fight: Fight, casting: Casting, target: Creature) -> Flow[None]:
        if casting.leave_effect(fight, target):
            casting.leave_effect(fight, casting.caster, target.id, kind="holding-aloft")
            yield from _hoist(fight, target, max((target.altitude, *altitudes_within(fight, target, MOST_FEET))))


class Levitating(Effect, kind="levitate"):
    label = Text("Levitate")
    text = Text("Floats, and can only pull itself along a wall or ceiling, as if climbing.")
    visible = True

    def shape(self, me: Creature) -> None:
        me.abilities.add("levitating")

    def ended(self, fight: Fight, me: Creature) -> None:
        caster = fight.creatures[self.source or ""]
        for hold in [hold for hold in _holds(caster) if hold.subject == me.id]:
            end_effect(fight, caster, hold)
        if me.altitude and not me.flies and "levitating" not in me.abilities:
            me.clinging = 0
            fight.place(me, me.square, 0)
            fight.tell("floats-down", me)


class HoldingAloft(Effect, kind="holding-aloft"):
    """The caster's end of the spell. `subject` is who floats."""

    label = Levitating.label
    quiet = True

    def actions(self, fight: Fight, me: Creature) -> Iterable[Action]:
        return [Hoist(altitude, self.subject) for altitude in self.altitudes(fight, me)]

    def altitudes(self, fight: Fight, me: Creature) -> list[int]:
        target = fight.find(me, self.subject)
        if target is me:
            risen = SQUARE_FEET * me.budget.marks.count(self.kind)
            return altitudes_within(fight, me, min(MOST_FEET - risen, me.movement_left))
        if target is None:
            return []
        feet = SPELLS[self.spell].range
        return [a for a in altitudes_within(fight, target, MOST_FEET) if fight.feet_from(me, target.square, a) <= feet]


def _holds(caster: Creature) -> list[HoldingAloft]:
    """A twinned spell has two."""
    return [effect for effect in caster.effects if isinstance(effect, HoldingAloft)]


@answer("hoist")
class Hoist(FollowUp):
    altitude: int = 0
    target: str = ""
    """Who floats. The first if left out."""

    label = Text("Levitate higher or lower")
    of = "holding-aloft"
    group = "move"
    needs_body = False

    def cost(self, fight: Fight, me: Creature) -> Cost:
        return Cost.MOVEMENT if self.effect(me).subject == me.id else Cost.ACTION

    def variant(self, fight: Fight, me: Creature) -> Text:
        height = Text("{name}", name=Feet(self.altitude)) if self.altitude else Text("To the ground")
        floater = fight.creatures[self.effect(me).subject]
        return Text("{what} ({how})", what=height, how=floater.label) if len(_holds(me)) > 1 else height

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        held = any(self.target in ("", hold.subject) for hold in _holds(me))
        possible = held and self.altitude in self.effect(me).altitudes(fight, me)
        return None if possible else Text("That height is out of reach.")

    def effect(self, me: Creature) -> HoldingAloft:
        return next(hold for hold in _holds(me) if self.target in ("", hold.subject))

    def preview(self, fight: Fight, me: Creature) -> Preview:
        if (target := self.effect(me).subject) != me.id:
            return Preview(affected=[target])
        return preview_move(fight, me, [me.square], abs(self.altitude - me.altitude), [self.altitude])

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        target = fight.creatures[self.effect(me).subject]
        if target is not me:
            return _hoist(fight, target, self.altitude)
        me.budget.marks += (self.of,) * (abs(self.altitude - me.altitude) // SQUARE_FEET)
        return rise_or_sink(fight, me, self.altitude)
