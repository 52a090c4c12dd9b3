"""The lab's runs for the preparation page: one at a time, each in a thread that waits for its worker processes."""

import logging
import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from time import monotonic

from tischrunde.core.text import Text, UserError
from tischrunde.ctf.scenarios.scenario import Scenario
from tischrunde.lab import Findings, Job, Lab, StoppedError
from tischrunde.lab.fairer import Outcome, Search
from tischrunde.lab.processes import cores

MAX_WORKERS = 8
MAX_MINUTES = 120
UNWATCHED_SECONDS = 120
"""A browser lets a tab in the background ask only once a minute."""
RELOAD_SECONDS = 10
_MOST_KEPT = 12

_log = logging.getLogger(__name__)


class BusyError(UserError):
    pass


@dataclass(eq=False)
class Run:
    """A check of a scenario, or a search that follows one. Its thread writes, and requests read."""

    job: Job
    total: int
    """Matches; 0 while a search does not know yet."""
    findings: Findings | None = None
    """A search has those of its check from the start."""
    is_search: bool = False
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    state: str = "running"
    """Then "done", "cancelled" or "failed"."""
    problem: Text | None = None
    outcome: Outcome | None = None
    proposed: "Run | None" = None
    """What a search proposes, as a check that is done."""
    done: int = 0
    seconds_each: float | None = None
    """Of a match, on the clock, once that can be told."""
    _first_result: tuple[float, int] | None = None
    _cancelled: bool = False
    _began: float = field(default_factory=lambda: monotonic())
    _watched_until: float = field(default_factory=lambda: monotonic() + UNWATCHED_SECONDS)

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint_of(self.job.scenario)

    def watch(self, seconds: float) -> None:
        """It stops unless somebody asks for it within this time."""
        self._watched_until = monotonic() + seconds

    def cancel(self) -> None:
        self._cancelled = True

    def must_stop(self) -> bool:
        now = monotonic()
        if now > self._watched_until:
            self.problem = Text("The lab has stopped, because this page was closed or asleep.")
        elif now > self._began + 60 * MAX_MINUTES:
            self.problem = Text("The lab has stopped after {minutes} minutes. Try fewer matches.", minutes=MAX_MINUTES)
        return self._cancelled or self.problem is not None

    def advance(self, done: int) -> None:
        """The time that workers take to start says nothing about the rest."""
        self.done, self._first_result = done, self._first_result or (monotonic(), done)
        then, before = self._first_result
        if done - before >= 10:
            self.seconds_each = (monotonic() - then) / (done - before)


def fingerprint_of(scenario: Scenario) -> str:
    """Of all that a match depends on. A verdict holds for as long as this stays the same."""
    played = scenario.model_dump_json(exclude={"name": True, "version": True, "map": {"name", "version", "picture"}})
    return sha256(played.encode()).hexdigest()


def workers() -> int:
    return min(cores(), MAX_WORKERS)


class Runs:
    """Keeps the last few in memory."""

    def __init__(self) -> None:
        self._kept: dict[str, Run] = {}
        self._lock = threading.Lock()
        self._latest: tuple[Run, threading.Thread] | None = None
        self._closed = False

    def get(self, run_id: str) -> Run | None:
        return self._kept.get(run_id)

    def check(self, job: Job) -> Run:
        return self._start(Run(job, job.matches), self._check)

    def search(self, check: Run) -> Run:
        if check.findings is None:
            raise UserError(Text("The check has no result."))
        return self._start(Run(check.job, 0, check.findings, is_search=True), self._search)

    def cancel(self, run: Run) -> None:
        """Returns when its workers have ended, so that the next run can start."""
        run.cancel()
        if (latest := self._latest) and latest[0] is run:
            latest[1].join()

    def close(self) -> None:
        with self._lock:
            self._closed = True
        if self._latest:
            self.cancel(self._latest[0])

    def _start(self, run: Run, work: Callable[[Run, Lab], None]) -> Run:
        with self._lock:
            if self._closed or (self._latest and self._latest[0].state == "running"):
                raise BusyError(
                    Text("The lab is busy with a run from another page. Wait for it to end, or cancel it there.")
                )
            thread = threading.Thread(target=self._perform, args=(run, work), name="lab", daemon=True)
            thread.start()
            self._latest = run, thread
            self._keep(run)
        return run

    def _keep(self, run: Run) -> None:
        """Runs without a result go first, so that cancelling often costs no report."""
        self._kept[run.id] = run
        if len(self._kept) > _MOST_KEPT:
            del self._kept[min(self._kept.values(), key=lambda old: old.state in ("done", "running")).id]

    def _perform(self, run: Run, work: Callable[[Run, Lab], None]) -> None:
        try:
            with Lab(workers(), background=True) as lab:
                work(run, lab)
        except StoppedError:
            run.state = "failed" if run.problem else "cancelled"
        except UserError as error:
            run.problem, run.state = error.text, "failed"
        except Exception:
            _log.exception("The lab has failed")
            run.problem, run.state = Text("The lab has failed. The server’s window shows why."), "failed"
        else:
            run.state = "done"

    def _check(self, run: Run, lab: Lab) -> None:
        run.findings = lab.run(run.job, run.advance, run.must_stop)

    def _search(self, run: Run, lab: Lab) -> None:
        assert run.findings is not None
        search = Search(run.findings, run.must_stop)
        run.total = search.matches
        run.outcome = search.run(lab, run.advance)
        if proposal := run.outcome.proposal:
            job = proposal.job
            run.proposed = Run(job, job.matches, proposal, state="done", done=job.matches)
            with self._lock:
                self._keep(run.proposed)
