"""The ways to win. Being the last team standing wins in all of them.

Another package adds a variant by naming its class in the entry point group `tischrunde.variants`.
"""

import logging
from functools import cache
from importlib.metadata import entry_points

from tischrunde.ctf.variants.base import Errand, Variant
from tischrunde.ctf.variants.capture import Capture
from tischrunde.ctf.variants.deathmatch import Deathmatch
from tischrunde.ctf.variants.ghost import Ghost
from tischrunde.ctf.variants.great_raid import GreatRaid
from tischrunde.ctf.variants.hill import Hill
from tischrunde.ctf.variants.raise_the_flag import Raise
from tischrunde.ctf.variants.small_raid import SmallRaid

__all__ = ["Errand", "Variant", "variants"]


@cache
def variants() -> dict[str, Variant]:
    found: dict[str, Variant] = {
        "capture": Capture(),
        "raise": Raise(),
        "small-raid": SmallRaid(),
        "great-raid": GreatRaid(),
        "deathmatch": Deathmatch(),
        "ghost": Ghost(),
        "hill": Hill(),
    }
    for entry in entry_points(group="tischrunde.variants"):
        try:
            found.setdefault(entry.name, entry.load()())
        except Exception:  # Someone else's broken package must not take the other variants with it.
            logging.getLogger(__name__).exception("The variant %s cannot be loaded", entry.name)
    return found
