"""Stat blocks, and how hard a roster of them is."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tischrunde.fifth import content  # noqa: F401  (registers the kinds of effect that creatures need)
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.items import ARMORS
from tischrunde.fifth.sheet import Sheet
from tischrunde.fifth.tables import Named, load_table
from tischrunde.fifth.terms import ABILITIES, NPCS
from tischrunde.grid.squares import Square


@dataclass(frozen=True)
class Monster(Named):
    id: str
    name: str
    xp: int
    hp: int
    scores: tuple[int, int, int, int, int, int]
    armor: str | None = None
    holding: tuple[str, ...] = ()
    pack: dict[str, int] = field(default_factory=dict)

    def spawn(self, number: int, square: Square, features: tuple[str, ...] = ()) -> Creature:
        training = ("simple", "martial", *([ARMORS[self.armor].category] if self.armor else []))
        sheet = Sheet(
            self.id, self.hp, dict(zip(ABILITIES, self.scores, strict=True)), training=training, features=features
        )
        creature = Creature(f"{self.id}-{number}", self.name, NPCS, sheet, square, self.hp, number, armor=self.armor)
        creature.weapons, creature.pack, creature.alert = list(self.holding), dict(self.pack), False
        return creature


MONSTERS = load_table("monsters", Monster)

# Easy, medium, hard and deadly XP for one character of level 1 to 20, from the 2014 encounter-building rules.
_THRESHOLDS = (
    (25, 50, 75, 100), (50, 100, 150, 200), (75, 150, 225, 400), (125, 250, 375, 500), (250, 500, 750, 1100),
    (300, 600, 900, 1400), (350, 750, 1100, 1700), (450, 900, 1400, 2100), (550, 1100, 1600, 2400),
    (600, 1200, 1900, 2800), (800, 1600, 2400, 3600), (1000, 2000, 3000, 4500), (1100, 2200, 3400, 5100),
    (1250, 2500, 3800, 5700), (1400, 2800, 4300, 6400), (1600, 3200, 4800, 7200), (2000, 3900, 5900, 8800),
    (2100, 4200, 6300, 9500), (2400, 4900, 7300, 10900), (2800, 5700, 8500, 12700),
)  # fmt: skip
_MULTIPLIERS = (0.5, 1, 1.5, 2, 2.5, 3, 4, 5)


@dataclass(frozen=True)
class Difficulty:
    base_xp: int
    adjusted_xp: int
    thresholds: dict[str, int]


def rate_encounter(levels: Sequence[int], monsters: Sequence[str]) -> Difficulty:
    base = sum(MONSTERS[monster].xp for monster in monsters)
    step = sum(len(monsters) >= count for count in (0, 2, 3, 7, 11, 15)) + (len(levels) < 3) - (len(levels) >= 6)
    names = ("easy", "medium", "hard", "deadly")
    thresholds = {name: sum(_THRESHOLDS[level - 1][index] for level in levels) for index, name in enumerate(names)}
    return Difficulty(base, int(base * _MULTIPLIERS[step]), thresholds)
