"""The name of anything that an event or a roll refers to by its id."""

from tischrunde.core.text import Text
from tischrunde.fifth.effect import KINDS
from tischrunde.fifth.items import ITEMS, WEAPONS
from tischrunde.fifth.spell import SPELLS
from tischrunde.fifth.terms import ABILITIES, ROLL_TERMS, SKILLS


def name_of(key: str) -> Text:
    if key in SKILLS:
        return SKILLS[key][1]
    for table in (SPELLS, KINDS, ITEMS, WEAPONS):
        if key in table:
            return table[key].label
    # Stored events can name what a later version has renamed, and are still shown.
    return ABILITIES.get(key) or ROLL_TERMS.get(key) or Text("{name}", name=key)
