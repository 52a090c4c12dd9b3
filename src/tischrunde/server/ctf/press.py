"""All that a table tells: a feed for each viewer, and an edition of it in each language that is read."""

from tischrunde.core.event import Event
from tischrunde.ctf.match import Match
from tischrunde.ctf.viewing.audience import told_to, view_for
from tischrunde.fifth.terms import GAME_MASTER, PUBLIC
from tischrunde.server.ctf.edition import Writer
from tischrunde.server.ctf.feeds import Feed
from tischrunde.server.live import Message
from tischrunde.words.language import Language
from tischrunde.words.narration import Narrator


class Edition:
    """A feed in one language, worded once for all its readers."""

    def __init__(self, feed: Feed, writer: Writer) -> None:
        self.feed, self.writer = feed, writer
        self._revision: int | None = None
        self.events: list[Message] = []
        self.view: Message = {}
        self.sheets: dict[str, Message] = {}

    def catch_up(self, match: Match) -> None:
        if self._revision != self.feed.revision:
            self.writer.follow(match)
            self.events += self.writer.events(self.feed.events[len(self.events) :])
            self.view, self.sheets = self.writer.view(self.feed.view), self.writer.sheets(self.feed.view)
            self._revision = self.feed.revision


class Press:
    def __init__(self, match: Match, past: list[Event]) -> None:
        viewers = (*match.hqs, PUBLIC, GAME_MASTER)
        self._feeds = {each: Feed(each, view_for(match, each), told_to(each, match, past)) for each in viewers}
        self._editions: dict[tuple[str, Language], Edition] = {}
        self._narrator = Narrator({})

    def publish(self, match: Match, news: list[Event]) -> None:
        for feed in self._feeds.values():
            feed.publish(match, news)

    def edition(self, match: Match, viewer: str, language: Language) -> Edition:
        """Shared by all who see the same in the same language."""
        if (viewer, language) not in self._editions:
            writer = Writer(match, viewer, language, narrator=self._narrator)
            self._editions[viewer, language] = Edition(self._feeds[viewer], writer)
        return self._editions[viewer, language]
