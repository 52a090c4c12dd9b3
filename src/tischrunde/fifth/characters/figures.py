"""Figures that a character's file states outright, for what the rules here cannot derive."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from tischrunde.core.dice import Formula
from tischrunde.core.files import Name, Section, Slug, id_of, known, one_of
from tischrunde.core.notation import AS_RANGE, IN_FEET, DiceText
from tischrunde.core.vocabulary import Vocabulary
from tischrunde.fifth.characters.classes import feature_ids
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import KINDS
from tischrunde.fifth.equipment.items import CARRIED_WEAPONS
from tischrunde.fifth.equipment.weapon import OWN, Weapon
from tischrunde.fifth.fields import DAMAGE_ALIASES, Ability, DamageType, Skill, SpellName
from tischrunde.fifth.sheet import Sheet
from tischrunde.fifth.surroundings.senses import DARKVISION_FEET
from tischrunde.fifth.tables import joined
from tischrunde.fifth.terms import DAMAGE_TYPES, Size

_CATEGORIES = {
    "light": "light armour, leichte Rüstung", "medium": "medium armour, mittelschwere Rüstung",
    "heavy": "heavy armour, schwere Rüstung", "shield": "shields, Schild, Schilde",
    "simple": "simple weapons, einfache Waffen", "martial": "martial weapons, Kriegswaffen",
}  # fmt: skip
_TRAINING: Mapping[str, object] = joined(_CATEGORIES, CARRIED_WEAPONS)
_CONDITIONS = (
    "blinded", "charmed", "deafened", "frightened", "grappled", "paralyzed", "petrified", "poisoned", "prone",
    "restrained", "stunned", "asleep",
)  # fmt: skip
IMMUNITIES = DAMAGE_TYPES | {key: KINDS[key].label for key in _CONDITIONS}
HIT_DICE = (4, 6, 8, 10, 12)


def _hit_die(sides: int) -> int:
    return int(known(str(sides), [str(sides) for sides in HIT_DICE]))


@cache
def _features() -> Vocabulary:
    return Vocabulary({key: KINDS.get(key) for key in feature_ids()})


FeatureNames = Annotated[
    list[Annotated[Slug, AfterValidator(lambda word: id_of(word, _features()))]], Field(max_length=200)
]
Distance = Annotated[int, Field(ge=0, le=1000), IN_FEET]


class OwnAttack(Section):
    name: Name
    to_hit: int = Field(ge=-10, le=40)
    damage: DiceText
    type: DamageType
    reach: Annotated[int, Field(ge=0, le=60), IN_FEET] = 5
    """0 for a ranged attack."""
    range: Annotated[tuple[Distance, Distance], AS_RANGE] | None = None
    finesse: bool = False
    magical: bool = False

    def weapon(self, name: str) -> Weapon:
        return Weapon(
            id=OWN + name,
            name=name,
            category="natural",
            damage=Formula.parse(self.damage),
            damage_type=self.type,
            properties=("finesse",) if self.finesse else (),
            reach=self.reach if self.reach or self.range else 5,
            range=self.range and (min(self.range), max(self.range)),
            adds_ability=False,
            to_hit=self.to_hit,
            magical=self.magical,
        )


class Figures(Section):
    """Each one wins over the figure that the rules give."""

    scores: dict[Ability, Annotated[int, Field(ge=1, le=30)]] = {}
    max_hp: Annotated[int, Field(ge=1, le=999)] | None = None
    ac: Annotated[int, Field(ge=1, le=40)] | None = None
    speed: Annotated[int, Field(ge=0, le=150), IN_FEET] | None = None
    small: bool | None = None
    hit_die: Annotated[int, AfterValidator(_hit_die)] | None = None
    """Of the class `OTHER`."""
    skills: dict[Skill, Annotated[int, Field(ge=0, le=2)]] | None = None
    saves: Annotated[list[Ability], Field(max_length=6)] | None = None
    training: Annotated[list[Annotated[Slug, one_of(_TRAINING, _CATEGORIES)]], Field(max_length=100)] | None = None
    slots: Annotated[list[Annotated[int, Field(ge=0, le=9)]], Field(max_length=9)] | None = None
    pact_slots: tuple[Annotated[int, Field(ge=0, le=9)], Annotated[int, Field(ge=0, le=9)]] | None = None
    spell_ability: Ability | None = None
    spell_abilities: dict[SpellName, Ability] = {}
    attacks: Annotated[int, Field(ge=1, le=8)] | None = None
    darkvision: Distance | None = None
    resistances: Annotated[list[DamageType], Field(max_length=30)] = []
    vulnerabilities: Annotated[list[DamageType], Field(max_length=30)] = []
    immunities: Annotated[list[Annotated[Slug, one_of(IMMUNITIES, DAMAGE_ALIASES)]], Field(max_length=30)] = []
    features: FeatureNames = []
    without: FeatureNames = []
    own_attacks: Annotated[list[OwnAttack], Field(max_length=20)] = []

    def over(self, sheet: Sheet) -> Sheet:
        """With the figures that no feature or item changes."""
        weapons: dict[str, Weapon] = {}
        for attack in self.own_attacks:
            name, number = attack.name, 1
            while OWN + name in weapons:
                number += 1
                name = f"{attack.name} {number}"
            weapons[OWN + name] = attack.weapon(name)
        lists = {"saves": self.saves, "training": self.training, "slots": self.slots}
        stated: dict[str, Any] = {key: tuple(values) for key, values in lists.items() if values is not None}
        if self.skills is not None:
            stated["skills"] = {skill: times for skill, times in self.skills.items() if times}
        if self.small is not None:
            stated["size"] = Size.SMALL if self.small else Size.MEDIUM
        if self.pact_slots is not None:
            stated["pact_slots"] = self.pact_slots if all(self.pact_slots) else (0, 0)
        if self.darkvision is not None and self.darkvision != DARKVISION_FEET * ("darkvision" in sheet.features):
            stated["features"] = tuple(key for key in sheet.features if key != "darkvision")
            stated["senses"] = {"darkvision": self.darkvision} if self.darkvision else {}
        return replace(
            sheet,
            attacks=self.attacks or sheet.attacks,
            spell_abilities=sheet.spell_abilities | self.spell_abilities,
            resistances=tuple(self.resistances),
            vulnerabilities=tuple(self.vulnerabilities),
            immunities=tuple(self.immunities),
            own_weapons=weapons,
            natural_weapons=tuple(weapons),
            **stated,
        )

    def corrected(self, creature: Creature) -> Sheet:
        """Its sheet, changed so that features and gear add up to the stated hit points, AC and speed."""
        sheet = creature.sheet
        return replace(
            sheet,
            max_hp=sheet.max_hp + (self.max_hp or creature.max_hp) - creature.max_hp,
            ac_correction=(self.ac or creature.ac) - creature.ac,
            speed=sheet.speed if self.speed is None else max(sheet.speed + self.speed - creature.speed, 0),
        )
