"""What the dragonborn have from their ancestor."""

from dataclasses import dataclass
from typing import Any

from tischrunde.core.decision import Aim, Flow, answer
from tischrunde.core.dice import Formula
from tischrunde.core.text import Text
from tischrunde.fifth.action import Preview
from tischrunde.fifth.actions.cast import show_area
from tischrunde.fifth.bestiary.rider import Rider
from tischrunde.fifth.combat.damage import take_blast
from tischrunde.fifth.combat.rolls import Amount, save
from tischrunde.fifth.combat.strikes import cover_of
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.effects.features import Feature, FeatureUse
from tischrunde.fifth.effects.lasting import announce, end_all
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.state import closed_mask
from tischrunde.fifth.terms import ABILITIES, DAMAGE_TYPES
from tischrunde.grid.areas import Area
from tischrunde.grid.squares import SQUARE_FEET, Square

_LINE, _CONE = Area("line", 30), Area("cone", 15)


@dataclass(frozen=True, slots=True)
class _Ancestry:
    damage_type: str
    area: Area
    save: str = "dex"


_ANCESTRIES = {
    "black": _Ancestry("acid", _LINE),
    "blue": _Ancestry("lightning", _LINE),
    "brass": _Ancestry("fire", _LINE),
    "bronze": _Ancestry("lightning", _LINE),
    "copper": _Ancestry("acid", _LINE),
    "gold": _Ancestry("fire", _CONE),
    "green": _Ancestry("poison", _CONE, "con"),
    "red": _Ancestry("fire", _CONE),
    "silver": _Ancestry("cold", _CONE, "con"),
    "white": _Ancestry("cold", _CONE, "con"),
}


def _ancestry(me: Creature) -> _Ancestry:
    """An imported character that names no colour counts as red."""
    return _ANCESTRIES[next(iter(me.sheet.choices.get("draconic-ancestry", ())), "red")]


class DamageResistance(Effect, kind="damage-resistance"):
    label = Text("Draconic Resistance")
    text = Text("Half damage of the type that you breathe.")

    def shape(self, me: Creature) -> None:
        me.resistances.add(_ancestry(me).damage_type)


class BreathWeapon(Feature, kind="breath-weapon"):
    label = Text("Breath Weapon")
    text = Text("Once between rests, breathe your ancestor’s element in a cone or line. A save halves the damage.")
    recovers = "short"

    def uses(self, me: Creature) -> int:
        return 1

    def ratings(self, me: Creature) -> list[object]:
        ancestry = _ancestry(me)
        return [
            Rider(save=ancestry.save, dc=me.dc_by("con"), dice=_dice(me), damage_type=ancestry.damage_type).summary,
            ancestry.area,
        ]


@answer("breath-weapon")
class Exhale(FeatureUse, of="breath-weapon"):
    square: Square = (-1, -1)

    can_be_readied = True

    def candidates(self, fight: Fight, me: Creature) -> Aim:
        return Aim("square", ())

    def choices(self, fight: Fight, me: Creature, aim: Aim) -> list[Any]:
        return fight.board.unmask(_aim_mask(fight, me))

    def misaimed(self, fight: Fight, me: Creature) -> Text | None:
        legal = fight.board.bit.get(self.square, 0) & _aim_mask(fight, me)
        return None if legal else Text("Pick a square within range that you have a clear line to.")

    def preview(self, fight: Fight, me: Creature) -> Preview:
        ancestry, area = _ancestry(me), self._area(fight, me, closed_mask(fight.knowledge(me).portals))
        inside = _caught(fight, me, area, fight.known_to(me))
        preview = Preview(area=area, affected=[creature.id for creature in inside])
        preview.notes += (
            Text("{dice} {type}.", dice=_dice(me), type=DAMAGE_TYPES[ancestry.damage_type]),
            Text("{ability} save against DC {dc}.", ability=ABILITIES[ancestry.save], dc=me.dc_by("con")),
        )
        if inside:
            preview.notes.append(Text("In the area: {names}.", names=[creature.label for creature in inside]))
        if any(creature.side == me.side for creature in inside):
            preview.warnings.append(Text("Your own side is in the area."))
        return preview

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        end_all(fight, me, "hidden")
        self.use(fight, me)
        area, everyone = self._area(fight, me, fight.closed), list(fight.creatures.values())
        show_area(fight, self.feature, area)
        if victims := _caught(fight, me, area, everyone):
            # Being asked to roll for a seemingly empty area would tell that someone is in it.
            secret = not any(fight.find(me, victim.id) for victim in victims)
            damage = Amount().roll(fight, me, self.feature, _dice(me), secret=secret)
            for victim in victims:
                yield from self._scorch(fight, me, victim, damage)
        yield from announce(fight, "attack", me)

    def _scorch(self, fight: Fight, me: Creature, victim: Creature, damage: Amount) -> Flow[None]:
        ability, damage_type = _ancestry(me).save, _ancestry(me).damage_type
        fight.fought(me, victim)
        cover = cover_of(fight, me.square, victim, list(fight.creatures.values()), me.altitude)
        saved = yield from save(
            fight, victim, ability, me.dc_by("con"), self.feature, against=(damage_type,), cover=cover, source=me
        )
        yield from take_blast(fight, victim, damage, damage_type, ability, saved, source=me, cause=self.feature)

    def _area(self, fight: Fight, me: Creature, closed: int) -> list[Square]:
        return _ancestry(me).area.squares(fight.board, me.square_towards(self.square), self.square, closed, me.altitude)


def _dice(me: Creature) -> Formula:
    return Formula(2 + sum(me.sheet.level >= level for level in (6, 11, 16)), 6)


def _aim_mask(fight: Fight, me: Creature) -> int:
    return fight.board.around(me.square, _ancestry(me).area.feet // SQUARE_FEET + me.span - 1) & ~me.mask


def _caught(fight: Fight, me: Creature, area: list[Square], around: list[Creature]) -> list[Creature]:
    mask, feet = fight.board.mask(area), _ancestry(me).area.feet
    inside = (other for other in around if other.mask & mask and abs(other.height - me.height) <= feet)
    return [other for other in inside if other is not me and other.takes_room and other.ethereal == me.ethereal]
