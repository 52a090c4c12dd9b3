"""Weapons, armour, potions, magic items and tools. Magic versions of plain ones are made when first asked for."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property, partial
from typing import Any, Literal, TypeVar

from tischrunde.core.text import Text
from tischrunde.fifth.equipment.magic_item import MagicItem, StoredSpell
from tischrunde.fifth.equipment.weapon import RARITY_ORDER, Item, Weapon
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.fifth.tables import DiceField, Table, joined, load_table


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
    aimed: bool = False
    """The drinker picks a square."""


@dataclass(frozen=True, kw_only=True)
class ForgedArmor(Armor):
    """Of adamantine or mithral."""

    @cached_property
    def label(self) -> Text:
        material = self.id.partition("-")[0]
        return Text("{what} ({how})", what=Text(self.name), how=_MATERIALS[material])


@dataclass(frozen=True, kw_only=True)
class Scroll(MagicItem):
    @cached_property
    def label(self) -> Text:
        return Text("Scroll: {spell}", spell=Text(self.name))


BONUSES = (1, 2, 3)
_MATERIALS = {"adamantine": Text("adamantine"), "mithral": Text("mithral")}
_METAL = (
    "chain-shirt", "scale-mail", "breastplate", "half-plate-armor", "ring-mail", "chain-mail", "splint-armor",
    "plate-armor",
)  # fmt: skip
_SCROLLED = (
    "bless", "cure-wounds", "fog-cloud", "magic-missile", "sleep", "hold-person", "invisibility", "knock", "misty-step",
    "web", "fireball", "fly", "haste", "dimension-door", "greater-invisibility", "cone-of-cold", "mass-cure-wounds",
    "chain-lightning", "heal", "meteor-swarm",
)  # fmt: skip
_SCROLL_RARITY = (0, 0, 1, 1, 2, 2, 3, 3, 3, 4)
_SCROLL_DC = (13, 13, 13, 15, 15, 17, 17, 18, 18, 19)
"""Both by spell level."""

_Gear = TypeVar("_Gear", Weapon, Armor)


def _weapon_plus(base: str, bonus: int) -> Weapon:
    plain = PLAIN_WEAPONS[base]
    return replace(plain, id=f"{base}-{bonus}", base=base, bonus=bonus, magical=True, rarity=RARITY_ORDER[bonus])


def _armor_plus(base: str, bonus: int) -> Armor:
    plain = PLAIN_ARMORS[base]
    rarity = RARITY_ORDER[bonus + (plain.category != "shield")]
    return replace(plain, id=f"{base}-{bonus}", base=base, bonus=bonus, rarity=rarity)


def _forged(material: str, base: str) -> Armor:
    changes: dict[str, Any] = {"id": f"{material}-{base}", "base": base, "rarity": "uncommon"}
    if material == "adamantine":
        changes |= {"kind": "adamantine-armor", "text": Text("A critical hit on you is a normal hit.").template}
    else:
        changes |= {"noisy": False, "strength": 0, "text": Text("Needs no Strength, and makes no noise.").template}
    plain = PLAIN_ARMORS[base]
    return ForgedArmor(**{field.name: getattr(plain, field.name) for field in fields(plain)} | changes)


def _as_gear(plain: Mapping[str, _Gear], key: str) -> _Gear:
    """What needs attunement is plain without it, so its bonus is left to its effect."""
    magic = POWERS[key]
    shared = {field.name: getattr(magic, field.name) for field in fields(Item)}
    shared["bonus"] = 0 if magic.attunement else magic.bonus
    gear = replace(plain[magic.base or ""], **shared)
    return replace(gear, magical=True) if isinstance(gear, Weapon) else gear


def _scroll(key: str) -> MagicItem:
    spell = SPELLS[key]
    text = Text("Casts its spell once, if that is on your class’s list. Above your level it takes a check.")
    return Scroll(
        id=f"scroll-of-{key}",
        name=spell.name,
        text=text.template,
        rarity=RARITY_ORDER[_SCROLL_RARITY[spell.level]],
        kind="spell-scroll",
        spells=(StoredSpell(key),),
        dc=_SCROLL_DC[spell.level],
    )


PLAIN_WEAPONS = load_table("weapons", Weapon)
PLAIN_ARMORS = load_table("armor", Armor)
NAMED_WEAPONS = load_table("magic_weapons", MagicItem)
NAMED_ARMORS = load_table("magic_armor", MagicItem)
SCROLLS = Table({f"scroll-of-{spell}": partial(_scroll, spell) for spell in _SCROLLED if spell in SPELLS})
MAGIC_ITEMS = joined(load_table("magic_items", MagicItem), SCROLLS)
"""Those that are neither weapon, armour nor potion."""
POWERS = joined(NAMED_WEAPONS, NAMED_ARMORS, MAGIC_ITEMS)

CARRIED_WEAPONS: Table[Weapon] = joined(
    PLAIN_WEAPONS,
    Table({f"{key}-{n}": partial(_weapon_plus, key, n) for key in PLAIN_WEAPONS if key != "net" for n in BONUSES}),
    Table({key: partial(_as_gear, PLAIN_WEAPONS, key) for key in NAMED_WEAPONS}),
)
NATURAL_WEAPONS = load_table("natural_weapons", Weapon)
WEAPONS = joined(CARRIED_WEAPONS, NATURAL_WEAPONS)
ARMORS: Table[Armor] = joined(
    PLAIN_ARMORS,
    Table({f"{key}-{n}": partial(_armor_plus, key, n) for key in PLAIN_ARMORS for n in BONUSES}),
    Table({f"{material}-{key}": partial(_forged, material, key) for material in _MATERIALS for key in _METAL}),
    Table({key: partial(_as_gear, PLAIN_ARMORS, key) for key in NAMED_ARMORS}),
)
POTIONS = load_table("potions", Potion)
GEAR = load_table("gear", Item)
UNARMED = WEAPONS["unarmed-strike"]
ITEMS: Table[Item] = joined(CARRIED_WEAPONS, ARMORS, POTIONS, MAGIC_ITEMS, GEAR)
