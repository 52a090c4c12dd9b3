"""What a treasure can be: an item, or a rarity on whose table it is rolled."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, partial
from typing import Annotated

from tischrunde.core.files import Slug, one_of
from tischrunde.core.text import Text
from tischrunde.fifth.equipment.items import ARMORS, BONUSES, ITEMS, MAGIC_ITEMS, NAMED_ARMORS, NAMED_WEAPONS, POTIONS
from tischrunde.fifth.tables import Named, Table, joined

DEFAULT_TREASURES = [
    f"potion-of-{name}"
    for name in (
        "healing", "greater-healing", "superior-healing", "heroism", "invisibility", "speed", "hill-giant-strength",
        "fire-resistance", "clairvoyance", "gaseous-form", "climbing", "flying",
    )
]  # fmt: skip

_RARITY_NAMES = {
    "common": Text("Any common item"),
    "uncommon": Text("Any uncommon item"),
    "rare": Text("Any rare item"),
    "very-rare": Text("Any very rare item"),
    "legendary": Text("Any legendary item"),
}
_RARITY_ALIASES = {
    "common": "gewöhnlich", "uncommon": "ungewöhnlich", "rare": "selten", "very-rare": "sehr selten",
    "legendary": "legendär",
}  # fmt: skip
_WITH_A_BONUS = ("dagger", "mace", "rapier", "longsword", "greataxe", "longbow", "shield")
"""A few only, or they would crowd out all else."""
_BY_LEVEL = (
    (17, ("rare", "very-rare", "very-rare", "legendary")),
    (11, ("uncommon", "rare", "rare", "very-rare")),
    (5, ("uncommon", "uncommon", "uncommon", "rare")),
    (3, ("common", "uncommon", "uncommon", "uncommon")),
)


@dataclass(frozen=True)
class _AnyOf(Named):
    name: str


RARITIES = Table({rarity: partial(_AnyOf, name.template) for rarity, name in _RARITY_NAMES.items()})
TREASURES: Mapping[str, Named] = joined(RARITIES, ITEMS)
TreasureName = Annotated[Slug, one_of(TREASURES, _RARITY_ALIASES)]


@cache
def treasures_of(rarity: str) -> tuple[str, ...]:
    """Only what the referee enforces, and no body armour, which takes minutes to put on."""
    shields = (key for key in NAMED_ARMORS if ARMORS[key].category == "shield")
    plus = (f"{key}-{bonus}" for key in _WITH_A_BONUS for bonus in BONUSES)
    candidates = (*POTIONS, *MAGIC_ITEMS, *NAMED_WEAPONS, *shields, *plus)
    return tuple(key for key in candidates if ITEMS[key].rarity == rarity and not ITEMS[key].ruled)


def treasures_for(level: int) -> list[str]:
    """A scenario's treasure table for a party of this level."""
    return list(next((table for least, table in _BY_LEVEL if level >= least), DEFAULT_TREASURES))
