"""The ways to win. Being the last team standing wins in all of them.

Another package adds a variant by naming its class in the entry point group `tischrunde.variants`.
"""

from functools import cache

from tischrunde.core.plugins import Registry
from tischrunde.ctf.variants.base import Errand, Variant
from tischrunde.ctf.variants.capture import Capture
from tischrunde.ctf.variants.deathmatch import Deathmatch
from tischrunde.ctf.variants.ghost import Ghost
from tischrunde.ctf.variants.great_raid import GreatRaid
from tischrunde.ctf.variants.hill import Hill
from tischrunde.ctf.variants.installed import installed_variant
from tischrunde.ctf.variants.raise_the_flag import Raise
from tischrunde.ctf.variants.small_raid import SmallRaid

__all__ = ["Errand", "Variant", "variants"]


@cache
def variants() -> Registry[Variant]:
    shipped: dict[str, Variant] = {
        "capture": Capture(),
        "raise": Raise(),
        "small-raid": SmallRaid(),
        "great-raid": GreatRaid(),
        "deathmatch": Deathmatch(),
        "ghost": Ghost(),
        "hill": Hill(),
    }
    return Registry("tischrunde.variants", shipped, installed_variant)
