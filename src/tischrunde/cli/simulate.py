"""tischrunde simulate"""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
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
    reports: Annotated[
        list[Path] | None,
        typer.Option(
            "--report", metavar="FILE", help=help_text("Write a report: .html, .json or .csv. Can be given again.")
        ),
    ] = None,
    lang: LanguageOption = None,
    as_json: JsonOption = False,
) -> None:
    from tischrunde.lab import Job
    from tischrunde.lab.figures import summary_data
    from tischrunde.lab.report.terminal import summary_lines

    with speaking(lang) as language:
        for path in reports or ():
            _require_writable(path, inputs=(scenario, map_name))
        loaded = options.chosen_scenario(language, scenario, variant, map_name, team_count, level, mirror)
        job = Job(loaded, matches, options.chosen_seed(seed), list(options.chosen_bots(loaded, bots).values()))
        findings = _run(job, workers, scheduler, language)
        if as_json:
            typer.echo(json.dumps(summary_data(findings, language)))
        else:
            typer.echo("\n".join(map(for_terminal, summary_lines(findings, language))))
        for path in reports or ():
            _write(path, findings, language)


def _require_writable(path: Path, inputs: Sequence[str | None]) -> None:
    """Before the run, which may take hours."""
    from tischrunde.core.files import file_error
    from tischrunde.lab.report import FORMATS

    if _format_of(path) not in FORMATS:
        raise file_error(str(path), Text("The name must end in .html, .json or .csv."))
    with _writing(path):
        existed = path.exists()
        if existed and any(name and Path(name).resolve() == path.resolve() for name in inputs):
            raise file_error(str(path), Text("The report would overwrite the scenario or the map."))
        path.open("ab").close()
        if not existed:
            path.unlink()


def _write(path: Path, findings: "Findings", language: Language) -> None:
    from tischrunde.lab.report import report

    content = report(findings, language, _format_of(path)).encode()
    with _writing(path):
        path.write_bytes(content)
    warn(language, Text("The report is in {file}.", file=str(path)))


def _format_of(path: Path) -> str:
    return path.suffix[1:].lower()


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    from tischrunde.core.files import file_error

    try:
        yield
    except (OSError, ValueError) as error:
        raise file_error(str(path), Text("The file cannot be written ({cause}).", cause=str(error))) from None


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
