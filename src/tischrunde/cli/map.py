"""tischrunde map import, and what other commands share with it."""

import json
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tischrunde.cli.common import JsonOption, LanguageOption, help_text, speaking, warn
from tischrunde.cli.map_generate import generate
from tischrunde.core.text import Text, UserError
from tischrunde.words.language import Language, for_terminal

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

_NUMBER = r"\d{1,6}(?:[.,]\d{1,6})?"
_GRID = re.compile(rf"(?:({_NUMBER})(?:px)?|(\d{{1,6}})[x×](\d{{1,6}})?)(?:([+-]{_NUMBER})([+-]{_NUMBER}))?")


@app.command("import", help=help_text("Read a Universal VTT file, a Watabou dungeon or a picture."))
def import_(
    file: Annotated[Path, typer.Argument(metavar="FILE", help=help_text("The map to read."))],
    out: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="OUT", help=help_text("Write it as a map file."))
    ] = None,
    grid: Annotated[
        str | None,
        typer.Option(
            help=help_text(
                "A plain picture’s grid: 70 (pixels a square), 30x (columns) or 30x20. "
                "70+12+8 puts a corner 12 pixels from the left and 8 from the top."
            )
        ),
    ] = None,
    lang: LanguageOption = None,
    as_json: JsonOption = False,
) -> None:
    from tischrunde.core.files import file_error, read_file
    from tischrunde.formats.maps import MAX_MAP_BYTES, import_map

    with speaking(lang) as language:
        wanted, content = None if grid is None else _parse_grid(grid), read_file(file, MAX_MAP_BYTES)
        if out is not None and _is_same(out, file):
            raise file_error(str(out), Text("This is the file that is being read. Choose another name."))
        imported = import_map(content, str(file), wanted)
        if out is not None:
            write_map(imported.map, out)
        report(imported.map, imported.warnings, out, language, as_json)


app.command(help=help_text("Make a village, a cavern or a ruin."))(generate)


def _is_same(out: Path, file: Path) -> bool:
    try:
        return out.samefile(file)
    except (OSError, ValueError):
        return False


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
    for warning in imported.warnings:
        warn(language, warning)
    return imported.map


def write_map(game_map: "Map", out: Path) -> None:
    from tischrunde.core.files import file_error
    from tischrunde.ctf.scenarios.writing import map_toml

    text = map_toml(game_map)
    try:
        out.write_text(text, encoding="utf-8")
    except (OSError, ValueError) as error:
        raise file_error(str(out), Text("The file cannot be written ({cause}).", cause=str(error))) from None


def report(game_map: "Map", warnings: list[Text], out: Path | None, language: Language, as_json: bool) -> None:
    board, name = game_map.board, game_map.name.into(language.code)
    figures = {
        "name": name,
        "width": board.width,
        "height": board.height,
        "doors": len(game_map.doors),
        "windows": len(game_map.windows),
    }
    if as_json:
        typer.echo(json.dumps({**figures, "warnings": list(map(language.say, warnings))}))
        return
    lines = [Text("{name}: {width} × {height} squares, doors: {doors}, windows: {windows}", **figures)]
    if out is not None:
        lines.append(Text("Written to {file}.", file=str(out)))
    for line in lines:
        typer.echo(for_terminal(language.say(line)))
    for warning in warnings:
        warn(language, warning)
