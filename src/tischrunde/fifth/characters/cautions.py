"""Gear that a character may have, but that does not serve it."""

from tischrunde.core.text import Text
from tischrunde.fifth.combat.means import weapons_of
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.derived import armor_toll
from tischrunde.fifth.equipment.items import ARMORS
from tischrunde.fifth.magic.casting import focuses_of
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.fifth.names import name_of


def cautions_for(me: Creature) -> list[Text]:
    cautions = []
    if "untrained-armor" in me.abilities:
        cautions.append(Text("Untrained in this armour: no spells, and disadvantage with Strength and Dexterity."))
    if me.armor and armor_toll(me):
        cautions.append(Text("This armour slows anyone below Strength {score}.", score=ARMORS[me.armor].strength))
    for weapon in map(me.weapon, weapons_of(me)):
        if weapon.ammunition and weapon.ammunition not in me.pack:
            cautions.append(
                Text("{weapon} needs ammunition: {item}.", weapon=weapon.label, item=name_of(weapon.ammunition))
            )
    if not focuses_of(me) and any("M" in SPELLS[key].components for key in me.sheet.spells):
        cautions.append(Text("Some spells need a component pouch or a focus."))
    return cautions
