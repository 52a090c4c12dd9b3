"""Damaging spells of level 3 and up that need more than a save and dice."""

from collections.abc import Iterator
from dataclasses import replace

from tischrunde.core.decision import Flow
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.actions.doors import batter
from tischrunde.fifth.combat.rolls import Amount
from tischrunde.fifth.content.features.spellcraft import maximise
from tischrunde.fifth.content.spells.countermagic import Aftermath
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.lasting import end_effect
from tischrunde.fifth.effects.patterns import SavedAgainst
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.casting import HIGHEST_SLOT
from tischrunde.fifth.magic.spell import Spell
from tischrunde.fifth.magic.spell_behaviours import SavingThrow, spread
from tischrunde.fifth.magic.spellwork import Behaviour, Casting
from tischrunde.fifth.prompts import choose
from tischrunde.fifth.surroundings.senses import sight_of
from tischrunde.fifth.terms import DAMAGE_TYPES
from tischrunde.grid.squares import Square

LEAP_FEET = 30


class AlsoAtDoors(Behaviour):
    """With the option "door" it is aimed at a shut door or window."""

    def adapted(self, spell: Spell, slot: int, option: str) -> Spell:
        return replace(spell, aim="portal", save=None) if option == "door" else spell

    def portals(self, fight: Fight, me: Creature, spell: Spell) -> Iterator[int]:
        seen, looks = fight.in_range(me, spell.range) & sight_of(fight, me), fight.knowledge(me).portals
        return (
            i for i, beside in enumerate(fight.board.beside_mask) if seen & beside and looks[i] in ("closed", "locked")
        )


class Explosion(SavingThrow, name="explosion"):
    """Its sphere goes round corners."""

    def squares(self, fight: Fight, casting: Casting, closed: int) -> list[Square]:
        assert casting.spell.area is not None and casting.square is not None
        return spread(fight.board, casting.spell.area, casting.square, closed)


class Blight(Behaviour, name="blight"):
    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        for target in casting.targets:
            if not casting.spares(fight, target):
                plant = target.sheet.creature_type == "plant"
                saved = yield from casting.saves(fight, target, casting.spell.id if plant else None)
                damage = yield from casting.damage(fight)
                if plant:
                    maximise(damage)
                yield from casting.hurt(fight, target, damage, saved)


class ChainLightning(AlsoAtDoors, SavingThrow, name="chain-lightning"):
    def afterwards(self, fight: Fight, casting: Casting, damage: Amount | None) -> Flow[None]:
        if casting.portal is not None:
            yield from batter(fight, casting.caster, casting.portal, casting.roll(fight), "lightning")

    def ill_matched(self, spell: Spell, targets: list[Creature]) -> Text | None:
        if all(targets[0].feet_to(other) <= LEAP_FEET for other in targets):
            return None
        return Text("The other targets must be within {feet} of the first.", feet=Feet(LEAP_FEET))


class FlameStrike(SavingThrow, name="flame-strike"):
    def complete_aim(self, fight: Fight, casting: Casting) -> Flow[None]:
        spell = casting.spell
        if casting.slot > spell.level:
            ((dice, second),), first = spell.extra_damage, spell.damage_type or ""
            options = {kind: DAMAGE_TYPES[kind] for kind in (second, first)}
            question = Text("Which damage does the higher slot add to?")
            if (yield from choose(fight, casting.caster, "damage-type", question, options)) == second:
                casting.spell = replace(spell, damage_type=second, extra_damage=((dice, first),))


class IceStorm(SavingThrow, name="ice-storm"):
    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        yield from super().run(fight, casting)
        if casting.area:
            casting.leave_effect(fight, casting.caster, area=tuple(casting.area))

    def failed(self, fight: Fight, casting: Casting, target: Creature) -> Flow[None]:
        yield from ()


class Hailstones(Aftermath, kind="ice-storm"):
    label = Text("Hailstones")
    text = Text("Difficult terrain.")
    slows = stacks = True


class Sunburst(SavingThrow, name="sunburst"):
    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        dispel_darkness(fight, fight.board.mask(casting.area), HIGHEST_SLOT)
        yield from super().run(fight, casting)

    def saves(self, fight: Fight, casting: Casting, target: Creature) -> Flow[bool]:
        shuns_light = target.sheet.creature_type in ("undead", "ooze")
        return casting.saves(fight, target, casting.spell.id if shuns_light else None)


class SunBlind(Aftermath, SavedAgainst, kind="sunburst"):
    label = Text("Sunburst")
    text = Text("Blinded. Saves again at the end of each turn.")
    conditions = ("blinded",)
    ability = "con"


def dispel_darkness(fight: Fight, lit: int, highest: int) -> None:
    """End each spell of darkness, up to a level, that reaches into a mask of squares."""
    for zone in fight.zones:
        if zone.darkens and zone.spell and zone.slot <= highest and fight.board.mask(zone.area) & lit:
            end_effect(fight, fight.creatures[zone.source or ""], zone)
