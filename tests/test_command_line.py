import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tischrunde.cli import app


def run(*arguments):
    """In this process, since starting another costs more than a match. A traceback fails the test."""
    return CliRunner().invoke(app, arguments, env={"LC_ALL": "C.UTF-8"}, catch_exceptions=False)


def printed_by_a_process(*arguments, **environment):
    settings = {**os.environ, "LC_ALL": "C.UTF-8", "PYTHONUTF8": "1", **environment}
    command = [sys.executable, "-m", "tischrunde", *arguments]
    return subprocess.check_output(command, encoding="utf-8", env=settings, timeout=120)


def test_play_prints_a_readable_log_in_either_language():
    english, german = (run("play", "example", "--seed", "1", "--lang", code).stdout for code in ("en", "de"))
    assert all(part in english for part in ("== Round 1 ==", "Pippa (Red)’s turn", "d20 [", " wins"))
    assert all(part in german for part in ("== Runde 1 ==", "Pippa (Rot)", "W20 ["))
    assert english.count("\n") == german.count("\n")


def test_a_seed_gives_the_same_match_in_every_process_and_on_every_machine():
    """The digest changes with any rule, bot or shipped file. Then check the new log, and put its digest here."""
    arguments = ("play", "example", "--bots", "rusher", "--seed", "1", "--json")
    results = [printed_by_a_process(*arguments, PYTHONHASHSEED=salt) for salt in "12"]
    assert results[0] == results[1]
    assert set(json.loads(results[0])) == {"winner", "reason", "rounds", "turns", "digest", "seed"}
    assert json.loads(results[0])["digest"].startswith("089b8738a3e282ad")


def test_each_team_can_have_its_own_bot():
    logs = [run("play", "example", "--seed", "1", "--bots", bots).stdout for bots in ("rusher,Random", "random,rusher")]
    dithering = [{team for team in ("Red", "Black") if f"({team}) disengages." in log} for log in logs]
    assert dithering == [{"Black"}, {"Red"}]  # The rusher never disengages.


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("exampel",), "Did you mean “example”?"),
        (("missing.toml",), "missing.toml: There is no such file."),
        (("example", "--bots", "rusha"), "Did you mean “rusher”?"),
        (("example", "--bots", "rusher,rusher,rusher"), "one for each of the 2 teams"),
        (("example", "--variant", "hil"), "Did you mean “hill”?"),
        (("example", "--teams", "7"), "2 to 6 teams"),
        (("example", "--lang", "fr"), "Possible are: de, en."),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(arguments, message):
    result = run("play", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_advice_is_marked_as_a_warning():
    result = run("play", str(Path(__file__).parent / "fixtures" / "scenario-v1.toml"), "--bots", "rusher", "--json")
    assert {line.split()[0] for line in result.stderr.splitlines()} == {"Warning:"}


@pytest.mark.parametrize("command", ["play duel --bots rusher", "map generate --size 30"])
def test_a_seed_that_was_left_out_is_drawn_and_repeats_the_result(command, monkeypatch):
    monkeypatch.setattr("random.SystemRandom.randrange", lambda *_: 4711)
    first = json.loads(run(*command.split(), "--json").stdout)
    assert first["seed"] == 4711
    assert json.loads(run(*command.split(), "--seed", "4711", "--json").stdout) == first


def test_play_takes_another_variant_and_more_teams():
    log = run("play", "example", "--variant", "Hill", "--teams", "3", "--seed", "1").stdout
    assert all(f"({team})’s turn" in log for team in ("Red", "Black", "Blue"))


def test_encounter_rates_the_rulebooks_example():
    arguments = ("encounter", "--levels", "1,1,1,1,1,1", "--npcs", "commoner=6, Bandit=4")
    assert json.loads(run(*arguments, "--json").stdout) == {
        "base_xp": 160,
        "adjusted_xp": 320,
        "thresholds": {"easy": 150, "medium": 300, "hard": 450, "deadly": 600},
        "fits": True,
        "npcs": {"commoner": 6, "bandit": 4},
    }
    assert "The roster fits." in run(*arguments).stdout


def test_encounter_suggests_a_hard_roster():
    result = json.loads(run("encounter", "--levels", "1,1,1,1,1,1", "--json").stdout)
    assert (result["npcs"], result["adjusted_xp"], result["fits"]) == ({"commoner": 8, "bandit": 4}, 450, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--levels", "1,21"), "“21” is not a level"),
        (("--levels", ""), "1 to 72 characters"),
        (("--levels", "1", "--npcs", "bandid=2"), "Did you mean “bandit”?"),
        (("--levels", "1", "--npcs", "bandit=-1"), "like bandit=4"),
    ],
)
def test_encounter_names_what_is_wrong(arguments, message):
    result = run("encounter", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_serve_says_when_its_port_is_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("serve", "--port", str(taken.getsockname()[1]), "--data", str(tmp_path))
    assert result.exit_code == 2
    assert "--port" in result.stderr
