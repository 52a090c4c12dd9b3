"""tischrunde print"""

import json
from pathlib import Path
from typing import Annotated

import typer

from tischrunde.cli.common import JsonOption, LanguageOption, help_text, speaking, warn
from tischrunde.cli.map import MapOption, read_map
from tischrunde.core.text import Text
from tischrunde.words.language import for_terminal


def print_(
    scenario: Annotated[str, typer.Argument(help=help_text("A scenario file, or a shipped name such as example."))],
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
    lang: LanguageOption = None,
    as_json: JsonOption = False,
) -> None:
    from tischrunde.core.files import file_error
    from tischrunde.ctf.scenarios.advice import warnings_for
    from tischrunde.ctf.scenarios.library import load_draft
    from tischrunde.ctf.scenarios.scenario import load_scenario
    from tischrunde.printing.kit import PARTS, print_kit

    with speaking(lang) as language:
        # This also keeps a slip of the hand from overwriting the scenario or the map.
        if out.suffix.lower() != ".pdf":
            raise file_error(str(out), Text("The name must end in .pdf."))
        wanted = PARTS if parts is None else parts.lower().replace(",", " ").split()
        game_map = read_map(map_name, language)
        loaded = load_scenario(scenario, variant=variant, teams=team_count, level=level, game_map=game_map)
        kit = print_kit(loaded, language, paper.lower(), wanted)
        try:
            out.write_bytes(kit.pdf)
        except (OSError, ValueError) as error:
            raise file_error(str(out), Text("The file cannot be written ({cause}).", cause=str(error))) from None
        if game_map is not None:
            planned = load_draft(scenario)
            if len(loaded.treasures) < len(planned.treasures) or (not level and len(loaded.npcs) < len(planned.npcs)):
                warn(language, Text("The map has no room for all NPCs and treasures."))
        for warning in warnings_for(loaded):
            warn(language, warning)
        written = language.gettext("Written to {file}. Pages: {count}.", file=str(out), count=kit.pages)
        typer.echo(json.dumps({"pages": kit.pages}) if as_json else for_terminal(written))
