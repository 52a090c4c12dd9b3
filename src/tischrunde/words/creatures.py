"""What a creature and the parts of its sheet are called, on pages and in print."""

from tischrunde.core.text import Text
from tischrunde.fifth.bestiary.monsters import MONSTERS
from tischrunde.fifth.characters.classes import CLASSES, OTHER, RACES, class_of
from tischrunde.fifth.combat.rests import HIT_DICE
from tischrunde.fifth.names import name_of
from tischrunde.fifth.sheet import Sheet
from tischrunde.fifth.terms import DAMAGE_TYPES

_WITH_OWN_EMBLEM = frozenset({
    "commoner", "bandit", "guard", "goblin", "orc", "bugbear", "owlbear", "ettin", "wyvern",
    "zombie", "specter", "wight", "ghost", "wraith",
})  # fmt: skip
SENSES = {
    "darkvision": Text("Darkvision"),
    "devils-sight": Text("Devil’s Sight"),
    "blindsight": Text("Blindsight"),
    "tremorsense": Text("Tremorsense"),
    "truesight": Text("Truesight"),
}
THREATS = {
    **DAMAGE_TYPES,
    "disease": Text("threat::disease"),
    "nonmagical": Text("damage without magic"),
    "nonmagical-weapons": Text("weapons without magic"),
    "nonsilvered-weapons": Text("weapons without magic or silver"),
    "nonadamantine-weapons": Text("weapons without magic or adamantine"),
}


def kind_name(kind: str) -> Text:
    if kind in CLASSES or kind == OTHER:
        return class_of(kind).label
    return MONSTERS[kind].label if kind in MONSTERS else name_of(kind)


def emblem_of(kind: str) -> str:
    """The id of a symbol in art.svg."""
    if kind in CLASSES or kind in _WITH_OWN_EMBLEM:
        return kind
    return f"type-{MONSTERS[kind].creature_type if kind in MONSTERS else 'humanoid'}"


def title_of(sheet: Sheet) -> Text:
    jobs = [Text("{job} {level}", job=kind_name(job), level=level) for job, level in sheet.classes.items()]
    if sheet.title:
        own = Text("{name}", name=sheet.title)
        return Text("{job}, level {level}", job=own, level=sheet.level) if sheet.level else own
    if sheet.race is None or sheet.race not in RACES or sheet.kind in MONSTERS:
        return kind_name(sheet.kind)
    if len(jobs) > 1:
        return Text("{name}", name=[RACES[sheet.race].label, *jobs])
    return Text(
        "{race}, {job}, level {level}", race=RACES[sheet.race].label, job=kind_name(sheet.kind), level=sheet.level
    )


def resource_name(sheet: Sheet, key: str) -> Text:
    if key.startswith("slot-"):
        return Text("Spell slots, level {level}", level=key.removeprefix("slot-"))
    if key == "pact-slot":
        return Text("{feature}, level {level}", feature=name_of(key), level=sheet.pact_slots[1])
    return Text("Hit Dice") if key == HIT_DICE else name_of(key)
