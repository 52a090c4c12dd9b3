"""tischrunde simulate"""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from typing import TYPE_CHECKING, Annotated

import typer

from tischrunde.cli import match_options as options
from tischrunde.cli.common import JsonOption, LanguageOption, help_text, speaking, warn
from tischrunde.cli.map import MapOption
from tischrunde.core.text import Text, UserError
from tischrunde.words.language import Language, for_terminal

if TYPE_CHECKING:
    from tischrunde.lab import Findings, Job


def simulate(
    scenario: options.ScenarioArgument,
    matches: Annotated[int, typer.Option(help=help_text("How many matches to play."))] = 1_000,
    variant: options.VariantOption = None,
    map_name: MapOption = None,
    team_count: options.TeamsOption = None,
    level: options.LevelOption = None,
    mirror: options.MirrorOption = False,
    bots: options.BotsOption = None,
    seed: options.SeedOption = None,
    workers: Annotated[
        int | None, typer.Option(help=help_text("How many processes play. One for each core, if left out."))
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help=help_text("Play on the workers of this Dask scheduler."))
    ] = None,
    lang: LanguageOption = None,
    as_json: JsonOption = False,
) -> None:
    from tischrunde.lab import Job
    from tischrunde.lab.figures import summary_data

    with speaking(lang) as language:
        loaded = options.chosen_scenario(language, scenario, variant, map_name, team_count, level, mirror)
        job = Job(loaded, matches, options.chosen_seed(seed), list(options.chosen_bots(loaded, bots).values()))
        findings = _run(job, workers, scheduler, language)
        data = summary_data(findings, language)
        typer.echo(json.dumps(data) if as_json else for_terminal(data["verdict"]["text"]))


def _run(job: "Job", workers: int | None, scheduler: str | None, language: Language) -> "Findings":
    from tischrunde.lab import Lab, LabError
    from tischrunde.lab.processes import MAX_WORKERS

    if workers is not None and scheduler is not None:
        raise UserError(Text("Give either --workers or --scheduler."))
    if workers is not None and not 1 <= workers <= MAX_WORKERS:
        raise UserError(Text("The lab takes 1 to {most} workers.", most=MAX_WORKERS))
    try:
        with (
            redirect_stdout(sys.stderr),  # What a bot prints must not spoil the JSON.
            Lab(0 if workers == 1 else workers, scheduler=scheduler) as lab,
            _progress(job.matches, language) as progress,
        ):
            return lab.run(job, progress)
    except KeyboardInterrupt:
        warn(language, Text("lab::Stopped."))
        raise typer.Exit(130) from None
    except LabError as error:
        warn(language, error.text)
        if error.fixture is None:
            raise typer.Exit(1) from None
        again = f"--seed {error.fixture.seed} --hqs {','.join(str(hq + 1) for hq in error.fixture.hqs.values())}"
        raise UserError(Text("To repeat that match, run play with the same options and {more}", more=again)) from None


@contextmanager
def _progress(matches: int, language: Language) -> Iterator[Callable[[int], None]]:
    """A bar on a terminal, and elsewhere a line for each tenth."""
    if sys.stderr.isatty():
        with typer.progressbar(
            length=matches, label=language.gettext("lab::Matches"), show_pos=True, file=sys.stderr
        ) as bar:
            yield lambda done: bar.update(done - bar.pos)
        return
    told = 0

    def tell(done: int) -> None:
        nonlocal told
        if 10 * done // matches > told:
            told = 10 * done // matches
            warn(language, Text("{done} of {total} matches", done=done, total=matches))

    yield tell
