"""Reads a D&D Beyond character."""

from collections.abc import Iterator

from tischrunde.core.text import Text
from tischrunde.fifth.characters.build import MAX_LEVEL
from tischrunde.fifth.terms import SKILLS
from tischrunde.formats.beyond import figures
from tischrunde.formats.beyond.inventory import natural_attacks, thing_of
from tischrunde.formats.beyond.modifiers import (
    LONG_NAMES,
    STATS,
    Modifiers,
    adjustment,
    features_of,
    replaced_features,
)
from tischrunde.formats.findings import Findings, FoundClass, FoundSpell, Names, Origin, Progression, Trait
from tischrunde.formats.kit import is_enforced, scores_with
from tischrunde.formats.lineage import class_key
from tischrunde.formats.loose import Node, as_name
from tischrunde.formats.naming import features_named

_SKILL_IDS = dict(enumerate((
    "athletics", "acrobatics", "sleight-of-hand", "stealth", "arcana", "history", "investigation", "nature", "religion",
    "animal-handling", "insight", "medicine", "perception", "survival", "deception", "intimidation", "performance",
    "persuasion",
), 2))  # fmt: skip
_SKILL_LEVEL, _SAVE_LEVEL = 26, 41
_LEVELS = {1: 0, 2: 0.5, 3: 1, 4: 2}
"""How many times proficiency counts, by the value of those two adjustments."""
_PROGRESSIONS: dict[int, Progression] = {1: "full", 2: "half", 3: "third"}
_ROUNDS_UP = 2
_SIZES = {2: "Tiny", 3: "Small", 4: "Medium"}
_DARKVISION = 2
_BOOKS_OF_2024 = ("145", "148")


def read_beyond(root: Node) -> Findings:
    jobs = sorted(root["classes"], key=lambda job: not job["isStartingClass"])
    found = Findings(root["name"].name, _names(root["race"], "fullName"), [_job(job) for job in jobs])
    found.revised = any(map(_is_revised, jobs))
    modifiers = Modifiers(root)
    found.things = [*(thing_of(root, entry) for entry in root["inventory"]), *natural_attacks(root)]
    found.scores = figures.scores_of(root, modifiers)
    scores = scores_with(found.scores, found.things)
    if jobs:
        found.max_hp = figures.max_hp(root, modifiers, found.level, scores["con"])
    found.ac = figures.armor_class(root, modifiers, scores)
    found.racial_speed, found.speed = figures.speeds(root, modifiers)
    _read_proficiencies(root, modifiers, found)
    _read_body(root, modifiers, found)
    attacks = [thing.names for thing in natural_attacks(root)]
    found.traits = [trait for trait in _traits(root, found.level) if trait.names and trait.names not in attacks]
    replaced = replaced_features(root)
    found.replaced = [f["name"].name for job in jobs for f in features_of(job) if f["id"].text in replaced]
    found.spells = [spell for spell in _spells(root) if spell.names]
    for job in found.classes:
        sworn = job.subclass and class_key(job) in ("cleric", "paladin") and not features_named(job.subclass)
        if sworn and not any(spell.feature and spell.level and spell.access == "ready" for spell in found.spells):
            found.warnings.append(
                Text("The file lacks the spells that {subclass} always has prepared.", subclass=job.subclass[0])
            )
    return found


def _names(definition: Node, key: str = "name") -> Names:
    """Homebrew is marked, so that it is not taken for the SRD's entry of the same name."""
    name = definition[key].name
    return (as_name(f"{name[:60]} Homebrew") if definition["isHomebrew"] else name,) if name else ()


def _is_revised(job: Node) -> bool:
    books = [source["sourceId"].text for source in job["definition.sources"]]
    core_traits = f"Core {job['definition.name'].text} Traits"
    return any(book in _BOOKS_OF_2024 for book in books) or any(f["name"].text == core_traits for f in features_of(job))


def _job(job: Node) -> FoundClass:
    definition, subclass = job["definition"], job["subclassDefinition"]
    found = FoundClass(_names(definition) or ("?",), job["level"].within(1, MAX_LEVEL), definition["hitDice"].whole)
    found.subclass, found.prepares = _names(subclass), bool(definition["spellPrepareType"])
    if definition["canCastSpells"] or subclass["canCastSpells"]:
        rules = subclass["spellRules"] or definition["spellRules"]
        usual: Progression | None = None if definition["canCastSpells"] else "third"
        found.progression = _PROGRESSIONS.get(rules["multiClassSpellSlotDivisor"].whole, usual)
        if found.progression == "half" and (
            rules["multiClassSpellSlotRounding"].whole == _ROUNDS_UP or _is_revised(job)
        ):
            found.progression = "half-up"
        if class_key(found) == "warlock" or any(f["name"].text == "Pact Magic" for f in features_of(job)):
            found.progression = "pact"
        found.spell_ability = STATS.get(
            subclass["spellCastingAbilityId"].whole or definition["spellCastingAbilityId"].whole, ""
        )
    return found


