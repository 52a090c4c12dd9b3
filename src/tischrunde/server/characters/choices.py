"""All that the builder can offer, in one language. The page asks for it once."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from tischrunde.core.dice import Formula
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.actions.cast import describe_spell
from tischrunde.fifth.characters.build import MAX_LEVEL
from tischrunde.fifth.characters.classes import CLASSES, OTHER, RACES, feature_ids
from tischrunde.fifth.characters.completion import STANDARD_ARRAY
from tischrunde.fifth.effects.effect import KINDS
from tischrunde.fifth.equipment.items import ARMORS, CARRIED_WEAPONS, ITEMS, POTIONS
from tischrunde.fifth.honesty import GRADES, standing_of
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.fifth.terms import ABILITIES, DAMAGE_TYPES
from tischrunde.words.creatures import emblem_of
from tischrunde.words.language import LANGUAGES, Language, language

TRAINING = {
    "light": Text("Light armour"),
    "medium": Text("Medium armour"),
    "heavy": Text("Heavy armour"),
    "shield": Text("Shields"),
    "simple": Text("Simple weapons"),
    "martial": Text("Martial weapons"),
}
_DISTANCES = (*range(0, 100, 5), 100, 120, 150, 200, 240, 300, 320, 400, 600)
_MEANINGS = {
    "enforced": Text("The referee applies it."),
    "partial": Text("The referee applies all but what the note names."),
    "ruled": Text("The referee does not apply it. A game master can."),
}
_ROLES = {
    "barbarian": Text("Rages, hits hard and shrugs off blows."),
    "bard": Text("Inspires friends and confounds foes with magic."),
    "cleric": Text("Heals and protects, in armour."),
    "druid": Text("Shapes the battlefield, and turns into beasts."),
    "fighter": Text("Masters every weapon, and is easy to play."),
    "monk": Text("Runs fast and strikes often, without armour."),
    "paladin": Text("Smites in heavy armour, and shields those nearby."),
    "ranger": Text("Hunts with the bow and a little magic."),
    "rogue": Text("Sneaks, picks locks and strikes where it hurts."),
    "sorcerer": Text("Knows few spells, but bends them at will."),
    "warlock": Text("Blasts at will, and regains spells on a short rest."),
    "wizard": Text("Is frail, but has a spell for everything."),
}


@cache
def present_choices(speaker: Language) -> dict[str, Any]:
    other = {
        "id": OTHER,
        "name": speaker.say(Text("Something else")),
        "emblem": emblem_of(OTHER),
        "uncheckedOnly": True,
    }
    spells = [_spell(key, speaker) for key in SPELLS]
    items = [_item(key, speaker) for key in ITEMS]
    return {
        "classes": [*_by_name([_class(key, speaker) for key in CLASSES]), other],
        "races": [*_by_name([_race(key, speaker) for key in RACES]), other],
        "mostLevels": MAX_LEVEL,
        "standardArray": STANDARD_ARRAY,
        "spells": {spell["id"]: spell for spell in _by_name(spells)},
        "items": {item["id"]: item for item in _by_name(items)},
        "features": _by_name([present_feature(kind, speaker) for kind in feature_ids()]),
        "grades": [
            {"grade": grade, "gradeName": speaker.say(name), "text": speaker.say(_MEANINGS[grade])}
            for grade, name in GRADES.items()
        ],
        "abilities": labels(ABILITIES, speaker),
        "damageTypes": labels(DAMAGE_TYPES, speaker),
        "training": labels(TRAINING, speaker),
        "distances": distances(speaker),
        "spellLevels": [speaker.say(_spell_level(level)) for level in range(1, 10)],
        "newAttack": new_attack(speaker),
    }


def new_attack(speaker: Language) -> dict[str, Any]:
    name, damage = speaker.say(Text("New attack")), speaker.say(Formula(1, 6, 2))
    return {"name": name, "to_hit": 4, "damage": damage, "type": "slashing", "reach": 5}


def labels(texts: Mapping[str, Text], speaker: Language) -> dict[str, str]:
    return {key: speaker.sentence(text) for key, text in texts.items()}


def distances(speaker: Language) -> dict[int, str]:
    return {feet: speaker.say(Feet(feet)) if feet else "—" for feet in _DISTANCES}


def present_entry(key: str, record: object, name: Text, text: Text | None, speaker: Language) -> dict[str, Any]:
    """With its standing, and its names in the other languages for the search."""
    standing = standing_of(record)
    return {
        "id": key,
        "name": speaker.sentence(name),
        "aliases": " ".join(language(code).say(name) for code in LANGUAGES if code != speaker.code),
        "text": text and speaker.say(text),
        "grade": standing.grade,
        "gradeName": speaker.say(GRADES[standing.grade]),
        "note": standing.note and speaker.say(standing.note),
    }


def present_feature(kind: str, speaker: Language) -> dict[str, Any]:
    return present_entry(kind, KINDS[kind], KINDS[kind].label, KINDS[kind].text, speaker)


def _by_name(entries: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return sorted(entries, key=lambda entry: (entry.get("rank", 0), alphabetical(entry["name"])))


def alphabetical(name: str) -> str:
    return name.casefold().translate(str.maketrans("äöü", "aou"))


def _class(key: str, speaker: Language) -> dict[str, Any]:
    name = speaker.sentence(CLASSES[key].label)
    return {"id": key, "name": name, "emblem": emblem_of(key), "text": speaker.say(_ROLES[key])}


def _race(key: str, speaker: Language) -> dict[str, Any]:
    race = RACES[key]
    bonuses = [f"{speaker.say(ABILITIES[ability])}\N{NO-BREAK SPACE}{by:+}" for ability, by in race.bonuses.items()]
    facts = [*bonuses, Feet(race.speed), *(KINDS[kind].label for kind in race.features)]
    return {"id": key, "name": speaker.sentence(race.label), "text": " · ".join(map(speaker.say, facts))}


def _spell_level(level: int) -> Text:
    return Text("spell::Level {level}", level=level) if level else Text("Cantrips")


def _spell(key: str, speaker: Language) -> dict[str, Any]:
    spell = SPELLS[key]
    entry = present_entry(key, spell, spell.label, describe_spell(spell), speaker)
    return {**entry, "rank": spell.level, "group": speaker.say(_spell_level(spell.level))}


def _item(key: str, speaker: Language) -> dict[str, Any]:
    item = ITEMS[key]
    slot: str | None
    if key in ARMORS:
        slot = "shield" if ARMORS[key].category == "shield" else "armor"
    else:
        slot = "weapon" if key in CARRIED_WEAPONS else None
    groups = [
        (key in POTIONS, Text("Potions")),
        (not item.rarity and slot == "weapon", Text("Weapons")),
        (not item.rarity and slot is not None, Text("Armour")),
        (not item.rarity, Text("Gear")),
        (True, Text("Magic items")),
    ]
    rank, group = next((rank, group) for rank, (fits, group) in enumerate(groups) if fits)
    return {
        **present_entry(key, item, item.label, Text(item.text) if item.text else None, speaker),
        "rank": rank,
        "group": speaker.say(group),
        "slot": slot,
        "magic": item.rarity is not None,
        "attunement": item.attunement,
        "portion": item.portion,
    }
