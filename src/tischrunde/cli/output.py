"""How commands write their files and print their results."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import typer

from tischrunde.cli.common import warn
from tischrunde.core.text import Text
from tischrunde.words.language import Language, for_terminal


def show(language: Language, lines: Iterable[Text]) -> None:
    typer.echo("\n".join(for_terminal(language.say(line)) for line in lines))


def advise(language: Language, warnings: Iterable[Text]) -> None:
    for warning in warnings:
        warn(language, Text("Warning: {text}", text=warning))


def report(
    language: Language,
    as_json: bool,
    figures: Mapping[str, object],
    lines: Sequence[Text],
    warnings: Sequence[Text],
    out: Path | None,
) -> None:
    """What has been imported or generated: the `figures` for a script, or the `lines` for a reader."""
    if as_json:
        typer.echo(json.dumps({**figures, "warnings": list(map(language.say, warnings))}))
        return
    show(language, lines if out is None else [*lines, Text("Written to {file}.", file=str(out))])
    advise(language, warnings)


def require_other_file(out: Path | None, source: Path) -> None:
    from tischrunde.core.files import file_error

    with suppress(OSError, ValueError):
        if out is not None and out.samefile(source):
            raise file_error(str(out), Text("This is the file that is being read. Choose another name."))


@contextmanager
def writing(path: Path) -> Iterator[None]:
    from tischrunde.core.files import file_error

    try:
        yield
    except (OSError, ValueError) as error:
        raise file_error(str(path), Text("The file cannot be written ({cause}).", cause=str(error))) from None


def write_file(path: Path, content: str | bytes) -> None:
    with writing(path):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
