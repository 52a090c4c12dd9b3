"""A match afterwards, from what is stored: no rule is run again."""

from bisect import bisect_left
from typing import TYPE_CHECKING

from tischrunde.core.text import Text
from tischrunde.ctf.match import Match
from tischrunde.ctf.summary import Summary, summarise
from tischrunde.ctf.teams import team_name
from tischrunde.ctf.viewing.audience import told_to, view_for
from tischrunde.fifth.terms import GAME_MASTER, PUBLIC
from tischrunde.server.ctf.edition import Writer, turn_label
from tischrunde.server.ctf.timeline import standing, turns_of
from tischrunde.server.live import Message
from tischrunde.words.language import Language, language

if TYPE_CHECKING:
    from tischrunde.server.ctf.table import Table


class Replay:
    """Frame 0 is the opening position, and each further one the position after a turn."""

    def __init__(self, table: "Table") -> None:
        self._table, play = table, table.play
        self._numbers = standing(play.events)
        turns = turns_of(play.events, play.marks)
        last = len(play.marks) - 1
        self._turns = [turn for turn in turns if turn.snapshot < last]
        self._snapshots = [*(turn.snapshot for turn in self._turns), last]

    @property
    def viewers(self) -> dict[str, Text]:
        teams = {team.id: team_name(team.id) for team in self._table.scenario.teams}
        return {GAME_MASTER: Text("Everything revealed"), **teams, PUBLIC: Text("Spectators")}

    @property
    def length(self) -> int:
        return len(self._snapshots)

    def summary(self) -> Summary:
        return summarise((self._table.play.events[number] for number in self._numbers), self._table.match.cast)

    def timeline(self, viewer: str, speaker: Language) -> Message:
        match, play = self._table.match, self._table.play
        writer = Writer(match, viewer, speaker)
        cuts = [0, *(bisect_left(self._numbers, play.marks[snapshot]) for snapshot in self._snapshots)]
        labels = [Text("Before the first turn"), *(turn_label(match, turn) for turn in self._turns)]
        frames = []
        for label, start, end in zip(labels, cuts, cuts[1:], strict=False):
            told = told_to(viewer, match, (play.events[number] for number in self._numbers[start:end]))
            frames.append({"label": speaker.sentence(label), "events": writer.events(told)})
        return {**writer.setting(view_for(match, viewer)), "frames": frames}

    def frame(self, viewer: str, index: int, speaker: Language) -> Message:
        match = self._restored(index)
        writer, view = Writer(match, viewer, speaker), view_for(match, viewer)
        return {"view": writer.view(view), "sheets": writer.sheets(view)}

    def check(self) -> None:
        """Raises whatever showing an imported match would raise."""
        english = language("en")
        self.summary()
        for viewer in self.viewers:
            self.timeline(viewer, english)
            self._table.presenter(viewer, english).news()
        for index in range(self.length):
            self.frame(GAME_MASTER, index, english)

    def _restored(self, index: int) -> Match:
        table = self._table
        return Match.restore(table.scenario, 0, table.store.snapshot(table.record.id, self._snapshots[index]))
