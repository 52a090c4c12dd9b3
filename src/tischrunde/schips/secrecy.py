"""What each seat may know."""

from dataclasses import dataclass

from tischrunde.core.event import Event, Facts
from tischrunde.schips.hero import Hero
from tischrunde.schips.party import Party
from tischrunde.schips.terms import EVERYONE, GAME_MASTER


@dataclass(frozen=True, slots=True)
class Companion:
    """What everyone at the table sees of a hero."""

    id: str
    name: str
    count: int
    most: int
    penalty: int
    locked_out: bool
    dead: bool


def in_the_open(hero: Hero) -> Companion:
    return Companion(hero.id, hero.name, len(hero.pool), hero.sheet.schips, hero.penalty, hero.locked_out, hero.dead)


def known_in_full(party: Party, viewer: str) -> list[Hero]:
    return [hero for hero in party.heroes.values() if viewer in (GAME_MASTER, hero.id)]


def facts_for(event: Event, viewer: str) -> Facts | None:
    return event.facts if viewer == GAME_MASTER else event.shown.get(viewer, event.shown.get(EVERYONE))
