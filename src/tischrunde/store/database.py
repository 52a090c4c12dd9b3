"""Each answer is stored in one transaction with its rolls, its events and the snapshots that it led to."""

import json
import threading
import zlib
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from tischrunde.core.event import Event
from tischrunde.store.schema import connect


@dataclass(slots=True)
class TableRecord:
    id: str
    game: str
    owner: str
    version: int
    """Of the game's format for its setup, events and snapshots."""
    setup: dict[str, Any]
    seats: dict[str, str]
    """Each viewer's secret token."""
    summary: dict[str, Any] = field(default_factory=dict)
    """For lists, so that they need not load the match."""
    created: datetime = field(default_factory=lambda: datetime.now(UTC))


@dataclass(slots=True)
class Snapshot:
    events_before: int
    state: bytes


@dataclass(slots=True)
class Step:
    answer: dict[str, Any] | None
    """None where a match, or a turn, was started."""
    rolls: list[Any]
    events: list[Event]
    snapshots: list[Snapshot]
    summary: dict[str, Any]


@dataclass(slots=True)
class History:
    events: list[Event]
    snapshot: Snapshot
    """The latest."""
    answers: list[dict[str, Any]]
    """Those given since."""


class Store:
    def __init__(self, path: Path) -> None:
        self._db = connect(path)
        self._lock = threading.Lock()

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def create(self, table: TableRecord, first: Step) -> None:
        with self._lock, self._db:
            row = (table.id, table.game, table.owner, table.created.isoformat(), table.version, json.dumps(table.setup))
            self._db.execute("INSERT INTO tables VALUES (?, ?, ?, ?, ?, ?, '{}')", row)
            seats = [(token, table.id, viewer) for viewer, token in table.seats.items()]
            self._db.executemany("INSERT INTO seats VALUES (?, ?, ?)", seats)
            self._write(table.id, first)

    def append(self, table_id: str, step: Step) -> None:
        with self._lock, self._db:
            self._write(table_id, step)

    def seat(self, token: str) -> tuple[str, str] | None:
        """The table and the viewer that a token stands for."""
        rows = self._read("SELECT table_id, viewer FROM seats WHERE token = ?", token)
        return rows[0] if rows else None

    def table(self, table_id: str) -> TableRecord | None:
        return next(map(self._record, self._read("SELECT * FROM tables WHERE id = ?", table_id)), None)

    def tables_of(self, owner: str) -> list[TableRecord]:
        rows = self._read("SELECT * FROM tables WHERE owner = ? ORDER BY created DESC", owner)
        return [self._record(row) for row in rows]

    def history(self, table_id: str) -> History:
        latest = "SELECT step, events_before, state FROM snapshots WHERE table_id = ? ORDER BY id DESC LIMIT 1"
        [(step, events_before, state)] = self._read(latest, table_id)
        events = self._read("SELECT event FROM events WHERE table_id = ? ORDER BY number", table_id)
        answers = self._read("SELECT answer FROM steps WHERE table_id = ? AND step > ? ORDER BY step", table_id, step)
        return History(
            [Event.from_json(event) for (event,) in events],
            Snapshot(events_before, zlib.decompress(state)),
            [json.loads(answer) for (answer,) in answers],
        )

    def _read(self, query: str, *values: object) -> list[Any]:
        with self._lock:
            return self._db.execute(query, values).fetchall()

    def _record(self, row: tuple[Any, ...]) -> TableRecord:
        table_id, game, owner, created, version, setup, summary = row
        seats = dict(self._read("SELECT viewer, token FROM seats WHERE table_id = ? ORDER BY rowid", table_id))
        when = datetime.fromisoformat(created)
        return TableRecord(table_id, game, owner, version, json.loads(setup), seats, json.loads(summary), when)

    def _write(self, table_id: str, step: Step) -> None:
        db = self._db
        (number,) = db.execute(
            "SELECT coalesce(max(step) + 1, 0) FROM steps WHERE table_id = ?", (table_id,)
        ).fetchone()
        (first,) = db.execute(
            "SELECT coalesce(max(number) + 1, 0) FROM events WHERE table_id = ?", (table_id,)
        ).fetchone()
        answer = step.answer and json.dumps(step.answer)
        db.execute("INSERT INTO steps VALUES (?, ?, ?, ?)", (table_id, number, answer, json.dumps(step.rolls)))
        events = [(table_id, index, number, event.to_json()) for index, event in enumerate(step.events, first)]
        db.executemany("INSERT INTO events VALUES (?, ?, ?, ?)", events)
        snapshots = [(table_id, number, shot.events_before, zlib.compress(shot.state)) for shot in step.snapshots]
        db.executemany("INSERT INTO snapshots VALUES (NULL, ?, ?, ?, ?)", snapshots)
        db.execute("UPDATE tables SET summary = ? WHERE id = ?", (json.dumps(step.summary), table_id))
