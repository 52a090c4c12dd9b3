import json
import multiprocessing
import re
import signal

import pytest
import tomlkit
from typer.testing import CliRunner

from lab.ambushed import AMBUSH
from lab.rigged import yard_data
from tischrunde.bots import BOTS
from tischrunde.bots.rusher import Rusher
from tischrunde.cli import app
from tischrunde.lab.processes import Processes


@pytest.fixture(autouse=True)
def scenario_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "yard.toml").write_text(tomlkit.dumps(yard_data("barbarian", "wizard")), "utf-8")


def run(command, line):
    return CliRunner().invoke(app, [command, "yard.toml", "--lang", "en", *line.split()], catch_exceptions=False)


def test_json_goes_to_standard_output_and_progress_to_standard_error(tmp_path):
    result = run("simulate", "--matches 5 --seed 1 --workers 1 --json --report a.HTML --report a.json --report a.csv")
    data = json.loads(result.stdout)
    assert list(data)[:6] == ["matches", "wins", "draws", "reasons", "turns", "digest"]
    assert (data["matches"], list(data["wins"]), sum(data["reasons"].values())) == (5, ["red", "black"], 5)
    assert "5 of 5 matches" in result.stderr
    assert all(data["digest"] in (tmp_path / name).read_text("utf-8") for name in ("a.HTML", "a.json", "a.csv"))


def test_the_summary_has_a_verdict_and_the_rates():
    summary = run("simulate", "--matches 4 --seed 1 --workers 1 --mirror").stdout
    assert all(part in summary for part in ("Too few matches to tell.", "HQ 2 (L2)", "Team Black", "bots, not people"))


def test_an_ambush_at_one_hq_is_cleared_and_the_proposal_is_what_was_confirmed(tmp_path):
    (tmp_path / "yard.toml").write_text(tomlkit.dumps(yard_data(**AMBUSH)), "utf-8")
    options = "--matches 20 --bots rusher --workers 1 --json"
    found = json.loads(run("simulate", f"{options} --seed 1 --fairer better.toml").stdout)["fairer"]
    before, after = (found[part]["hqs"][0]["rate"] for part in ("before", "after"))
    assert (found["result"], found["file"]) == ("fairer", "better.toml")
    assert before["high"] < 0.5 < after["high"]
    assert not any("HQ" in change for change in found["changes"])
    (tmp_path / "better.toml").replace(tmp_path / "yard.toml")
    again = json.loads(run("simulate", f"{options} --seed {found['after']['seed']}").stdout)
    assert again["digest"] == found["after"]["digest"]


def test_without_a_proposal_no_file_is_written(tmp_path):
    result = run("simulate", "--matches 2 --seed 1 --workers 1 --fairer better.toml")
    assert "there was no search" in result.stdout
    assert not (tmp_path / "better.toml").exists()


def test_a_failing_bots_match_can_be_played_again(monkeypatch):
    class Fickle(Rusher):
        def answer(self, view, decision):
            print("thinking")
            if (hp := view.own[decision.creature].hp) < 5:
                raise ValueError(f"only {hp} hit points on {view.figures[decision.creature].square}")
            return super().answer(view, decision)

    monkeypatch.setitem(BOTS, "fickle", Fickle)
    failed = run("simulate", "--bots fickle --seed 1 --workers 1 --json")
    assert (failed.exit_code, failed.stdout) == (2, "")
    again = run("play", "--bots fickle " + re.search("--seed .*", failed.stderr)[0])
    assert re.search("The bot “fickle” has failed: ValueError: only .*", failed.stderr)[0] in again.stderr


@pytest.fixture
def interruptible():
    """A job in the background inherits that interrupts are ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_ctrl_c_leaves_no_process_behind(monkeypatch, interruptible):
    started = []

    def interrupted(*_):
        started.extend(multiprocessing.active_children())
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(Processes, "_collect", interrupted)
    result = run("simulate", "--workers 2")
    assert (result.exit_code, result.stdout) == (130, "")
    assert started and not any(worker.is_alive() for worker in started)


@pytest.mark.parametrize(
    ("command", "line", "message"),
    [
        ("simulate", "--matches 0", "1 to 10000000 matches"),
        ("simulate", "--workers 0", "The lab takes 1 to"),
        ("simulate", "--workers 2 --scheduler 127.0.0.1:8786", "either --workers or --scheduler"),
        ("simulate", "--report yard.toml", "must end in .html, .json or .csv"),
        ("simulate", "--report nowhere/report.html", "cannot be written"),
        ("simulate", "--map dungeon.json --report ./dungeon.json", "would overwrite"),
        ("simulate", "--fairer better.json", "must end in .toml"),
        ("simulate", "--fairer ./yard.toml", "would overwrite"),
        ("play", "--hqs 1,1", "as in 2,1"),
    ],
)
def test_bad_input_is_refused_before_any_match(tmp_path, command, line, message):
    (tmp_path / "dungeon.json").write_text("{}")
    result = run(command, line)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["dungeon.json", "yard.toml"]
