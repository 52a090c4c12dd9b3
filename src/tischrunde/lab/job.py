"""Which matches a run consists of."""

from collections.abc import Sequence
from dataclasses import dataclass

from tischrunde.bots import BOTS, DEFAULT_BOT
from tischrunde.core.dice import SeededDice
from tischrunde.core.files import known, slug
from tischrunde.core.text import Text, UserError
from tischrunde.ctf.scenarios.scenario import Scenario

MAX_MATCHES = 10_000_000
_SEEDS = 10**12


@dataclass(frozen=True, slots=True)
class Fixture:
    """One match that is to be played."""

    number: int
    seed: int
    hqs: dict[str, int]


@dataclass(frozen=True)
class Job:
    """Its matches come in sets. Those of a set have the same seed, and each team has each HQ in one of them."""

    scenario: Scenario
    matches: int
    seed: int
    bots: Sequence[str] = (DEFAULT_BOT,)
    """One for all teams, or one for each."""

    def __post_init__(self) -> None:
        if not 1 <= self.matches <= MAX_MATCHES:
            raise UserError(Text("The lab plays 1 to {most} matches.", most=MAX_MATCHES))
        bots_for(self.scenario, self.bots)

    @property
    def teams(self) -> list[str]:
        return [team.id for team in self.scenario.teams]

    @property
    def bot_of(self) -> dict[str, str]:
        return bots_for(self.scenario, self.bots)

    @property
    def sets(self) -> int:
        """The last may be cut short."""
        return -(-self.matches // len(self.scenario.teams))

    def fixtures(self, set_number: int) -> list[Fixture]:
        """The teams are seated anew for each set, so that none has the same neighbours throughout."""
        dice, stream, teams = SeededDice(self.seed), f"lab/{set_number}", self.teams
        seed, free = dice.roll(_SEEDS, stream, "seed"), list(range(len(teams)))
        seats = {team: free.pop(dice.roll(len(free), stream, "hq") - 1) for team in teams}
        first = set_number * len(teams)
        return [
            Fixture(number, seed, {team: (seat + number) % len(teams) for team, seat in seats.items()})
            for number in range(first, min(first + len(teams), self.matches))
        ]


def bots_for(scenario: Scenario, names: Sequence[str]) -> dict[str, str]:
    """Each team's bot, from one name for all or one for each."""
    teams, names = [team.id for team in scenario.teams], [known(str(slug(name)), BOTS) for name in names]
    if len(names) not in (1, len(teams)):
        raise UserError(Text("Name one bot, or one for each of the {count} teams.", count=len(teams)))
    return dict(zip(teams, names * len(teams), strict=False))


def mirrored(scenario: Scenario) -> Scenario:
    """Every team gets the first team's characters. What stands on the map stays where it is."""
    characters = scenario.teams[0].characters
    teams = [team.model_copy(update={"characters": characters}) for team in scenario.teams]
    return scenario.model_copy(update={"teams": teams})
