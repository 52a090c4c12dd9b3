"""Deals a job out in batches, and adds up what comes back."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from typing import Self

from tischrunde.core.text import Text, UserError
from tischrunde.lab.batches import Batch, Crew, LabError, packed
from tischrunde.lab.cluster import Cluster
from tischrunde.lab.findings import Findings
from tischrunde.lab.job import Job
from tischrunde.lab.ledger import Ledger
from tischrunde.lab.processes import MAX_WORKERS, Processes, ThisThread, cores

_BATCH_SECONDS = 0.4


class StoppedError(Exception):
    """The run was cancelled."""


class Lab:
    """Runs one job at a time. Its workers stay warm between jobs, and end with its `with` block.

    A job's findings do not depend on who plays it.
    """

    def __init__(self, workers: int | None = None, *, scheduler: str | None = None, background: bool = False) -> None:
        """It uses a process for each core unless told otherwise. With 0 workers it plays in the calling thread.

        `scheduler` is the address of a Dask scheduler. Workers in the `background` give way to other programs.
        """
        if workers is not None and not 0 <= workers <= MAX_WORKERS:
            raise UserError(Text("The lab takes 1 to {most} workers.", most=MAX_WORKERS))
        self._crew: Crew
        if scheduler is not None:
            self._crew = Cluster(scheduler)
        elif workers == 0:
            self._crew = ThisThread()
        else:
            self._crew = Processes(workers or min(cores(), MAX_WORKERS), background)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._crew.close()

    def run(
        self, job: Job, progress: Callable[[int], object] | None = None, cancelled: Callable[[], bool] | None = None
    ) -> Findings:
        """`progress` is told how many matches are done. Raises `StoppedError` once `cancelled` says so, or `LabError`.

        Both are called in this thread.
        """
        ledger = Ledger(job)
        with closing(self.play(ledger)) as beats:
            for has_news in beats:
                if has_news and progress:
                    progress(ledger.received)
                if cancelled and cancelled():
                    raise StoppedError
        return ledger.findings()

    def play(self, ledger: Ledger) -> Generator[bool]:
        """Plays the rest of its job, and says at each heartbeat whether a batch has come in. Closing it ends that."""
        with closing(self._crew.play(self._batches(ledger))) as results:
            for result in results:
                if isinstance(result, LabError):
                    raise result
                if result:
                    ledger.add(result)
                yield result is not None

    def _batches(self, ledger: Ledger) -> Iterator[Batch]:
        """Large enough to be worth sending, and smaller towards the end, so that all workers finish together."""
        job, start = ledger.job, ledger.sets
        scenario = packed(job.scenario)
        while start < job.sets:
            affordable = min(ledger.sets, _BATCH_SECONDS * ledger.sets / max(ledger.tally.cpu_seconds, 0.001))
            size = max(int(min(affordable, (job.sets - start) / (2 * self._crew.size))), 1)
            yield Batch(scenario, job.matches, job.seed, tuple(job.bots), range(start, start + size))
            start += size
