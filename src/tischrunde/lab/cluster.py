"""Plays batches on Dask distributed. Its scheduler hands the batches of a lost worker to another."""

import logging
import pickle
import time
import warnings
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import CancelledError
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import Any

from tischrunde.core.text import Text, UserError
from tischrunde.lab.batches import HEARTBEAT_SECONDS, Batch, LabError, Played, play_batch

CONNECT_SECONDS = 10
WORKERLESS_SECONDS = 60
"""For so long a run waits for a scheduler to get a worker."""
_QUEUED = 3
"""Batches for each thread, so that none waits for its next."""
_ENGINE = ("core", "grid", "fifth", "ctf", "bots", "lab")


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise UserError(Text("A scheduler needs Dask. Install tischrunde with the extra “cluster”.")) from None
        self._address, self.size = address, 1
        connect: Any = distributed.Client
        try:
            with warnings.catch_warnings(action="ignore"):  # About other libraries' versions. Ours is checked below.
                self._client = connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception as error:  # A bad address raises errors of many kinds.
            values = {"address": address[:200], "cause": _cause(error)}
            raise UserError(Text("No Dask scheduler answers at {address}. ({cause})", **values)) from None

    def play(self, batches: Iterator[Batch]) -> Generator[Played | LabError | None]:
        running: list[Any] = []
        counted, staffed = 0.0, time.monotonic()
        try:
            while True:
                if (now := time.monotonic()) > counted + 1:
                    counted, threads = now, sum(self._client.nthreads().values())
                    self.size, staffed = max(threads, 1), now if threads else staffed
                    if now > staffed + WORKERLESS_SECONDS:
                        raise LabError(Text("The scheduler at {address} has no workers.", address=self._address))
                for batch in islice(batches, max(_QUEUED * self.size - len(running), 0)):
                    running.append(self._client.submit(pickle.loads, pickle.dumps(_Errand(batch)), pure=False))
                if not running:
                    return
                if done := [future for future in running if future.done()]:
                    running = [future for future in running if future not in done]
                    yield from self._client.gather(done)
                else:
                    time.sleep(HEARTBEAT_SECONDS / 4)
                    yield None
        except LabError:
            raise
        except Exception as error:  # Whatever went wrong on another machine is raised here.
            raise self._failure(error) from error
        finally:
            for future in running:
                future.release()

    def close(self) -> None:
        # Closing a client that is trying to reconnect logs a traceback, though the loss has been told.
        log = logging.getLogger("distributed.client")
        before, log.disabled = log.disabled, True
        try:
            self._client.close()
        finally:
            log.disabled = before

    def _failure(self, error: Exception) -> LabError:
        if isinstance(error, OSError | CancelledError) or self._client.status != "running":
            return LabError(Text("The connection to the scheduler at {address} is lost.", address=self._address))
        advice = Text(
            "The cluster could not play. Its workers need this version of tischrunde. ({cause})",
            cause=_cause(error),
        )
        return LabError(advice)


@dataclass(frozen=True)
class _Errand:
    """Unpickling it plays the batch.

    Dask itself unpickles a task outside of that task, where a missing tischrunde would bring the worker down.
    """

    batch: Batch

    def __reduce__(self) -> tuple[Callable[[Batch, str], Played | LabError], tuple[Batch, str]]:
        return _play_alike, (self.batch, fingerprint())


@cache
def fingerprint() -> str:
    """Of all that decides how a match goes. A version number would miss a checkout that is a commit behind."""
    package, total = Path(__file__).parent.parent, sha256()
    paths = (path for part in _ENGINE for path in (package / part).rglob("*") if path.suffix in (".py", ".toml"))
    for path in sorted(paths, key=lambda path: path.parts):
        total.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return total.hexdigest()[:8]


def _play_alike(batch: Batch, wanted: str) -> Played | LabError:
    """Each batch checks, since a worker can join at any time."""
    if fingerprint() != wanted:
        refusal = Text(
            "A worker has another version of tischrunde ({theirs}) than this machine ({ours}).",
            theirs=fingerprint(),
            ours=wanted,
        )
        return LabError(refusal)
    return play_batch(batch)


def _cause(error: Exception) -> str:
    return " ".join(f"{type(error).__name__}: {error}".split())[:200]
