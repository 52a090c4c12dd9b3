"""tischrunde character import"""

from pathlib import Path
from typing import Annotated

import typer

from tischrunde.cli.common import JsonOption, LanguageOption, help_text, speaking
from tischrunde.cli.output import report, require_other_file, write_file
from tischrunde.core.text import Text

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
        require_other_file(out, file)
        imported = import_character(read_file(file, MAX_IMPORT_BYTES), str(file))
        character, unenforced = imported.character, imported.not_enforced
        creature = character.spawn("", "", (0, 0))
        if out is not None:
            write_file(out, character_toml(character))
        name, level, max_hp, ac = character.name, character.level, creature.max_hp, creature.ac
        figures = {"name": name, "level": level, "max_hp": max_hp, "ac": ac, "scores": creature.scores}
        lines = [Text("{name}: level {level}, {hp} hit points, AC {ac}", name=name, level=level, hp=max_hp, ac=ac)]
        if unenforced:
            lines.append(Text("Not enforced: {names}.", names=unenforced))
        report(language, as_json, {**figures, "not_enforced": unenforced}, lines, imported.warnings, out)
