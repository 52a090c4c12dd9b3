"""Adds up the batches of a run in their order, so that it can be judged at any moment."""

from dataclasses import replace

from tischrunde.lab.batches import Played
from tischrunde.lab.findings import Findings
from tischrunde.lab.job import Job
from tischrunde.lab.tally import Tally


class Ledger:
    """A batch counts once all before it are in. Otherwise short matches would count sooner than long ones."""

    def __init__(self, job: Job, earlier: Findings | None = None) -> None:
        """It goes on from `earlier`, which are the findings of some whole sets at the start of the same job."""
        self.job = job
        self.tally = earlier.tally.copy() if earlier else Tally()
        self.sets = earlier.job.sets if earlier else 0
        """How many the tally holds."""
        self.received = self.tally.matches
        """Matches, also those that do not count yet."""
        self._waiting: dict[int, Played] = {}

    def add(self, played: Played) -> None:
        self.received += played.tally.matches
        self._waiting[played.sets.start] = played
        while due := self._waiting.pop(self.sets, None):
            self.tally.add(due.tally)
            self.sets = due.sets.stop

    def findings(self) -> Findings:
        """The same as those of a job that ends here. There must be a match."""
        return Findings(replace(self.job, matches=self.tally.matches), self.tally.copy())
