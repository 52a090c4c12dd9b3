"""Figures in TOML, and behaviour as kinds of effect. Importing this package registers them all."""

from tischrunde.fifth.content import (
    class_features,
    conditions,
    magic_items,
    potion_effects,
    race_traits,
    spell_effects,
    undead_powers,
    undead_traits,
)

__all__ = [
    "class_features",
    "conditions",
    "magic_items",
    "potion_effects",
    "race_traits",
    "spell_effects",
    "undead_powers",
    "undead_traits",
]
