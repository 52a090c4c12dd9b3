"""Finds our entries by the names that other programs and books give them, in English or German."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from typing import Any

from tischrunde.core.text import Text
from tischrunde.core.vocabulary import folded, spellings
from tischrunde.fifth.characters.classes import CLASSES, RACES, feature_ids
from tischrunde.fifth.effects.effect import KINDS
from tischrunde.fifth.equipment.items import ITEMS, PLAIN_ARMORS, PLAIN_WEAPONS
from tischrunde.fifth.fields import CLASS_ALIASES, RACE_ALIASES
from tischrunde.fifth.magic.spell import SPELLS

Words = frozenset[str]

_FILLERS = frozenset(("of", "the", "armor", "der", "des", "die", "das", "legacy", "2014", "2024", "srd"))
_SPELLINGS = (("armour", "armor"), ("defence", "defense"), ("favour", "favor"), ("colour", "color"))
_BRACKETS = re.compile(r"\([^()]*\)")
_INVENTORS = re.compile(
    r"^(bigby|drawmij|evard|leomund|melf|mordenkainen|nystul|otiluke|otto|rary|tasha|tenser)['’]?s ", re.IGNORECASE
)


@lru_cache(maxsize=4096)
def words_of(name: str) -> Words:
    """Without order, so that "Crossbow, Light" is a light crossbow."""
    plain = re.sub("['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", name).casefold())
    for british, american in _SPELLINGS:
        plain = plain.replace(british, american)
    return frozenset(re.findall(r"[^\W_]+", plain)) - _FILLERS


@lru_cache(maxsize=4096)
def _folded_words(name: str) -> Words:
    return frozenset(map(folded, words_of(name)))


def unbracketed(name: str) -> str:
    return _BRACKETS.sub("", name).strip()


class Index:
    """A table's entries by key, label and alias. `aliases` gives each key's further names, separated by commas."""

    def __init__(self, table: Mapping[str, Any], aliases: Mapping[str, str] | None = None) -> None:
        self._table, self._aliases = table, aliases or {}

    @cached_property
    def _keys(self) -> dict[Words, list[str]]:
        keys: dict[Words, list[str]] = {}
        for key, entry in self._table.items():
            run_together = key.removesuffix("-armor").replace("-", "")
            for name in (key, run_together, *spellings(entry.label), *self._aliases.get(key, "").split(",")):
                if words := _folded_words(name):
                    keys.setdefault(words, []).append(key)
        return keys

    def label(self, key: str) -> Text:
        label: Text = self._table[key].label
        return label

    def every(self, names: Iterable[str]) -> list[str]:
        return list(dict.fromkeys(key for name in names for key in self._keys.get(_folded_words(name), ())))

    def find(self, *names: str) -> str | None:
        return next(iter(self.every(names)), None)

    def inside(self, *names: str) -> str | None:
        """The entry whose name makes up most of one of these."""
        found = [(words, keys) for name in names for words, keys in self._keys.items() if words <= _folded_words(name)]
        return max(found, key=lambda entry: len(entry[0]))[1][0] if found else None


class _Features(Mapping[str, Any]):
    """Asks for the ids only when it is read, since that loads every class."""

    def __getitem__(self, key: str) -> Any:
        return KINDS[key]

    def __iter__(self) -> Any:
        return (key for key in feature_ids() if key in KINDS)

    def __len__(self) -> int:
        return sum(1 for _ in self)


RACE_NAMES = Index(RACES, RACE_ALIASES)
CLASS_NAMES = Index(CLASSES, CLASS_ALIASES)
FEATURE_NAMES = Index(
    _Features(),
    {
        "path-of-the-berserker": "berserker",
        "college-of-lore": "lore",
        "life-domain": "life,leben",
        "circle-of-the-land": "land",
        "way-of-the-open-hand": "open hand,warrior of the open hand",
        "oath-of-devotion": "devotion",
        "draconic-bloodline": "draconic,draconic sorcery",
        "the-fiend": "fiend patron",
        "school-of-evocation": "evocation,evoker",
        "barbarian-unarmored-defense": "unarmored defense",
        "monk-unarmored-defense": "unarmored defense",
        "ki": "ki points,monk’s focus,focus points",
        "deflect-missiles": "deflect attacks",
        "ki-empowered-strikes": "empowered strikes",
        "font-of-magic": "sorcery points,flexible casting",
        "divine-smite": "paladin’s smite",
        "improved-divine-smite": "radiant strikes",
        "lay-on-hands": "lay on hands pool",
        "hunters-multiattack": "multiattack",
        "mystic-arcanum": "mystic arcana",
        "signature-spells": "signature spell",
        "eldritch-invocations": "eldritch invocation,eldritch invocation options",
        "metamagic": "metamagic options",
        "nimble": "halfling nimbleness",
        "lucky": "halfling luck,luck",
        "gnome-cunning": "gnomish cunning",
        "extra-attack": "two extra attacks,three extra attacks",
    },
)
_SPELL_NAMES = Index(
    SPELLS,
    {
        "arcane-hand": "bigby’s hand",
        "arcane-sword": "mordenkainen’s sword,mordenkainens schwert",
        "arcanists-magic-aura": "magic aura,magische aura",
        "branding-smite": "shining smite",
        "conjure-animals": "tier beschwören",
        "etherealness": "ätherische gestalten",
        "feeblemind": "befuddlement",
        "glibness": "redegewandheit",
        "spare-the-dying": "verschonung der toten",
    },
)
_SHORT_ARMOR = {
    "studded-leather-armor": "studded,beschlagenes leder",
    "splint-armor": "splint mail",
    "plate-armor": "plate mail",
}
ITEM_NAMES = Index(
    ITEMS,
    {
        **_SHORT_ARMOR,
        "arrows": "arrow,pfeil",
        "bolts": "crossbow bolt,bolt,bolzen",
        "sling-bullets": "sling bullet,bullets,schleuderkugel",
        "blowgun-needles": "blowgun needle,needles",
        "holy-symbol": "amulet,emblem,reliquary,amulett,reliquie",
        "arcane-focus": "crystal,orb,rod,staff,wand,kristall,kugel,zepter,zauberstab",
        "druidic-focus": "sprig of mistletoe,totem,wooden staff,yew wand,mistelzweig",
        "lute": "bagpipes,drum,dulcimer,flute,lyre,horn,pan flute,shawm,viol,flöte,leier,trommel,dudelsack",
        "gauntlets-of-ogre-power": "panzerhandschuh der ogerkraft",
        "stone-of-good-luck": "luckstone",
    },
)
WEAPON_NAMES = Index(PLAIN_WEAPONS)
ARMOR_NAMES = Index(PLAIN_ARMORS, _SHORT_ARMOR)


def spell_named(names: Iterable[str]) -> str | None:
    return _SPELL_NAMES.find(*(form for name in names for form in (name, _INVENTORS.sub("", unbracketed(name)))))


def features_named(names: Iterable[str]) -> list[str]:
    """ "Fighting Style: Archery" names its second part, and "Rage (Barbarian)" either of its parts."""
    parts = [part for name in names for part in (name, unbracketed(name).rpartition(":")[2], *_BRACKETS.findall(name))]
    return FEATURE_NAMES.every(parts)
