"""How hard a roster of monsters is, and which one would suit a party."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from tischrunde.core.text import Text
from tischrunde.fifth.bestiary.monsters import MONSTERS, Monster

# Easy, medium, hard and deadly XP for one character of level 1 to 20, from the 2014 encounter-building rules.
_THRESHOLDS = (
    (25, 50, 75, 100), (50, 100, 150, 200), (75, 150, 225, 400), (125, 250, 375, 500), (250, 500, 750, 1100),
    (300, 600, 900, 1400), (350, 750, 1100, 1700), (450, 900, 1400, 2100), (550, 1100, 1600, 2400),
    (600, 1200, 1900, 2800), (800, 1600, 2400, 3600), (1000, 2000, 3000, 4500), (1100, 2200, 3400, 5100),
    (1250, 2500, 3800, 5700), (1400, 2800, 4300, 6400), (1600, 3200, 4800, 7200), (2000, 3900, 5900, 8800),
    (2100, 4200, 6300, 9500), (2400, 4900, 7300, 10900), (2800, 5700, 8500, 12700),
)  # fmt: skip
_MULTIPLIERS = (0.5, 1, 1.5, 2, 2.5, 3, 4, 5)
_LADDER = (
    "commoner", "bandit", "zombie", "orc", "bugbear", "ogre", "owlbear", "ettin", "barbed-devil", "wyvern",
    "young-black-dragon",
)  # fmt: skip
"""What rosters are suggested from: one monster of each challenge, at most Large, that the NPC bot plays well."""
GRADES = {"easy": Text("Easy"), "medium": Text("Medium"), "hard": Text("Hard"), "deadly": Text("Deadly")}


@dataclass(frozen=True)
class Difficulty:
    base_xp: int
    adjusted_xp: int
    thresholds: dict[str, int]
    count: int
    count_limit: int

    @property
    def xp_fits(self) -> bool:
        return self.thresholds["medium"] < self.adjusted_xp < self.thresholds["deadly"]

    @property
    def fits(self) -> bool:
        return self.xp_fits and self.count <= self.count_limit


def rate_encounter(
    levels: Sequence[int], monsters: Sequence[str], table: Mapping[str, Monster] = MONSTERS
) -> Difficulty:
    base = sum(table[monster].xp for monster in monsters)
    thresholds = {name: sum(_THRESHOLDS[level - 1][index] for level in levels) for index, name in enumerate(GRADES)}
    adjusted = int(base * _multiplier(len(levels), len(monsters)))
    return Difficulty(base, adjusted, thresholds, len(monsters), 2 * len(levels))


def suggest_roster(levels: Sequence[int]) -> dict[str, int]:
    """A Hard encounter within the count limit: of the weakest monsters that can make one, as many as can be."""
    party = rate_encounter(levels, [])
    hard, deadly = party.thresholds["hard"], party.thresholds["deadly"]
    rosters = []
    for weak, strong in pairwise(map(MONSTERS.__getitem__, _LADDER)):
        for count in range(1, party.count_limit + 1):
            for strong_count in range(count + 1):
                base = strong.xp * strong_count + weak.xp * (count - strong_count)
                adjusted = int(base * _multiplier(len(levels), count))
                if adjusted >= hard or strong_count == count:
                    miss = 0 if hard <= adjusted <= hard + (deadly - hard) // 2 else abs(adjusted - hard)
                    rank = (miss, strong.xp if strong_count else weak.xp, -count, adjusted)
                    rosters.append((rank, {weak.id: count - strong_count, strong.id: strong_count}))
                    break
    return {kind: count for kind, count in min(rosters, key=lambda entry: entry[0])[1].items() if count}


def _multiplier(characters: int, monsters: int) -> float:
    step = sum(monsters >= count for count in (0, 2, 3, 7, 11, 15))
    return _MULTIPLIERS[step + (characters < 3) - (characters >= 6)]
