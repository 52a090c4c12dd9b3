"""Magic items that are worn: rings, cloaks, boots, armour and the like."""

from collections.abc import Iterable

from tischrunde.core.decision import Flow, answer
from tischrunde.core.text import Text
from tischrunde.fifth.action import Action
from tischrunde.fifth.combat.damage import Blow
from tischrunde.fifth.combat.rolls import Amount, Roll
from tischrunde.fifth.combat.strikes import Strike
from tischrunde.fifth.content.treasures.base import Enchanted, ItemEffect, Usable
from tischrunde.fifth.content.treasures.potions import Vanished
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import MULTIPLIES, SETS, Effect
from tischrunde.fifth.effects.lasting import add_effect, end_all
from tischrunde.fifth.equipment.weapon import Weapon
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.fifth.prompts import confirm
from tischrunde.fifth.terms import Cost

_BOWS = ("longbow", "shortbow")


class ScoreItem(ItemEffect, kind="score-item"):
    order = SETS

    def shape(self, me: Creature) -> None:
        before = me.modifier("con")
        for ability, least in self.item.sets.items():
            me.scores[ability] = max(me.scores[ability], least)
        for ability, more in self.item.raises.items():
            me.scores[ability] = max(me.scores[ability], min(me.sheet.scores[ability] + more, 20))
        me.max_hp += (me.modifier("con") - before) * me.sheet.level


class Striding(ItemEffect, kind="striding"):
    order = SETS

    def shape(self, me: Creature) -> None:
        me.speed = max(me.speed, 30)
        me.abilities.add("stout")


class BracersOfDefense(ItemEffect, kind="bracers-of-defense"):
    def shape(self, me: Creature) -> None:
        if not me.armor and not me.shield:
            me.ac += 2


class BracersOfArchery(ItemEffect, kind="bracers-of-archery"):
    label = Text("Bracers of Archery")

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if _is_bow(roll.weapon) and not roll.proficient:
            roll.proficient = True
            roll.add("proficiency", me.sheet.proficiency)

    def adding_damage(self, fight: Fight, me: Creature, strike: Strike, damage: Amount) -> None:
        damage.add(self.kind, 2 * _is_bow(strike.weapon))


def _is_bow(weapon: Weapon | None) -> bool:
    return weapon is not None and weapon.model in _BOWS


class GogglesOfNight(ItemEffect, kind="goggles-of-night"):
    order = MULTIPLIES

    def shape(self, me: Creature) -> None:
        me.senses["darkvision"] = me.senses.get("darkvision", 0) + 60


class SpellResistant(ItemEffect, kind="spell-resistant-item"):
    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.kind == "save" and self.helps_with(roll) and self.in_use(me):
            roll.advantage.append(self.subject)

    def helps_with(self, roll: Roll) -> bool:
        return roll.purpose in SPELLS


class SpellguardShield(SpellResistant, kind="spellguard-shield"):
    label = Text("Spellguard Shield")

    def helps_with(self, roll: Roll) -> bool:
        return roll.magical

    def attacked(self, fight: Fight, me: Creature, strike: Strike) -> None:
        if strike.weapon is None and self.in_use(me):
            strike.roll.disadvantage.append(self.kind)


class ArrowCatchingShield(ItemEffect, kind="arrow-catching-shield"):
    label = Text("Arrow-Catching Shield")

    def attacked(self, fight: Fight, me: Creature, strike: Strike) -> None:
        if not strike.melee and self.in_use(me):
            strike.guard += 2


class AdamantineArmor(ItemEffect, kind="adamantine-armor"):
    def attacked(self, fight: Fight, me: Creature, strike: Strike) -> None:
        strike.never_critical |= self.in_use(me)


class ElvenChain(ItemEffect, kind="elven-chain"):
    label = Text("Elven Chain")

    def shape(self, me: Creature) -> None:
        if self.in_use(me) and (not me.shield or "shield" in me.sheet.training):
            me.abilities.discard("untrained-armor")


