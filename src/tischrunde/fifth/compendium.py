"""All entries of the content, with their names and how much of each is enforced."""

from collections.abc import Mapping
from typing import Any

from tischrunde.fifth import content  # noqa: F401  (registers the kinds of effect)
from tischrunde.fifth.classes import feature_ids
from tischrunde.fifth.effect import KINDS
from tischrunde.fifth.items import ITEMS
from tischrunde.fifth.monsters import MONSTERS
from tischrunde.fifth.spell import SPELLS


def compendium() -> dict[str, Mapping[str, Any]]:
    """Each entry has a `label`, and `honesty.standing_of` takes it."""
    features = {kind: KINDS[kind] for kind in feature_ids()}
    return {"spells": SPELLS, "monsters": MONSTERS, "features": features, "items": ITEMS}
