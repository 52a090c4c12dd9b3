"""A game master's own stat block, as a scenario file has it."""

from dataclasses import replace
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from tischrunde.core.causes import shown
from tischrunde.core.dice import Formula
from tischrunde.core.files import InvalidError, Name, Section, Slug, id_of, one_of, slug
from tischrunde.core.notation import AS_RANGE, IN_FEET, DiceText
from tischrunde.core.text import Text
from tischrunde.core.vocabulary import Vocabulary
from tischrunde.fifth.bestiary.monsters import MONSTERS, XP, Monster
from tischrunde.fifth.bestiary.rider import Rider
from tischrunde.fifth.combat.damage import WEAPON_DAMAGE
from tischrunde.fifth.effects.effect import KINDS
from tischrunde.fifth.equipment.items import WEAPONS
from tischrunde.fifth.equipment.weapon import OWN, Weapon
from tischrunde.fifth.fields import CONDITION_NAMES, DAMAGE_ALIASES, Ability, DamageType
from tischrunde.fifth.terms import ABILITIES, DAMAGE_TYPES, Size

SIZES = {
    "tiny": Text("size::Tiny"), "small": Text("size::Small"), "medium": Text("size::Medium"),
    "large": Text("size::Large"), "huge": Text("size::Huge"), "gargantuan": Text("size::Gargantuan"),
}  # fmt: skip
CREATURE_TYPES = {
    "aberration": Text("type::Aberration"), "beast": Text("type::Beast"), "celestial": Text("type::Celestial"),
    "construct": Text("type::Construct"), "dragon": Text("type::Dragon"), "elemental": Text("type::Elemental"),
    "fey": Text("type::Fey"), "fiend": Text("type::Fiend"), "giant": Text("type::Giant"),
    "humanoid": Text("type::Humanoid"), "monstrosity": Text("type::Monstrosity"), "ooze": Text("type::Ooze"),
    "plant": Text("type::Plant"), "undead": Text("type::Undead"),
}  # fmt: skip
TRAITS = {
    kind: KINDS[kind]
    for kind in (
        "aggressive", "amorphous", "blood-frenzy", "brave", "climb-speed", "cunning-action", "dark-devotion", "evasion",
        "false-appearance", "fey-ancestry", "flyby", "incorporeal-movement", "legendary-resistance", "magic-resistance",
        "nimble-escape", "pack-tactics", "reckless-attack", "sharp-senses", "spider-climb", "sunlight-sensitivity",
        "sure-footing", "turn-invisible", "turn-resistance", "two-headed", "undead-fortitude", "web-walker",
    )
}  # fmt: skip
"""Those that need no figures."""
ON_HIT = {
    "prone": Rider("prone", "str"),
    "poisoned": Rider("envenomed", "con", turns=10),
    "paralyzed": Rider("paralysis", "con", turns=10),
    "frightened": Rider("terrified", "wis", turns=10),
    "blinded": Rider("dazed-blind", "con", turns=10),
    "grappled": Rider("grappled"),
    "restrained": Rider("held-fast"),
}
_FRACTIONS = {"1/8": 0.125, "1/4": 0.25, "1/2": 0.5, "0,125": 0.125, "0,25": 0.25, "0,5": 0.5}


def _a_challenge(challenge: float) -> float:
    if challenge not in XP:
        raise InvalidError(Text('A challenge is 0, "1/8", "1/4", "1/2" or a whole number up to 30.'))
    return challenge


Challenge = Annotated[
    float, BeforeValidator(lambda given: _FRACTIONS.get(shown(given).strip(), given)), AfterValidator(_a_challenge)
]
UpTo30 = Annotated[int, Field(ge=1, le=30)]
Speed = Annotated[int, Field(ge=0, le=120), IN_FEET]
Range = Annotated[int, Field(ge=5, le=600), IN_FEET]
_DEFENCES: dict[str, Text | None] = {**DAMAGE_TYPES, **dict.fromkeys(WEAPON_DAMAGE)}
_DEFENCE_ALIASES = DAMAGE_ALIASES | {
    "nonmagical-weapons": "nichtmagische Waffen",
    "nonsilvered-weapons": "nicht versilberte Waffen",
    "nonadamantine-weapons": "nicht adamantene Waffen",
}
_FEW = Field(max_length=40)


