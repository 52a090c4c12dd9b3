"""The name of anything that an event or a roll refers to by its id."""

from tischrunde.core.text import Text
from tischrunde.fifth.effects.effect import KINDS
from tischrunde.fifth.equipment.items import ITEMS, WEAPONS
from tischrunde.fifth.equipment.weapon import OWN
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.fifth.terms import ABILITIES, ROLL_TERMS, SKILLS

LINES: dict[str, Text] = {}
"""The log's lines for kinds of event that content brings. Facts fill their placeholders as in `words.narration`."""


def name_of(key: str) -> Text:
    if key.startswith(OWN):
        return Text("{name}", name=key.removeprefix(OWN))
    if key in SKILLS:
        return SKILLS[key][1]
    for table in (SPELLS, KINDS, ITEMS, WEAPONS):
        if key in table:
            return table[key].label
    # Stored events can name what a later version has renamed, and are still shown.
    return ABILITIES.get(key) or ROLL_TERMS.get(key) or Text("{name}", name=key)
