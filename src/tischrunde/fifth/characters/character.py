"""The character file: a player's choices, checked against the rules, and the creature that follows from them."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Self

from pydantic import Field, model_validator

from tischrunde.core.files import Name, Slug
from tischrunde.fifth.characters.build import Build
from tischrunde.fifth.characters.classes import CLASSES, RACES
from tischrunde.fifth.characters.gear import Gear, ItemName
from tischrunde.fifth.characters.legality import require_legal
from tischrunde.fifth.characters.progression import sheet_of
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.sheet import Sheet
from tischrunde.grid.squares import Square

__all__ = ["CLASSES", "RACES", "Character", "Gear", "ItemName"]


class Character(Build):
    format: Slug
    version: int = Field(ge=1)
    name: Name

    @model_validator(mode="after")
    def _follows_the_rules(self) -> Self:
        require_legal(self)
        return self

    def sheet(self, features: tuple[str, ...] = ()) -> Sheet:
        sheet = _sheet_of(_Choices(self.model_dump_json(), self), features)
        if self.figures is None:
            return sheet
        return self.figures.corrected(self._equipped("", "", (0, 0), self.figures.over(sheet)))

    def spawn(self, creature_id: str, side: str, square: Square, features: tuple[str, ...] = ()) -> Creature:
        return self._equipped(creature_id, side, square, self.sheet(features))

    def _equipped(self, creature_id: str, side: str, square: Square, sheet: Sheet) -> Creature:
        gear = self.gear
        creature = Creature(
            creature_id,
            self.name,
            side,
            sheet,
            square,
            0,
            armor=gear.armor,
            shield=gear.shield_item,
            weapons=list(gear.holding),
            pack=dict(gear.pack),
            attuned=list(gear.attuned),
        )
        creature.hp = creature.max_hp
        return creature


@dataclass(frozen=True)
class _Choices:
    """A character as the key of a cache, since a simulation spawns the same ones again and again."""

    as_text: str
    character: Character = field(compare=False)


@lru_cache(maxsize=128)
def _sheet_of(choices: _Choices, features: tuple[str, ...]) -> Sheet:
    return sheet_of(choices.character, features)
