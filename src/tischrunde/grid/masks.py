"""Sets of squares as the bits of an integer, and as arrays with a place for each bit."""

from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from tischrunde.grid.squares import Square

Bools = NDArray[np.bool_]
Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

_STORED_UP_TO = 5_000
"""Bits. A stored mask for each square is quickest, but their memory grows with the square of the board's area."""


def pack(flags: Bools) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def unpack(mask: int, bits: int) -> Bools:
    packed = np.frombuffer(mask.to_bytes((bits + 7) // 8, "little"), np.uint8)
    return np.unpackbits(packed, count=bits, bitorder="little").view(np.bool_)


def single_bits(index: Mapping[Square, int]) -> Mapping[Square, int]:
    """The mask of each square alone."""
    computed = _SingleBits(index)
    return dict(computed) if max(index.values()) < _STORED_UP_TO else computed


class _SingleBits(Mapping[Square, int]):
    def __init__(self, index: Mapping[Square, int]) -> None:
        self._index = index

    def __getitem__(self, square: Square) -> int:
        return 1 << self._index[square]

    def __contains__(self, square: object) -> bool:
        return square in self._index

    def __iter__(self) -> Iterator[Square]:
        return iter(self._index)

    def __len__(self) -> int:
        return len(self._index)
