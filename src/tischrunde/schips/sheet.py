"""What is written on a hero's sheet, and does not change in play."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from tischrunde.core.dice import Formula
from tischrunde.core.files import InvalidError, Name, Section, Slug, one_of
from tischrunde.core.text import Text
from tischrunde.schips import limits
from tischrunde.schips.terms import (
    ATTRIBUTES,
    ENERGIES,
    FIGURES,
    GROUPS,
    PACTS,
    TALENTS,
    Attribute,
    Energy,
    Modifier,
    TalentId,
    translated,
)

UNRAISED_ATTRIBUTE = 8
MAX_DAMAGE_DICE, MAX_WEAPONS = 10, 20

Rating = Annotated[int, limits.RATING.field]
Maximum = Annotated[int, limits.MAXIMUM.field]
Luck = Annotated[int, limits.LUCK.field]
SteadyEnergy = Literal["asp", "kap"]


def _damage_dice(notation: str) -> str:
    try:
        formula = Formula.parse(notation)
    except ValueError:
        formula = None
    if formula is None or not 1 <= formula.count <= MAX_DAMAGE_DICE or formula.sides > 20 or abs(formula.bonus) > 99:
        raise InvalidError(Text("“{found}” is not a damage roll such as 1d6+4.", found=notation[:20]))
    return notation


class Weapon(Section):
    name: Name
    at: Rating | None = None
    pa: Rating | None = None
    fk: Rating | None = None
    damage: Annotated[str, AfterValidator(_damage_dice)] | None = None


class OwnSkill(Section):
    """A spell, a liturgy or a house rule's talent."""

    name: Name
    group: Annotated[Slug, one_of(GROUPS)] = "spell"
    attributes: tuple[Attribute, Attribute, Attribute]
    value: Rating = 0
    gifted: bool = False


class Pact(Section):
    kind: Annotated[Slug, one_of(PACTS)]
    patron: Slug | None = None

    @model_validator(mode="after")
    def _demons_have_names(self) -> Self:
        if (self.kind == "fairy") != (self.patron is None):
            raise InvalidError(Text("A demon pact names its archdemon, and a fairy pact names none."))
        return self


@dataclass(frozen=True, slots=True)
class Skill:
    key: str
    label: Text | str
    group: str
    attributes: tuple[str, ...]
    value: int
    gifted: bool
    inept: bool


class Sheet(Section):
    name: Name
    attributes: dict[Attribute, Annotated[int, limits.ATTRIBUTE.field]] = {}
    talents: dict[TalentId, Rating] = {}
    gifted: list[TalentId] = Field(default=[], max_length=len(TALENTS))
    """Begabung."""
    inept: list[TalentId] = Field(default=[], max_length=len(TALENTS))
    """Unfähig."""
    own_skills: list[OwnSkill] = Field(default=[], max_length=150)
    lep: Maximum = 30
    asp: Maximum | None = None
    kap: Maximum | None = None
    luck: Luck = 0
    bad_luck: Luck = 0
    regeneration: dict[Energy, Modifier] = {}
    """The sum of all traits that change an energy's regeneration."""
    steady: list[SteadyEnergy] = Field(default=[], max_length=2)
    """Meisterliche and Stabile Regeneration."""
    abilities: dict[Slug, Annotated[int, limits.ABILITY_LEVEL.field]] = Field(default={}, max_length=100)
    """Fate abilities, each with its level."""
    pact: Pact | None = None
    initiative: Rating = 10
    dodge: Rating = 5
    weapons: list[Weapon] = Field(default=[], max_length=MAX_WEAPONS)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        for talent in set(self.gifted) & set(self.inept):
            name = translated(TALENTS[talent].name)
            raise InvalidError(Text("{skill} cannot be both an aptitude and an incompetence.", skill=name))
        for entries in (self.own_skills, self.weapons):
            if len({entry.name for entry in entries}) < len(entries):
                raise InvalidError(Text("Two weapons or skills have the same name."))
        return self

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        return self  # Frozen, and the state is copied for every command.

    @property
    def schips(self) -> int:
        """The most Schips that the hero can hold."""
        return max(FIGURES.schips + self.luck - self.bad_luck, 0)

    @property
    def energies(self) -> dict[str, int]:
        """The maximum of each energy that the hero has."""
        return {energy: most for energy in ENERGIES if (most := getattr(self, energy)) is not None}

    @property
    def patron(self) -> str | None:
        return self.pact.patron if self.pact else None

    def attribute(self, key: str) -> int:
        assert key in ATTRIBUTES
        return self.attributes.get(key, UNRAISED_ATTRIBUTE)

    def weapon(self, name: str) -> Weapon | None:
        return next((weapon for weapon in self.weapons if weapon.name == name), None)

    def skills(self) -> dict[str, Skill]:
        """Talents by their id, and the hero's own skills as `own:` and their name."""
        talents = (
            Skill(
                key,
                translated(talent.name),
                talent.group,
                tuple(talent.attributes),
                self.talents.get(key, 0),
                key in self.gifted,
                key in self.inept,
            )
            for key, talent in TALENTS.items()
        )
        own = (Skill(f"own:{s.name}", s.name, s.group, s.attributes, s.value, s.gifted, False) for s in self.own_skills)
        return {skill.key: skill for skill in (*talents, *own)}


def skill_label(key: str) -> Text | str:
    return translated(TALENTS[key].name) if key in TALENTS else key.removeprefix("own:")
