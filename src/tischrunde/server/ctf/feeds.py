"""What each viewer has been told: a team, the spectators or the game master."""

from dataclasses import dataclass, field

from tischrunde.core.event import Event
from tischrunde.ctf.match import Match
from tischrunde.ctf.viewing.audience import Told, is_due, told_to, view_for
from tischrunde.ctf.viewing.views import View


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
        if is_due(self.viewer, match, bool(self.held_back)):
            self.events += self.held_back
            self.view, self.held_back = view_for(match, self.viewer), []
            self.revision += 1
