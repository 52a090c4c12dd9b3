"""tischrunde simulate"""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tischrunde.cli import match_options as options
from tischrunde.cli.common import JsonOption, LanguageOption, help_text, speaking, warn
from tischrunde.cli.map import MapOption
from tischrunde.cli.output import write_file, writing
from tischrunde.core.seeds import chosen_seed
from tischrunde.core.text import Text, UserError
from tischrunde.words.language import Language, for_terminal

if TYPE_CHECKING:
    from tischrunde.lab import Findings, Lab
    from tischrunde.lab.fairer import Outcome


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
    fairer: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help=help_text(
                "If the HQs are unequal, search for fairer places and write the scenario with them to this .toml file."
            ),
        ),
    ] = None,
    lang: LanguageOption = None,
    as_json: JsonOption = False,
) -> None:
    from tischrunde.lab import Job
    from tischrunde.lab.fairer import outcome_data
    from tischrunde.lab.figures import summary_data
    from tischrunde.lab.report import report
    from tischrunde.lab.report.terminal import outcome_lines, summary_lines

    def show(lines: Iterable[str]) -> None:
        if not as_json:
            typer.echo("\n".join(map(for_terminal, lines)))

    with speaking(lang) as language:
        _require_writable(reports or (), fairer, inputs=(scenario, map_name))
        loaded = options.chosen_scenario(language, scenario, variant, map_name, team_count, level, mirror)
        job = Job(loaded, matches, chosen_seed(seed), list(options.chosen_bots(loaded, bots).values()))
        with _lab(workers, scheduler, language) as lab:
            with _progress(job.matches, language) as progress:
                findings = lab.run(job, progress)
            show(summary_lines(findings, language))
            data = summary_data(findings, language)
            for path in reports or ():
                write_file(path, report(findings, language, _format_of(path)))
                warn(language, Text("The report is in {file}.", file=str(path)))
            if fairer is not None:
                outcome = _search(findings, lab, language)
                show(["", *outcome_lines(outcome, language)])
                data["fairer"] = outcome_data(outcome, language) | {"file": _propose(outcome, fairer, language)}
        if as_json:
            typer.echo(json.dumps(data))


def _search(findings: "Findings", lab: "Lab", language: Language) -> "Outcome":
    from tischrunde.lab.fairer import Search

    search = Search(findings)
    if not search.matches:
        return search.run(lab)
    warn(language, Text("Searching for fairer places …"))
    with _progress(search.matches, language) as progress:
        return search.run(lab, progress)


def _propose(outcome: "Outcome", path: Path, language: Language) -> str | None:
    """Gives the file's name if it was written."""
    from tischrunde.ctf.scenarios.writing import to_toml

    if outcome.proposal is None:
        warn(language, Text("Nothing was written to {file}.", file=str(path)))
        return None
    write_file(path, to_toml(outcome.proposal.job.scenario))
    warn(language, Text("The proposal is in {file}.", file=str(path)))
    return str(path)


def _require_writable(reports: Sequence[Path], proposal: Path | None, inputs: Sequence[str | None]) -> None:
    """Before the run, which may take hours."""
    from tischrunde.core.files import file_error
    from tischrunde.lab.report import FORMATS

    for path in reports:
        if _format_of(path) not in FORMATS:
            raise file_error(str(path), Text("The name must end in .html, .json or .csv."))
        _try_out(path, inputs, Text("The report would overwrite the scenario or the map."))
    if proposal is not None:
        if _format_of(proposal) != "toml":
            raise file_error(str(proposal), Text("The name must end in .toml."))
        _try_out(proposal, inputs, Text("The proposal would overwrite the scenario or the map."))


def _try_out(path: Path, inputs: Sequence[str | None], if_an_input: Text) -> None:
    from tischrunde.core.files import file_error

    with writing(path):
        existed = path.exists()
        if existed and any(name and Path(name).resolve() == path.resolve() for name in inputs):
            raise file_error(str(path), if_an_input)
        path.open("ab").close()
        if not existed:
            path.unlink()


def _format_of(path: Path) -> str:
    return path.suffix[1:].lower()


@contextmanager
def _lab(workers: int | None, scheduler: str | None, language: Language) -> Iterator["Lab"]:
    from tischrunde.lab import Lab, LabError
    from tischrunde.lab.processes import MAX_WORKERS

    if workers is not None and scheduler is not None:
        raise UserError(Text("Give either --workers or --scheduler."))
    if workers is not None and not 1 <= workers <= MAX_WORKERS:
        raise UserError(Text("The lab takes 1 to {most} workers.", most=MAX_WORKERS))
    try:
        with Lab(0 if workers == 1 else workers, scheduler=scheduler) as lab:
            yield lab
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
    """A bar on a terminal, and elsewhere a line for each tenth. What a bot prints meanwhile must not spoil the JSON."""
    if sys.stderr.isatty():
        label = language.gettext("lab::Matches")
        with (
            redirect_stdout(sys.stderr),
            typer.progressbar(length=matches, label=label, show_pos=True, file=sys.stderr) as bar,
        ):
            yield lambda done: bar.update(done - bar.pos)
        return
    told = 0

    def tell(done: int) -> None:
        nonlocal told
        if 10 * done // matches > told:
            told = 10 * done // matches
            warn(language, Text("{done} of {total} matches", done=done, total=matches))

    with redirect_stdout(sys.stderr):
        yield tell
