"""A seat's share of a Schips table's log."""

from tischrunde.core.event import Event
from tischrunde.schips.campaign import Campaign
from tischrunde.schips.lore import Lore
from tischrunde.schips.secrecy import facts_for
from tischrunde.schips.terms import EVERYONE
from tischrunde.server.live import Message
from tischrunde.words.language import Language
from tischrunde.words.schips_log import Chronicler

_TONES = {
    **dict.fromkeys(("locked-out", "died", "tempted", "converted", "pact"), "demon"),
    **dict.fromkeys(("undone", "corrected", "situation-ended", "request"), "master"),
    **dict.fromkeys(("night", "adventure", "initiative", "round", "fight-ended"), "chapter"),
}


class Log:
    """Lines are numbered for each seat, so that a gap gives no private line away."""

    def __init__(self, seat: str, speaker: Language) -> None:
        self._seat, self._speaker = seat, speaker
        self._read = 0
        self._numbers: dict[int, int] = {}

    def news(self, campaign: Campaign, most: int | None = None) -> tuple[list[Message], list[int]]:
        """The new lines, and the numbers of those that are newly struck through."""
        fresh, struck = [], []
        for index, event in enumerate(campaign.events[self._read :], self._read):
            if facts_for(event, self._seat) is not None:
                self._numbers[index] = len(self._numbers)
                fresh.append(index)
            if event.kind == "undone":
                struck += [self._numbers[undone] for undone in event.facts["events"] if undone in self._numbers]
        self._read, lore = len(campaign.events), campaign.state.lore
        lines = [{"number": self._numbers[i], **self.line(campaign.events[i], lore)} for i in fresh[-(most or 0) :]]
        return lines, struck

    def line(self, event: Event, lore: Lore) -> Message:
        facts, chronicler = facts_for(event, self._seat) or {}, Chronicler(lore)
        return {
            "kind": event.kind,
            "hero": facts.get("hero"),
            "text": self._speaker.sentence(chronicler.line(event.kind, facts)),
            "detail": " · ".join(map(self._speaker.say, chronicler.detail(facts))),
            "tone": _TONES.get(event.kind),
            "private": EVERYONE not in event.shown,
        }
