"""The bots' only source of chance in settling ties. Any fixed order would favour one corner of the map or one team."""

from functools import lru_cache
from hashlib import blake2b
from zlib import crc32

_GOLDEN = 2654435761
"""Knuth's multiplier. The low bits of a checksum alone follow the occasion too closely."""


def lot_number(seed: int, occasion: str) -> int:
    """For one choice. It is quick, since every step of a path may need one."""
    return crc32(f"{seed}/{occasion}".encode()) * _GOLDEN >> 32


@lru_cache(maxsize=4096)
def rank_of(seed: int, creature: str, side: str) -> bytes:
    """Where a side comes in the order in which a creature turns on them, for a whole match.

    A checksum would not do: it is linear, so the orders of all creatures would hang together.
    """
    return blake2b(f"{seed}/{creature}/{side}".encode(), digest_size=4).digest()
