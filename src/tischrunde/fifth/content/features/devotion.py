"""The features of the Oath of Devotion. Its aura is with the others."""

from collections.abc import Iterable
from dataclasses import replace

from tischrunde.core.decision import Flow, answer
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.action import Action
from tischrunde.fifth.combat.damage import take_damage
from tischrunde.fifth.combat.rolls import Amount, Roll
from tischrunde.fifth.content.features.channel_divinity import TURNING_FEET, fail_against_turning, turn
from tischrunde.fifth.content.features.paladin import UNHOLY
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect, Happening
from tischrunde.fifth.effects.features import Feature, FeatureUse
from tischrunde.fifth.effects.lasting import add_effect, end_all, end_lapsed
from tischrunde.fifth.equipment.weapon import Weapon
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.fifth.terms import Cost

_NIMBUS_FEET, _NIMBUS_DAMAGE = 30, 10
_SUN_SHY = "sunlight-sensitivity"


class SacredWeapon(Feature, kind="sacred-weapon"):
    label = Text("Sacred Weapon")
    text = Text("Channel Divinity: for a minute a weapon shines, is magical, and adds your Charisma to hit.")


@answer("sacred-weapon")
class Consecrate(FeatureUse, of="sacred-weapon"):
    weapon: str = ""

    resource = "channel-divinity"

    @classmethod
    def templates(cls, fight: Fight, me: Creature) -> Iterable[Action]:
        return [cls(weapon) for weapon in dict.fromkeys(me.weapons)] or [cls()]

    def variant(self, fight: Fight, me: Creature) -> Text | None:
        return me.weapon(self.weapon).label if self.weapon else None

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        unarmed = None if self.weapon in me.weapons else Text("That needs a weapon in hand.")
        return super().unavailable(fight, me) or unarmed

    def apply(self, fight: Fight, me: Creature) -> None:
        self.use(fight, me)
        add_effect(fight, me, Effect.of("consecrated-weapon", subject=self.weapon, turns=10, clock=me.id))


class ConsecratedWeapon(Effect, kind="consecrated-weapon"):
    label = SacredWeapon.label
    text = Text("The weapon shines, is magical, and adds Charisma to hit.")
    visible = True
    glow = (20, 20)

    def wielding(self, me: Creature, weapon: Weapon) -> Weapon:
        if weapon.id != self.subject:
            return weapon
        bonus = ("sacred-weapon", max(me.modifier("cha"), 1))
        return replace(weapon, magical=True, attack_bonuses=(*weapon.attack_bonuses, bonus))

    def lapsed(self, me: Creature) -> bool:
        return not me.conscious or self.subject not in me.belongings

    def turn_ended(self, fight: Fight, me: Creature) -> Flow[None]:
        end_lapsed(fight, me)
        yield from ()

    def actions(self, fight: Fight, me: Creature) -> Iterable[Action]:
        return [EndConsecration()] if fight.board.dark | fight.board.dim else ()


@answer("end-sacred-weapon")
class EndConsecration(Action):
    """Offered only where its light could give its bearer away."""

    label = Text("End Sacred Weapon")
    price = Cost.FREE

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        return None if me.effect("consecrated-weapon") else Text("{name} does not have that.", name=me.label)

    def apply(self, fight: Fight, me: Creature) -> None:
        end_all(fight, me, "consecrated-weapon")


class TurnTheUnholy(Feature, kind="turn-the-unholy"):
    label = Text("Turn the Unholy")
    text = Text(
        "Channel Divinity: fiends and undead within {feet} that fail a Wisdom save flee for a minute, or until hurt.",
        feet=Feet(TURNING_FEET),
    )


@answer("turn-the-unholy")
class Censure(FeatureUse, of="turn-the-unholy"):
    resource = "channel-divinity"

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        self.use(fight, me)
        for other in (yield from fail_against_turning(fight, me, me.dc_by("cha"), self.feature, UNHOLY)):
            turn(fight, me, other)


class PurityOfSpirit(Effect, kind="purity-of-spirit"):
    label = Text("Purity of Spirit")
    text = Text("You always have Protection from Evil and Good.")
    conditions = ("protection-from-evil-and-good",)


class HolyNimbus(Feature, kind="holy-nimbus"):
    label = Text("Holy Nimbus")
    text = Text(
        "For a minute you shine: enemies that start a turn within {feet} take 10 radiant damage, "
        "and you save with advantage against the spells of fiends and undead.",
        feet=Feet(_NIMBUS_FEET),
    )

    def uses(self, me: Creature) -> int:
        return 1


@answer("holy-nimbus")
class Shine(FeatureUse, of="holy-nimbus"):
    def apply(self, fight: Fight, me: Creature) -> None:
        self.use(fight, me)
        add_effect(fight, me, Effect.of("shining", turns=10, clock=me.id))


class Shining(Effect, kind="shining"):
    label = HolyNimbus.label
    text = HolyNimbus.text
    visible = True
    glow = (_NIMBUS_FEET, _NIMBUS_FEET)

    def witness(self, fight: Fight, me: Creature, happening: Happening, actor: Creature) -> Flow[None]:
        if happening == "turn-start" and actor.side != me.side and actor in fight.around(me, _NIMBUS_FEET):
            fight.fought(me, actor)
            damage = Amount([("holy-nimbus", _NIMBUS_DAMAGE, 0, ())])
            yield from take_damage(fight, actor, damage, "radiant", magical=True, source=me, cause="holy-nimbus")

    def aura(self, fight: Fight, me: Creature, roller: Creature, roll: Roll) -> None:
        """Its light is sunlight."""
        dazzling = roll.kind == "attack" or roll.purpose == "perception"
        sensitive = _SUN_SHY in roller.conditions and _SUN_SHY not in roll.disadvantage
        if dazzling and sensitive and fight.within(me, roller, _NIMBUS_FEET):
            roll.disadvantage.append(_SUN_SHY)

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.kind == "save" and roll.purpose in SPELLS and roll.source and roll.source.sheet.creature_type in UNHOLY:
            roll.advantage.append("holy-nimbus")
