"""Stat blocks."""

from dataclasses import dataclass, field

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
    creature_type: str = "humanoid"
    speed: int = 30
    proficiency: int = 2
    attacks: int = 1
    saves: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    resistances: tuple[str, ...] = ()
    immunities: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    natural_weapons: tuple[str, ...] = ()
    armor: str | None = None
    holding: tuple[str, ...] = ()
    pack: dict[str, int] = field(default_factory=dict)

    def spawn(self, number: int, square: Square, features: tuple[str, ...] = (), team: str = NPCS) -> Creature:
        sheet = Sheet(
            self.id,
            self.hp,
            dict(zip(ABILITIES, self.scores, strict=True)),
            creature_type=self.creature_type,
            speed=self.speed,
            proficiency=self.proficiency,
            attacks=self.attacks,
            saves=self.saves,
            skills=dict.fromkeys(self.skills, 1),
            training=("simple", "martial", *([ARMORS[self.armor].category] if self.armor else [])),
            features=self.features + features,
            natural_weapons=self.natural_weapons,
            resistances=self.resistances,
            immunities=self.immunities,
        )
        creature = Creature(f"{self.id}-{number}", self.name, team, sheet, square, self.hp, number, armor=self.armor)
        creature.weapons, creature.pack, creature.alert = list(self.holding), dict(self.pack), False
        return creature


MONSTERS = load_table("monsters", Monster)
