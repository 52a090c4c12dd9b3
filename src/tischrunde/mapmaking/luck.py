"""Seeded choices. They are whole numbers from hashes, so every machine makes the same."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from tischrunde.core.dice import SeededDice

T = TypeVar("T")


class Luck:
    def __init__(self, seed: int, stream: str) -> None:
        self._dice, self._stream = SeededDice(seed), stream

    def between(self, low: int, high: int) -> int:
        """Both ends included."""
        return low - 1 + self._dice.roll(high - low + 1, self._stream, "map")

    def chance(self, percent: int) -> bool:
        return self.between(1, 100) <= percent

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.between(0, len(choices) - 1)]

    def some(self, choices: Iterable[T], count: int) -> list[T]:
        """Up to so many different ones, in any order."""
        left = list(choices)
        return [left.pop(self.between(0, len(left) - 1)) for _ in range(min(count, len(left)))]
