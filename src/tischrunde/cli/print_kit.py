"""tischrunde print"""

import json
from pathlib import Path
from typing import Annotated

import typer

from tischrunde.cli import match_options as options
from tischrunde.cli.common import JsonOption, LanguageOption, help_text, speaking
from tischrunde.cli.map import MapOption
from tischrunde.cli.output import show, write_file
from tischrunde.core.text import Text


def print_(
    scenario: options.ScenarioArgument,
    out: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.pdf", help=help_text("The PDF to write."))],
    paper: Annotated[str, typer.Option(metavar="a4|letter", help=help_text("Paper size"))] = "a4",
    parts: Annotated[
        str | None,
        typer.Option(
            metavar="A,B",
            help=help_text(
                "Only these parts: cover, rules, initiative, cards, markers, map, gm-map, npc-cards, npc-markers, "
                "treasures."
            ),
        ),
    ] = None,
    variant: options.VariantOption = None,
    map_name: MapOption = None,
    team_count: options.TeamsOption = None,
    level: options.LevelOption = None,
    lang: LanguageOption = None,
    as_json: JsonOption = False,
) -> None:
    from tischrunde.core.files import file_error
    from tischrunde.printing.kit import PARTS, print_kit

    with speaking(lang) as language:
        # This also keeps a slip of the hand from overwriting the scenario or the map.
        if out.suffix.lower() != ".pdf":
            raise file_error(str(out), Text("The name must end in .pdf."))
        wanted = PARTS if parts is None else parts.lower().replace(",", " ").split()
        loaded = options.chosen_scenario(language, scenario, variant, map_name, team_count, level)
        kit = print_kit(loaded, language, paper.lower(), wanted)
        write_file(out, kit.pdf)
        if as_json:
            typer.echo(json.dumps({"pages": kit.pages}))
        else:
            show(language, [Text("Written to {file}. Pages: {count}.", file=str(out), count=kit.pages)])
