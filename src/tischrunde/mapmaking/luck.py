"""Seeded choices. They use whole numbers only, so every machine makes the same."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from tischrunde.core.dice import SeededDice

T = TypeVar("T")
_STATES = 2**64


class Luck:
    def __init__(self, seed: int, stream: str) -> None:
        self._state = SeededDice(seed).roll(_STATES, stream, "map")

    def between(self, low: int, high: int) -> int:
        """Both ends included."""
        # Knuth's linear congruential generator: a map takes thousands of choices, and hashing each is slow.
        self._state = (self._state * 6364136223846793005 + 1442695040888963407) % _STATES
        return low + (self._state >> 32) % (high - low + 1)

    def chance(self, percent: int) -> bool:
        return self.between(1, 100) <= percent

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.between(0, len(choices) - 1)]

    def some(self, choices: Iterable[T], count: int) -> list[T]:
        """Up to so many different ones, in any order."""
        left = list(choices)
        return [left.pop(self.between(0, len(left) - 1)) for _ in range(min(count, len(left)))]
