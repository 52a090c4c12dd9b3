"""The character file: a player's choices, checked against the rules, and the creature that follows from them."""

from dataclasses import dataclass, field
from typing import Annotated, Self

from pydantic import Field, model_validator

from tischrunde.core.files import Document, InvalidError, Name, Section, Slug, one_of
from tischrunde.core.text import Text
from tischrunde.fifth import content  # noqa: F401  (registers the kinds of effect that creatures need)
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.items import ARMORS, CARRIED_WEAPONS, ITEMS
from tischrunde.fifth.sheet import Sheet
from tischrunde.fifth.spell import SPELLS
from tischrunde.fifth.tables import Named, load_table
from tischrunde.fifth.terms import ABILITIES, SKILLS, Size, modifier
from tischrunde.grid.squares import Square

BACKGROUND_SKILLS = 2
# For each character level, one digit for each spell level.
_FULL_CASTER_SLOTS = (
    "2", "3", "42", "43", "432", "433", "4331", "4332", "43331", "43332", "433321", "433321", "4333211", "4333211",
    "43332111", "43332111", "433321111", "433331111", "433332111", "433332211",
)  # fmt: skip


@dataclass(frozen=True)
class Race(Named):
    id: str
    name: str
    bonuses: dict[str, int]
    free_bonuses: int = 0
    speed: int = 30
    small: bool = False
    skills: tuple[str, ...] = ()
    free_skills: int = 0
    training: tuple[str, ...] = ()
    wizard_cantrips: int = 0
    features: tuple[str, ...] = ()


@dataclass(frozen=True)
class CharacterClass(Named):
    id: str
    name: str
    hit_die: int
    saves: tuple[str, ...]
    training: tuple[str, ...]
    features: tuple[str, ...]
    skill_count: int
    skills: tuple[str, ...] = field(default_factory=lambda: tuple(SKILLS))
    tools: tuple[str, ...] = ()
    expertise: int = 0
    spell_ability: str | None = None
    focuses: tuple[str, ...] = ()
    cantrips: int = 0
    spells_known: int | None = None
    """None for a class that prepares its spells."""
    always_prepared: tuple[str, ...] = ()


RACES = load_table("races", Race)
CLASSES = load_table("classes", CharacterClass)

Ability = Annotated[Slug, one_of(ABILITIES)]
Skill = Annotated[Slug, one_of(SKILLS)]
SpellName = Annotated[Slug, one_of(SPELLS)]
ItemName = Annotated[Slug, one_of(ITEMS)]


class Gear(Section):
    armor: Annotated[Slug, one_of([key for key in ARMORS if key != "shield"])] | None = None
    shield: bool = False
    holding: Annotated[list[Annotated[Slug, one_of(CARRIED_WEAPONS)]], Field(max_length=2)] = []
    pack: dict[ItemName, Annotated[int, Field(ge=1, le=999)]] = {}


