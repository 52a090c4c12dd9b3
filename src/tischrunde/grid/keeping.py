"""Caches that stay small on a large board, and that go when their board goes."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import lru_cache, partial, wraps
from threading import Lock
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar

MEGABYTE = 1 << 20
_ENTRY_BYTES = 250
"""For a key and the cache's bookkeeping."""


class Keeper(Protocol):
    kept: dict[object, Callable[..., Any]]


B = TypeVar("B", bound=Keeper)
P = ParamSpec("P")
V = TypeVar("V")


def kept_with_board(most: int) -> Callable[[Callable[Concatenate[B, P], V]], Callable[Concatenate[B, P], V]]:
    """Like `lru_cache` for a function of a board, but with a cache in each board, which so keeps no board alive."""

    def decorate(function: Callable[Concatenate[B, P], V]) -> Callable[Concatenate[B, P], V]:
        @wraps(function)
        def recall(board: B, /, *args: P.args, **kwargs: P.kwargs) -> V:
            cached: Any = board.kept.get(function)
            if cached is None:
                cached = board.kept[function] = lru_cache(most)(partial(function, board))
            value: V = cached(*args, **kwargs) if kwargs else cached(*args)
            return value

        return recall

    return decorate


def mask_bytes(bits: int) -> int:
    """Python keeps 30 bits in four bytes."""
    return bits * 4 // 30 + _ENTRY_BYTES


def masks_in(megabytes: int, bits: int) -> int:
    return megabytes * MEGABYTE // mask_bytes(bits)


class WeighedCache(Generic[V]):
    """For values of very different sizes. The oldest go first."""

    def __init__(self, megabytes: int) -> None:
        self._room = megabytes * MEGABYTE
        self._entries: OrderedDict[Hashable, tuple[V, int]] = OrderedDict()
        self._lock = Lock()

    def get(self, key: Hashable) -> V | None:
        entry = self._entries.get(key)
        return None if entry is None else entry[0]

    def put(self, key: Hashable, value: V, size: int) -> None:
        with self._lock:  # Tables on one map share its board, each from its own thread.
            if key not in self._entries:
                self._entries[key] = (value, size)
                self._room -= size
            while self._room < 0:
                self._room += self._entries.popitem(last=False)[1][1]
