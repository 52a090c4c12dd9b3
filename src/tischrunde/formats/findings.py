"""What an export says of a character, in one shape for all formats. Names are still the file's own."""

from dataclasses import dataclass, field
from typing import Literal

from tischrunde.core.dice import Formula
from tischrunde.core.text import Text

Names = tuple[str, ...]
"""The name that the player sees, then others that the file has for the same thing."""
Origin = Literal["class", "race", "feat", "unknown"]
Progression = Literal["full", "half", "half-up", "third", "pact"]


@dataclass
class FoundClass:
    names: Names
    level: int
    hit_die: int = 0
    subclass: Names = ()
    progression: Progression | None = None
    spell_ability: str = ""
    prepares: bool = False
    """Even if the SRD's class of that name does not."""


@dataclass
class Trait:
    names: Names
    origin: Origin = "unknown"
    parent: str = ""
    """The feature that it was picked for."""


@dataclass
class FoundSpell:
    names: Names
    level: int
    access: Literal["ready", "unprepared", "slotless"]
    """An unprepared one is ready all the same for a class that does not prepare."""
    job: str = ""
    feature: str = ""
    ability: str = ""


@dataclass
class Arms:
    """How a weapon attacks. Ability, proficiency and the thing's `bonus` are not in these figures."""

    damage: Formula | None
    damage_type: str
    to_hit: int = 0
    fixed_to_hit: int | None = None
    ability: str = ""
    adds_ability: bool = True
    proficient: bool | None = None
    category: str = ""
    finesse: bool = False
    reach: int = 5
    range: tuple[int, int] | None = None
    further_damage: bool = False


@dataclass
class Thing:
    names: Names
    count: int = 1
    equipped: bool = False
    attuned: bool = False
    magical: bool = False
    base: str = ""
    bonus: int = 0
    arms: Arms | None = None
    armor: str = ""
    """Its category."""
    ac: int = 0


@dataclass
class Findings:
    name: str
    race: Names
    classes: list[FoundClass]
    """The first class first."""
    revised: bool = False
    """Built under the rules of 2024."""
    scores: dict[str, int] = field(default_factory=dict)
    """Without the items whose effect on them the referee enforces."""
    max_hp: int = 0
    ac: int = 0
    ac_is_set: bool = True
    """Otherwise the file may have overlooked a feature, and the rules can give more."""
    mage_armor: bool = False
    """The AC includes it."""
    speed: int | None = None
    racial_speed: int | None = None
    small: bool | None = None
    darkvision: int = 0
    skills: dict[str, float] = field(default_factory=dict)
    saves: list[str] = field(default_factory=list)
    training: list[str] = field(default_factory=list)
    resistances: list[str] = field(default_factory=list)
    immunities: list[str] = field(default_factory=list)
    vulnerabilities: list[str] = field(default_factory=list)
    slots: dict[int, int] = field(default_factory=dict)
    """Those that the player has set, by level."""
    traits: list[Trait] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    """Class features that were swapped for others."""
    spells: list[FoundSpell] = field(default_factory=list)
    things: list[Thing] = field(default_factory=list)
    not_enforced: list[str] = field(default_factory=list)
    warnings: list[Text] = field(default_factory=list)

    @property
    def level(self) -> int:
        return sum(job.level for job in self.classes)

    @property
    def proficiency(self) -> int:
        return 2 + (self.level - 1) // 4
