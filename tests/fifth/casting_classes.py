"""Shorthands for the tests of the casting classes."""

from arena import caster

_ABILITIES = {"bard": "cha", "cleric": "wis", "druid": "wis", "sorcerer": "cha", "warlock": "cha", "wizard": "int"}


def adept(job, level, *features, spells=(), **changes):
    """Has just these features: spell attack +5, save DC 13, modifier +3, and 20 hit points."""
    ability = _ABILITIES[job]
    basics = {"kind": job, "level": level, "classes": {job: level}, "spell_ability": ability, "int": 10, ability: 16}
    return caster(*spells, **{**basics, "features": features, "slots": (4, 3, 3), **changes})


def topic(match):
    return match.decision.topic


def offered(match, letter, do):
    return [offer.answer for offer in match.until(letter).decision.offers() if offer.answer.do == do]
