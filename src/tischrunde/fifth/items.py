"""Weapons, armour, potions, magic items and tools."""

from dataclasses import dataclass
from typing import Literal

from tischrunde.fifth.tables import DiceField, Table, joined, load_table
from tischrunde.fifth.weapon import Item, Weapon


@dataclass(frozen=True, kw_only=True)
class Armor(Item):
    category: Literal["light", "medium", "heavy", "shield"]
    ac: int
    strength: int = 0
    noisy: bool = False
    metal: bool = False

    @property
    def actions_to_doff(self) -> int:
        return {"light": 10, "medium": 10, "heavy": 50, "shield": 1}[self.category]

    @property
    def actions_to_don(self) -> int:
        return {"light": 10, "medium": 50, "heavy": 100, "shield": 1}[self.category]


@dataclass(frozen=True, kw_only=True)
class Potion(Item):
    heals: DiceField | None = None
    effect: str | None = None
    value: int = 0
    subject: str = ""
    rounds: int = 600
    in_default_table: bool = True
    aimed: bool = False
    """The drinker picks a square."""


CARRIED_WEAPONS = load_table("weapons", Weapon)
NATURAL_WEAPONS = load_table("natural_weapons", Weapon)
WEAPONS = joined(CARRIED_WEAPONS, NATURAL_WEAPONS)
ARMORS = load_table("armor", Armor)
POTIONS = load_table("potions", Potion)
MAGIC_ITEMS = load_table("magic_items", Item)
UNARMED = WEAPONS["unarmed-strike"]
ITEMS: Table[Item] = joined(CARRIED_WEAPONS, ARMORS, POTIONS, MAGIC_ITEMS, load_table("gear", Item))
