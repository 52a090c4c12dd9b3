"""Tables in SQLite. Knows no game: it keeps the JSON that it is given."""

from tischrunde.store.database import History, Snapshot, Step, Store, TableRecord

__all__ = ["History", "Snapshot", "Step", "Store", "TableRecord"]
