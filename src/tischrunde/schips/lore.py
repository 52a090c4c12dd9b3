"""Gods, archdemons and fate abilities: those that are shipped, and those that a game master adds."""

from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from typing import Annotated

from pydantic import Field

from tischrunde.core.files import Name, Section, Slug
from tischrunde.core.text import Text
from tischrunde.schips import limits
from tischrunde.schips.effects import AnyEffect
from tischrunde.schips.effects.base import Effect, Narrative
from tischrunde.schips.hero import BLESSING, Hero
from tischrunde.schips.terms import CONDITIONS, LENT, REGULAR, Condition, read_content, translated

Prose = Annotated[str, Field(max_length=limits.PROSE_LENGTH)]


class SpecialUse(Section):
    effect: AnyEffect
    inverts: Slug | None = None
    """The regular use that this one turns against another creature."""


class Entity(Section):
    name: Name
    demon: bool = False
    text: Prose = ""
    """A condition or an effect that only the game master can judge."""
    uses: list[SpecialUse] = Field(default=[], max_length=6)
    sheds: Condition | None = None
    sheds_any: Annotated[int, Field(ge=0, le=9)] = 0
    """Levels of Zustände, of the player's choice."""
    heeds_makel: bool = True
    refunds: bool = False
    """Whenever its symbol shows."""
    repeats_from: Annotated[int, Field(ge=1, le=6)] | None = None
    """A regular use is repeated if a W6 shows this or more."""
    domain: int | None = None


class Ability(Section):
    name: Name
    text: Prose = ""
    costs: list[Annotated[int, limits.COST.field]] = Field(default=[1], max_length=3)
    levelled: bool = False
    """It takes no more Schips than its level."""
    effect: AnyEffect = Narrative()
    regular: bool = False
    lifts_limit: bool = False
    optolith: int | None = None


ENTITIES = {key: Entity(**entry) for key, entry in read_content("entities").items()}
ABILITIES = {key: Ability(**entry) for key, entry in read_content("abilities").items()}
RESERVED = {*ENTITIES, *ABILITIES, REGULAR, LENT, BLESSING}


@dataclass(frozen=True, slots=True)
class Use:
    """Something that Schips pay for."""

    id: str
    label: Text | str
    text: Text | str
    effect: Effect
    costs: tuple[int, ...] = (1,)
    regular: bool = False
    entity: str | None = None
    """Only its Schip pays for this."""

    @property
    def repeatable(self) -> bool:
        """Aves repeats the rulebook's regular uses, not a house rule that is open to all."""
        return self.regular and self.id in ABILITIES

    @property
    def concerns_master(self) -> bool:
        """Whether the game master may have to make something of it."""
        return self.effect.narrated or bool(self.text) or self.effect.on == "other"


class Lore:
    def __init__(self, own_entities: dict[str, Entity], own_abilities: dict[str, Ability]) -> None:
        self.entities = {**ENTITIES, **own_entities}
        self.abilities = {**ABILITIES, **own_abilities}

    @cached_property
    def uses(self) -> dict[str, Use]:
        return {use.id: use for use in self.listed_uses}

    @cached_property
    def listed_uses(self) -> list[Use]:
        uses = [
            Use(key, _words(key, entry.name), _words(key, entry.text), entry.effect, tuple(entry.costs), entry.regular)
            for key, entry in self.abilities.items()
        ]
        for key, entity in self.entities.items():
            for special in entity.uses:
                use, label = key, Text("Power of {entity}", entity=self.name(key))
                if special.inverts:
                    use = f"{key}:{special.inverts}"
                    label = Text(
                        "{entity}: “{use}” against another", entity=self.name(key), use=self.name(special.inverts)
                    )
                uses.append(Use(use, label, _words(key, entity.text), special.effect, entity=key))
        return uses

    def name(self, key: str) -> Text | str:
        """Of an entity or an ability. One that has since been removed goes by its id."""
        entry = self.entities.get(key) or self.abilities.get(key)
        return _words(key, entry.name) if entry else key

    def use_name(self, key: str) -> Text | str:
        if key == BLESSING:
            return Text("Blessing")
        return self.uses[key].label if key in self.uses else key

    def schip_name(self, kind: str) -> Text:
        if kind in (REGULAR, LENT):
            return Text("regular Schip") if kind == REGULAR else Text("ally’s Schip")
        return Text("{entity} Schip", entity=self.name(kind))

    def describe(self, use: Use) -> list[Text | str]:
        parts = [use.text, use.effect.describe()]
        if use.entity and (entity := self.entities[use.entity]).sheds:
            parts.append(Text("The hero loses all {condition}.", condition=CONDITIONS[entity.sheds]))
        elif use.entity and entity.sheds_any:
            parts.append(Text("The hero loses any {count} levels of conditions.", count=entity.sheds_any))
        return [part for part in parts if part]

    def describe_schip(self, kind: str) -> list[Text | str]:
        if kind not in self.entities:
            return [Text("Pays for any regular use or fate ability.")]
        entity, uses = self.entities[kind], [use for use in self.uses.values() if use.entity == kind]
        parts = self.describe(uses[0]) if len(uses) == 1 else [_words(kind, entity.text)]
        if len(uses) > 1:
            parts.append(Text("Turns a regular use against another creature."))
        if entity.refunds:
            parts.append(Text("Comes back whenever its symbol shows."))
        if entity.repeats_from:
            parts.append(Text("A regular use is repeated if a d6 shows {face} or more.", face=entity.repeats_from))
        return [part for part in parts if part]

    def is_demon(self, kind: str) -> bool:
        return kind in self.entities and self.entities[kind].demon

    def makel_refusal(self, hero: Hero, kind: str) -> Text | None:
        """Why the hero can neither receive nor use this kind of Schip."""
        entity = self.entities.get(kind)
        if entity and not entity.demon and entity.heeds_makel and hero.has_makel:
            return Text("Whoever bears the Mark of the Damned can neither receive nor use a god’s Schip.")
        return None

    def unusable(self, hero: Hero, kind: str) -> Text | None:
        if refusal := self.makel_refusal(hero, kind):
            return refusal
        if hero.locked_out and kind in self.entities and not self.is_demon(kind):
            return Text("An archdemon’s die was rolled: no god’s Schip until Schips regenerate regularly.")
        return None

    def unknown_schip(self, kinds: list[str]) -> Text | None:
        for kind in kinds:
            if kind != REGULAR and kind not in self.entities:
                return _unknown(
                    Text("This table knows no Schip “{word}”.", word=kind[:60]), kind, [REGULAR, *self.entities]
                )
        return None

    def unknown_demon(self, key: str) -> Text | None:
        if self.is_demon(key):
            return None
        demons = list(filter(self.is_demon, self.entities))
        return _unknown(Text("This table knows no archdemon “{word}”.", word=key[:60]), key, demons)

    def unknown_ability(self, key: str) -> Text | None:
        if key in self.abilities:
            return None
        return _unknown(Text("This table knows no fate ability “{word}”.", word=key), key, list(self.abilities))


def _unknown(objection: Text, word: str, words: list[str]) -> Text | None:
    nearest = get_close_matches(word[:60].casefold(), words, 1, 0.7)
    return Text.joined([objection, *(Text("Did you mean “{nearest}”?", nearest=each) for each in nearest)])


def _words(key: str, english: str) -> Text | str:
    """A game master's own words are not translated."""
    return translated(english) if english and key in RESERVED else english
