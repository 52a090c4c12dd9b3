"""A hero's sheet as lines of text."""

from tischrunde.core.dice import Formula
from tischrunde.core.text import Text
from tischrunde.schips.lore import Lore
from tischrunde.schips.sheet import Sheet, Weapon, skill_label
from tischrunde.schips.terms import ATTRIBUTES, COMBAT_CHECKS, ENERGIES, PACTS


def pair(name: object, value: object) -> Text:
    return Text("{value} {change}", value=name, change=value)


def describe_pact(sheet: Sheet, lore: Lore) -> Text | None:
    if sheet.pact is None:
        return None
    kind = PACTS[sheet.pact.kind]
    return Text("{pact} with {entity}", pact=kind, entity=lore.name(sheet.patron)) if sheet.patron else kind


def _describe_weapon(weapon: Weapon) -> list[Text]:
    values = ((label, getattr(weapon, key, None)) for key, label in COMBAT_CHECKS.items())
    checks = [pair(label, value) for label, value in values if value is not None]
    return [*checks, pair(Text("dsa::Damage"), Formula.parse(weapon.damage))] if weapon.damage else checks


def describe_sheet(sheet: Sheet) -> list[Text | str | list[Text]]:
    lore = Lore({}, {})
    rows = (
        (Text("dsa::Skills"), [pair(skill_label(key), value) for key, value in sheet.talents.items()]),
        (Text("dsa::Aptitude"), list(map(skill_label, sheet.gifted))),
        (Text("dsa::Incompetent"), list(map(skill_label, sheet.inept))),
        (Text("Regeneration"), [pair(ENERGIES[key], format(by, "+")) for key, by in sheet.regeneration.items()]),
        (Text("Fate abilities"), list(map(lore.name, sheet.abilities))),
        (Text("Pact"), describe_pact(sheet, lore)),
        *((weapon.name, _describe_weapon(weapon)) for weapon in sheet.weapons),
    )
    return [
        sheet.name,
        [pair(label, sheet.attribute(key)) for key, label in ATTRIBUTES.items()],
        [*(pair(ENERGIES[key], most) for key, most in sheet.energies.items()), pair("Schips", sheet.schips)],
        *(Text("{name}: {value}", name=name, value=value) for name, value in rows if value),
    ]
