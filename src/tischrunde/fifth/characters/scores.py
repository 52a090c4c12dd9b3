"""The three ways to come by ability scores. A character file does not say which was used."""

from typing import Literal

from tischrunde.fifth.characters.completion import STANDARD_ARRAY

Method = Literal["array", "points", "typed"]

POINTS = 27
_COSTS = {8: 0, 9: 1, 10: 2, 11: 3, 12: 4, 13: 5, 14: 7, 15: 9}


def points_left(scores: dict[str, int]) -> int:
    """Negative if they cannot be bought."""
    return POINTS - sum(_COSTS.get(score, POINTS + 1) for score in scores.values())


def can_buy(scores: dict[str, int], ability: str, step: int) -> bool:
    return points_left({**scores, ability: scores[ability] + step}) >= 0


def method_of(scores: dict[str, int]) -> Method:
    """The strictest that allows them."""
    if sorted(scores.values()) == sorted(STANDARD_ARRAY):
        return "array"
    return "points" if points_left(scores) >= 0 else "typed"


def allows(method: Method, scores: dict[str, int]) -> bool:
    return method_of(scores) in ("array", method) or method == "typed"


def as_array(scores: dict[str, int]) -> dict[str, int]:
    """The standard array in the same order of rank. It costs exactly all points."""
    ranked = dict(zip(sorted(scores, key=lambda ability: -scores[ability]), STANDARD_ARRAY, strict=True))
    return {ability: ranked[ability] for ability in scores}
