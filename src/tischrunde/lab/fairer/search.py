"""The whole search: candidates, their race, and the trial of the winner."""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice

from tischrunde.ctf.scenarios.scenario import Scenario
from tischrunde.lab.fairer.candidates import candidates
from tischrunde.lab.fairer.outcome import Outcome, Trial, is_worth_searching
from tischrunde.lab.fairer.race import EFFORT, field_size, fresh_seed, heats, race
from tischrunde.lab.findings import Findings
from tischrunde.lab.job import Job
from tischrunde.lab.running import Lab, StoppedError

TIMES_THE_RUN = EFFORT + 2
"""About so many matches does a search play for each of the run: in the race, and on both sides of the trial."""


class Search:
    """Follows a run, with its bots. The same findings give the same outcome."""

    def __init__(
        self, findings: Findings, cancelled: Callable[[], bool] = lambda: False, *, as_if_matches: int | None = None
    ) -> None:
        """Makes the candidates, if an HQ seems to have an advantage. `cancelled` works as in `Lab.run`.

        With `as_if_matches` it takes the effort that would follow a run of that length.
        """
        self._findings, self._cancelled = findings, cancelled
        self._job = replace(findings.job, matches=as_if_matches or findings.job.matches)
        self._candidates: list[Scenario] = []
        if is_worth_searching(findings):
            for candidate in islice(candidates(findings), field_size(self._job)):
                if cancelled():
                    raise StoppedError
                self._candidates.append(candidate)

    @property
    def matches(self) -> int:
        """How many `run` will play."""
        job, count = self._job, len(self._candidates)
        return sum(size * each for size, each in heats(job, count)) + 2 * job.matches if count else 0

    def run(self, lab: Lab, progress: Callable[[int], object] = lambda _: None) -> Outcome:
        if not self._candidates:
            return Outcome(self._findings)
        done = 0

        def play(job: Job) -> Findings:
            nonlocal done
            findings = lab.run(job, lambda more: progress(done + more), self._cancelled)
            done += job.matches
            return findings

        winner = race(self._job, self._findings, self._candidates, play)
        # The winner was picked for its luck too, and the original for its lack of it. So both start afresh.
        fresh = replace(self._job, seed=fresh_seed(self._job, "trial"))
        return Outcome(self._findings, Trial(len(self._candidates), play(fresh), play(replace(fresh, scenario=winner))))
