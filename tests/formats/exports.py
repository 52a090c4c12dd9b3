"""Makes small exports in the shapes of Foundry and D&D Beyond."""

import json
from itertools import count

from tischrunde.formats.characters import import_character
from tischrunde.words.language import language

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
SCORES = {"str": 16, "dex": 14, "con": 14, "int": 10, "wis": 16, "cha": 12}
_IDS = count(1000)


class Result:
    def __init__(self, export):
        imported = import_character(json.dumps(export).encode(), "hero.json")
        self.character, self.not_enforced = imported.character, imported.not_enforced
        self.creature = imported.character.spawn("hero", "red", (0, 0))
        self.sheet = self.creature.sheet
        self.warnings = " ".join(map(language("en").say, imported.warnings))
        assert all(map(language("de").say, imported.warnings))

    def attack(self, name):
        """To hit, and damage, of an attack with figures of its own."""
        attack = next(attack for attack in self.character.figures.own_attacks if attack.name == name)
        return attack.to_hit, attack.damage


def nested(**paths):
    """a__b=1 is {"a": {"b": 1}}."""
    tree = {}
    for path, value in paths.items():
        *parents, key = path.split("__")
        branch = tree
        for parent in parents:
            branch = branch.setdefault(parent, {})
        branch[key] = value
    return tree


def item(kind, name, *effects, **system):
    return {"_id": f"id{next(_IDS)}", "type": kind, "name": name, "system": nested(**system), "effects": list(effects)}


def job(name, levels, die=10, rolls=None, **system):
    taken = rolls or {"1": "max", **{str(level): "avg" for level in range(2, levels + 1)}}
    advancement = [{"type": "HitPoints", "value": taken}, *system.pop("advancement", ())]
    return item("class", name, levels=levels, hitDice=f"d{die}", advancement=advancement, **system)


def effect(key, value, mode=2, **more):
    changes = [{"key": f"system.{key}", "mode": mode, "value": str(value)}]
    return {"name": f"Effect on {key}", "transfer": True, "changes": changes, **more}


def armor(name, category, ac, **system):
    return item("equipment", name, **{"equipped": True, "type__value": category, "armor__value": ac, **system})


def actor(*items, effects=(), race="Human", **system):
    scores = {f"abilities__{key}__value": system.pop(key, score) for key, score in SCORES.items()}
    data = nested(**{**scores, "attributes__ac__calc": "default", "details__race": race, **system})
    return {"name": "Hero", "type": "character", "system": data, "items": list(items), "effects": list(effects)}


def modifier(kind, subtype, value=None, **more):
    return {"type": kind, "subType": subtype, "value": value, "isGranted": False, **more}


def feature(name, level=1, key=None):
    return {"definition": {"id": key or next(_IDS), "name": name, "requiredLevel": level}}


def career(name, level, *features, subclass=None, first=True, **definition):
    return {
        "id": name,
        "level": level,
        "isStartingClass": first,
        "definition": {"name": name, "hitDice": 8, **definition},
        "subclassDefinition": {"name": subclass} if isinstance(subclass, str) else subclass,
        "classFeatures": list(features),
    }


def belonging(name, *modifiers, equipped=True, attuned=None, **definition):
    facts = {"id": next(_IDS), "name": name, "canAttune": attuned is not None, "magic": bool(modifiers), **definition}
    facts["grantedModifiers"] = list(modifiers)
    return {"id": facts["id"], "equipped": equipped, "isAttuned": bool(attuned), "quantity": 1, "definition": facts}


def beyond(*classes, race="Human", traits=(), **more):
    stats = [{"id": number, "value": more.pop(key, SCORES[key])} for number, key in enumerate(ABILITIES, 1)]
    people = {"fullName": race, "racialTraits": [feature(name) for name in traits]}
    return {
        "name": "Hero",
        "baseHitPoints": 20,
        "stats": stats,
        "race": people,
        "classes": list(classes),
        **nested(**more),
    }
