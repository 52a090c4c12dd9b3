"""The work that a process or a machine is given, and how it is done."""

import json
import time
import traceback
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol

from tischrunde.bots import play_out, seat_bots
from tischrunde.core.plugins import PluginError, cause_of
from tischrunde.core.text import Text, UserError
from tischrunde.ctf.match import Match
from tischrunde.ctf.scenarios.scenario import Scenario
from tischrunde.lab.counting import count_match, count_set
from tischrunde.lab.job import Fixture, Job
from tischrunde.lab.tally import Tally

HEARTBEAT_SECONDS = 0.1


class LabError(UserError):
    """A run has failed through no fault of its input."""

    def __init__(self, text: Text, fixture: Fixture | None = None, trace: str = "") -> None:
        super().__init__(text)
        self.fixture = fixture
        """The match that failed, if one did."""
        self.trace = trace


@dataclass(frozen=True, slots=True)
class Batch:
    """Some sets of a job, as plain data."""

    scenario: str
    matches: int
    seed: int
    bots: tuple[str, ...]
    sets: range


@dataclass(frozen=True, slots=True)
class Played:
    sets: range
    tally: Tally


class Crew(Protocol):
    """Whoever plays batches."""

    @property
    def size(self) -> int:
        """How many batches it plays at once."""

    def play(self, batches: Iterator[Batch]) -> Generator[Played | LabError | None]:
        """Results in any order, and None at each heartbeat in between. Closing it abandons the rest."""

    def close(self) -> None: ...


def packed(scenario: Scenario) -> str:
    """No rule depends on the map's picture, which can take megabytes."""
    plain = scenario.map.model_copy(update={"picture": None})
    return json.dumps(scenario.model_copy(update={"map": plain}).to_data())


def play_batch(batch: Batch) -> Played | LabError:
    began, tally = time.thread_time(), Tally()
    try:
        job = Job(_unpacked(batch.scenario), batch.matches, batch.seed, batch.bots)
        for number in batch.sets:
            count_set(tally, [count_match(tally, _played(job, fixture), fixture) for fixture in job.fixtures(number)])
    except LabError as error:
        return error
    except UserError as error:  # Another machine may lack a bot or a variant.
        return LabError(Text("A worker cannot play this scenario: {cause}", cause=error.text))
    tally.cpu_seconds = time.thread_time() - began
    return Played(batch.sets, tally)


@lru_cache(maxsize=2)
def _unpacked(scenario: str) -> Scenario:
    return Scenario.parse(json.loads(scenario), "scenario")


def _played(job: Job, fixture: Fixture) -> Match:
    match, bots = Match.new(job.scenario, fixture.seed, hqs=fixture.hqs), job.bot_of
    try:
        play_out(match.start(), seat_bots(bots, fixture.seed))
    except Exception as error:
        cause = error.text if isinstance(error, PluginError) else cause_of(error)
        if match.decision and (bot := bots.get(match.decision.side)) and not isinstance(error, PluginError):
            cause = Text("The bot “{name}” has failed: {cause}", name=bot, cause=cause)
        text = Text("The match with the seed {seed} broke off. {cause}", seed=fixture.seed, cause=cause)
        raise LabError(text, fixture, traceback.format_exc()) from None
    return match
