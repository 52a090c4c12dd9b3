"""Spells that change what can be seen and heard."""

from collections.abc import Iterable
from dataclasses import replace

from tischrunde.core.decision import Flow, answer
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.content.spells.follow_ups import Dismissible
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect, Happening
from tischrunde.fifth.effects.lasting import end_effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.spell import SPELLS, Lasting, Spell
from tischrunde.fifth.magic.spell_behaviours import (
    Spreading,
    UnlessResisted,
    end_earlier,
    spread,
)
from tischrunde.fifth.magic.spellwork import Casting
from tischrunde.fifth.surroundings.lighting import middle_of
from tischrunde.grid.squares import SQUARE_FEET

_ANY_DISTANCE = 1000


class FogCloud(Effect, kind="fog-cloud"):
    label = Text("Fog Cloud")
    text = Text("Nobody sees into, out of or through it.")
    obscures = stacks = True


class Silence(Effect, kind="silence"):
    label = Text("Silence")
    text = Text("Inside, nobody hears, is heard, speaks a spell or takes thunder damage.")
    silences = stacks = True


class Darken(Spreading, name="darkness"):
    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        casting.option = "carried" if casting.square in casting.caster.squares else ""
        return super().run(fight, casting)


class Darkness(Effect, kind="darkness"):
    """With a `subject` it is on something that its caster carries."""

    label = Text("Darkness")
    text = Text("Not even darkvision sees into, out of or through it. It ends light spells up to level 2.")
    darkens = stacks = True

    def began(self, fight: Fight, me: Creature) -> None:
        self._quench(fight)

    def witness(self, fight: Fight, me: Creature, happening: Happening, actor: Creature) -> Flow[None]:
        area = SPELLS[self.spell].area if self.subject else None
        if area and (squares := tuple(spread(fight.board, area, me.square, fight.closed))) != self.area:
            self.area = squares
            fight.changed()
        self._quench(fight)
        yield from ()

    def _quench(self, fight: Fight) -> None:
        board = fight.board
        lights = [(c, e) for c in fight.creatures.values() for e in c.effects if e.glow[1] and e.spell and e.slot <= 2]
        for bearer, light in lights:
            source = middle_of(light.area) if light.area else bearer.square
            lit = board.around(source, sum(light.glow) // SQUARE_FEET) & board.sight.clear_from(source, fight.closed)
            if lit & board.mask(self.area):
                end_effect(fight, bearer, light)


class Kindle(UnlessResisted, name="light"):
    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        end_earlier(fight, casting)
        return super().run(fight, casting)


class Light(Dismissible, kind="light"):
    label = Text("spell::Light")
    text = Text("Sheds bright light for {feet}, and dim light for as far again.", feet=Feet(20))
    visible = True
    glow = (20, 20)


class KnowsProduceFlame(Effect, kind="knows-produce-flame"):
    label = Text("Produce Flame")
    quiet = True

    def actions(self, fight: Fight, me: Creature) -> Iterable[Action]:
        useful = fight.board.dark | fight.board.dim and not me.effect("produce-flame")
        return (HoldFlame("produce-flame"),) if useful else ()


@answer("hold-flame")
class HoldFlame(Cast):
    """Produce Flame as a light. Casting it in the usual way hurls the flame."""

    def variant(self, fight: Fight, me: Creature) -> Text:
        return Text("Hold it as a light")

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        if self.spell != "produce-flame":
            return Text("{name} cannot cast that spell.", name=me.label)
        return super().unavailable(fight, me)

    def harms(self) -> Iterable[str]:
        return ()

    def _aimed(self, me: Creature) -> Spell:
        harmless = replace(me.spell(self.spell), harmful=False, attack=None, dice=None, damage_type=None)
        return replace(harmless, aim="self", does="renewed", lasting=Lasting("produce-flame", 100))


class Flame(Dismissible, kind="produce-flame"):
    label = KnowsProduceFlame.label
    text = Text("Sheds bright light for {feet}, and dim light for as far again.", feet=Feet(10))
    visible = True
    glow = (10, 10)

    def paying(self, fight: Fight, me: Creature, spell: Spell, slot: int) -> None:
        if spell.id == self.spell:
            end_effect(fight, me, self)


class NightSight(Effect, kind="night-sight"):
    label = Text("Darkvision")
    text = Text("Sees {feet} far in the dark.", feet=Feet(60))

    def shape(self, me: Creature) -> None:
        me.extend_sense("darkvision", 60)


class SeesInvisible(Effect, kind="see-invisibility"):
    label = Text("See Invisibility")
    text = Text("Sees invisible creatures as if they were visible.")

    def shape(self, me: Creature) -> None:
        me.extend_sense("see-invisible", _ANY_DISTANCE)
