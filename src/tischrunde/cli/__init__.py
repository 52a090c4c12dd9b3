"""The command line. Commands import what they need when they run, so that --help is quick."""

import io
import sys
from typing import Annotated

import typer

from tischrunde.cli import character, content, encounter, play, print_kit, schips, serve, simulate
from tischrunde.cli import map as maps
from tischrunde.cli.common import help_text
from tischrunde.core.process import tune_process

app = typer.Typer(
    help=help_text("A table for Capture the Flag under the 5e rules, and for Spezial-Schips in The Dark Eye 5."),
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.command(help=help_text("Open the table in your browser."))(serve.serve)
app.command(help=help_text("Let bots play a match, and print its log."))(play.play)
app.command(help=help_text("Let bots play many matches, and tell how fair the scenario is."))(simulate.simulate)
app.command(help=help_text("Rate a roster of NPCs, or suggest one."))(encounter.encounter)
app.command(help=help_text("List spells, monsters, features and items, and how much of each is enforced."))(
    content.content
)
app.command("print", help=help_text("Write a PDF for a real table: map, markers, cards and rules."))(print_kit.print_)
app.add_typer(character.app, name="character")
app.add_typer(maps.app, name="map")
app.add_typer(schips.app, name="schips")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"tischrunde {version('tischrunde')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help=help_text("Print the version."))
    ] = False,
) -> None:
    pass


def main() -> None:
    tune_process()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # An old Windows console lacks some of the log's characters.
    app(prog_name="tischrunde")
