"""Each answer is stored in one transaction with its rolls, its events and the snapshots that it led to."""

import json
import sqlite3
import threading
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

from tischrunde.core.event import Event
from tischrunde.core.text import Text, UserError
from tischrunde.store.commits import Commits
from tischrunde.store.records import History, Seat, Snapshot, Step, TableRecord
from tischrunde.store.schema import connect

_TABLES = "SELECT id, game, version, setup, summary, seating, created FROM tables"


class StorageError(UserError):
    """Nothing of the failed change is stored, and all that was stored before still is."""


class Store:
    def __init__(self, path: Path) -> None:
        # With a connection of their own, reads do not wait while a write goes to the disk.
        self._writer, self._reader = connect(path, check=True), connect(path)
        self._commits, self._reading = Commits(self._writer), threading.Lock()

    def close(self) -> None:
        with self._reading:
            self._reader.close()
        self._commits.close()

    @contextmanager
    def overlapping(self) -> Iterator[None]:
        """In here, a write returns while it still goes to the disk. Tell nobody of it before this has ended well."""
        with _explained(), self._commits.overlapping():
            yield

    def create(self, table: TableRecord, steps: Iterable[Step]) -> None:
        with self._transaction() as db:
            row = (table.id, table.game, table.created.isoformat(), table.version, json.dumps(table.setup))
            db.execute(
                "INSERT INTO tables (id, game, created, version, setup, summary) VALUES (?, ?, ?, ?, ?, '')", row
            )
            _write_record(db, table)
            for step in steps:
                _write_step(db, table.id, step)

    def append(self, table: TableRecord, step: Step, *, record_changed: bool = True) -> None:
        with self._transaction() as db:
            if record_changed:
                _write_record(db, table)
            _write_step(db, table.id, step)

    def update(self, table: TableRecord) -> None:
        with self._transaction() as db:
            _write_record(db, table)

    def add_chat(self, table_id: str, message: dict[str, Any]) -> None:
        with self._transaction() as db:
            db.execute("INSERT INTO chat VALUES (NULL, ?, ?)", (table_id, json.dumps(message)))

    def delete(self, table_id: str) -> None:
        with self._transaction() as db:
            for part in ("chat", "snapshots", "events", "steps", "seats"):
                db.execute(f"DELETE FROM {part} WHERE table_id = ?", (table_id,))
            db.execute("DELETE FROM tables WHERE id = ?", (table_id,))

    def seat(self, token: str) -> Seat | None:
        query = "SELECT id, game, viewer FROM seats JOIN tables ON id = table_id WHERE token = ?"
        return next((Seat(*row) for row in self._read(query, token)), None)

    def table(self, table_id: str) -> TableRecord | None:
        return next(map(self._record, self._read(f"{_TABLES} WHERE id = ?", table_id)), None)

    def tables(self) -> list[TableRecord]:
        """The newest first."""
        return [self._record(row) for row in self._read(f"{_TABLES} ORDER BY created DESC")]

    def history(self, table_id: str) -> History:
        latest = "SELECT step, events_before, state FROM snapshots WHERE table_id = ? ORDER BY id DESC LIMIT 1"
        [(step, events_before, state)] = self._read(latest, table_id)
        events = self._read("SELECT event FROM events WHERE table_id = ? ORDER BY number", table_id)
        steps = self._read(
            "SELECT answer, rolls FROM steps WHERE table_id = ? AND step >= ? ORDER BY step", table_id, step
        )
        return History(
            [Event.from_json(event) for (event,) in events],
            Snapshot(events_before, zlib.decompress(state)),
            [json.loads(answer) for answer, _ in steps[1:]],
            [roll for _, rolls in steps for roll in json.loads(rolls)],
        )

    def snapshot_marks(self, table_id: str) -> list[int]:
        """For each snapshot, the number of events before it."""
        return [
            mark
            for (mark,) in self._read("SELECT events_before FROM snapshots WHERE table_id = ? ORDER BY id", table_id)
        ]

    def snapshot(self, table_id: str, index: int) -> bytes:
        query = "SELECT state FROM snapshots WHERE table_id = ? ORDER BY id LIMIT 1 OFFSET ?"
        [(state,)] = self._read(query, table_id, index)
        return zlib.decompress(state)

    def steps(self, table_id: str) -> list[Step]:
        """All that is stored of a table's play."""
        rows = self._read("SELECT answer, rolls FROM steps WHERE table_id = ? ORDER BY step", table_id)
        steps = [Step(answer and json.loads(answer), json.loads(rolls), [], []) for answer, rolls in rows]
        for step, event in self._read("SELECT step, event FROM events WHERE table_id = ? ORDER BY number", table_id):
            steps[step].events.append(Event.from_json(event))
        query = "SELECT step, events_before, state FROM snapshots WHERE table_id = ? ORDER BY id"
        for step, events_before, state in self._read(query, table_id):
            steps[step].snapshots.append(Snapshot(events_before, zlib.decompress(state)))
        return steps

    def chat(self, table_id: str) -> list[dict[str, Any]]:
        rows = self._read("SELECT message FROM chat WHERE table_id = ? ORDER BY id", table_id)
        return [json.loads(message) for (message,) in rows]

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with _explained(), self._commits.transaction() as db:
            yield db

    def _read(self, query: str, *values: object) -> list[Any]:
        with _explained():
            self._commits.wait()
            with self._reading:
                return self._reader.execute(query, values).fetchall()

    def _record(self, row: tuple[Any, ...]) -> TableRecord:
        table_id, game, version, setup, summary, seating, created = row
        seats = dict(self._read("SELECT viewer, token FROM seats WHERE table_id = ? ORDER BY rowid", table_id))
        when = datetime.fromisoformat(created)
        try:
            parts = json.loads(setup), seats, json.loads(summary), json.loads(seating)
        except ValueError:  # Without a setup, no game will open it, and so none will write to it.
            parts = {}, seats, {}, {}
        return TableRecord(table_id, game, version, *parts, when)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if "full" in str(error):
            raise StorageError(
                Text("The server’s disk is full. Nothing is lost: free some space, then go on.")
            ) from error
        problem = Text(
            "The server cannot use its database ({cause}). Is its disk full? Nothing is lost.", cause=str(error)
        )
        raise StorageError(problem) from error


