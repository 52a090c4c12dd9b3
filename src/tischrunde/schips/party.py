"""The heroes, and the fight that they may be in."""

from pydantic import Field, field_validator

from tischrunde.core.files import Name
from tischrunde.schips.hero import Hero, Place
from tischrunde.schips.terms import Points, Record, by_number

MAX_HEROES, MAX_FIGHTERS = 16, 60


class Fighter(Record):
    id: str
    name: Name
    base: Points
    initiative: Points
    place: Place | None = None
    """For this round. A hero's is in their boons."""


class Fight(Record):
    round: int = Field(default=1, ge=1)
    fighters: list[Fighter] = Field(default=[], max_length=MAX_FIGHTERS)
    turn: str | None = None
    """None at the round's start."""
    joined: int = Field(default=0, ge=0)
    """Counts the NPCs, to give each an id."""

    def fighter(self, key: str) -> Fighter | None:
        return next((fighter for fighter in self.fighters if fighter.id == key), None)


class Party(Record):
    heroes: dict[str, Hero] = Field(default={}, max_length=MAX_HEROES)
    fight: Fight | None = None

    @field_validator("heroes")
    @classmethod
    def _as_they_joined(cls, heroes: dict[str, Hero]) -> dict[str, Hero]:
        return by_number(heroes)

    def living(self) -> list[Hero]:
        return [hero for hero in self.heroes.values() if not hero.dead]

    def companions(self, hero: Hero) -> list[Hero]:
        return [other for other in self.living() if other.id != hero.id]

    def place(self, fighter: Fighter) -> Place | None:
        """First and last cancel out."""
        boons = self.heroes[fighter.id].boons if fighter.id in self.heroes else []
        places = {place for place in (fighter.place, *(boon.place for boon in boons)) if place}
        return places.pop() if len(places) == 1 else None

    def order(self) -> list[Fighter]:
        ranks = {"first": 0, None: 1, "last": 2}
        fighters = self.fight.fighters if self.fight else []
        return sorted(fighters, key=lambda fighter: (ranks[self.place(fighter)], -fighter.initiative, -fighter.base))
