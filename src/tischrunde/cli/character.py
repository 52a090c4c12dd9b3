"""tischrunde character import"""

import json
from pathlib import Path
from typing import Annotated

import typer

from tischrunde.cli.common import JsonOption, LanguageOption, help_text, speaking, warn
from tischrunde.core.text import Text
from tischrunde.words.language import for_terminal

app = typer.Typer(help=help_text("Work with character files."), no_args_is_help=True, rich_markup_mode=None)


@app.command("import", help=help_text("Read a Foundry dnd5e actor or a D&D Beyond character."))
def import_(
    file: Annotated[Path, typer.Argument(metavar="FILE", help=help_text("The exported JSON file."))],
    out: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="OUT", help=help_text("Write it as a character file."))
    ] = None,
    lang: LanguageOption = None,
    as_json: JsonOption = False,
) -> None:
    from tischrunde.core.files import read_file
    from tischrunde.ctf.scenarios.writing import character_toml
    from tischrunde.formats.characters import MAX_IMPORT_BYTES, import_character

    with speaking(lang) as language:
        imported = import_character(read_file(file, MAX_IMPORT_BYTES), str(file))
        character, unenforced = imported.character, imported.not_enforced
        creature = character.spawn("", "", (0, 0))
        if out is not None:
            _write(out, character_toml(character), file)
        name, level, max_hp, ac = character.name, character.level, creature.max_hp, creature.ac
        if as_json:
            figures = {"name": name, "level": level, "max_hp": max_hp, "ac": ac, "scores": creature.scores}
            warnings = list(map(language.say, imported.warnings))
            typer.echo(json.dumps({**figures, "not_enforced": unenforced, "warnings": warnings}))
            return
        lines = [Text("{name}: level {level}, {hp} hit points, AC {ac}", name=name, level=level, hp=max_hp, ac=ac)]
        if unenforced:
            lines.append(Text("Not enforced: {names}.", names=unenforced))
        if out is not None:
            lines.append(Text("Written to {file}.", file=str(out)))
        for line in lines:
            typer.echo(for_terminal(language.say(line)))
        for warning in imported.warnings:
            warn(language, warning)


def _write(out: Path, text: str, source: Path) -> None:
    from tischrunde.core.files import file_error

    try:
        if out.exists() and out.samefile(source):
            raise file_error(str(out), Text("This is the file that is being read. Choose another name."))
        out.write_text(text, encoding="utf-8")
    except (OSError, ValueError) as error:
        raise file_error(str(out), Text("The file cannot be written ({cause}).", cause=str(error))) from None
