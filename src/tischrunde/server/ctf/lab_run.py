"""One run of the lab for the preparation page. Its thread writes, and requests read."""

import secrets
from abc import ABC, abstractmethod
from contextlib import closing
from functools import cached_property
from hashlib import sha256
from time import monotonic
from typing import Literal

from tischrunde.core.text import Text, UserError
from tischrunde.ctf.scenarios.scenario import Scenario
from tischrunde.lab import Findings, Job, Lab, StoppedError
from tischrunde.lab.fairer import Outcome, Search
from tischrunde.lab.fairer.search import TIMES_THE_RUN
from tischrunde.lab.ledger import Ledger
from tischrunde.server.ctf.lab_pace import Pace

MAX_MINUTES = 120
UNWATCHED_SECONDS = 120
"""A browser lets a tab in the background ask only once a minute."""
RELOAD_SECONDS = 10


class Run(ABC):
    def __init__(self, job: Job, earlier: "Run | None", seconds: float | None = None) -> None:
        self.id, self.job = secrets.token_hex(8), job
        self.findings: Findings | None = earlier.findings if earlier else None
        """Of the scenario as it stands, so far."""
        self.seconds = seconds
        """The time that it was given, if that is less than any run has."""
        self.state: Literal["running", "done", "cancelled", "failed"] = "running"
        self.problem: Text | None = None
        """Why it has ended before its time."""
        self.done = self.total = 0
        """Matches of this run. A search does not know its total at first."""
        self.pace: Pace = Pace(earlier.pace if earlier else None)
        self._cancelled = False
        self._began = monotonic()
        self.watch(UNWATCHED_SECONDS)

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint_of(self.job.scenario)

    @property
    def elapsed(self) -> float:
        return monotonic() - self._began

    @property
    def seconds_left(self) -> float | None:
        """None while nothing has been measured, unless it has only so long anyway."""
        allowed = max((self.seconds or 60 * MAX_MINUTES) - self.elapsed, 0)
        if (each := self.pace.seconds_each) is None or not self.total:
            return allowed if self.seconds else None
        return min((self.total - self.done) * each, allowed)

    @property
    def search_basis(self) -> int:
        """The matches by which a search that follows is sized: those played, or as many as fit half the time limit."""
        assert self.findings is not None
        job, each = self.findings.job, self.pace.seconds_each
        if not each:
            return job.matches
        sets = int(30 * MAX_MINUTES / (TIMES_THE_RUN * each * len(job.teams)))
        return min(job.matches, max(sets, 1) * len(job.teams))

    def watch(self, seconds: float) -> None:
        """It stops unless somebody asks for it within this time."""
        self._watched_until = monotonic() + seconds

    def cancel(self) -> None:
        self._cancelled = True

    @abstractmethod
    def perform(self, lab: Lab) -> None:
        """Raises `StoppedError` if it is stopped with nothing to show."""

    def _must_stop(self) -> bool:
        """Called at each heartbeat, so it also takes the pace."""
        elapsed = self.elapsed
        self.pace.note(elapsed, self.done, is_last=0 < self.done == self.total)
        if monotonic() > self._watched_until:
            self.problem = Text("The lab has stopped, because this page was closed or asleep.")
        elif elapsed > 60 * MAX_MINUTES:
            self.problem = Text("The lab has stopped at its limit of {minutes} minutes.", minutes=MAX_MINUTES)
        return self._cancelled or self.problem is not None


class CheckRun(Run):
    """However it ends, the matches that it has played count."""

    def __init__(self, job: Job, earlier: Run | None = None, seconds: float | None = None) -> None:
        """The matches of `earlier` are the first of its job."""
        super().__init__(job, earlier, seconds)
        self._before = self.findings.job.matches if self.findings else 0
        self.total = job.matches - self._before

    @classmethod
    def ended(cls, findings: Findings, pace: Pace) -> "CheckRun":
        run = cls(findings.job)
        run.findings, run.pace, run.done, run.state = findings, pace, run.total, "done"
        return run

    def perform(self, lab: Lab) -> None:
        ledger = Ledger(self.job, self.findings)
        with closing(lab.play(ledger)) as beats:
            for _ in beats:
                if (done := ledger.tally.matches - self._before) > self.done:
                    self.findings, self.done = ledger.findings(), done
                if self._must_stop() or (self.seconds and self.elapsed >= self.seconds):
                    break
        if self.findings is None or not self.done:
            if self._cancelled or self.problem:
                raise StoppedError
            raise UserError(Text("The time was too short for a first result. Choose a more thorough check."))
        if self._cancelled and self.done < self.total:
            self.findings = self.findings.as_interim()


class SearchRun(Run):
    def __init__(self, check: Run) -> None:
        if check.state != "done" or check.findings is None:
            raise UserError(Text("The check has no result."))
        super().__init__(check.findings.job, check)
        self.outcome: Outcome | None = None
        self.proposed: Run | None = None
        """What it proposes, as a check that is done."""
        self._basis = check.search_basis

    def perform(self, lab: Lab) -> None:
        assert self.findings is not None
        search = Search(self.findings, self._must_stop, as_if_matches=self._basis)
        self.total = search.matches
        self.outcome = search.run(lab, self._advance)
        if proposal := self.outcome.proposal:
            self.proposed = CheckRun.ended(proposal, self.pace)

    def _advance(self, done: int) -> None:
        self.done = done


def fingerprint_of(scenario: Scenario) -> str:
    """Of all that a match depends on. A verdict holds for as long as this stays the same."""
    played = scenario.model_dump_json(exclude={"name": True, "version": True, "map": {"name", "version", "picture"}})
    return sha256(played.encode()).hexdigest()
