"""Which of the found spells a character can cast, and with what slots."""

from math import ceil
from typing import Any

from tischrunde.core.text import Text
from tischrunde.fifth.characters.build import Build
from tischrunde.fifth.characters.classes import CLASSES, OTHER, class_of
from tischrunde.fifth.characters.progression import sheet_of
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.fifth.sheet import Sheet
from tischrunde.fifth.terms import ABILITIES, modifier
from tischrunde.formats.findings import Findings, FoundClass, FoundSpell
from tischrunde.formats.lineage import class_key
from tischrunde.formats.naming import features_named, spell_named, words_of

_DIVISORS = {"full": 1, "half": 2, "half-up": 2, "third": 3}


def _progression(found: Findings, job: FoundClass) -> str | None:
    progression = job.progression or class_of(class_key(job)).casting
    return "half-up" if progression == "half" and job.prepares and found.revised else progression


def _casters(found: Findings) -> list[FoundClass]:
    return [job for job in found.classes if _progression(found, job)]


def _ability(job: FoundClass) -> str:
    return job.spell_ability if job.spell_ability in ABILITIES else class_of(class_key(job)).spell_ability or "int"


def _plain(job: str, level: int) -> Sheet:
    return sheet_of(Build.model_validate({"race": "human", "class": job, "level": level}))


def slot_figures(found: Findings, derived: Sheet) -> dict[str, Any]:
    """Only those that differ from what the SRD's classes give."""
    ways = [(_progression(found, job) or "", job.level) for job in _casters(found)]
    slotted = [(way, level) for way, level in ways if way != "pact" and (level >= _DIVISORS[way] or way == "half-up")]
    caster_level = sum(
        ceil(level / _DIVISORS[way]) if len(slotted) == 1 or way == "half-up" else level // _DIVISORS[way]
        for way, level in slotted
    )
    counts = dict(enumerate(_plain("wizard", caster_level).slots if caster_level else (), 1)) | found.slots
    highest = max((level for level, count in counts.items() if count), default=0)
    slots = tuple(min(max(counts.get(level, 0), 0), 9) for level in range(1, highest + 1))
    pact_level = sum(level for way, level in ways if way == "pact")
    pact_slots = _plain("warlock", pact_level).pact_slots if pact_level else (0, 0)
    figures: dict[str, Any] = {"slots": slots} if slots != derived.slots else {}
    if pact_slots != derived.pact_slots:
        figures["pact_slots"] = pact_slots
    if ways and figures and not derived.slots and not derived.pact_slots[0]:
        figures["spell_ability"] = _ability(_casters(found)[0])
    return figures


class Spellbook:
    def __init__(self, found: Findings, build: Build, granted: list[str]) -> None:
        """`granted` are the spells that its features cast without a slot."""
        self._found, self._build = found, build
        self.spells: dict[str, str] = {}
        """Each with its ability, if the file tells."""
        self.choices: dict[str, list[str]] = {}
        self.ruled: list[str] = []
        had = [key for career in build.careers for key in career.features]
        for spell in self._castable():
            key = spell_named(spell.names)
            if key is None:
                if not any(feature in had for feature in features_named(spell.names)):
                    found.not_enforced.append(spell.names[0])
            elif not self._picked_for_a_feature(spell, key):
                self._add(spell, key, granted)
        slotless = (spell for spell in found.spells if spell.access == "slotless" and spell.level)
        had_spells = [*self.spells, *granted, *(key for keys in self.choices.values() for key in keys)]
        found.not_enforced += [spell.names[0] for spell in slotless if spell_named(spell.names) not in had_spells]

    def _add(self, spell: FoundSpell, key: str, granted: list[str]) -> None:
        if spell.access == "slotless" and (spell.level or key in granted):
            return
        if key == "mage-armor" and self._found.mage_armor:
            return
        owners = self._owners(spell)
        by_class = _ability(owners[0]) if owners else ""
        self.spells.setdefault(key, spell.ability if spell.ability in ABILITIES else by_class)
        if SPELLS[key].ruled:
            self.ruled.append(spell.names[0])

    def _owners(self, spell: FoundSpell) -> list[FoundClass]:
        """The classes that it may belong to."""
        casters, key = _casters(self._found), spell_named(spell.names)
        named = [job for job in casters if words_of(spell.job) in map(words_of, job.names)]
        return named or [job for job in casters if key and class_key(job) in SPELLS[key].classes] or casters

    def _castable(self) -> list[FoundSpell]:
        found = self._found
        ready = [spell for spell in found.spells if spell.access != "unprepared" or not spell.level]
        for job in _casters(found):
            own = [spell for spell in found.spells if spell.level and job in self._owners(spell)]
            waiting = [spell for spell in own if spell.access == "unprepared"]
            key = class_key(job)
            if not job.prepares and (key == OTHER or CLASSES[key].spells_known or not CLASSES[key].casting):
                ready += waiting
            elif waiting and all(spell.access != "ready" or spell.feature for spell in own):
                ready += self._prepared_for(job, waiting)
        return ready

    def _prepared_for(self, job: FoundClass, spells: list[FoundSpell]) -> list[FoundSpell]:
        def is_enforced(spell: FoundSpell) -> bool:
            return (key := spell_named(spell.names)) is not None and not SPELLS[key].ruled

        share = _DIVISORS.get(_progression(self._found, job) or "", 1)
        count = max(modifier(self._found.scores[_ability(job)]) + job.level // share, 1)
        fitting = [spell for spell in spells if spell.level <= ceil(job.level / share / 2)]
        picked = sorted(fitting, key=lambda spell: (not is_enforced(spell), -spell.level))[:count]
        if picked:
            names = [spell.names[0] for spell in picked]
            self._found.warnings.append(Text("The file has no spell prepared, so these are: {spells}.", spells=names))
        return picked

    def _picked_for_a_feature(self, spell: FoundSpell, key: str) -> bool:
        """Whether it is cast through that feature alone."""
        level, source = SPELLS[key].level, features_named([spell.feature])
        by_warlock = spell.access == "slotless" or [*map(class_key, self._owners(spell))] == ["warlock"]
        for choice in (choice for career in self._build.careers for choice in career.choices):
            meant = choice.feature in source or (not choice.learnt and not choice.prepared and by_warlock)
            if choice.sort == "spell" and choice.spell_level == level > 0 and meant:
                picks = self.choices.setdefault(choice.key, [])
                if len(picks) < len(choice.at):
                    picks.append(key)
                    return not choice.prepared
        return False
