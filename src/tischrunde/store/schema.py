"""Opens the database and brings it to the current version."""

import sqlite3
from pathlib import Path

from tischrunde.core.text import Text, UserError

MIGRATIONS = (
    """
    CREATE TABLE tables (
        id TEXT PRIMARY KEY, game TEXT NOT NULL, owner TEXT NOT NULL, created TEXT NOT NULL,
        version INTEGER NOT NULL, setup TEXT NOT NULL, summary TEXT NOT NULL
    );
    CREATE INDEX tables_by_owner ON tables (owner, created);
    CREATE TABLE seats (token TEXT PRIMARY KEY, table_id TEXT NOT NULL REFERENCES tables, viewer TEXT NOT NULL);
    CREATE INDEX seats_by_table ON seats (table_id);
    CREATE TABLE steps (
        table_id TEXT NOT NULL REFERENCES tables, step INTEGER NOT NULL, answer TEXT, rolls TEXT NOT NULL,
        PRIMARY KEY (table_id, step)
    );
    CREATE TABLE events (
        table_id TEXT NOT NULL REFERENCES tables, number INTEGER NOT NULL, step INTEGER NOT NULL, event TEXT NOT NULL,
        PRIMARY KEY (table_id, number)
    );
    CREATE TABLE snapshots (
        id INTEGER PRIMARY KEY, table_id TEXT NOT NULL REFERENCES tables, step INTEGER NOT NULL,
        events_before INTEGER NOT NULL, state BLOB NOT NULL
    );
    CREATE INDEX snapshots_by_table ON snapshots (table_id, id);
    """,
)
"""The database's version is the number of these that it has had. A released one is never edited."""


def connect(path: Path) -> sqlite3.Connection:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(path, check_same_thread=False)
        version = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > len(MIGRATIONS):
            connection.close()
            raise UserError(Text("{path} was written by a newer tischrunde. It has not been changed.", path=str(path)))
        connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;")
        for number, migration in enumerate(MIGRATIONS[version:], version + 1):
            connection.executescript(f"BEGIN; {migration} PRAGMA user_version = {number}; COMMIT;")
    except (OSError, sqlite3.Error) as error:
        raise UserError(
            Text("The database {path} cannot be opened ({cause}).", path=str(path), cause=str(error))
        ) from None
    return connection