class OwnAttack(Section):
    name: Name
    to_hit: Annotated[int, Field(ge=-5, le=30)]
    damage: DiceText
    type: DamageType
    reach: Annotated[int, Field(ge=0, le=30), IN_FEET] = 5
    """0 for a ranged attack."""
    range: Annotated[tuple[Range, Range], AS_RANGE] | None = None
    magical: bool = False
    effect: Annotated[Slug, one_of({key: CONDITION_NAMES[key] for key in ON_HIT})] | None = None
    dc: UpTo30 = 10
    """Of the save against the effect, or of the escape from it."""

    @model_validator(mode="after")
    def _reaches_someone(self) -> Self:
        if self.reach % 5 or (self.range[0] > self.range[1] if self.range else not self.reach):
            raise InvalidError(Text("An attack needs a reach of 5, 10 and so on, or a range like [20, 60]."))
        return self

    def weapon(self) -> Weapon:
        return Weapon(
            OWN + self.name,
            self.name,
            category="natural",
            damage=Formula.parse(self.damage),
            damage_type=self.type,
            reach=self.reach,
            range=self.range,
            adds_ability=False,
            to_hit=self.to_hit,
            magical=self.magical,
            riders=(replace(ON_HIT[self.effect], dc=self.dc),) if self.effect else (),
        )


class StatBlock(Section):
    """A figure takes the place of that of the monster which it is `based_on`, and a list adds to that monster's."""

    name: Name
    based_on: Annotated[Slug, one_of(MONSTERS)] | None = None
    challenge: Challenge | None = None
    ac: UpTo30 | None = None
    hp: Annotated[int, Field(ge=1, le=999)] | None = None
    size: Annotated[Slug, one_of(SIZES)] | None = None
    type: Annotated[Slug, one_of(CREATURE_TYPES)] | None = None
    speed: Speed | None = None
    fly: Speed | None = None
    darkvision: Annotated[int, Field(ge=0, le=300), IN_FEET] | None = None
    scores: dict[Ability, UpTo30] = {}
    resistances: Annotated[list[Annotated[Slug, one_of(_DEFENCES, _DEFENCE_ALIASES)]], _FEW] = []
    immunities: Annotated[list[Annotated[Slug, one_of(_DEFENCES | CONDITION_NAMES, _DEFENCE_ALIASES)]], _FEW] = []
    vulnerabilities: Annotated[list[DamageType], _FEW] = []
    traits: Annotated[list[Annotated[Slug, one_of(TRAITS)]], _FEW] = []
    attacks: Annotated[list[OwnAttack], Field(max_length=10)] = []
    multiattack: Annotated[list[Name], Field(max_length=8)] = []
    not_enforced: Annotated[list[Name], Field(max_length=20)] = []

    @model_validator(mode="after")
    def _makes_a_monster(self) -> Self:
        if self.key in MONSTERS:
            raise InvalidError(Text("There is a monster called “{name}” already. Pick another name.", name=self.name))
        if self.based_on is None and None in (self.challenge, self.ac, self.hp):
            raise InvalidError(Text("A stat block needs challenge, ac and hp, unless it is based on a monster."))
        if len({slug(attack.name) for attack in self.attacks}) < len(self.attacks):
            raise InvalidError(Text("Two attacks have the same name."))
        self.monster(self.key)
        return self

    @property
    def key(self) -> str:
        return str(slug(self.name))

    def monster(self, kind: str) -> Monster:
        """`kind` begins the ids of its creatures."""
        base = MONSTERS[self.based_on] if self.based_on else Monster("", "", 0, 1, (10,) * 6)
        own = {weapon.id: weapon for weapon in map(OwnAttack.weapon, self.attacks)}
        given: dict[str, Any] = {
            "challenge": self.challenge,
            "hp": self.hp,
            "size": self.size and Size[self.size.upper()],
            "creature_type": self.type,
            "walk": self.speed,
            "fly": self.fly,
            "senses": None if self.darkvision is None else base.senses | {"darkvision": self.darkvision},
            "scores": tuple((dict(zip(ABILITIES, base.scores, strict=True)) | self.scores).values()),
            "multiattack": (self._routine(base, own),) if self.multiattack else None,
        }
        monster = replace(
            base,
            id=kind,
            name=OWN + self.name,
            resistances=(*base.resistances, *self.resistances),
            immunities=(*base.immunities, *self.immunities),
            vulnerabilities=(*base.vulnerabilities, *self.vulnerabilities),
            features=(*base.features, *self.traits),
            natural_weapons=(*own, *base.natural_weapons),
            own_weapons=own,
            unenforced=(*base.missing, *self.not_enforced),
            **{field: value for field, value in given.items() if value is not None},
        )
        if self.ac is None:
            return monster
        return replace(monster, ac_correction=monster.ac_correction + self.ac - monster.spawn(1, (0, 0)).ac)

    def _routine(self, base: Monster, own: dict[str, Weapon]) -> tuple[str, ...]:
        inherited = (key for key in (*base.natural_weapons, *base.holding, *base.pack) if key in WEAPONS)
        weapons = own | {key: WEAPONS[key] for key in inherited}
        names = {weapon.name: key for key, weapon in reversed(weapons.items())}
        vocabulary = Vocabulary({name: weapons[key] for name, key in names.items()})
        return tuple(name if name in weapons else names[id_of(name, vocabulary)] for name in self.multiattack)
