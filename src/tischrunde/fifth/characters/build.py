"""A character's choices, which may be unfinished: the names in it are checked, the rules are not."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, ValidationInfo, field_validator, model_validator

from tischrunde.core.files import Document, InvalidError, Name, Slug, id_of, one_of
from tischrunde.core.text import Text
from tischrunde.core.vocabulary import Vocabulary
from tischrunde.fifth import content  # noqa: F401  (registers the kinds of effect that creatures need)
from tischrunde.fifth.characters.classes import (
    CLASSES,
    FEATS,
    OTHER,
    RACES,
    WORDS,
    CharacterClass,
    Choice,
    Gift,
    all_choices,
    class_of,
    race_of,
    up_to,
)
from tischrunde.fifth.characters.figures import Figures
from tischrunde.fifth.characters.gear import Gear
from tischrunde.fifth.effects.effect import KINDS
from tischrunde.fifth.equipment.items import CARRIED_WEAPONS
from tischrunde.fifth.fields import CLASS_ALIASES, DAMAGE_ALIASES, RACE_ALIASES, SKILL_NAMES, Ability, Skill, SpellName
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.fifth.tables import joined
from tischrunde.fifth.terms import ABILITIES

MAX_LEVEL = 20
MAX_SCORE = 20
OWN_FIELDS = ("raised", "improvements", "feats", "skills", "expertise", "cantrips", "spells")
"""The picks that are not kept in `choices`."""


def _or_other(table: Mapping[str, object], aliases: dict[str, str]) -> AfterValidator:
    return one_of(joined(table, {OTHER: None}), aliases | {OTHER: "andere, anderes"})


ClassName = Annotated[Slug, _or_other(CLASSES, CLASS_ALIASES)]
Level = Annotated[int, Field(ge=1, le=MAX_LEVEL)]


@dataclass(frozen=True)
class Career:
    """A character's levels in one class."""

    job: CharacterClass
    level: int
    first: bool
    features: list[str]
    """With the options picked."""
    always_prepared: list[str]

    @property
    def gifts(self) -> list[Gift]:
        return [gift for feature, gift in self.job.gifts.items() if feature in self.features]

    @property
    def choices(self) -> list[Choice]:
        return [choice for choice in self.job.choices if choice.feature in self.features and choice.at[0] <= self.level]

    def key(self, pick: str) -> str:
        """Where its "cantrips" or "spells" stand."""
        return pick if self.first else f"{self.job.id}-{pick}"


