"""What the commands share: the reader's language, and how bad input ends a command."""

import locale
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from tischrunde.core.catalogue import translation
from tischrunde.core.text import Text, UserError
from tischrunde.words.language import LANGUAGES, Language, for_terminal, language


def system_language() -> Language:
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    setting = next(filter(None, settings), None) or locale.getlocale()[0] or ""
    return language("de" if setting.lower().startswith(("de", "german")) else "en")


def help_text(template: str) -> str:
    return translation(system_language().code, template)


LanguageOption = Annotated[
    str | None, typer.Option("--lang", metavar="de|en", help=help_text("Language of the output."))
]
JsonOption = Annotated[bool, typer.Option("--json", help=help_text("Print the result as one JSON object."))]


def warn(speaker: Language, text: Text) -> None:
    typer.echo(for_terminal(speaker.say(text)), err=True)


@contextmanager
def speaking(code: str | None) -> Iterator[Language]:
    """Gives the language, and turns bad input into a message and exit code 2."""
    speaker = language(code.lower()) if code and code.lower() in LANGUAGES else system_language()
    try:
        if code and code.lower() not in LANGUAGES:
            raise UserError(Text("“{word}” is unknown. Possible are: {words}.", word=code, words=sorted(LANGUAGES)))
        yield speaker
    except UserError as error:
        warn(speaker, error.text)
        raise typer.Exit(2) from None
