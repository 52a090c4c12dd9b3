"""The options that say which match is meant."""

from typing import TYPE_CHECKING, Annotated

import typer

from tischrunde.cli.common import help_text
from tischrunde.cli.map import read_map
from tischrunde.cli.output import advise
from tischrunde.core.text import Text, UserError
from tischrunde.words.language import Language

if TYPE_CHECKING:
    from tischrunde.ctf.scenarios.scenario import Scenario

ScenarioArgument = Annotated[
    str, typer.Argument(metavar="SCENARIO", help=help_text("A scenario file, or a shipped name such as example."))
]
VariantOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help=help_text("Play this variant instead of the scenario’s, such as hill.")),
]
TeamsOption = Annotated[
    int | None, typer.Option("--teams", metavar="N", help=help_text("Play with this many teams, from 2 to 6."))
]
LevelOption = Annotated[
    int | None,
    typer.Option(metavar="N", help=help_text("Rebuild the teams at this level, from 1 to 20, with fitting NPCs.")),
]
MirrorOption = Annotated[bool, typer.Option("--mirror", help=help_text("Give every team the first team’s characters."))]
BotsOption = Annotated[
    str | None,
    typer.Option(
        metavar="A,B",
        help=help_text(
            "One bot for all teams, or one for each: tactician (default), rusher, random or an installed one."
        ),
    ),
]
SeedOption = Annotated[int | None, typer.Option(metavar="N", help=help_text("The same seed gives the same result."))]


def chosen_scenario(
    language: Language,
    name: str,
    variant: str | None,
    map_name: str | None,
    team_count: int | None,
    level: int | None,
    mirror: bool = False,
) -> "Scenario":
    """Prints what is amiss with it."""
    from tischrunde.ctf.scenarios.advice import warnings_for
    from tischrunde.ctf.scenarios.library import load_draft
    from tischrunde.ctf.scenarios.scenario import load_scenario
    from tischrunde.lab.job import mirrored

    game_map = read_map(map_name, language)
    scenario = load_scenario(name, variant=variant, teams=team_count, level=level, game_map=game_map)
    if game_map is not None:
        written = load_draft(name)
        if len(scenario.treasures) < len(written.treasures) or (not level and len(scenario.npcs) < len(written.npcs)):
            advise(language, [Text("The map has no room for all NPCs and treasures.")])
    scenario = mirrored(scenario) if mirror else scenario
    advise(language, warnings_for(scenario))
    return scenario


def chosen_bots(scenario: "Scenario", names: str | None) -> dict[str, str]:
    from tischrunde.bots import DEFAULT_BOT
    from tischrunde.lab.job import bots_for

    return bots_for(scenario, [DEFAULT_BOT] if names is None else names.split(","))


def chosen_hqs(scenario: "Scenario", numbers: str | None) -> dict[str, int] | None:
    if numbers is None:
        return None
    given, valid = [number.strip() for number in numbers.split(",")], [str(n + 1) for n in range(len(scenario.teams))]
    if sorted(given) != valid:
        raise UserError(Text("--hqs takes each HQ’s number once, as in {example}.", example=",".join(valid[::-1])))
    return {team.id: int(number) - 1 for team, number in zip(scenario.teams, given, strict=True)}