class Build(Document):
    FORMAT = "tischrunde-character"
    VERSION = 2

    format: Slug = "tischrunde-character"
    version: int = Field(default=2, ge=1)
    name: str = Field(default="", max_length=80)
    race: Annotated[Slug, _or_other(RACES, RACE_ALIASES)]
    character_class: Annotated[ClassName, Field(alias="class")]
    """The first one."""
    level: Level = 1
    """In all classes together."""
    multiclass: dict[ClassName, Level] = {}
    unchecked: bool = False
    """It need not follow the rules of character creation."""
    title: Name | None = None
    other_subclass: Annotated[list[ClassName], Field(max_length=13)] = []
    """The classes in which it has a subclass outside the SRD."""
    scores: dict[Ability, Annotated[int, Field(ge=3, le=MAX_SCORE)]] = {}
    """Before the race's bonuses and the improvements."""
    raised: Annotated[list[Ability], Field(max_length=6)] = []
    """The abilities that get a race's free bonuses."""
    improvements: Annotated[list[Ability], Field(max_length=40)] = []
    """One entry for each point."""
    feats: Annotated[list[Annotated[Slug, one_of({key: KINDS[key] for key in FEATS})]], Field(max_length=10)] = []
    skills: Annotated[list[Skill], Field(max_length=40)] = []
    expertise: Annotated[list[Skill], Field(max_length=40)] = []
    cantrips: Annotated[list[SpellName], Field(max_length=60)] = []
    spells: Annotated[list[SpellName], Field(max_length=400)] = []
    not_enforced: Annotated[list[Name], Field(max_length=200)] = []
    choices: Annotated[dict[Slug, Annotated[list[Slug], Field(max_length=150)]], Field(max_length=60)] = {}
    gear: Gear = Gear()
    figures: Figures | None = None

    @field_validator("choices")
    @classmethod
    def _by_their_ids(cls, choices: dict[str, list[str]], info: ValidationInfo) -> dict[str, list[str]]:
        found = {}
        for given, words in choices.items():
            key = given if given in all_choices() else id_of(given, Vocabulary(all_choices()))
            options = _options(key)
            kept = filter(options.find, words) if info.data.get("unchecked") else words
            found[key] = [id_of(word, options) for word in kept]
        return found

    @model_validator(mode="after")
    def _levels_add_up(self) -> Self:
        if self.character_class in self.multiclass or sum(self.multiclass.values()) >= self.level:
            raise InvalidError(
                Text("multiclass lists only the further classes, and must leave the first at least one of the levels.")
            )
        return self

    @property
    def classes(self) -> dict[str, int]:
        return {self.character_class: self.level - sum(self.multiclass.values()), **self.multiclass}

    @property
    def main_class(self) -> str:
        classes = self.classes
        return max(classes, key=classes.__getitem__)

    @property
    def careers(self) -> list[Career]:
        return [self._career(class_of(key), level) for key, level in self.classes.items()]

    def _career(self, job: CharacterClass, level: int) -> Career:
        features = job.features_at(level, job.id not in self.other_subclass)
        words: list[str] = []
        for choice in job.choices:
            if choice.feature in features and choice.sort in ("feature", "word"):
                (features if choice.sort == "feature" else words).extend(self.picked(choice.key))
        tables = (table for source, table in job.always_prepared.items() if source in (*features, *words))
        spells = [key for table in tables for key in up_to(table, level) if key in SPELLS]
        return Career(job, level, job.id == self.character_class, features, spells)

    @property
    def unimproved_scores(self) -> dict[str, int]:
        bonuses = race_of(self.race).bonuses
        return {
            key: min(self.scores.get(key, 10) + bonuses.get(key, 0) + (key in self.raised), MAX_SCORE)
            for key in ABILITIES
        }

    @property
    def final_scores(self) -> dict[str, int]:
        scores = {
            key: min(score + self.improvements.count(key), MAX_SCORE) for key, score in self.unimproved_scores.items()
        }
        for career in self.careers:
            for gift in career.gifts:
                scores |= {key: scores[key] + bonus for key, bonus in gift.scores.items()}
        return scores | (self.figures.scores if self.figures else {})

    def picked(self, key: str) -> list[str]:
        if key == "elf-cantrip" and key not in self.choices:
            return self._elf_cantrip_among_the_others()
        if key == "cantrips":
            racial = [] if "elf-cantrip" in self.choices else self._elf_cantrip_among_the_others()
            return [spell for spell in self.cantrips if spell not in racial]
        return list(getattr(self, key) if key in OWN_FIELDS else self.choices.get(key, ()))

    def _elf_cantrip_among_the_others(self) -> list[str]:
        """As version 1 has it: the first wizard cantrip that the class lacks, or has no room for."""
        if self.version > 1 or "elf-cantrip" not in race_of(self.race).features:
            return []
        job = class_of(self.character_class)
        wizardly = [key for key in self.cantrips if "wizard" in SPELLS[key].classes and not SPELLS[key].level]
        foreign = [key for key in wizardly if job.id not in SPELLS[key].classes or not job.cantrips]
        return (foreign or (wizardly if len(self.cantrips) > job.cantrips.count(1) else []))[:1]

    def with_picks(self, key: str, values: Iterable[str]) -> "Build":
        build, picks = self.unfinished(), list(values)
        if key in OWN_FIELDS:
            return build.model_copy(update={key: picks})
        choices = {name: words for name, words in (build.choices | {key: picks}).items() if words}
        return build.model_copy(update={"choices": choices})

    def unfinished(self) -> "Build":
        """The same choices in today's version, free to be changed."""
        fields: dict[str, Any] = dict(self) | {"version": self.VERSION}
        if racial := self._elf_cantrip_among_the_others():
            fields |= {"cantrips": self.picked("cantrips"), "choices": {"elf-cantrip": racial} | self.choices}
        return Build.model_construct(**fields)


def table_of(choice: Choice) -> Mapping[str, Any]:
    """All that is of a choice's sort, whether or not a character may pick it."""
    if choice.sort == "feature":
        return {key: KINDS[key] for key in choice.among}
    tables: dict[str, Mapping[str, Any]] = {"spell": SPELLS, "skill": SKILL_NAMES, "weapon": CARRIED_WEAPONS}
    return WORDS[choice.words] if choice.sort == "word" else tables[choice.sort]


@cache
def _options(key: str) -> Vocabulary:
    choice = all_choices()[key]
    return Vocabulary(table_of(choice), DAMAGE_ALIASES if choice.words == "damage" else None)
