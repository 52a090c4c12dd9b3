"""The ways to win. Being the last team standing wins in all of them."""

from tischrunde.ctf.variants.base import Variant
from tischrunde.ctf.variants.capture import Capture

VARIANTS: dict[str, Variant] = {"capture": Capture()}
