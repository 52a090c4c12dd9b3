"""Chat, the table's own notices, and pings on the map."""

import time
from collections import defaultdict, deque
from heapq import merge
from operator import itemgetter
from typing import Any

from tischrunde.core.decision import RefusedError
from tischrunde.core.text import Text
from tischrunde.store import Store

TABLE = "table"
LINES_KEPT = 300
MAX_LINE, MAX_LINES, WINDOW_SECONDS = 500, 20, 10


class Chat:
    """A line is a dict with `to` (a team, or the whole table) and a `kind`. Pings are not stored."""

    def __init__(self, store: Store, table_id: str) -> None:
        self._store, self._table_id = store, table_id
        # Each channel keeps its own lines, so that one team's talk neither shows in nor pushes out another's.
        self._kept: dict[str, deque[tuple[int, dict[str, Any]]]] = defaultdict(lambda: deque(maxlen=LINES_KEPT))
        self.count = 0
        for line in store.chat(table_id):
            self._keep(line)
        self._recent: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=MAX_LINES))

    def since(self, count: int) -> list[dict[str, Any]]:
        return [line for number, line in merge(*self._kept.values(), key=itemgetter(0)) if number >= count]

    def _keep(self, line: dict[str, Any]) -> None:
        self._kept["ping" if line["kind"] == "ping" else line["to"]].append((self.count, line))
        self.count += 1

    def notice(self, kind: str, to: str = TABLE, **facts: Any) -> None:
        line = {"kind": kind, "to": to, **facts}
        if kind != "ping":
            self._store.add_chat(self._table_id, line)
        self._keep(line)

    def speak(self, seat: str, kind: str, to: str, **facts: Any) -> None:
        recent, now = self._recent[seat], time.monotonic()
        if len(recent) == MAX_LINES and now - recent[0] < WINDOW_SECONDS:
            limit = Text(
                "At most {count} lines or pings in {seconds} seconds.", count=MAX_LINES, seconds=WINDOW_SECONDS
            )
            raise RefusedError(limit)
        recent.append(now)
        self.notice(kind, to, seat=seat, **facts)
