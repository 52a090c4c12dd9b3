"""What can be done next with a hero, apart from spending a Schip."""

from tischrunde.schips.commands import UseGift
from tischrunde.schips.commands.pool import drawable
from tischrunde.schips.commands.restrictions import use_refusal
from tischrunde.schips.hero import Hero
from tischrunde.schips.odds import Odds, gift_odds
from tischrunde.schips.rolls import D20Roll, SkillRoll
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


def gift_options(state: State, hero: Hero) -> dict[int, Odds]:
    """Each die that a Begabung could reroll, with what that would buy."""
    roll = hero.roll
    if not isinstance(roll, SkillRoll):
        return {}
    return {die: gift_odds(roll, die) for die in range(len(roll.dice)) if not UseGift(hero.id, die).refusal(state)}


def tempters(state: State, hero: Hero) -> list[str]:
    """The archdemons whose own power would help with the hero's open roll."""
    lore = state.lore
    uses = (use for use in lore.uses.values() if use.effect.scope == "roll" and use.effect.on == "self")
    return [
        use.entity
        for use in uses
        if use.entity and lore.is_demon(use.entity) and not use_refusal(state, lore, hero, use)
    ]
