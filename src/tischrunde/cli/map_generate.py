"""tischrunde map generate"""

from pathlib import Path
from typing import Annotated

import typer

from tischrunde.cli.common import JsonOption, LanguageOption, help_text, speaking


def generate(
    seed: Annotated[int, typer.Option(metavar="N", help=help_text("The same seed gives the same map."))] = 1,
    teams: Annotated[int, typer.Option(metavar="N", help=help_text("The number of HQs, from 2 to 6."))] = 2,
    style: Annotated[
        str | None, typer.Option(metavar="village|cavern|ruin", help=help_text("Without it, the seed decides."))
    ] = None,
    size: Annotated[
        int | None, typer.Option(metavar="N", help=help_text("The width in squares, from 30 to 60."))
    ] = None,
    out: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="OUT", help=help_text("Write it as a map file."))
    ] = None,
    lang: LanguageOption = None,
    as_json: JsonOption = False,
) -> None:
    from tischrunde.cli.map import report, write_map
    from tischrunde.mapmaking import generate_map

    with speaking(lang) as language:
        game_map = generate_map(seed, teams, style, size)
        if out is not None:
            write_map(game_map, out)
        report(game_map, [], out, language, as_json)
