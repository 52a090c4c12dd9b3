"""The six fighting styles."""

from dataclasses import replace

from tischrunde.core.decision import Flow
from tischrunde.core.text import Text
from tischrunde.fifth.combat.rolls import Amount
from tischrunde.fifth.combat.strikes import Strike
from tischrunde.fifth.content.features.manoeuvres import react
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import MULTIPLIES, Effect, Switch
from tischrunde.fifth.equipment.weapon import Weapon
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.surroundings.senses import sees


class Archery(Effect, kind="archery"):
    label = Text("style::Archery")
    text = Text("+2 to hit with ranged weapons.")

    def wielding(self, me: Creature, weapon: Weapon) -> Weapon:
        if weapon.reach or weapon.category == "natural":
            return weapon
        return replace(weapon, attack_bonuses=(*weapon.attack_bonuses, (self.kind, 2)))


class Defense(Effect, kind="defense"):
    label = Text("style::Defence")
    text = Text("+1 AC in armour.")

    def shape(self, me: Creature) -> None:
        me.ac += me.armor is not None


class Dueling(Effect, kind="dueling"):
    label = Text("style::Duelling")
    text = Text("+2 damage while your only weapon is a one-handed melee weapon.")

    def wielding(self, me: Creature, weapon: Weapon) -> Weapon:
        one_handed = weapon.reach and weapon.category != "natural" and "two-handed" not in weapon.properties
        if not one_handed or me.weapons not in ([], [weapon.id]):
            return weapon
        # The bonus is worth more than the larger die of two hands.
        return replace(weapon, versatile=None, damage_bonuses=(*weapon.damage_bonuses, (self.kind, 2)))


class GreatWeaponFighting(Effect, kind="great-weapon-fighting"):
    label = Text("Great Weapon Fighting")
    text = Text("Swinging a weapon with both hands, you roll each damage die below 3 again, once.")
    order = MULTIPLIES  # After the further dice of a critical hit.

    def adding_damage(self, fight: Fight, me: Creature, strike: Strike, damage: Amount) -> None:
        weapon = strike.weapon
        if not weapon or not strike.melee:
            return
        if "two-handed" not in weapon.properties and not (weapon.versatile and me.free_hands):
            return
        for index, (label, _, sides, results) in enumerate(damage.parts):
            if sides and label in (weapon.id, "savage-attacks", "brutal-critical"):
                again = tuple(fight.roll(me, sides, self.kind) if result <= 2 else result for result in results)
                damage.parts[index] = (label, sum(again), sides, again)


class Protection(Effect, kind="protection"):
    label = Text("style::Protection")
    text = Text("With a shield and your reaction, give disadvantage to an attack on an ally next to you.")
    policy = Text("Protect allies with the shield")

    def watching_strike(self, fight: Fight, me: Creature, strike: Strike) -> Flow[None]:
        ally, attacker = strike.target, strike.attacker
        if ally is None or me in (ally, attacker) or ally.side != me.side or strike.roll.disadvantage:
            return
        ready = me.shield and "bodiless" not in me.abilities and me.ethereal == ally.ethereal
        if ready and fight.within(me, ally, 5) and sees(fight, me, attacker):
            question = Text("{ally} is attacked. Does {name} raise the shield?", ally=ally.label, name=me.label)
            if (yield from react(fight, me, self, question)):
                strike.roll.disadvantage.append(self.kind)


class TwoWeaponFighting(Switch, kind="two-weapon-fighting"):
    label = Text("Two-Weapon Fighting")
    text = Text("Your ability modifier counts for the damage of the off hand too.")
