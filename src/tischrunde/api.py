"""The functions of the public API that put several layers together. `tischrunde` itself exports them."""

from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from tischrunde.bots import DEFAULT_BOT, Bot, play_out, seat_bots
from tischrunde.core.event import digest
from tischrunde.core.files import known
from tischrunde.core.seeds import chosen_seed
from tischrunde.core.text import Text, UserError
from tischrunde.ctf.match import Match
from tischrunde.ctf.scenarios import scenario as scenarios
from tischrunde.ctf.scenarios.scenario import Scenario
from tischrunde.words.language import LANGUAGES, language

if TYPE_CHECKING:
    from tischrunde.rl.env import MatchEnv

B = TypeVar("B")


class PlayedMatch:
    """How a match has ended."""

    def __init__(self, match: Match, seed: int) -> None:
        assert match.result is not None
        self._match, self._result, self._seed = match, match.result, seed

    def __repr__(self) -> str:
        return f"<PlayedMatch winner={self.winner!r} reason={self.reason!r} rounds={self.rounds} seed={self.seed}>"

    @property
    def winner(self) -> str | None:
        return self._result.winner

    @property
    def reason(self) -> Literal["objective", "last_standing", "draw"]:
        return self._result.reason

    @property
    def rounds(self) -> int:
        return self._match.rounds

    @property
    def turns(self) -> int:
        """Of conscious creatures."""
        return self._match.turns

    @property
    def digest(self) -> str:
        """A hash of all events."""
        return digest(self._match.events)

    @property
    def seed(self) -> int:
        return self._seed

    def log(self, lang: str = "en") -> str:
        """All that happened, with nothing kept secret."""
        from tischrunde.words.transcript import transcript

        return "\n".join(transcript(self._match, language(known(lang, LANGUAGES))))


def load_scenario(
    scenario: str | Path, *, variant: str | None = None, level: int | None = None, teams: int | None = None
) -> Scenario:
    """A file or a shipped name. The keywords change it as the command line's options of the same names do."""
    if not isinstance(variant, str | None):
        raise UserError(Text("A variant is given by its name, so it must be installed."))
    return scenarios.load_scenario(scenario, variant=variant, teams=teams, level=level)


def play(
    scenario: Scenario | str | Path, bots: Mapping[str, str | type[Bot]] | None = None, *, seed: int | None = None
) -> PlayedMatch:
    """Let bots play one match. `bots` gives teams a bot by name or class; the others get the default."""
    scenario, seed = _loaded(scenario), chosen_seed(seed)
    seated, match = seat_bots(_bot_of(scenario, bots), seed), Match.new(scenario, seed)
    try:
        play_out(match.start(), seated)
    except Exception as error:
        error.add_note(f"To repeat this match, pass seed={seed}.")
        raise
    return PlayedMatch(match, seed)


def simulate(
    scenario: Scenario | str | Path,
    bots: Mapping[str, str] | None = None,
    *,
    matches: int = 1_000,
    seed: int | None = None,
    workers: int | None = 1,
) -> dict[str, Any]:
    """Let bots play many matches. Gives what `tischrunde simulate --json` prints.

    One worker plays in this process, and None stands for a process on each core.
    """
    from tischrunde.lab import Job, Lab
    from tischrunde.lab.figures import summary_data

    scenario = _loaded(scenario)
    names = list(_bot_of(scenario, bots).values())
    if not all(isinstance(name, str) for name in names):
        raise UserError(Text("simulate takes bots by name, so that each worker can load them."))
    job = Job(scenario, matches, chosen_seed(seed), names)
    with Lab(0 if workers == 1 else workers) as lab:
        return summary_data(lab.run(job), language("en"))


def aec_env(
    scenario: Scenario | str | Path,
    bots: Mapping[str, str | type[Bot]] | None = None,
    *,
    max_steps: int = 20_000,
    render_mode: str | None = None,
) -> "MatchEnv":
    """A PettingZoo environment. Each team that `bots` does not name is an agent."""
    if not (find_spec("pettingzoo") and find_spec("gymnasium")):
        raise UserError(Text("This needs the extra “rl”. Install tischrunde[rl]."))
    from tischrunde.rl.env import MatchEnv, OrderEnforcingWrapper

    scenario = _loaded(scenario)
    env: MatchEnv = OrderEnforcingWrapper(MatchEnv(scenario, _checked(scenario, bots), max_steps, render_mode))
    return env


def _loaded(scenario: Scenario | str | Path) -> Scenario:
    return scenario if isinstance(scenario, Scenario) else load_scenario(scenario)


def _bot_of(scenario: Scenario, named: Mapping[str, B] | None) -> dict[str, B | str]:
    return {team.id: DEFAULT_BOT for team in scenario.teams} | _checked(scenario, named)


def _checked(scenario: Scenario, named: Mapping[str, B] | None) -> dict[str, B]:
    teams = [team.id for team in scenario.teams]
    if not isinstance(named, Mapping | None):
        raise UserError(Text("bots must map teams to bots, as in {example}.", example=str({teams[0]: DEFAULT_BOT})))
    return {known(team, teams): bot for team, bot in (named or {}).items()}
