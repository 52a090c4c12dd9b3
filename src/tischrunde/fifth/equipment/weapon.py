"""The records of things that are carried, and of all that an attack is made with."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, get_args

from tischrunde.core.text import Text
from tischrunde.fifth.bestiary.rider import Rider
from tischrunde.fifth.tables import DiceField, Named

OWN = "own:"
"""Begins the id of what a user has written themselves. Its name follows, and is never translated."""

Rarity = Literal["common", "uncommon", "rare", "very-rare", "legendary", "artifact"]
RARITY_ORDER: tuple[Rarity, ...] = get_args(Rarity)
Property = Literal["finesse", "heavy", "light", "loading", "special", "thrown", "two-handed"]


@dataclass(frozen=True)
class Item(Named):
    id: str
    name: str
    text: str = ""
    missing: str = ""
    """What the referee does not enforce of it."""
    ruled: bool = False
    """The referee enforces none of it."""
    bundled: bool = False
    """Counts as one item however many there are, like arrows."""
    rarity: Rarity | None = None
    """Only a magic item has one."""
    attunement: bool = False
    kind: str | None = None
    """The kind of effect that its owner has, once attuned if that is needed. The effect's `subject` is the item."""
    base: str | None = None
    """The plain weapon or armour that a magic one counts as."""
    bonus: int = 0
    """To attack and damage for a weapon, and to AC for armour."""

    @cached_property
    def label(self) -> Text:
        if self.id.startswith(OWN):
            return Text("{name}", name=self.name)
        if self.id == f"{self.base}-{self.bonus}":
            return Text("{item} +{bonus}", item=Text(self.name), bonus=self.bonus)
        return Text(self.name)

    @property
    def portion(self) -> int:
        """How many are found or handed out at a time."""
        return 20 if self.bundled else 1


@dataclass(frozen=True, kw_only=True)
class Weapon(Item):
    category: Literal["simple", "martial", "natural"]
    """A natural weapon needs no hand and cannot be dropped."""
    damage: DiceField
    damage_type: str
    extra_damage: tuple[tuple[DiceField, str], ...] = ()
    """Dice of other damage types."""
    properties: tuple[Property, ...] = ()
    reach: int = 5
    """0 for a ranged weapon."""
    range: tuple[int, int] | None = None
    versatile: DiceField | None = None
    ammunition: str | None = None
    ability: str | None = None
    """If it does not go by the usual one."""
    adds_ability: bool = True
    to_hit: int | None = None
    """A stat block's figure, which stands for ability and proficiency."""
    attack_bonuses: tuple[tuple[str, int], ...] = ()
    """What its wielder's features add, each by name."""
    damage_bonuses: tuple[tuple[str, int], ...] = ()
    magical: bool = False
    silvered: bool = False
    adamantine: bool = False
    drain_dc: int = 0
    riders: tuple[Rider, ...] = ()

    @property
    def model(self) -> str:
        """The plain weapon that training and features go by."""
        return self.base or self.id
