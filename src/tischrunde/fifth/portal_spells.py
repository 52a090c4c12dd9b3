"""The spells that lie on a door or window, and who has found them out."""

from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.effects.lasting import end_effect
from tischrunde.fifth.fight import Fight


def spells_on(fight: Fight, portal: str) -> list[Effect]:
    return [zone for zone in fight.zones if zone.subject == portal]


def end_spells_on(fight: Fight, portal: str) -> None:
    for spell in spells_on(fight, portal):
        end_effect(fight, fight.creatures[spell.source or ""], spell)


def onlookers(fight: Fight, actor: Creature) -> list[str]:
    """The minds that are told what a creature does."""
    return [actor.mind, *(team for team in fight.members if actor.id in fight.state.minds[team].perceived)]


def reveal(spell: Effect, minds: list[str]) -> None:
    spell.notes = tuple(dict.fromkeys((*spell.notes, *minds)))
