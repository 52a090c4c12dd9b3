"""tischrunde map import and map generate, and what other commands share with it."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tischrunde.cli.common import JsonOption, LanguageOption, help_text, speaking
from tischrunde.cli.output import advise, report, require_other_file, write_file
from tischrunde.core.seeds import chosen_seed
from tischrunde.core.text import Text, UserError
from tischrunde.words.language import Language

if TYPE_CHECKING:
    from tischrunde.ctf.scenarios.maps import Map
    from tischrunde.formats.maps import Grid

app = typer.Typer(help=help_text("Import or generate a map."), no_args_is_help=True, rich_markup_mode=None)

MapOption = Annotated[
    str | None,
    typer.Option(
        "--map", metavar="FILE", help=help_text("Use this map: a shipped name, or any file that map import reads.")
    ),
]
_OutOption = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="OUT", help=help_text("Write it as a map file."))
]

_NUMBER = r"\d{1,6}(?:[.,]\d{1,6})?"
_GRID = re.compile(rf"(?:({_NUMBER})(?:px)?|(\d{{1,6}})[x×](\d{{1,6}})?)(?:([+-]{_NUMBER})([+-]{_NUMBER}))?")


@app.command("import", help=help_text("Read a Universal VTT file, a Watabou dungeon or a picture."))
def import_(
    file: Annotated[Path, typer.Argument(metavar="FILE", help=help_text("The map to read."))],
    out: _OutOption = None,
    grid: Annotated[
        str | None,
        typer.Option(
            metavar="SIZE",
            help=help_text(
                "A plain picture’s grid: 70 (pixels a square), 30x (columns) or 30x20. "
                "70+12+8 puts a corner 12 pixels from the left and 8 from the top."
            ),
        ),
    ] = None,
    lang: LanguageOption = None,
    as_json: JsonOption = False,
) -> None:
    from tischrunde.core.files import read_file
    from tischrunde.formats.maps import MAX_MAP_BYTES, import_map

    with speaking(lang) as language:
        require_other_file(out, file)
        wanted = None if grid is None else _parse_grid(grid)
        imported = import_map(read_file(file, MAX_MAP_BYTES), str(file), wanted)
        figures, line = _kept(imported.map, out, language)
        report(language, as_json, figures, [line], imported.warnings, out)


@app.command(help=help_text("Make a village, a cavern or a ruin."))
def generate(
    seed: Annotated[int | None, typer.Option(metavar="N", help=help_text("The same seed gives the same map."))] = None,
    teams: Annotated[int, typer.Option(metavar="N", help=help_text("The number of HQs, from 2 to 6."))] = 2,
    style: Annotated[
        str | None, typer.Option(metavar="village|cavern|ruin", help=help_text("Without it, the seed decides."))
    ] = None,
    size: Annotated[
        int | None, typer.Option(metavar="N", help=help_text("The width in squares, from 30 to 60."))
    ] = None,
    out: _OutOption = None,
    lang: LanguageOption = None,
    as_json: JsonOption = False,
) -> None:
    from tischrunde.mapmaking import generate_map

    with speaking(lang) as language:
        seed = chosen_seed(seed)
        figures, line = _kept(generate_map(seed, teams, style, size), out, language)
        report(language, as_json, {**figures, "seed": seed}, [line, Text("Seed: {seed}", seed=seed)], [], out)


def _parse_grid(text: str) -> "Grid":
    from tischrunde.formats.maps import Grid

    found = _GRID.fullmatch("".join(text.lower().split()))
    if found is None:
        raise UserError(Text("“{found}” is not a grid. Write it like 70, 70+12+8, 30x or 30x20.", found=text[:40]))
    pixels, columns, rows, x, y = (part and part.replace(",", ".") for part in found.groups())
    offset = float(x or 0), float(y or 0)
    return Grid(
        float(pixels) if pixels else None, int(columns) if columns else None, offset, int(rows) if rows else None
    )


def read_map(name_or_path: str | None, language: Language) -> "Map | None":
    """For `MapOption`. Prints what was dropped or guessed."""
    if name_or_path is None:
        return None
    from tischrunde.core.files import read_file
    from tischrunde.ctf.scenarios.library import shipped_maps, shipped_names
    from tischrunde.formats.maps import MAX_MAP_BYTES, import_map

    if name := shipped_names("maps").find(name_or_path):
        return shipped_maps()[name]
    imported = import_map(read_file(Path(name_or_path), MAX_MAP_BYTES), name_or_path)
    advise(language, imported.warnings)
    return imported.map


def _kept(game_map: "Map", out: Path | None, language: Language) -> tuple[dict[str, object], Text]:
    """Writes it if that is wanted. Gives its figures, and a line with them."""
    from tischrunde.ctf.scenarios.writing import map_toml

    if out is not None:
        write_file(out, map_toml(game_map))
    figures: dict[str, object] = {
        "name": game_map.name.into(language.code),
        "width": game_map.board.width,
        "height": game_map.board.height,
        "doors": len(game_map.doors),
        "windows": len(game_map.windows),
    }
    return figures, Text("{name}: {width} × {height} squares, doors: {doors}, windows: {windows}", **figures)
