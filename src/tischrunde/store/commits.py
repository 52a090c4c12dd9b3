"""Transactions, one at a time. A commit mostly waits for the disk, so its thread may do other work meanwhile."""

import sqlite3
import threading
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager


class _ThisThread(threading.local):
    overlaps = False
    commit: Future[None] | None = None


class Commits:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db, self._this_thread = db, _ThisThread()
        self._writing = threading.Lock()
        """From a transaction's start until its commit has ended, in whichever thread."""
        self._background = ThreadPoolExecutor(1, "commit")

    def close(self) -> None:
        with self._writing:
            self._db.close()
        self._background.shutdown()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        self.wait()
        self._writing.acquire()
        try:
            yield self._db
            if self._this_thread.overlaps:
                self._this_thread.commit = self._background.submit(self._end, keep=True)
                return
        except BaseException:
            self._end(keep=False)
            raise
        self._end(keep=True)

    @contextmanager
    def overlapping(self) -> Iterator[None]:
        self._this_thread.overlaps = True
        try:
            yield
        finally:
            commit, self._this_thread.commit, self._this_thread.overlaps = self._this_thread.commit, None, False
            if commit:
                commit.result()

    def wait(self) -> None:
        """For this thread's commit. If that has failed, so does all that follows it while `overlapping`."""
        if self._this_thread.commit:
            self._this_thread.commit.result()

    def _end(self, *, keep: bool) -> None:
        try:
            with self._db:  # It commits, and rolls back if that fails.
                if not keep:
                    self._db.rollback()
        finally:
            self._writing.release()
