"""The characters, monsters and items that the preparation page offers."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from typing import Any

from tischrunde.core.text import Text
from tischrunde.ctf.scenarios.library import shipped_characters
from tischrunde.ctf.scenarios.writing import name_or_data
from tischrunde.fifth.bestiary.monsters import MONSTERS, Monster
from tischrunde.fifth.characters.character import Character
from tischrunde.fifth.characters.classes import class_of, race_of
from tischrunde.fifth.equipment.items import ITEMS, POTIONS
from tischrunde.fifth.equipment.treasure_tables import RARITIES
from tischrunde.fifth.honesty import GRADES, standing_of
from tischrunde.words.creatures import emblem_of
from tischrunde.words.language import LANGUAGES, Language, language

Entry = dict[str, Any]

_ITEM_GROUPS = (Text("Rolled by rarity"), Text("Potions"), Text("Magic items"), Text("Plain gear"))


@cache
def present_stock(code: str) -> dict[str, Any]:
    speaker = language(code)
    ready = [_ready_made(character, speaker) for character in shipped_characters().values()]
    return {
        "characters": sorted(ready, key=lambda entry: entry["name"]),
        "monsters": present_monsters(MONSTERS, speaker),
        "items": _items(speaker),
    }


def present_member(character: Character, speaker: Language) -> Entry:
    role = character.title or speaker.say([class_of(job).label for job in character.classes])
    return {"kind": emblem_of(character.main_class), "role": role}


def present_monsters(monsters: Mapping[str, Monster], speaker: Language) -> dict[str, Entry]:
    """The weakest first."""
    entries = {key: _monster(monster, speaker) for key, monster in monsters.items()}
    return dict(sorted(entries.items(), key=lambda entry: (monsters[entry[0]].xp, entry[1]["name"])))


def _named(label: Text, speaker: Language) -> Entry:
    aliases = (language(code).say(label) for code in LANGUAGES if code != speaker.code)
    return {"name": speaker.say(label), "aliases": " ".join(aliases)}


def _ready_made(character: Character, speaker: Language) -> Entry:
    return _named(class_of(character.character_class).label, speaker) | {
        "note": speaker.say([character.name, race_of(character.race).label]),
        "emblem": character.character_class,
        "character": name_or_data(character, {}),
    }


def _monster(monster: Monster, speaker: Language) -> Entry:
    worth = Text("Challenge {challenge}, {xp} XP", challenge=str(Fraction(monster.challenge)), xp=monster.xp)
    emblem = emblem_of(monster.id) if monster.id in MONSTERS else f"type-{monster.creature_type}"
    return _named(monster.label, speaker) | {"note": speaker.say([worth, *_shortfall(monster)]), "emblem": emblem}


def _items(speaker: Language) -> dict[str, Entry]:
    groups: list[dict[str, Entry]] = [
        {key: _named(rarity.label, speaker) for key, rarity in RARITIES.items()},
        {},
        {},
        {},
    ]
    for key, item in sorted(ITEMS.items(), key=lambda entry: speaker.say(entry[1].label)):
        group = groups[1 if key in POTIONS else 2 if item.rarity else 3]
        group[key] = _named(item.label, speaker) | {"note": speaker.say(_shortfall(item))}
    return {
        key: entry | {"group": speaker.say(label)}
        for label, group in zip(_ITEM_GROUPS, groups, strict=True)
        for key, entry in group.items()
    }


def _shortfall(record: object) -> list[Text]:
    grade = standing_of(record).grade
    return [] if grade == "enforced" else [GRADES[grade]]