class Character(Document):
    FORMAT = "tischrunde-character"
    VERSION = 1

    name: Name
    race: Annotated[Slug, one_of(RACES)]
    character_class: Annotated[Slug, one_of(CLASSES), Field(alias="class")]
    level: int = Field(default=1, ge=1, le=20)
    scores: dict[Ability, Annotated[int, Field(ge=3, le=20)]]
    """Before the race's bonuses."""
    raised: list[Ability] = []
    """The abilities that get a race's free bonuses."""
    skills: list[Skill] = []
    expertise: list[Skill] = []
    cantrips: list[SpellName] = []
    spells: list[SpellName] = []
    gear: Gear = Gear()

    @model_validator(mode="after")
    def _follows_the_rules(self) -> Self:
        race, job = RACES[self.race], CLASSES[self.character_class]
        if missing := [ability for ability in ABILITIES if ability not in self.scores]:
            raise InvalidError(Text("These scores are missing: {abilities}.", abilities=missing))
        if len(self.gear.holding) + self.gear.shield > 2:
            raise InvalidError(Text("A character has only two hands."))
        free_skills = BACKGROUND_SKILLS + race.free_skills
        prepared = max(modifier(self._score(job.spell_ability or "int")) + self.level, 1)
        spell_count = job.spells_known + self.level - 1 if job.spells_known else prepared
        own_spells = [key for key, spell in SPELLS.items() if job.id in spell.classes and job.spell_ability]
        class_cantrips = [key for key in self.cantrips if key not in self._racial_cantrips()]
        chosen_spells = [key for key in self.spells if key not in job.always_prepared]
        _check_picks("raised", self.raised, race.free_bonuses, [key for key in ABILITIES if key not in race.bonuses])
        _check_picks("skills", self.skills, job.skill_count + free_skills, list(SKILLS))
        _check_picks("skills", [skill for skill in self.skills if skill not in job.skills], free_skills, list(SKILLS))
        _check_picks("expertise", self.expertise, job.expertise, [*self.skills, *race.skills, *job.tools])
        _check_picks("cantrips", class_cantrips, job.cantrips, [key for key in own_spells if not SPELLS[key].level])
        _check_picks("spells", chosen_spells, spell_count, [key for key in own_spells if SPELLS[key].level])
        return self

    def _racial_cantrips(self) -> list[str]:
        """The wizard cantrips that count as the race's: first those that the class lacks, or has no room for."""
        job = CLASSES[self.character_class]
        wizardly = [key for key in self.cantrips if "wizard" in SPELLS[key].classes and not SPELLS[key].level]
        foreign = [key for key in wizardly if job.id not in SPELLS[key].classes]
        picks = foreign or (wizardly if len(self.cantrips) > job.cantrips else [])
        return picks[: RACES[self.race].wizard_cantrips]

    def _score(self, ability: str) -> int:
        return min(self.scores[ability] + RACES[self.race].bonuses.get(ability, 0) + (ability in self.raised), 20)

    def sheet(self, features: tuple[str, ...] = ()) -> Sheet:
        race, job, level = RACES[self.race], CLASSES[self.character_class], self.level
        scores = {ability: self._score(ability) for ability in ABILITIES}
        per_level = max(job.hit_die // 2 + 1 + modifier(scores["con"]), 1)
        return Sheet(
            kind=job.id,
            max_hp=job.hit_die + modifier(scores["con"]) + per_level * (level - 1),
            scores=scores,
            level=level,
            race=race.id,
            size=Size.SMALL if race.small else Size.MEDIUM,
            speed=race.speed,
            hit_die=job.hit_die,
            proficiency=2 + (level - 1) // 4,
            saves=job.saves,
            skills={skill: 1 + (skill in self.expertise) for skill in (*self.skills, *race.skills, *job.tools)},
            training=job.training + race.training,
            features=(*job.features, *race.features, *(["higher-levels"] if level > 1 else []), *features),
            class_features=job.features,
            spell_ability=job.spell_ability or "int",
            spells=tuple(dict.fromkeys((*self.cantrips, *self.spells, *job.always_prepared))),
            spell_abilities=dict.fromkeys(self._racial_cantrips(), "int"),
            slots=tuple(map(int, _FULL_CASTER_SLOTS[level - 1])) if job.spell_ability else (),
            focuses=job.focuses,
        )

    def spawn(self, creature_id: str, side: str, square: Square, features: tuple[str, ...] = ()) -> Creature:
        gear, shield = self.gear, "shield" if self.gear.shield else None
        creature = Creature(
            creature_id, self.name, side, self.sheet(features), square, 0, armor=gear.armor, shield=shield
        )
        creature.hp, creature.weapons, creature.pack = creature.max_hp, list(gear.holding), dict(gear.pack)
        return creature


def _check_picks(key: str, picks: list[str], most: int, allowed: list[str]) -> None:
    if wrong := [pick for pick in picks if pick not in allowed]:
        raise InvalidError(Text("{key}: this character cannot choose “{word}”.", key=key, word=wrong[0]))
    if len(picks) > most:
        raise InvalidError(
            Text("{key}: this character can choose at most {most} of {picks}.", key=key, most=most, picks=picks)
        )
