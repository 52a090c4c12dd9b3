"""The folder in which a server keeps everything."""

from pathlib import Path

from tischrunde.core.text import UserError
from tischrunde.store import Store, claim_folder


class DataFolder:
    """Claimed for this server, with its database open. If either fails, a `UserError` says why."""

    def __init__(self, path: Path) -> None:
        self.path, self._claim = path, claim_folder(path)
        try:
            self.store = Store(path / "tischrunde.sqlite3")
        except UserError:
            self._claim.release()
            raise

    def close(self) -> None:
        self.store.close()
        self._claim.release()
