"""All entries of the content, with their names and how much of each is enforced."""

from collections.abc import Mapping
from typing import Any

from tischrunde.fifth import content  # noqa: F401  (registers the kinds of effect)
from tischrunde.fifth.bestiary.monsters import MONSTERS
from tischrunde.fifth.characters.classes import feature_ids
from tischrunde.fifth.effects.effect import KINDS
from tischrunde.fifth.equipment.items import ITEMS
from tischrunde.fifth.magic.spell import SPELLS


def compendium() -> dict[str, Mapping[str, Any]]:
    """Each entry has a `label`, and `honesty.standing_of` takes it."""
    features = {kind: KINDS[kind] for kind in feature_ids()}
    return {"spells": SPELLS, "monsters": MONSTERS, "features": features, "items": ITEMS}
