"""A character's sheet before any match, as the library and the builder show it."""

from typing import Any

from tischrunde.core.dice import Formula
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.characters.cautions import cautions_for
from tischrunde.fifth.characters.classes import CLASSES, RACES
from tischrunde.fifth.combat.means import weapon_means, weapons_of
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import KINDS
from tischrunde.fifth.equipment.weapon import OWN
from tischrunde.fifth.names import name_of
from tischrunde.fifth.terms import ABILITIES, DAMAGE_TYPES, SKILLS
from tischrunde.server.characters.choices import alphabetical, present_choices, present_feature
from tischrunde.words.creatures import emblem_of, resource_name
from tischrunde.words.language import Language


def summary_of(me: Creature, language: Language) -> dict[str, Any]:
    sheet = me.sheet
    race = [RACES[sheet.race].label] if sheet.race and sheet.race in RACES else []
    classes = [
        Text("{job} {level}", job=CLASSES[job].label if job in CLASSES else Text("Level"), level=level)
        for job, level in sheet.classes.items()
    ]
    own = Text("{job}, level {level}", job=sheet.title, level=sheet.level)
    return {
        "name": me.name,
        "kind": emblem_of(sheet.kind),
        "level": sheet.level,
        "title": language.say(own) if sheet.title else language.sentence(Text("{text}", text=[*race, *classes])),
        "hp": me.max_hp,
        "ac": me.ac,
    }


def present_sheet(me: Creature, language: Language) -> dict[str, Any]:
    """Spells and items by their ids, since the page has their descriptions."""
    say, sheet = language.say, me.sheet
    spells = {*sheet.spells, *(grant.spell for grant in me.grants)}
    held = [*me.weapons, me.shield, me.armor]
    skills = [
        {"id": key, "name": say(name), "bonus": f"{me.skill_bonus(key):+}", "trained": key in sheet.skills}
        for key, (_, name) in SKILLS.items()
    ]
    return {
        **summary_of(me, language),
        "abilities": [
            {
                "name": say(name),
                "score": me.scores[ability],
                "modifier": f"{me.modifier(ability):+}",
                "save": f"{me.save_bonus(ability):+}",
            }
            for ability, name in ABILITIES.items()
        ],
        "facts": [{"name": language.sentence(name), "value": say(value)} for name, value in _facts(me) if value],
        "cautions": [say(caution) for caution in cautions_for(me)],
        "attacks": [_attack(me, key, language) for key in weapons_of(me)],
        "resources": [
            {"name": language.sentence(resource_name(me.sheet, key)), "value": most}
            for key, most in me.resources.items()
            if most
        ],
        "skills": sorted(skills, key=lambda skill: alphabetical(str(skill["name"]))),
        "features": [present_feature(kind, language) for kind in sheet.features if not KINDS[kind].quiet],
        "spells": [key for key in present_choices(language)["spells"] if key in spells],
        "gear": [(key, held.count(key) + me.pack.get(key, 0)) for key in me.belongings],
        "unenforced": sheet.unenforced,
    }


def _facts(me: Creature) -> list[tuple[Text, object]]:
    abilities = dict.fromkeys(map(me.ability_for, me.sheet.spells))
    dcs = [me.dc_by(ability) for ability in abilities]
    bonuses = [f"{me.spell_attack_by(ability):+}" for ability in abilities]
    darkvision = me.senses.get("darkvision", 0)
    return [
        (Text("Speed"), Feet(me.speed)),
        (Text("Proficiency bonus"), f"{me.sheet.proficiency:+}"),
        (Text("Attacks per action"), me.attacks > 1 and me.attacks),
        (Text("Spell save DC"), list(dict.fromkeys(dcs))),
        (Text("Spell attack"), list(dict.fromkeys(bonuses))),
        (Text("Darkvision"), darkvision and Feet(darkvision)),
        (Text("Resistant to"), [DAMAGE_TYPES[key] for key in DAMAGE_TYPES if key in me.resistances]),
        (Text("Immune to"), [DAMAGE_TYPES.get(key) or name_of(key) for key in sorted(me.immunities)]),
        (Text("Vulnerable to"), [DAMAGE_TYPES[key] for key in DAMAGE_TYPES if key in me.vulnerabilities]),
    ]


def _attack(me: Creature, key: str, language: Language) -> dict[str, Any]:
    """With the `figures` from which a corrected one would start."""
    means = weapon_means(me, key)
    weapon, name = means.weapon, language.sentence(means.label)
    damage = means.formula(me, bool(weapon.reach))
    figures = {
        "name": name,
        "to_hit": means.attack_bonus(me),
        "damage": language.say(damage if damage.count else Formula(1, 1, damage.bonus - 1)),
        "type": weapon.damage_type,
        "reach": weapon.reach,
        "range": weapon.range,
        "finesse": "finesse" in weapon.properties,
        "magical": weapon.magical,
    }
    text = language.say(means.describe(me))
    return {"id": key, "name": name, "text": text, "figures": None if key.startswith(OWN) else figures}
