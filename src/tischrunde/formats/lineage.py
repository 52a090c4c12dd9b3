"""Matches a found race, classes and features with ours, and says which are left over."""

import re
from typing import Any

from tischrunde.core.files import InvalidError
from tischrunde.core.text import Text
from tischrunde.core.vocabulary import spellings
from tischrunde.fifth.characters.build import MAX_LEVEL, Build
from tischrunde.fifth.characters.classes import CLASSES, FEATS, OTHER, WORDS, Choice, race_of, up_to
from tischrunde.fifth.effects.effect import KINDS
from tischrunde.formats.findings import Findings, FoundClass, Trait
from tischrunde.formats.loose import as_name
from tischrunde.formats.naming import CLASS_NAMES, RACE_NAMES, features_named, unbracketed, words_of

_DRAGONS = {"acid": "black", "lightning": "blue", "fire": "red", "poison": "green", "cold": "white"}
_REVISED_SUBCLASS_LEVEL = 3
_KIN = {
    r"dwarf|zwerg|duergar": ("dwarven-resilience", "stout"),
    r"elf|drow|eladrin": ("fey-ancestry",),
    r"halfling|halbling": ("lucky", "brave", "nimble"),
    r"gnom": ("gnome-cunning",),
}
"""What every branch of a people has."""
_STYLES = ("archery", "defense", "dueling", "great-weapon-fighting", "protection", "two-weapon-fighting")
_SHARED = (
    "fey-ancestry", "dwarven-resilience", "dwarven-toughness", "brave", "naturally-stealthy", "relentless-endurance",
    "savage-attacks", "gnome-cunning", "trance", "stonecunning", "evasion", "uncanny-dodge", "cunning-action",
    "reckless-attack", "danger-sense", "lands-stride", "jack-of-all-trades", "extra-attack", "devils-sight",
)  # fmt: skip
"""Features that work the same whichever race or class has them."""
_NO_RULE = re.compile(
    r"age|alignment|size|speed|(extra )?languages?|creature type|hit points|equipment|cantrip|skills?|feat|tough"
    r"|(superior )?darkvision|keen senses|menacing|skill versatility|skillful|versatile|fleet of foot|natural armou?r"
    r"|.*ability score (increase|improvement)s?|.*proficienc(y|ies)|.* training|core .* traits|.* subclass"
    r"|.* archetype|.* spells|bonus cantrips?|expanded spell list|background:.*|spellcasting|expertise|epic boon"
    r"|primal path|bard college|divine domain|druid circle|monastic tradition|sacred oath|sorcerous origin"
    r"|otherworldly patron|arcane tradition|fighting style|(?!magic|spell)\w+ resistance"
    r"|alter|gesinnung|größe|bewegungsrate|sprachen|dunkelsicht"
    r"|attributswert(erhöhung|verbesserung)|zauberwirken|göttliche domäne|.*archetyp|hintergrund:.*|zäh",
    re.IGNORECASE,
)
"""Headings, and what the figures already hold."""


def class_key(job: FoundClass) -> str:
    return CLASS_NAMES.find(*job.names) or OTHER


def race_key(found: Findings) -> str:
    key = RACE_NAMES.find(*found.race)
    if key is None and any(RACE_NAMES.find(" ".join(words_of(n) - {*WORDS["dragons"]})) for n in found.race):
        key = "dragonborn" if RACE_NAMES.inside(*found.race) == "dragonborn" else None
    return OTHER if key is None or (found.revised and key == "tiefling") else key


def outline(found: Findings) -> dict[str, Any]:
    """Race, classes and subclasses, as a character file has them."""
    if not found.classes:
        raise InvalidError(Text("This character has no class yet."))
    if found.level > MAX_LEVEL:
        raise InvalidError(Text("Its classes add up to level {level}; the limit is 20.", level=found.level))
    levels: dict[str, int] = {}
    for job in found.classes:
        levels[class_key(job)] = levels.get(class_key(job), 0) + job.level
    first, race = next(iter(levels)), race_key(found)
    foreign = [job for job in found.classes if _lacks_our_subclass(found, job)]
    data = {
        "race": race,
        "class": first,
        "level": found.level,
        "multiclass": {key: level for key, level in levels.items() if key != first},
        "unchecked": True,
        "other_subclass": list(dict.fromkeys(key for key in map(class_key, foreign) if key != OTHER)),
    }
    found.not_enforced += found.race[:1] if race == OTHER else ()
    for job in foreign:
        key = class_key(job)
        found.not_enforced += (*(job.names[:1] if key == OTHER else ()), *job.subclass[:1])
        if key != OTHER and not job.subclass and (job.level >= _REVISED_SUBCLASS_LEVEL or not found.revised):
            found.warnings.append(Text("The file names no subclass for {job}, so it gets none.", job=job.names[0]))
    if OTHER in (race, *levels) or any(job.subclass for job in foreign):
        jobs = (f"{job.names[0]} ({job.subclass[0]})" if job.subclass else job.names[0] for job in found.classes)
        data["title"] = as_name(", ".join((*found.race[:1], " / ".join(jobs))))
    return data


