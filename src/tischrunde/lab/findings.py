"""The answers that a run gives."""

from collections import Counter, defaultdict
from functools import cached_property

from tischrunde.lab.job import Job
from tischrunde.lab.rates import CONFIDENCE, Rate, mean_of, rate_of
from tischrunde.lab.tally import Question, Tally

REASONS = ("objective", "last_standing", "draw")


class Findings:
    """Each rate is None if no decided match bears on it. An HQ is an index among the map's."""

    def __init__(self, job: Job, tally: Tally, *, interim: bool = False) -> None:
        self.job, self.tally = job, tally
        self.interim = interim
        """Someone who watched the figures has picked this moment, which takes more proof for a verdict."""
        self.teams, self.hqs = job.teams, range(len(job.teams))
        self._sets: dict[Question, Counter[tuple[int, int]]] = defaultdict(Counter)
        for (question, won, decided), count in tally.sets.items():
            self._sets[question][won, decided] = count

    @property
    def digest(self) -> str:
        """Of every event of every match."""
        return f"{self.tally.checksum % 2**256:064x}"

    @property
    def fair_share(self) -> float:
        return 1 / len(self.teams)

    @cached_property
    def reasons(self) -> dict[str, int]:
        endings = self.tally.endings
        return {reason: sum(count for (why, _), count in endings.items() if why == reason) for reason in REASONS}

    @cached_property
    def rounds(self) -> dict[int, int]:
        """How many matches ended in each round, from the earliest."""
        total: Counter[int] = Counter()
        for (_, number), count in self.tally.endings.items():
            total[number] += count
        return dict(sorted(total.items()))

    @property
    def mean_rounds(self) -> float:
        return sum(number * count for number, count in self.rounds.items()) / self.tally.matches

    @property
    def wins(self) -> dict[str, int]:
        return {team: self._won(("team", team)) for team in self.teams}

    @property
    def hq_wins(self) -> list[int]:
        return [self._won(("hq", hq)) for hq in self.hqs]

    def as_interim(self) -> "Findings":
        return Findings(self.job, self.tally, interim=True)

    def team(self, team: str, confidence: float = CONFIDENCE) -> Rate | None:
        """It has had each HQ equally often."""
        return rate_of(self._sets["team", team], confidence)

    def hq(self, hq: int, confidence: float = CONFIDENCE) -> Rate | None:
        """Each team has had it equally often."""
        return rate_of(self._sets["hq", hq], confidence)

    def team_at(self, team: str, hq: int) -> Rate | None:
        return rate_of(self._sets["seat", team, hq])

    def team_after(self, team: str, first: str) -> Rate | None:
        """In the matches that the team `first` began."""
        return rate_of(self._sets["first", first, team])

    def going_first(self) -> Rate | None:
        """Of whoever begins, as if every team began equally often. So a strong team's quick start does not count."""
        return mean_of([self.team_after(team, team) for team in self.teams])

    def team_on_even_start(self, team: str) -> Rate | None:
        """As if every team began equally often."""
        return mean_of([self.team_after(team, first) for first in self.teams])

    def _won(self, question: Question) -> int:
        return sum(won * count for (won, _), count in self._sets[question].items())
