"""What a hero can do next, apart from spending a Schip."""

from tischrunde.schips.commands.pool import drawable
from tischrunde.schips.hero import Hero
from tischrunde.schips.rolls import D20Roll
from tischrunde.schips.state import State
from tischrunde.schips.terms import REGULAR


def deal_options(state: State, hero: Hero) -> list[str]:
    """The kinds of Schip to choose from at an adventure's start. A blind draw has none."""
    if hero.deal == "choose":
        return [kind for kind in (REGULAR, *state.lore.entities) if not state.lore.makel_refusal(hero, kind)]
    return drawable(state, hero) if hero.deal == "pick" else []


def damage_due(hero: Hero) -> str | None:
    """The weapon whose damage can be rolled after a hit."""
    roll = hero.roll
    if isinstance(roll, D20Roll) and roll.is_hit and (weapon := hero.sheet.weapon(roll.subject)) and weapon.damage:
        return roll.subject
    return None