class CloakOfDisplacement(ItemEffect, kind="cloak-of-displacement"):
    label = Text("Cloak of Displacement")

    def attacked(self, fight: Fight, me: Creature, strike: Strike) -> None:
        if me.able and me.speed and self.kind not in me.last_used:
            strike.roll.disadvantage.append(self.kind)

    def damaged(self, fight: Fight, me: Creature, blow: Blow) -> Flow[None]:
        me.last_used[self.kind] = fight.state.turn
        yield from ()

    def turn_started(self, fight: Fight, me: Creature) -> None:
        me.last_used.pop(self.kind, None)


class BootsOfSpeed(Usable, kind="boots-of-speed"):
    label = Text("Boots of Speed")
    price = Cost.BONUS

    def use(self, fight: Fight, me: Creature) -> None:
        add_effect(fight, me, Effect.of("fleet", subject=self.subject, turns=100, clock=me.id))


class Fleet(Effect, kind="fleet"):
    label = Text("Boots of Speed")
    text = Text("Double speed, and opportunity attacks on you have disadvantage.")
    visible = True
    order = MULTIPLIES

    def shape(self, me: Creature) -> None:
        me.speed *= 2

    def attacked(self, fight: Fight, me: Creature, strike: Strike) -> None:
        if strike.occasion == "opportunity":
            strike.roll.disadvantage.append(self.kind)

    def lapsed(self, me: Creature) -> bool:
        return self.subject not in me.attuned


class RingOfEvasion(Enchanted, kind="ring-of-evasion"):
    label = policy = Text("Ring of Evasion")

    def after_roll(self, fight: Fight, me: Creature, roll: Roll) -> Flow[None]:
        if roll.kind != "save" or roll.ability != "dex" or roll.dc is None or roll.meets(roll.dc):
            return
        question = Text("{name} has failed a Dexterity save. Spend a charge to succeed?", name=me.label)
        if me.can_react and me.left(self.subject) > 0 and (yield from confirm(fight, me, self.kind, question)):
            me.reaction = False
            me.spend(self.subject)
            roll.add(self.kind, roll.dc - roll.total)


class RingOfInvisibility(Usable, kind="ring-of-invisibility"):
    label = Text("Ring of Invisibility")

    def actions(self, fight: Fight, me: Creature) -> Iterable[Action]:
        return (Reappear(),) if me.effect("ring-invisibility") else super().actions(fight, me)

    def hindrance(self, me: Creature) -> Text | None:
        return Text("It is already in effect.") if me.effect("ring-invisibility") else None

    def use(self, fight: Fight, me: Creature) -> None:
        add_effect(fight, me, Effect.of("ring-invisibility", subject=self.subject))


class RingInvisibility(Vanished, kind="ring-invisibility"):
    def lapsed(self, me: Creature) -> bool:
        return self.subject not in me.attuned


@answer("reappear-from-ring")
class Reappear(Action):
    label = Text("Turn visible")
    group = "item"
    price = Cost.BONUS

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        return None if me.effect("ring-invisibility") else Text("{name} does not have that.", name=me.label)

    def apply(self, fight: Fight, me: Creature) -> None:
        end_all(fight, me, "ring-invisibility")


class PearlOfPower(Usable, kind="pearl-of-power"):
    label = Text("Pearl of Power")

    def _slot(self, me: Creature) -> str | None:
        slots = [(level, f"slot-{level}") for level in (1, 2, 3)] + [(me.sheet.pact_slots[1], "pact-slot")]
        return next(
            (slot for level, slot in sorted(slots, reverse=True) if level <= 3 and me.spent.get(slot, 0) > 0), None
        )

    def hindrance(self, me: Creature) -> Text | None:
        return None if self._slot(me) else Text("No spell slot up to level 3 is spent.")

    def use(self, fight: Fight, me: Creature) -> None:
        me.spend(self._slot(me) or "", -1)


class GlovesOfMissileSnaring(ItemEffect, kind="gloves-of-missile-snaring"):
    label = policy = Text("Gloves of Missile Snaring")

    def incoming(self, fight: Fight, me: Creature, blow: Blow) -> Flow[None]:
        shot = blow.by_weapon and blow.strike is not None and not blow.strike.melee
        question = Text("A missile hits {name}. Snatch at it?", name=me.label)
        if shot and me.can_react and me.free_hands and (yield from confirm(fight, me, self.kind, question)):
            me.reaction = False
            blow.reductions.append((self.kind, max(fight.roll(me, 10, self.kind) + me.modifier("dex"), 0)))
