"""What each viewer of a match is shown: a team, the spectators or the game master."""

from collections.abc import Iterable

from tischrunde.core.event import Event, Facts
from tischrunde.ctf.match import Match
from tischrunde.ctf.viewing.commons import public_facts
from tischrunde.ctf.viewing.views import View
from tischrunde.fifth.terms import GAME_MASTER, PUBLIC

NOTICES = frozenset({"appear", "vanish", "portal-seen", "flag-seen"})
"""Kinds that say what one viewer noticed. In the whole truth they only repeat what other events tell."""

Told = tuple[str, Facts]


def view_for(match: Match, viewer: str) -> View:
    if viewer == GAME_MASTER:
        return match.full_view()
    return match.public_view() if viewer == PUBLIC else match.view(viewer)


def told_to(viewer: str, match: Match, events: Iterable[Event]) -> list[Told]:
    if viewer == GAME_MASTER:
        return [(event.kind, event.facts) for event in events if event.kind not in NOTICES]
    if viewer == PUBLIC:
        teams = list(match.hqs)
        return [(event.kind, facts) for event in events if (facts := public_facts(event, teams)) is not None]
    return [(event.kind, event.shown[viewer]) for event in events if viewer in event.shown]


def is_due(viewer: str, match: Match, has_news: bool) -> bool:
    """Whether a viewer is to be brought up to date now. Not if the pause would give something away."""
    if viewer == GAME_MASTER:
        return True
    if viewer == PUBLIC:
        return has_news and match.may_update_public()
    asked = match.decision is not None and match.decision.side == viewer
    return (asked or has_news) and match.may_update(viewer)
