"""tischrunde play"""

import json
import secrets
from typing import Annotated

import typer

from tischrunde.cli.common import JsonOption, LanguageOption, help_text, speaking, warn
from tischrunde.cli.map import MapOption, read_map
from tischrunde.core.text import Text, UserError


def play(
    scenario: Annotated[str, typer.Argument(help=help_text("A scenario file, or a shipped name such as example."))],
    variant: Annotated[
        str | None, typer.Option(help=help_text("Play this variant instead of the scenario’s, such as hill."))
    ] = None,
    map_name: MapOption = None,
    team_count: Annotated[
        int | None, typer.Option("--teams", help=help_text("Play with this many teams, from 2 to 6."))
    ] = None,
    level: Annotated[
        int | None, typer.Option(help=help_text("Rebuild the teams at this level, from 1 to 20, with fitting NPCs."))
    ] = None,
    bots: Annotated[
        str, typer.Option(help=help_text("One bot for all teams, or one for each: rusher, random."))
    ] = "rusher",
    seed: Annotated[int | None, typer.Option(help=help_text("The same seed gives the same match."))] = None,
    lang: LanguageOption = None,
    as_json: JsonOption = False,
) -> None:
    from tischrunde.bots import BOTS, play_out, seat_bots
    from tischrunde.core.event import digest
    from tischrunde.core.files import known
    from tischrunde.ctf.advice import warnings_for
    from tischrunde.ctf.library import load_draft
    from tischrunde.ctf.match import Match
    from tischrunde.ctf.scenario import load_scenario
    from tischrunde.words.transcript import transcript

    with speaking(lang) as language:
        game_map = read_map(map_name, language)
        loaded = load_scenario(scenario, variant=variant, teams=team_count, level=level, game_map=game_map)
        if game_map is not None:
            written = load_draft(scenario)
            if len(loaded.treasures) < len(written.treasures) or (not level and len(loaded.npcs) < len(written.npcs)):
                warn(language, Text("The map has no room for all NPCs and treasures."))
        teams = [team.id for team in loaded.teams]
        names = [known(name.strip().lower(), BOTS) for name in bots.split(",")]
        if len(names) not in (1, len(teams)):
            raise UserError(Text("--bots takes one name, or one for each of the {count} teams.", count=len(teams)))
        for warning in warnings_for(loaded):
            warn(language, warning)

        seed = secrets.randbelow(1_000_000) if seed is None else seed
        match = Match.new(loaded, seed).start()
        play_out(match, seat_bots(dict(zip(teams, names * len(teams), strict=False)), seed))
        assert match.result is not None
        if as_json:
            outcome = {"winner": match.result.winner, "reason": match.result.reason, "rounds": match.rounds}
            typer.echo(json.dumps({**outcome, "turns": match.turns, "digest": digest(match.events), "seed": seed}))
        else:
            typer.echo(language.gettext("{name}, seed {seed}", name=loaded.name.into(language.code), seed=seed))
            typer.echo("\n".join(transcript(match, language)))
