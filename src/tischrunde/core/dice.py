"""Dice are injected, so that rules stay free of global randomness."""

import re
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import blake2b
from typing import Protocol


class Dice(Protocol):
    def roll(self, sides: int, stream: str, label: str) -> int:
        """Roll one die. `stream` says who rolls it, `label` what for."""


class SeededDice:
    """Each roll is a hash of the seed, its stream and its number in that stream.

    So rolls are the same on every machine, past rolls do not predict future ones, and a roll that one
    player cannot see never shifts the rolls that they can.
    """

    def __init__(self, seed: int, rolled: dict[str, int] | None = None) -> None:
        self._seeded = blake2b(f"{seed}/".encode(), digest_size=8)
        self.rolled = {} if rolled is None else rolled

    def roll(self, sides: int, stream: str, label: str) -> int:
        number = self.rolled[stream] = self.rolled.get(stream, 0) + 1
        hashed = self._seeded.copy()
        hashed.update(f"{stream}/{number}".encode())
        return int.from_bytes(hashed.digest()) % sides + 1


class ScriptedDice:
    """Gives the listed results in order, and fails on a roll that the script did not expect."""

    def __init__(self, results: Iterable[int] = ()) -> None:
        self.results = deque(results)

    def roll(self, sides: int, stream: str, label: str) -> int:
        if not self.results:
            raise LookupError(f"no result is scripted for the d{sides} of {stream} ({label})")
        result = self.results.popleft()
        if not 1 <= result <= sides:
            raise ValueError(f"the d{sides} of {stream} ({label}) cannot show {result}")
        return result


class RecordedDice:
    """Passes rolls through and keeps them for storage."""

    def __init__(self, dice: Dice, record: list[tuple[str, str, int, int]]) -> None:
        self._dice = dice
        self._record = record

    def roll(self, sides: int, stream: str, label: str) -> int:
        result = self._dice.roll(sides, stream, label)
        self._record.append((stream, label, sides, result))
        return result


_NOTATION = re.compile(r"([0-9]{0,3}) ?[dw] ?([1-9][0-9]{0,2})(?: ?([-+\u2212\u2013]) ?([0-9]{1,4}))?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Formula:
    """So many dice of one kind plus a constant, such as 2d4+2."""

    count: int
    sides: int
    bonus: int = 0

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}{self.bonus:+}".removesuffix("+0")

    @classmethod
    def parse(cls, notation: str) -> "Formula":
        found = _NOTATION.fullmatch(" ".join(notation.split()))
        if found is None:
            raise ValueError(f"{notation!r} is not dice notation")
        bonus = int(found[4] or 0)
        return cls(int(found[1] or 1), int(found[2]), bonus if found[3] == "+" else -bonus)

    @property
    def mean(self) -> float:
        return self.count * (self.sides + 1) / 2 + self.bonus
