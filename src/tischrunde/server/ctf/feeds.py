"""What each viewer has been told: a team, the spectators or the game master."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from tischrunde.core.event import Event, Facts
from tischrunde.ctf.commons import public_facts
from tischrunde.ctf.match import Match
from tischrunde.ctf.views import View
from tischrunde.fifth.terms import GAME_MASTER, PUBLIC
from tischrunde.words.narration import NOTICES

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


@dataclass(slots=True)
class Feed:
    """It lags behind the match while a pause would give something away."""

    viewer: str
    view: View
    events: list[Told]
    held_back: list[Told] = field(default_factory=list)
    revision: int = 0

    def publish(self, match: Match, news: list[Event]) -> None:
        self.held_back += told_to(self.viewer, match, news)
        if self.viewer == GAME_MASTER:
            due = True
        elif self.viewer == PUBLIC:
            due = match.may_update_public() and bool(self.held_back)
        else:
            asked = match.decision is not None and match.decision.side == self.viewer
            due = match.may_update(self.viewer) and (asked or bool(self.held_back))
        if due:
            self.events += self.held_back
            self.view, self.held_back = view_for(match, self.viewer), []
            self.revision += 1
