"""All that a table holds, and what must be true of it."""

import re
from collections import Counter
from typing import Self

from pydantic import Field, model_validator

from tischrunde.core.files import InvalidError, Name, Slug
from tischrunde.core.text import Text
from tischrunde.schips.effects.sharing_fate import Give
from tischrunde.schips.hero import Hero
from tischrunde.schips.lore import RESERVED, Ability, Entity, Lore
from tischrunde.schips.party import Fight, Party
from tischrunde.schips.rolls import NightRoll
from tischrunde.schips.sheet import Sheet

MAX_OWN_ENTRIES, MAX_BAG = 50, 200


class State(Party):
    name: Name
    entities: dict[Slug, Entity] = Field(default={}, max_length=MAX_OWN_ENTRIES)
    abilities: dict[Slug, Ability] = Field(default={}, max_length=MAX_OWN_ENTRIES)
    bag: list[str] = Field(default=[], max_length=MAX_BAG)
    """The game master's pool, from which heroes draw or pick."""
    heroes_made: int = Field(default=0, ge=0, lt=999_999)
    """Never undone, so that a seat's link never comes to stand for another hero."""

    @property
    def lore(self) -> Lore:
        return Lore(self.entities, self.abilities)

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if flaw := self.flaw():
            raise InvalidError(flaw)
        return self

    def check(self) -> None:
        """Raises a `ValidationError` if this could not be read back. Sheets and house rules are frozen, and skipped."""
        heroes = {key: {**hero.model_dump(exclude={"sheet"}), "sheet": hero.sheet} for key, hero in self.heroes.items()}
        State.model_validate({**dict(self), "heroes": heroes, "fight": self.fight and self.fight.model_dump()})

    def flaw(self) -> Text | None:
        lore = self.lore
        for key in RESERVED.intersection([*self.entities, *self.abilities]) | (self.entities.keys() & self.abilities):
            return Text("The name “{word}” is taken.", word=key)
        for key, count in Counter(use.id for use in lore.listed_uses).items():
            if count > 1:
                return Text("The name “{word}” is taken.", word=key)
        if self.fight and not self._fighters_add_up(self.fight):
            return Text("The fight lists someone twice, or someone unknown.")
        effects = (use.effect for use in lore.uses.values())
        schips = [*self.bag, *(effect.schip for effect in effects if isinstance(effect, Give))]
        for key, hero in self.heroes.items():
            if hero.temptation and (flaw := lore.unknown_demon(hero.temptation.entity)):
                return flaw
            schips += [hero.substitution.original] if hero.substitution else []
            if flaw := sheet_flaw(hero.sheet, lore) or lore.unknown_schip(hero.pool):
                return flaw
            if not self._adds_up(key, hero):
                return Text("The figures of {name} do not fit their sheet.", name=hero.name)
        return lore.unknown_schip(schips)

    def _fighters_add_up(self, fight: Fight) -> bool:
        keys = [fighter.id for fighter in fight.fighters]
        npcs = (re.fullmatch("npc-([1-9][0-9]{0,8})", key) for key in keys if key not in self.heroes)
        return len(set(keys)) == len(keys) and all(npc and int(npc[1]) <= fight.joined for npc in npcs)

    def _adds_up(self, key: str, hero: Hero) -> bool:
        maxima = hero.sheet.energies
        return (
            key == hero.id
            and int(key.removeprefix("hero-")) <= self.heroes_made
            and hero.room >= 0
            and hero.energies.keys() == maxima.keys()
            and all(hero.span_of(energy).allows(points) for energy, points in hero.energies.items())
            and not (hero.dead and hero.substitution)
            and (not isinstance(hero.roll, NightRoll) or hero.roll.dice.keys() == maxima.keys())
            and (hero.substitution is None or set(hero.substitution.options) <= set(hero.pool))
        )


def sheet_flaw(sheet: Sheet, lore: Lore) -> Text | None:
    for ability in sheet.abilities:
        if flaw := lore.unknown_ability(ability):
            return flaw
    return lore.unknown_demon(sheet.patron) if sheet.patron else None
