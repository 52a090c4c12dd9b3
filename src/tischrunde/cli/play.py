"""tischrunde play"""

import json
from typing import Annotated

import typer

from tischrunde.cli import match_options as options
from tischrunde.cli.common import JsonOption, LanguageOption, help_text, speaking
from tischrunde.cli.map import MapOption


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
    from tischrunde.ctf.match import Match
    from tischrunde.words.transcript import transcript

    with speaking(lang) as language:
        loaded = options.chosen_scenario(language, scenario, variant, map_name, team_count, level, mirror)
        names, seed = options.chosen_bots(loaded, bots), options.chosen_seed(seed)
        match = Match.new(loaded, seed, hqs=options.chosen_hqs(loaded, hqs)).start()
        play_out(match, seat_bots(names, seed))
        assert match.result is not None
        if as_json:
            outcome = {"winner": match.result.winner, "reason": match.result.reason, "rounds": match.rounds}
            typer.echo(json.dumps({**outcome, "turns": match.turns, "digest": digest(match.events), "seed": seed}))
        else:
            typer.echo(language.gettext("{name}, seed {seed}", name=loaded.name.into(language.code), seed=seed))
            typer.echo("\n".join(transcript(match, language)))
