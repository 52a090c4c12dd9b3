"""tischrunde content"""

import json
from collections import Counter
from typing import Annotated

import typer

from tischrunde.cli.common import JsonOption, LanguageOption, help_text, speaking
from tischrunde.core.text import Text, UserError

_TITLES = {"spells": Text("Spells"), "monsters": Text("Monsters"), "features": Text("Features"), "items": Text("Items")}


def content(
    words: Annotated[
        list[str] | None, typer.Argument(help=help_text("Part of a name, in English or German."), metavar="[NAME]")
    ] = None,
    only: Annotated[
        str | None,
        typer.Option(
            metavar="WHAT", help=help_text("Only spells, monsters, features or items; or enforced, partial or ruled.")
        ),
    ] = None,
    lang: LanguageOption = None,
    as_json: JsonOption = False,
) -> None:
    from tischrunde.core.files import known, slug
    from tischrunde.fifth.compendium import compendium
    from tischrunde.fifth.honesty import GRADES, standing_of
    from tischrunde.words.language import LANGUAGES, language

    with speaking(lang) as speaker:
        wanted, say = str(slug(" ".join(words or ()))), speaker.say
        narrowed = only and known(only.strip().lower(), [*_TITLES, *GRADES])

        def fits(table: str, key: str, label: Text, grade: str) -> bool:
            names = (key, *(str(slug(language(code).say(label))) for code in LANGUAGES if wanted))
            return narrowed in (None, "", table, grade) and any(wanted in name for name in names)

        found = {
            table: {
                key: (entry.label, standing)
                for key, entry in entries.items()
                if fits(table, key, entry.label, (standing := standing_of(entry)).grade)
            }
            for table, entries in compendium().items()
        }
        if as_json:
            typer.echo(json.dumps({t: {key: s.grade for key, (_, s) in rows.items()} for t, rows in found.items()}))
            return
        if not any(found.values()):
            raise UserError(Text("Nothing has “{word}” in its name.", word=" ".join(words or ())[:80]))
        for table, rows in found.items():
            counts = Counter(standing.grade for _, standing in rows.values())
            tally = [f"{counts[grade]} {say(label)}" for grade, label in GRADES.items() if counts[grade]]
            lines = [
                f"  {say(GRADES[standing.grade]):<13}{say(label)} ({key})"
                + (f": {say(standing.note)}" if standing.note and (wanted or standing.grade == "partial") else "")
                for key, (label, standing) in sorted(rows.items(), key=lambda row: say(row[1][0]).casefold())
            ]
            if rows:
                typer.echo("\n".join([f"{say(_TITLES[table])}: {say(tally)}", *lines]))