def _lacks_our_subclass(found: Findings, job: FoundClass) -> bool:
    if (key := class_key(job)) == OTHER:
        return True
    ours = CLASSES[key]
    if job.subclass:
        return ours.subclass not in features_named(job.subclass)
    if not up_to(ours.subclass_levels, job.level):
        return False
    # Early Foundry versions have no subclass, only its features.
    telling = [feature for feature in up_to(ours.subclass_levels, MAX_LEVEL)[:2] if not feature.startswith("bonus-")]
    telling = [feature for feature in telling if feature != "channel-divinity"]
    return not any(feature in telling for trait in found.traits for feature in features_named(trait.names))


def choices_of(found: Findings, build: Build) -> dict[str, list[str]]:
    """What was picked for features, but for spells and skills."""
    named = [key for trait in found.traits for key in features_named(trait.names)]
    picked: dict[str, list[str]] = {}
    unknown: list[Text] = []
    for choice in (*race_of(build.race).choices, *(choice for career in build.careers for choice in career.choices)):
        if choice.sort == "feature":
            taken = [key for keys in picked.values() for key in keys]
            picked[choice.key] = [key for key in choice.among if key in named and key not in taken]
            settled = any(key in named for key in choice.among) or bool(_traits_for(found, choice, options_only=True))
        elif choice.sort == "word":
            picked[choice.key] = _words_for(found, choice)
            settled = bool(picked[choice.key])
            if choice.required and not settled:
                picked[choice.key] = [_DRAGONS["fire"]]
        else:
            continue
        if not settled and choice.feature in KINDS and choice.feature not in features_named(found.replaced):
            unknown.append(KINDS[choice.feature].label)
    if unknown:
        found.warnings.append(Text("The file does not say what was picked for: {features}.", features=unknown))
    return {key: keys for key, keys in picked.items() if keys}


def _traits_for(found: Findings, choice: Choice, options_only: bool = False) -> list[Trait]:
    def mentions(name: str) -> bool:
        return words_of(choice.feature) <= words_of(name) or choice.feature in features_named([name])

    return [t for t in found.traits if mentions(t.parent) or (not options_only and any(map(mentions, t.names)))]


def _words_for(found: Findings, choice: Choice) -> list[str]:
    racial = choice in race_of("dragonborn").choices
    names = [name for trait in _traits_for(found, choice) for name in trait.names]
    names += found.race if racial else [name for job in found.classes for name in job.subclass]
    said = {word for name in names for word in words_of(name)}
    options = WORDS[choice.words]
    forms = {
        key: {key, *(w for name in spellings(label) for w in words_of(unbracketed(name)))}
        for key, label in options.items()
    }
    words = [key for key in options if not said.isdisjoint(forms[key] - {"damage", "schaden"})]
    if racial and not words:
        words = [_DRAGONS[kind] for kind in found.resistances if kind in _DRAGONS]
    return words[: len(choice.at)]


def further_features(found: Findings, build: Build) -> list[str]:
    """Those of ours that it has from a race, class or feat outside the SRD."""
    race = " ".join(found.race) if build.race == OTHER else ""
    features = [key for kin, keys in _KIN.items() if re.search(kin, race, re.IGNORECASE) for key in keys]
    features = [key for key in features if key != "stout" or not found.revised]
    for trait in found.traits:
        fitting = (*_STYLES, *FEATS, *(() if trait.origin == "feat" else _SHARED))
        features += [key for key in features_named(trait.names) if key in fitting]
    had = had_by(build)
    return [key for key in dict.fromkeys(features) if key not in had and key in KINDS]


def had_by(build: Build) -> list[str]:
    return [*race_of(build.race).features, *(key for career in build.careers for key in career.features)]


def left_over(found: Findings, build: Build, had: list[str]) -> list[str]:
    """The names of the traits that the referee does not know."""
    own_names = [found.race, *(names for job in found.classes for names in (job.names, job.subclass))]
    headings = {words_of(name) for names in own_names for name in names}
    lists = {choice.feature for career in build.careers for choice in career.choices if choice.sort == "feature"}

    def known(trait: Trait) -> bool:
        fitting = [key for key in had if key in (*_STYLES, *FEATS)] if trait.origin == "feat" else had
        # "Fighting Style (Blind Fighting)" is not known for the sake of its heading.
        bracketed = unbracketed(trait.names[0]) != trait.names[0] and not CLASS_NAMES.inside(trait.names[0])
        if any(key in fitting and not (bracketed and key in lists) for key in features_named(trait.names)):
            return True
        if any(key in had and key not in lists for key in features_named([trait.parent])):
            return True
        if _NO_RULE.fullmatch(trait.parent) and "style" not in words_of(trait.parent):
            return True
        plain = (name if bracketed and "style" in words_of(name) else unbracketed(name) for name in trait.names)
        return any(_NO_RULE.fullmatch(name) or words_of(name) in headings for name in plain)

    return [trait.names[0] for trait in found.traits if not known(trait)]
