"""Kinds of value that character files and stat blocks share, and what else people call the things in them."""

from typing import Annotated

from tischrunde.core.files import Slug, one_of
from tischrunde.fifth.content.conditions import CONDITIONS
from tischrunde.fifth.effects.effect import KINDS
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.fifth.terms import ABILITIES, DAMAGE_TYPES, SKILLS

RACE_ALIASES = {
    "human": "Variant Human, Mensch Variante, Menschen",
    "lightfoot-halfling": "Lightfoot, Leichtfuß",
    "dragonborn": "Drachenblütige, Drachenblut",
    "half-elf": "Halbelfe",
    "high-elf": "Hochelfe",
}
CLASS_ALIASES = {
    "barbarian": "Barbarin", "bard": "Bardin", "cleric": "Klerikerin", "druid": "Druidin", "fighter": "Kämpferin",
    "paladin": "Paladinin", "ranger": "Waldläuferin", "rogue": "Schurkin", "sorcerer": "Zauberin",
    "warlock": "Hexenmeisterin", "wizard": "Magierin",
}  # fmt: skip
DAMAGE_ALIASES = {
    "acid": "Säure", "bludgeoning": "Wucht", "cold": "Kälte", "fire": "Feuer", "force": "Energie", "lightning": "Blitz",
    "necrotic": "nekrotisch, nekrotischer Schaden", "piercing": "Stich", "poison": "Gift",
    "psychic": "psychisch, psychischer Schaden", "radiant": "gleißend, gleißender Schaden", "slashing": "Hieb",
    "thunder": "Schall",
}  # fmt: skip
CONDITION_NAMES = {key: KINDS[key].label for key in CONDITIONS}
SKILL_NAMES = {key: label for key, (_, label) in SKILLS.items()}

Ability = Annotated[Slug, one_of(ABILITIES, {"str": "STÄ", "dex": "GES", "con": "KON", "wis": "WEI"})]
Skill = Annotated[Slug, one_of(SKILL_NAMES)]
SpellName = Annotated[Slug, one_of(SPELLS)]
DamageType = Annotated[Slug, one_of(DAMAGE_TYPES, DAMAGE_ALIASES)]
