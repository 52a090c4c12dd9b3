"""The base game's words and figures."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, model_validator

from tischrunde.core.files import Slug, known, one_of
from tischrunde.core.text import Text
from tischrunde.schips import limits

GAME_MASTER, EVERYONE = "game-master", "everyone"
REGULAR, LENT = "regular", "lent"
"""Kinds of Schip beside the entities' ids. A lent one is an ally's gift, and never enters the pool."""

ATTRIBUTES = {
    "mu": Text("dsa::COU"),
    "kl": Text("dsa::SGC"),
    "in": Text("dsa::INT"),
    "ch": Text("dsa::CHA"),
    "ff": Text("dsa::DEX"),
    "ge": Text("dsa::AGI"),
    "ko": Text("dsa::CON"),
    "kk": Text("dsa::STR"),
}
ENERGIES = {"lep": Text("dsa::LP"), "asp": Text("dsa::AE"), "kap": Text("dsa::KP")}
COMBAT_CHECKS = {
    "at": Text("dsa::Attack"),
    "pa": Text("dsa::Parry"),
    "dodge": Text("dsa::Dodge"),
    "fk": Text("dsa::Ranged attack"),
}
VALUES = {
    **COMBAT_CHECKS,
    "tp": Text("dsa::Damage"),
    "sk": Text("dsa::Spirit"),
    "zk": Text("dsa::Toughness"),
    "check": Text("dsa::Any check"),
    "spell": Text("dsa::Spell check"),
    "lep": Text("dsa::LP regeneration"),
    "asp": Text("dsa::AE regeneration"),
    "kap": Text("dsa::KP regeneration"),
}
"""All that a bonus can raise."""
CONDITIONS = {
    "belastung": Text("dsa::Encumbrance"),
    "betaeubung": Text("dsa::Stupor"),
    "entrueckung": Text("dsa::Rapture"),
    "furcht": Text("dsa::Fear"),
    "paralyse": Text("dsa::Paralysis"),
    "schmerz": Text("dsa::Pain"),
    "ueberhitzung": Text("dsa::Overheating"),
    "unterkuehlung": Text("dsa::Hypothermia"),
    "verwirrung": Text("dsa::Confusion"),
}
STATUSES = {"krank": Text("dsa::Sick"), "ueberrascht": Text("dsa::Surprised"), "vergiftet": Text("dsa::Poisoned")}
GROUPS = {
    "body": Text("dsa::Physical"),
    "social": Text("dsa::Social"),
    "nature": Text("dsa::Nature"),
    "knowledge": Text("dsa::Knowledge"),
    "craft": Text("dsa::Crafts"),
    "spell": Text("dsa::Spells"),
    "liturgy": Text("dsa::Liturgies"),
}
SURROUNDINGS = {
    "ordinary": Text("ordinary surroundings"),
    "bad": Text("bad surroundings (half)"),
    "terrible": Text("terrible surroundings (none)"),
}
PACTS = {"soul": Text("Soul pact"), "minor": Text("Lesser pact"), "fairy": Text("Fairy pact")}


T = TypeVar("T")


def by_number(entries: dict[str, T]) -> dict[str, T]:
    """Sorted by ids such as hero-9 and hero-10."""
    return dict(sorted(entries.items(), key=lambda entry: (len(entry[0]), entry[0].casefold())))


def read_content(name: str) -> dict[str, dict[str, Any]]:
    return tomllib.loads((files("tischrunde.schips") / "content" / f"{name}.toml").read_text("utf-8"))


def translated(name: str) -> Text:
    """A name or text from the content tables."""
    template = f"dsa::{name}"
    return Text(template)


@dataclass(frozen=True, slots=True)
class Figures:
    schips: int
    points_per_qs: int
    max_qs: int
    max_condition_level: int
    max_condition_penalty: int
    further_defence_penalty: int
    critical_damage_factor: int
    steady_regeneration: int


@dataclass(frozen=True, slots=True)
class Talent:
    name: str
    group: str
    attributes: list[str]


FIGURES = Figures(**read_content("figures")["figures"])
TALENTS = {key: Talent(**entry) for key, entry in read_content("talents").items()}

Attribute = Annotated[Slug, one_of(ATTRIBUTES)]
Energy = Annotated[Slug, one_of(ENERGIES)]
Value = Annotated[Slug, one_of(VALUES)]
Condition = Annotated[Slug, one_of(CONDITIONS)]
Status = Annotated[Slug, one_of(STATUSES)]
TalentId = Annotated[Slug, one_of(TALENTS)]
Surroundings = Annotated[Slug, one_of(SURROUNDINGS)]
D20Check = Literal["attribute", "at", "pa", "dodge", "fk"]
Modifier = Annotated[int, limits.MODIFIER.field]
Level = Annotated[int, Field(ge=0, le=FIGURES.max_condition_level)]
Points = Annotated[int, limits.POINTS.field]
Count = Annotated[int, Field(ge=0, le=999)]


class Record(BaseModel):
    """A changing part of a table's state. It is validated when it is read back, since exports come from outside."""

    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _no_typo(cls, data: object) -> object:
        if isinstance(data, dict) and (unknown := data.keys() - cls.model_fields.keys()):
            known(min(map(str, unknown)), cls.model_fields.keys())
        return data
