"""The figures of a magic item, which the kinds of effect in content/treasures go by."""

from dataclasses import dataclass, field

from tischrunde.fifth.equipment.weapon import Item
from tischrunde.fifth.tables import DiceField


@dataclass(frozen=True)
class StoredSpell:
    spell: str
    price: int = 1
    """In charges."""
    up_to: int = 0
    """The highest level to which further charges raise it, at one a level."""
    self_only: bool = False


@dataclass(frozen=True, kw_only=True)
class MagicItem(Item):
    attuned_by: tuple[str, ...] = ()
    """Classes, or "spellcaster"."""
    ac: int = 0
    saves: int = 0
    checks: int = 0
    advantage: tuple[str, ...] = ()
    """Skills."""
    resistances: tuple[str, ...] = ()
    immunities: tuple[str, ...] = ()
    switches: tuple[str, ...] = ()
    sets: dict[str, int] = field(default_factory=dict)
    """The least that each ability score is."""
    raises: dict[str, int] = field(default_factory=dict)
    charges: int = 0
    """They are counted in the resource that has the item's id."""
    crumbles: bool = False
    """On a 1 in 20, when its last charge is spent."""
    held: bool = False
    """Casting from it takes a hand."""
    spells: tuple[StoredSpell, ...] = ()
    dc: int | None = None
    extra_damage: tuple[tuple[DiceField, str], ...] = ()
    foe: str | None = None
    """The creature type that takes `foe_damage` as well."""
    foe_damage: DiceField | None = None
