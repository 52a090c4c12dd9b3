"""A character as the library and the builder show it."""

from typing import Any

from tischrunde.core.text import Text
from tischrunde.fifth.character import CLASSES, RACES, Character
from tischrunde.words.language import Language


def as_data(character: Character) -> dict[str, Any]:
    return character.model_dump(mode="json", by_alias=True, exclude_defaults=True)


def summary_of(character: Character, language: Language) -> dict[str, Any]:
    me = character.spawn("", "", (0, 0))
    sheet = me.sheet
    classes = [
        Text("{kind} {number}", kind=CLASSES[job].label, number=level)
        for job, level in (sheet.classes or {sheet.kind: sheet.level}).items()
        if job in CLASSES
    ]
    race = [RACES[sheet.race].label] if sheet.race in RACES else []
    return {
        "name": character.name,
        "kind": sheet.kind,
        "level": sheet.level,
        "title": sheet.title or language.sentence(Text("{text}", text=[*race, *classes])),
        "hp": me.max_hp,
        "ac": me.ac,
    }
