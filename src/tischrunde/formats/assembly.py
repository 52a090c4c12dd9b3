"""Makes a character of what was found in an export."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from tischrunde.core.files import validated
from tischrunde.core.text import Text
from tischrunde.fifth.characters.build import Build
from tischrunde.fifth.characters.character import Character
from tischrunde.fifth.characters.classes import OTHER, race_of
from tischrunde.fifth.characters.figures import HIT_DICE, IMMUNITIES
from tischrunde.fifth.characters.progression import sheet_of
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.derived import armor_toll
from tischrunde.fifth.equipment.items import CARRIED_WEAPONS
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.fifth.terms import DAMAGE_TYPES, SKILLS, Size
from tischrunde.formats.findings import Findings
from tischrunde.formats.kit import Kit
from tischrunde.formats.lineage import choices_of, class_key, further_features, had_by, left_over, outline
from tischrunde.formats.naming import features_named
from tischrunde.formats.spellbook import Spellbook, slot_figures

_MOST_NAMES = 200
_MOST_CANTRIPS = 60


@dataclass(frozen=True)
class Imported:
    character: Character
    not_enforced: list[str]
    """The character's own list, and its spells and items that only a game master can rule on."""
    warnings: list[Text]


def assemble(found: Findings, source: str) -> Imported:
    if found.revised:
        found.not_enforced.append("D&D 2024")
        found.warnings.append(
            Text("It is built under the 2024 rules. Its figures are kept; features and spells follow those of 2014.")
        )
    data = {"format": Character.FORMAT, "version": Character.VERSION, "name": found.name or "?", **outline(found)}
    data["choices"] = choices_of(found, validated(Build, data, source))
    build = validated(Build, data, source)
    further = further_features(found, build)
    without = [key for key in features_named(found.replaced) if key in had_by(build)]
    had = [key for key in (*had_by(build), *further) if key not in without]
    found.not_enforced += left_over(found, build, had)
    kit = Kit(found, had, sheet_of(build).training)
    figures = data["figures"] = {"scores": found.scores, "features": further, "without": without}
    bare = _spawn(data, source)
    figures |= _differences(found, bare, kit) | slot_figures(found, bare.sheet)
    book = Spellbook(found, build, [grant.spell for grant in bare.grants])
    data["cantrips"] = [key for key in book.spells if not SPELLS[key].level][:_MOST_CANTRIPS]
    data["spells"] = [key for key in book.spells if SPELLS[key].level]
    data["choices"] |= book.choices
    _supply(kit, _spawn(data, source))
    data["gear"] = kit.gear()
    derived = _spawn(data, source)
    figures["spell_abilities"] = {key: by for key, by in book.spells.items() if by and by != derived.ability_for(key)}
    figures |= {"max_hp": found.max_hp, "ac": _ac(found, derived), "speed": _speed(found, derived)}
    data["not_enforced"] = _unique(found.not_enforced)[:_MOST_NAMES]
    return Imported(
        Character.parse(data, source), _unique((*found.not_enforced, *book.ruled, *kit.ruled)), found.warnings
    )


def _spawn(data: dict[str, Any], source: str) -> Creature:
    return Character.parse(data, source).spawn("", "", (0, 0))


def _unique(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, names)))


def _differences(found: Findings, bare: Creature, kit: Kit) -> dict[str, Any]:
    """The figures that the rules would not give. A file that lists no proficiencies gets those of its classes."""
    sheet = bare.sheet
    skills = {skill: min(int(times), 2) for skill, times in found.skills.items() if skill in SKILLS and times >= 1}
    if any(0 < times < 1 for times in found.skills.values()) and "jack-of-all-trades" not in sheet.features:
        found.warnings.append(Text("Half proficiency in single skills is left out."))
    figures: dict[str, Any] = {"skills": sheet.skills | skills, "own_attacks": kit.attacks}
    if found.saves and set(found.saves) != set(sheet.saves):
        figures["saves"] = _unique(found.saves)
    if not set(kit.training) <= set(sheet.training):
        figures["training"] = _unique(kit.training)
    if found.small is not None and found.small != (sheet.size is Size.SMALL):
        figures["small"] = found.small
    if found.darkvision > bare.senses.get("darkvision", 0):
        figures["darkvision"] = min(found.darkvision, 1000)
    if "extra-attack" in sheet.features and sheet.attacks == 1:
        figures["attacks"] = 2
    if own_die := next((job.hit_die for job in found.classes if class_key(job) == OTHER), 0):
        figures["hit_die"] = min(HIT_DICE, key=lambda sides: abs(sides - own_die))
    for key, listed, allowed, given in (
        ("resistances", found.resistances, tuple(DAMAGE_TYPES), bare.resistances),
        ("vulnerabilities", found.vulnerabilities, tuple(DAMAGE_TYPES), bare.vulnerabilities),
        ("immunities", found.immunities, tuple(IMMUNITIES), bare.immunities),
    ):
        figures[key] = [kind for kind in allowed if kind in listed and kind not in given]
    return figures


def _supply(kit: Kit, creature: Creature) -> None:
    needed = [CARRIED_WEAPONS[key].ammunition for key in kit.pack if key in CARRIED_WEAPONS]
    material = any("M" in SPELLS[key].components for key in creature.sheet.spells)
    if material and not any(focus in kit.pack for focus in creature.sheet.focuses):
        needed.append("component-pouch")
    for key in needed:
        if key and key not in kit.pack:
            kit.supply(key)


def _ac(found: Findings, derived: Creature) -> int:
    if found.mage_armor:
        found.warnings.append(Text("Its AC includes Mage Armour, so it need not cast that."))
    if found.ac_is_set or derived.ac <= found.ac:
        return found.ac
    warning = Text(
        "The file works out AC {stated}, but the rules give {ac}, which is used.", stated=found.ac, ac=derived.ac
    )
    found.warnings.append(warning)
    return derived.ac


def _speed(found: Findings, derived: Creature) -> int | None:
    """Files know nothing of the weight of armour, and only some of them of what a class adds."""
    if found.speed is None:
        return None
    usual = race_of(derived.sheet.race or OTHER).speed
    by_the_rules = derived.speed - usual + (found.racial_speed or min(found.speed, usual))
    speed = min(max(found.speed - armor_toll(derived), by_the_rules, 0), 150)
    return None if speed == derived.speed else speed