def _write_record(db: sqlite3.Connection, table: TableRecord) -> None:
    values = (json.dumps(table.summary), json.dumps(table.seating), table.id)
    db.execute(
        "UPDATE tables SET summary = ?1, seating = ?2 WHERE id = ?3 AND (summary != ?1 OR seating != ?2)", values
    )
    if table.seats != dict(db.execute("SELECT viewer, token FROM seats WHERE table_id = ?", (table.id,))):
        db.execute("DELETE FROM seats WHERE table_id = ?", (table.id,))
        db.executemany(
            "INSERT INTO seats VALUES (?, ?, ?)", [(token, table.id, seat) for seat, token in table.seats.items()]
        )


def _write_step(db: sqlite3.Connection, table_id: str, step: Step) -> None:
    [(number, first)] = db.execute(
        "SELECT (SELECT coalesce(max(step) + 1, 0) FROM steps WHERE table_id = ?1),"
        " (SELECT coalesce(max(number) + 1, 0) FROM events WHERE table_id = ?1)",
        (table_id,),
    )
    answer = step.answer and json.dumps(step.answer)
    db.execute("INSERT INTO steps VALUES (?, ?, ?, ?)", (table_id, number, answer, json.dumps(step.rolls)))
    events = [(table_id, index, number, event.to_json()) for index, event in enumerate(step.events, first)]
    db.executemany("INSERT INTO events VALUES (?, ?, ?, ?)", events)
    if step.sole:
        db.execute("DELETE FROM snapshots WHERE table_id = ?", (table_id,))
    snapshots = [(table_id, number, shot.events_before, zlib.compress(shot.state, 1)) for shot in step.snapshots]
    db.executemany("INSERT INTO snapshots VALUES (NULL, ?, ?, ?, ?)", snapshots)
