"""Rust and acid that eat weapons and armour."""

from dataclasses import replace

from tischrunde.core.decision import Flow
from tischrunde.core.text import Text
from tischrunde.fifth.bestiary.rider import Rider
from tischrunde.fifth.combat.strikes import Strike
from tischrunde.fifth.content.traits.afflicting import Ailment
from tischrunde.fifth.content.traits.powers import Power
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.effects.lasting import add_effect, end_effect
from tischrunde.fifth.equipment.items import ARMORS, ITEMS
from tischrunde.fifth.equipment.weapon import Weapon
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.names import LINES

LINES["corrodes"] = Text("Something of {target}’s corrodes: {item}.")
LINES["crumbles"] = Text("Something of {target}’s crumbles away: {item}.")
_WOODEN = ("club", "greatclub", "quarterstaff", "sling", "shortbow", "longbow", "whip", "net", "blowgun")
_WORST_WEAPON_PENALTY = 5


class Corroded(Effect, kind="corroded"):
    """`subject` is the item, and `value` its penalty."""

    label = Text("Corroded gear")
    text = Text("A weapon deals less damage, or armour gives less AC, for good.")
    visible = stacks = True

    def shape(self, me: Creature) -> None:
        me.ac -= self.value * (self.subject in (me.armor, me.shield))

    def wielding(self, me: Creature, weapon: Weapon) -> Weapon:
        if weapon.id != self.subject:
            return weapon
        return replace(weapon, damage_bonuses=(*weapon.damage_bonuses, (self.kind, -self.value)))


def metal_on(creature: Creature) -> list[str]:
    """What it wears and holds of metal without magic, armour first."""
    armor = [creature.armor] if creature.armor and ARMORS[creature.armor].metal else []
    weapons = (weapon for weapon in creature.weapons if creature.weapon(weapon).model not in _WOODEN)
    return [item for item in (*armor, *weapons, creature.shield) if item and not ITEMS[item].rarity]


def corrode(fight: Fight, owner: Creature, item: str) -> None:
    wear = next((e for e in owner.effects if (e.kind, e.subject) == ("corroded", item)), None)
    penalty = 1 + (wear.value if wear else 0)
    limit = ARMORS[item].ac - 10 * (item == owner.armor) if item in ARMORS else _WORST_WEAPON_PENALTY
    fight.tell("corrodes" if penalty < limit else "crumbles", target=owner, item=item)
    if penalty >= limit:
        if item in owner.weapons:
            owner.weapons.remove(item)
        owner.armor, owner.shield = (None if worn == item else worn for worn in (owner.armor, owner.shield))
        if wear:
            end_effect(fight, owner, wear)
    elif wear:
        wear.value = penalty
    else:
        add_effect(fight, owner, Effect.of("corroded", subject=item, value=penalty))
    fight.changed(owner)


class CorrodeMetal(Effect, kind="corrode-metal"):
    label = Text("Corrode Metal")
    text = Text("A metal weapon without magic that hits it deals 1 less damage from then on, and crumbles at −5.")

    def attack_ended(self, fight: Fight, me: Creature, strike: Strike) -> Flow[None]:
        weapon = strike.weapon
        if strike.hit and strike.melee and weapon and not weapon.magical and weapon.id in metal_on(strike.attacker):
            corrode(fight, strike.attacker, weapon.id)
        yield from ()


class ArmorEaten(Ailment, kind="armor-eaten"):
    label = Text("Eats armour")
    text = Text("Metal armour without magic loses 1 AC, and crumbles at AC 10.")

    @classmethod
    def inflict(cls, fight: Fight, me: Creature, victim: Creature, rider: Rider, cause: str, dealt: int) -> Flow[None]:
        if victim.armor and victim.armor in metal_on(victim):
            corrode(fight, victim, victim.armor)
        yield from ()


class Rusting(Ailment, kind="rusting"):
    label = Text("Rust")
    text = Text("Metal armour rusts, or else a weapon in hand, or else a shield.")

    @classmethod
    def inflict(cls, fight: Fight, me: Creature, victim: Creature, rider: Rider, cause: str, dealt: int) -> Flow[None]:
        for item in metal_on(victim)[:1]:
            corrode(fight, victim, item)
        yield from ()


class Antennae(Power, kind="antennae"):
    label, text = Text("Antennae"), Rusting.text

    def unfit(self, fight: Fight, me: Creature, target: Creature) -> Text | None:
        return None if metal_on(target) else Text("{name} is not open to that now.", name=target.label)
