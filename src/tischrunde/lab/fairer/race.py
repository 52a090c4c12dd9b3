"""Picks the fairest of some scenarios by successive halving."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from math import ceil, inf, log2

from tischrunde.core.dice import SeededDice
from tischrunde.ctf.scenarios.scenario import Scenario
from tischrunde.lab.fairer.changes import Extent, extent_of
from tischrunde.lab.findings import Findings
from tischrunde.lab.job import MAX_MATCHES, Job
from tischrunde.lab.tally import Tally
from tischrunde.lab.verdict import TOLERANCE

EFFORT = 3
"""A race plays so many times the matches of the job."""
_FIELDS = (32, 16, 8, 4)
_FIRST_HEAT = 24
"""Fewer matches say next to nothing about a candidate."""
_HANDICAPS = {Extent.FEW_MOVES: 0.0, Extent.MANY_MOVES: 0.01, Extent.HQ_MOVED: 0.02, Extent.BUILDING_LEFT: 0.04}
"""By so much a larger change must be fairer."""


@dataclass
class _Runner:
    scenario: Scenario
    extent: Extent
    tally: Tally = field(default_factory=Tally)
    gap: float = inf

    @property
    def score(self) -> tuple[float, float]:
        """Nothing is gained by being fairer than fair. So a building is never left if a fair candidate keeps it."""
        return max(self.gap, TOLERANCE / 2) + _HANDICAPS[self.extent], self.gap


def field_size(job: Job) -> int:
    """How many candidates the job's matches suffice for."""
    return next((size for size in _FIELDS if EFFORT * job.matches >= _FIRST_HEAT * size * log2(size)), _FIELDS[-1])


def heats(job: Job, candidates: int) -> list[tuple[int, int]]:
    """How many candidates play how many matches each. Every heat costs about the same, in whole sets."""
    count, teams = ceil(log2(max(candidates, 1))), len(job.teams)
    fields = [ceil(candidates / 2**heat) for heat in range(count)]
    shares = (min(EFFORT * job.matches // (count * size), MAX_MATCHES) for size in fields)
    return [(size, max(share // teams, 1) * teams) for size, share in zip(fields, shares, strict=True)]


def fresh_seed(job: Job, purpose: str) -> int:
    return SeededDice(job.seed).roll(10**12, f"fairer/{purpose}", "seed")


def race(job: Job, original: Findings, candidates: Sequence[Scenario], play: Callable[[Job], Findings]) -> Scenario:
    """In a heat all play the same seeds, and the better half goes on."""
    runners = [_Runner(scenario, extent_of(job.scenario, scenario)) for scenario in candidates]
    for heat, (size, matches) in enumerate(heats(job, len(runners))):
        runners = _best(runners, size)
        for runner in runners:
            lap = replace(job, scenario=runner.scenario, matches=matches, seed=fresh_seed(job, f"heat-{heat}"))
            runner.tally.add(play(lap).tally)
            runner.gap = _gap(Findings(lap, runner.tally), original)
    return min(runners, key=lambda runner: runner.score).scenario


def _best(runners: list[_Runner], count: int) -> list[_Runner]:
    """One that leaves the HQs alone stays in, so that bad luck in a short heat does not cost the map a building."""
    ranked = sorted(runners, key=lambda runner: runner.score)
    modest = next((runner for runner in ranked if runner.extent < Extent.HQ_MOVED), ranked[0])
    return [modest, *(runner for runner in ranked if runner is not modest)][:count]


def _gap(findings: Findings, original: Findings) -> float:
    """How far the worst HQ is from an equal share. More draws are no way to get there."""
    decided = sum(findings.hq_wins)
    if not decided:
        return inf
    draws, draws_before = (one.reasons["draw"] / one.tally.matches for one in (findings, original))
    return (
        max(abs(wins / decided - findings.fair_share) for wins in findings.hq_wins) + max(draws - draws_before, 0) / 2
    )
