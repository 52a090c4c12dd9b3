"""What a table does by itself: it plays the bots, gives standing answers and runs the turn clock."""

import time
from typing import TYPE_CHECKING

from tischrunde.bots import Bot, seat_bots
from tischrunde.core.decision import Answer
from tischrunde.ctf.rulings import MasterPresent
from tischrunde.fifth.decisions import declining
from tischrunde.fifth.terms import GAME_MASTER
from tischrunde.server.ctf.clock import Clock

if TYPE_CHECKING:
    from tischrunde.server.ctf.table import Table

STAND_IN_SECONDS = 1.5
"""Between two answers while bots stand in for everyone, so that a match is not over before anyone is back."""


class Autoplay:
    def __init__(self, table: "Table", seed: int) -> None:
        self._table, self._seed = table, seed
        self._seated: dict[str, dict[str, Bot]] = {}
        self._clock = Clock()
        self._arrived: set[str] = set()

    def due(self) -> float | None:
        table, seating, asking = self._table, self._table.seating, self._table.asking
        self._arrived |= table.present
        if self._master_news():
            return 0
        seconds, asked = seating.settings.clock, asking.awaited
        running = table.match.decision is not None and not table.halted and bool(table.present)
        # The clock waits for someone who has not been here since the table was opened.
        timed = running and seconds and self._arrived & asking.seats
        self._clock.run_for(len(table.play.marks), asked.creature if asked and timed else None)
        if asked or not running:
            return self._clock.left(seconds)
        unattended = seating.claims and seating.claims.keys() <= set(seating.stand_ins)
        return max(table.last_step + STAND_IN_SECONDS - time.monotonic(), 0) if unattended else 0

    def answer(self) -> Answer:
        """Once it is `due`, and unless the table waits for a real die."""
        table, decision = self._table, self._table.match.decision
        assert decision is not None
        if news := self._master_news():
            return news
        given = table.asking.standing
        if table.asking.awaited:
            given = declining(decision)
            table.chat.notice("time-up", decision.side, creature=decision.creature)
        return given or self._bots()[decision.side].answer(table.match.deciders_view(), decision)

    def _bots(self) -> dict[str, Bot]:
        """Made when first needed, so that a table whose bot is no longer installed can be given another."""
        name, teams = self._table.seating.settings.bot, self._table.scenario.teams
        if name not in self._seated:
            self._seated[name] = seat_bots({team.id: name for team in teams}, self._seed)
        return self._seated[name]

    def _master_news(self) -> MasterPresent | None:
        """The rules are told only when it matters, so most matches store no such step."""
        table = self._table
        present = GAME_MASTER in table.present
        matters = table.present and not (table.die or table.trouble) and table.match.misjudges_master(present)
        return MasterPresent(present) if matters else None
