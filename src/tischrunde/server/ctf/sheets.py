"""A character sheet, as its own team reads it."""

from dataclasses import fields
from functools import lru_cache
from operator import attrgetter
from typing import Any

from tischrunde.core.text import Feet, Text
from tischrunde.ctf.contest import PC_RULES
from tischrunde.ctf.viewing.views import Insight
from tischrunde.fifth.actions.cast import describe_spell
from tischrunde.fifth.bestiary.monsters import MONSTERS
from tischrunde.fifth.effects.effect import KINDS
from tischrunde.fifth.equipment.items import ITEMS
from tischrunde.fifth.honesty import GRADES, standing_of
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.fifth.names import name_of
from tischrunde.fifth.sheet import Sheet
from tischrunde.fifth.terms import ABILITIES, Life, modifier
from tischrunde.words.creatures import SENSES, THREATS, resource_name, title_of
from tischrunde.words.language import Language
from tischrunde.words.narration import LIVES

Entry = dict[str, Any]

HEALTH = {
    "unhurt": Text("unhurt"),
    "hurt": Text("hurt"),
    "bloodied": Text("bloodied"),
    "down": Text("down"),
    "out": Text("out of the game"),
}


def _entry(record: object, name: Text, text: Text | None, language: Language) -> Entry:
    standing = standing_of(record)
    entry = {"name": language.say(name), "text": text and language.say(text)}
    if standing.note:
        entry.update(grade=language.say(GRADES[standing.grade]), missing=language.say(standing.note))
    return entry


@lru_cache(maxsize=2048)
def describe_effect(kind: str, language: Language) -> Entry:
    return {"id": kind, **_entry(KINDS[kind], KINDS[kind].label, KINDS[kind].text, language)}


@lru_cache(maxsize=1024)
def _describe_spell(key: str, language: Language) -> Entry:
    return _entry(SPELLS[key], SPELLS[key].label, describe_spell(SPELLS[key]), language)


@lru_cache(maxsize=2048)
def _describe_item(key: str, count: int, language: Language) -> Entry:
    item = ITEMS[key]
    name = Text("{item} × {count}", item=item.label, count=count) if count > 1 else item.label
    return _entry(item, name, Text(item.text) if item.text else None, language)


def _unenforced(sheet: Sheet, language: Language) -> list[Entry]:
    note = standing_of(MONSTERS[sheet.kind]).note if sheet.kind in MONSTERS else None
    return [{"name": name} for name in sheet.unenforced] + ([{"name": "", "text": language.say(note)}] if note else [])


def _defences(own: Insight, language: Language) -> list[Entry]:
    say = language.say
    senses = [
        {"name": say(SENSES[sense]), "text": say(Feet(feet))} for sense, feet in own.senses.items() if sense in SENSES
    ]
    titles = (Text("Resistant to"), Text("Immune to"), Text("Vulnerable to"))
    return senses + [
        {"name": say(title), "text": say([THREATS.get(threat) or name_of(threat) for threat in sorted(threats)])}
        for title, threats in zip(titles, own.defences, strict=True)
        if threats
    ]


class SheetWriter:
    """Words one creature's sheet again and again, each time only the half that has changed."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._insight: Insight | None = None
        self._keys: tuple[object, object] = (None, None)
        self._sheet: Entry = {}

    def sheet(self, own: Insight) -> Entry:
        if own is not self._insight:
            build, state = _BUILD(own), _STATE(own)
            if build != self._keys[0]:
                self._sheet = {**_present_build(own, self._language), **_present_state(own, self._language)}
            elif state != self._keys[1]:
                self._sheet = {**self._sheet, **_present_state(own, self._language)}
            self._insight, self._keys = own, (build, state)
        return self._sheet


_BUILD = attrgetter("sheet", "scores", "spells", "senses", "defences")
"""All that `_present_build` reads."""
_STATE = attrgetter(*(field.name for field in fields(Insight) if field.name not in ("budget", "movement", "reaction")))


def _present_build(own: Insight, language: Language) -> Entry:
    say, sheet = language.say, own.sheet
    return {
        "title": say(title_of(sheet)),
        "abilities": [
            {
                "name": say(name),
                "score": own.scores[ability],
                "modifier": f"{modifier(own.scores[ability]):+}",
                "save": f"{sheet.save_bonus(ability, own.scores):+}",
            }
            for ability, name in ABILITIES.items()
        ],
        "skills": sorted(f"{say(name_of(skill))} {sheet.skill_bonus(skill, own.scores):+}" for skill in sheet.skills),
        "spells": [_describe_spell(key, language) for key in sorted(own.spells, key=lambda key: SPELLS[key].level)],
        "features": [
            describe_effect(kind, language) for kind in sheet.features if kind not in PC_RULES and not KINDS[kind].quiet
        ],
        "unenforced": _unenforced(sheet, language),
        "defences": _defences(own, language),
    }


def _present_state(own: Insight, language: Language) -> Entry:
    say = language.say
    return {
        "hp": own.hp,
        "maxHp": own.max_hp,
        "tempHp": own.temp_hp,
        "ac": own.ac,
        "speed": say(Feet(own.speed)),
        "freeHands": own.free_hands,
        "down": say(_down_state(own)) if own.life is not Life.UP else None,
        "concentration": own.concentration and say(name_of(own.concentration)),
        "resources": [
            {"name": say(resource_name(own.sheet, name)), "left": left, "most": most}
            for name, (left, most) in own.resources.items()
        ],
        "worn": [_describe_item(item, 1, language) for item in (*own.weapons, *own.worn) if item],
        "pack": [_describe_item(item, count, language) for item, count in own.pack.items()],
    }


def _down_state(own: Insight) -> Text:
    if own.life is Life.OUT:
        return HEALTH["out"]
    if own.life is not Life.DYING:
        return LIVES[own.life]
    successes, failures = own.death_saves
    return Text("dying (successes {successes}, failures {failures})", successes=successes, failures=failures)
