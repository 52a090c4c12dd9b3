"""Stat blocks."""

from dataclasses import dataclass, field
from functools import cached_property

from tischrunde.core.text import Text
from tischrunde.fifth.bestiary.rider import Figures, SizeField
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.equipment.items import ARMORS, WEAPONS
from tischrunde.fifth.equipment.weapon import OWN, Weapon
from tischrunde.fifth.sheet import Sheet
from tischrunde.fifth.tables import Named, load_labels, load_table
from tischrunde.fifth.terms import ABILITIES, NPCS, Size
from tischrunde.grid.squares import Square

XP: dict[float, int] = {0: 10, 0.125: 25, 0.25: 50, 0.5: 100} | dict(enumerate((
    200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900, 7200, 8400, 10000, 11500, 13000, 15000, 18000, 20000,
    22000, 25000, 33000, 41000, 50000, 62000, 75000, 90000, 105000, 120000, 135000, 155000,
), 1))  # fmt: skip
"""By challenge."""


@dataclass(frozen=True)
class Monster(Named):
    id: str
    name: str
    challenge: float
    hp: int
    scores: tuple[int, int, int, int, int, int]
    creature_type: str = "humanoid"
    size: SizeField = Size.MEDIUM
    walk: int = 30
    fly: int = 0
    hovers: bool = False
    climb: int = 0
    swim: int = 0
    burrow: int = 0
    senses: dict[str, int] = field(default_factory=dict)
    saves: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    expertise: tuple[str, ...] = ()
    resistances: tuple[str, ...] = ()
    immunities: tuple[str, ...] = ()
    vulnerabilities: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    figures: dict[str, Figures] = field(default_factory=dict)
    """Further traits and powers, each with its figures."""
    natural_weapons: tuple[str, ...] = ()
    multiattack: tuple[tuple[str, ...], ...] = ()
    """Each routine lists the weapons and powers that one action can be made of."""
    spell_ability: str = "cha"
    caster_level: int = 0
    slots: tuple[int, ...] = ()
    spells: tuple[str, ...] = ()
    natural_ac: int | None = None
    ac_correction: int = 0
    armor: str | None = None
    shield: str | None = None
    holding: tuple[str, ...] = ()
    pack: dict[str, int] = field(default_factory=dict)
    missing: tuple[str, ...] = ()
    """The names of the traits and actions that the referee does not enforce."""
    own_weapons: dict[str, Weapon] = field(default_factory=dict)
    unenforced: tuple[str, ...] = ()
    """Only a game master's own stat block has these two, and a `name` that begins with `OWN`."""

    @cached_property
    def label(self) -> Text:
        return Text("{name}", name=self._title) if self._title else Text(self.name)

    @property
    def _title(self) -> str:
        return self.name.removeprefix(OWN) if self.name.startswith(OWN) else ""

    @property
    def xp(self) -> int:
        return XP[self.challenge] if self.challenge or self.natural_weapons or self.holding else 0

    @property
    def proficiency(self) -> int:
        return 2 + max(int(self.challenge) - 1, 0) // 4

    @property
    def speed(self) -> int:
        """A creature has one speed on the board, and a flier's is that of its flight."""
        return self.fly or self.walk or self.swim

    def sheet(self, features: tuple[str, ...] = ()) -> Sheet:
        """With further `features`."""
        if features not in self._sheets:
            self._sheets[features] = self._make_sheet(features)
        return self._sheets[features]

    @cached_property
    def _sheets(self) -> dict[tuple[str, ...], Sheet]:
        return {}

    def _make_sheet(self, features: tuple[str, ...]) -> Sheet:
        weapons = (self.own_weapons.get(key) or WEAPONS[key] for key in self.natural_weapons)
        implied = {
            "flying": self.fly,
            "winged": self.fly and not self.hovers,
            "climb-speed": self.climb,
            "swim-speed" if self.fly or self.walk else "waterbound": self.swim,
            "multiattack": self.multiattack,
            "riders": any(weapon.riders for weapon in weapons),
            "spellcasting": self.slots,
        }
        traits = (*(kind for kind, has in implied.items() if has), *self.features, *self.figures)
        return Sheet(
            self.id,
            self.hp,
            dict(zip(ABILITIES, self.scores, strict=True)),
            creature_type=self.creature_type,
            size=self.size,
            speed=self.speed,
            proficiency=self.proficiency,
            challenge=self.challenge,
            attacks=max(map(len, self.multiattack), default=1),
            saves=self.saves,
            skills=dict.fromkeys(self.skills, 1) | dict.fromkeys(self.expertise, 2),
            training=("simple", "martial", *(ARMORS[worn].category for worn in (self.armor, self.shield) if worn)),
            features=(*dict.fromkeys(traits), *features),
            natural_weapons=self.natural_weapons,
            resistances=self.resistances,
            immunities=self.immunities,
            vulnerabilities=self.vulnerabilities,
            natural_ac=self.natural_ac,
            ac_correction=self.ac_correction,
            senses=self.senses,
            figures=self.figures,
            routines=self.multiattack,
            spell_ability=self.spell_ability,
            caster_level=self.caster_level,
            slots=self.slots,
            spells=self.spells,
            own_weapons=self.own_weapons,
            title=self._title,
            unenforced=self.unenforced,
        )

    def spawn(self, number: int, square: Square, features: tuple[str, ...] = (), team: str = NPCS) -> Creature:
        return Creature(
            f"{self.id}-{number}",
            self.name,
            team,
            self.sheet(features),
            square,
            self.hp,
            number,
            alert=False,
            weapons=list(self.holding),
            shield=self.shield,
            armor=self.armor,
            pack=dict(self.pack),
        )


MONSTERS = load_table("monsters", Monster)
MONSTER_LABELS = load_labels("monsters")