def _read_proficiencies(root: Node, modifiers: Modifiers, found: Findings) -> None:
    for kind, times in (("half-proficiency", 0.5), ("proficiency", 1), ("expertise", 2)):
        found.skills |= {m.subtype: times for m in modifiers.of(kind) if m.subtype in SKILLS}
    for number, skill in _SKILL_IDS.items():
        if (level := adjustment(root, _SKILL_LEVEL, number).whole) in _LEVELS:
            found.skills[skill] = _LEVELS[level]
    trained = [modifier.subtype for modifier in modifiers.always("proficiency")]
    for number, key in STATS.items():
        given = f"{LONG_NAMES[key]}-saving-throws" in trained or "saving-throws" in trained
        found.saves += [key] * (_LEVELS.get(adjustment(root, _SAVE_LEVEL, number).whole, given) >= 1)
    found.training = [
        word.removesuffix("-weapons").removesuffix("-armor").replace("shields", "shield") for word in trained
    ]


def _read_body(root: Node, modifiers: Modifiers, found: Findings) -> None:
    def own(kind: str, *subtypes: str) -> list[tuple[str, int]]:
        """What a magic item of ours gives must go when the item is looted."""
        return [
            (m.subtype, m.value)
            for m in modifiers.always(kind, *subtypes)
            if not (m.origin == "item" and m.owner and is_enforced(thing_of(root, m.owner)))
        ]

    picked = next((m.subtype.title() for m in modifiers.of("size")), "")
    if size := picked or root["race.size"].text or _SIZES.get(root["race.sizeId"].whole):
        found.small = size in ("Tiny", "Small")
    custom = (sense["distance"].whole for sense in root["customSenses"] if sense["senseId"].whole == _DARKVISION)
    found.darkvision = max([0, *(feet for _, feet in own("set-base", "darkvision")), *custom])
    found.darkvision += sum(feet for _, feet in own("sense", "darkvision"))
    found.resistances, found.immunities, found.vulnerabilities = (
        [subtype for subtype, _ in own(kind)] for kind in ("resistance", "immunity", "vulnerability")
    )
    if any(root[f"race.weightSpeeds.normal.{way}"] for way in ("fly", "climb")):
        found.warnings.append(Text("Speeds for flying and climbing are left out."))


def _traits(root: Node, level: int) -> Iterator[Trait]:
    replaced = replaced_features(root)
    racial = [trait["definition"] for trait in root["race.racialTraits"]]
    had: dict[Origin, list[Node]] = {
        "race": [trait for trait in racial if trait["requiredLevel"].whole <= level],
        "class": [
            feature
            for job in root["classes"]
            for feature in features_of(job)
            if feature["requiredLevel"].whole <= job["level"].whole and feature["id"].text not in replaced
        ],
        "feat": [feat["definition"] for feat in root["feats"]],
    }
    for origin, features in had.items():
        # From 2024 on, a feature that comes again has its level before its name.
        names = {feature["id"].text: feature["name"].name.lstrip("0123456789: ") for feature in features}
        yield from (Trait((name,), origin) for name in names.values() if name)
        for option in root[f"options.{origin}"]:
            parent, picked = names.get(option["componentId"].text), _names(option["definition"])
            # A feat that is not enforced is listed once, and not again for each of its options.
            if parent and (origin != "feat" or features_named(picked)):
                yield Trait(picked, origin, parent)


def _spells(root: Node) -> Iterator[FoundSpell]:
    jobs = {job["id"].text: job for job in root["classes"]}
    features = {feature["id"].text: feature["name"].name for job in jobs.values() for feature in features_of(job)}
    for listed in root["classSpells"]:
        job = jobs.get(listed["characterClassId"].text, Node(None))["definition.name"].name
        for entry in listed["spells"]:
            spell = _spell(entry, job, "always" if entry["alwaysPrepared"] else "")
            spell.access = "ready" if entry["prepared"] or entry["alwaysPrepared"] else "unprepared"
            yield spell
    for origin in ("race", "class", "feat", "background"):
        for entry in root[f"spells.{origin}"]:
            feature = features.get(entry["componentId"].text, origin) if origin == "class" else origin
            yield _spell(entry, "", feature)


def _spell(entry: Node, job: str, feature: str) -> FoundSpell:
    definition, ability = entry["definition"], STATS.get(entry["spellCastingAbilityId"].whole, "")
    with_slot = entry["usesSpellSlot"]
    return FoundSpell(
        _names(definition), definition["level"].whole, "ready" if with_slot else "slotless", job, feature, ability
    )
