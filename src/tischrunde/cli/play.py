"""tischrunde play"""

import json
import sys
from contextlib import redirect_stdout
from typing import TYPE_CHECKING, Annotated

import typer

from tischrunde.cli import match_options as options
from tischrunde.cli.common import JsonOption, LanguageOption, help_text, speaking, warn
from tischrunde.cli.map import MapOption
from tischrunde.core.seeds import chosen_seed
from tischrunde.core.text import Text, UserError
from tischrunde.words.language import Language

if TYPE_CHECKING:
    from tischrunde.ctf.match import Match


def play(
    scenario: options.ScenarioArgument,
    variant: options.VariantOption = None,
    map_name: MapOption = None,
    team_count: options.TeamsOption = None,
    level: options.LevelOption = None,
    mirror: options.MirrorOption = False,
    bots: options.BotsOption = None,
    seed: options.SeedOption = None,
    hqs: Annotated[
        str | None, typer.Option(metavar="2,1", help=help_text("Each team’s HQ, by its number on the map."))
    ] = None,
    lang: LanguageOption = None,
    as_json: JsonOption = False,
) -> None:
    from tischrunde.bots import play_out, seat_bots
    from tischrunde.core.event import digest
    from tischrunde.core.plugins import PluginError
    from tischrunde.ctf.match import Match

    with speaking(lang) as language:
        with redirect_stdout(sys.stderr):  # What a plug-in prints must not spoil the JSON.
            loaded = options.chosen_scenario(language, scenario, variant, map_name, team_count, level, mirror)
            names, seed = options.chosen_bots(loaded, bots), chosen_seed(seed)
            seated, match = seat_bots(names, seed), Match.new(loaded, seed, hqs=options.chosen_hqs(loaded, hqs))
        try:
            with redirect_stdout(sys.stderr):
                play_out(match.start(), seated)
        except PluginError as error:
            if not as_json:
                _print_log(match, seed, language)
            warn(language, error.text)
            more = f"--seed {seed}"
            raise UserError(
                Text("To repeat that match, run play with the same options and {more}", more=more)
            ) from None
        assert match.result is not None
        if as_json:
            outcome = {"winner": match.result.winner, "reason": match.result.reason, "rounds": match.rounds}
            typer.echo(json.dumps({**outcome, "turns": match.turns, "digest": digest(match.events), "seed": seed}))
        else:
            _print_log(match, seed, language)


def _print_log(match: "Match", seed: int, language: Language) -> None:
    from tischrunde.words.transcript import transcript

    typer.echo(language.gettext("{name}, seed {seed}", name=match.scenario.name.into(language.code), seed=seed))
    typer.echo("\n".join(transcript(match, language)))
