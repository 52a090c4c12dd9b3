"""The records of races and classes. A list of levels has one entry for each thing that is gained at that level."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from tischrunde.core.text import Text
from tischrunde.fifth.tables import Named, load_table
from tischrunde.fifth.terms import DAMAGE_TYPES, SKILLS

OTHER = "other"
"""Stands for any race or class outside the SRD."""
FEATS = {"grappler": ("str", 13)}
"""With the score that each needs."""

WORDS = {
    "damage": DAMAGE_TYPES,
    "dragons": {
        "black": Text("Black (acid)"),
        "blue": Text("Blue (lightning)"),
        "brass": Text("Brass (fire)"),
        "bronze": Text("Bronze (lightning)"),
        "copper": Text("Copper (acid)"),
        "gold": Text("Gold (fire)"),
        "green": Text("Green (poison)"),
        "red": Text("Red (fire)"),
        "silver": Text("Silver (cold)"),
        "white": Text("White (cold)"),
    },
    "lands": {
        "arctic": Text("land::Arctic"),
        "coast": Text("land::Coast"),
        "desert": Text("land::Desert"),
        "forest": Text("land::Forest"),
        "grassland": Text("land::Grassland"),
        "mountain": Text("land::Mountain"),
        "swamp": Text("land::Swamp"),
    },
    "creatures": {
        "aberration": Text("Aberrations"),
        "beast": Text("Beasts"),
        "celestial": Text("Celestials"),
        "construct": Text("Constructs"),
        "dragon": Text("Dragons"),
        "elemental": Text("Elementals"),
        "fey": Text("plural::Fey"),
        "fiend": Text("Fiends"),
        "giant": Text("Giants"),
        "humanoid": Text("Humanoids"),
        "monstrosity": Text("Monstrosities"),
        "ooze": Text("Oozes"),
        "plant": Text("Plants"),
        "undead": Text("plural::Undead"),
    },
}

Sort = Literal["ability", "skill", "feature", "spell", "weapon", "word"]
ByLevel = dict[int, tuple[str, ...]]


def gained(levels: Iterable[int], level: int) -> int:
    return sum(step <= level for step in levels)


def up_to(table: ByLevel, level: int) -> list[str]:
    return [key for step, keys in table.items() if step <= level for key in keys]


@dataclass(frozen=True)
class Prerequisite:
    level: int = 1
    having: str | None = None
    """A feature or a spell."""


@dataclass(frozen=True)
class Choice:
    """What whoever has the `feature` picks for it."""

    feature: str
    sort: Sort
    alias: str | None = None
    """Its key in a character file, where the feature's would not be unique."""
    at: tuple[int, ...] = (1,)
    one_more_with: str | None = None
    required: bool = False
    among: tuple[str, ...] = ()
    """Features."""
    prerequisites: dict[str, Prerequisite] = field(default_factory=dict)
    words: str = ""
    spell_level: int | None = None
    """If left out, any that the class can cast."""
    spell_list: str | None = None
    learnt: bool = True
    """The spell joins the character's own."""
    prepared: bool = False
    """The spell must be among the character's own."""

    @property
    def key(self) -> str:
        return self.alias or self.feature


@dataclass(frozen=True)
class Gift:
    """What a feature adds to the sheet."""

    scores: dict[str, int] = field(default_factory=dict)
    """They may pass 20."""
    training: tuple[str, ...] = ()
    saves: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    wider_list: tuple[str, ...] = ()
    """Further spells that the class can learn."""


@dataclass(frozen=True)
class Multiclass:
    needs: tuple[tuple[str, ...], ...] = ()
    """A score of 13 in one ability of each group."""
    training: tuple[str, ...] = ()
    skill: bool = False


@dataclass(frozen=True)
class Race(Named):
    id: str
    name: str
    bonuses: dict[str, int] = field(default_factory=dict)
    free_bonuses: int = 0
    speed: int = 30
    small: bool = False
    skills: tuple[str, ...] = ()
    free_skills: int = 0
    training: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    choices: tuple[Choice, ...] = ()


@dataclass(frozen=True)
class CharacterClass(Named):
    id: str
    name: str
    hit_die: int
    saves: tuple[str, ...] = ()
    training: tuple[str, ...] = ()
    skill_count: int = 0
    skills: tuple[str, ...] = tuple(SKILLS)
    tools: tuple[str, ...] = ()
    multiclass: Multiclass = field(default_factory=Multiclass)
    levels: ByLevel = field(default_factory=dict)
    subclass_levels: ByLevel = field(default_factory=dict)
    choices: tuple[Choice, ...] = ()
    gifts: dict[str, Gift] = field(default_factory=dict)
    improvements: tuple[int, ...] = (4, 8, 12, 16, 19)
    extra_attacks: tuple[int, ...] = ()
    expertise: tuple[int, ...] = ()
    casting: Literal["full", "half", "pact"] | None = None
    spell_ability: str | None = None
    focuses: tuple[str, ...] = ()
    cantrips: tuple[int, ...] = ()
    spells_known: tuple[int, ...] = ()
    """Empty for a class that prepares its spells."""
    always_prepared: dict[str, ByLevel] = field(default_factory=dict)
    """By the feature, or the word picked, that gives them."""

    @property
    def subclass(self) -> str | None:
        """The feature that heads it."""
        return next(iter(up_to(self.subclass_levels, 20)), None)

    @property
    def features(self) -> list[str]:
        return self.features_at(20)

    def features_at(self, level: int, subclass: bool = True) -> list[str]:
        tables = (self.levels, self.subclass_levels) if subclass else (self.levels,)
        return [key for step in range(1, level + 1) for table in tables for key in table.get(step, ())]

    def highest_spell(self, level: int) -> int:
        """The level of the spells that it learns or prepares, whatever slots other classes add. 0 for none."""
        if self.casting == "half":
            return (level + 3) // 4 if level > 1 else 0
        return min((level + 1) // 2, 5 if self.casting == "pact" else 9) if self.casting else 0


RACES = load_table("races", Race)
CLASSES = load_table("classes", CharacterClass)

_OTHER_RACE = Race(OTHER, Text("Other race").template)
_OTHER_CLASS = CharacterClass(OTHER, Text("Other class").template, hit_die=8)


def race_of(key: str) -> Race:
    return _OTHER_RACE if key == OTHER else RACES[key]


def class_of(key: str) -> CharacterClass:
    return _OTHER_CLASS if key == OTHER else CLASSES[key]


@cache
def all_choices() -> dict[str, Choice]:
    """By key, with the picks of further classes."""
    choices = [choice for race in RACES.values() for choice in race.choices]
    for job in CLASSES.values():
        choices += job.choices
        if job.casting:
            choices += [Choice(f"{job.id}-cantrips", "spell"), Choice(f"{job.id}-spells", "spell")]
        if job.multiclass.skill:
            choices.append(Choice(f"{job.id}-skill", "skill"))
    return {choice.key: choice for choice in choices}


@cache
def feature_ids() -> list[str]:
    """Every feature of a class or race, with the options and the feats."""
    of_classes = (key for job in CLASSES.values() for key in job.features)
    of_races = (key for race in RACES.values() for key in race.features)
    options = (key for choice in all_choices().values() for key in choice.among)
    return list(dict.fromkeys((*of_classes, *options, *of_races, *FEATS)))
