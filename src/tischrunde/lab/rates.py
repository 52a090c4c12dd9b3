"""Win rates with confidence intervals, from matches that come in sets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import hypot, sqrt
from statistics import NormalDist, fmean

CONFIDENCE = 0.95

Sets = Mapping[tuple[int, int], int]
"""How many sets had so many wins in so many decided matches."""


@dataclass(frozen=True, slots=True)
class Rate:
    """A share of the decided matches, and the ends of its interval."""

    share: float
    low: float
    high: float

    def allows(self, share: float) -> bool:
        return self.low <= share <= self.high


def rate_of(sets: Sets, confidence: float = CONFIDENCE) -> Rate | None:
    """Wilson's interval, for as many independent matches as the sets are worth. None if no match was decided."""
    rows = sorted((won, decided, count) for (won, decided), count in sets.items())
    matches = sum(decided * count for _, decided, count in rows)
    if not matches:
        return None
    share = sum(won * count for won, _, count in rows) / matches
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    pull = z**2 * _design_effect(rows, z) / matches
    margin = sqrt(pull * share * (1 - share) + pull**2 / 4)
    low, high = ((share + pull / 2 + side * margin) / (1 + pull) for side in (-1, 1))
    return Rate(share, max(min(low, share), 0.0), min(max(high, share), 1.0))


def mean_of(rates: Sequence[Rate | None]) -> Rate | None:
    """Of independent rates, with their margins added as squares. None if one is unknown."""
    known = [rate for rate in rates if rate]
    if len(known) < len(rates):
        return None
    share = fmean(rate.share for rate in known)
    below = hypot(*(rate.share - rate.low for rate in known)) / len(known)
    above = hypot(*(rate.high - rate.share for rate in known)) / len(known)
    return Rate(share, share - below, share + above)


def _design_effect(rows: Sequence[tuple[int, int, int]], z: float) -> float:
    """By how much sets vary more, or less, than independent matches would.

    A few sets that happen to agree would claim certainty. So about two that were wholly won, and two that were wholly
    lost, are added, as Agresti and Coull add single trials.
    """
    size = max(decided for _, decided, _ in rows)
    padded = [*rows, (size, size, z**2 / 2), (0, size, z**2 / 2)]
    matches = sum(decided * count for _, decided, count in padded)
    share = sum(won * count for won, _, count in padded) / matches
    spread = sum((won - share * decided) ** 2 * count for won, decided, count in padded)
    return spread / (matches * share * (1 - share))
