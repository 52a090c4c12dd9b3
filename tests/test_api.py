"""The public API works, and keeps what docs/api.md promises."""

import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

import promises
import tischrunde
from tischrunde.cli import app


def test_every_promise_holds(tmp_path):
    assert promises.faults(promises.PINNED.read_text("utf-8").splitlines(), promises.promises(tmp_path)) == []


@pytest.mark.parametrize(
    ("later", "breaks"),
    [
        (lambda scenario, bots=None, *, seed=0, new=1: None, False),
        (lambda scenario, bots=None, new=1, *, seed=0: None, False),
        (lambda scenario, new=1, bots=None, *, seed=0: None, True),
        (lambda scenario, bots=None, *, seed=0, new: None, True),
        (lambda scenario, bots=None, *, seed=1: None, True),
        (lambda scenario, bots=None: None, True),
    ],
)
def test_a_pinned_signature_may_only_grow(later, breaks):
    written = "scenario, bots, *, seed"
    pinned = list(promises.signature("play", lambda scenario, bots=None, *, seed=0: None, written))
    assert bool(promises.faults(pinned, list(promises.signature("play", later, written)))) == breaks


def test_the_page_lists_exactly_what_is_exported():
    assert {name for name, _, _ in promises.python_names()} == set(tischrunde.__all__)
    assert not hasattr(tischrunde, "Match")


def test_importing_the_package_loads_nothing_else():
    program = "import sys, tischrunde; print(*(m for m in sys.modules if m.startswith(('tischrunde', 'pydantic'))))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True, timeout=60).split() == ["tischrunde"]


def test_play_and_simulate_give_what_the_commands_print():
    def printed(*arguments):
        options = ["duel", "--bots", "rusher", "--seed", "4", "--json", "--lang", "en"]
        return json.loads(CliRunner().invoke(app, [*arguments, *options]).stdout)

    bots = {"red": "rusher", "black": "rusher"}
    match, expected = tischrunde.play("duel", bots, seed=4), printed("play")
    assert all(
        getattr(match, key) == expected[key] for key in ("winner", "reason", "rounds", "turns", "digest", "seed")
    )
    assert "== Runde 1 ==" in match.log("de")
    simulated = tischrunde.simulate("duel", bots, matches=2, seed=4)
    assert simulated == printed("simulate", "--matches", "2", "--workers", "1")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tischrunde.play("duek"), "Did you mean “duel”?"),
        (lambda: tischrunde.play("duel", {"rde": "rusher"}), "Did you mean “red”?"),
        (lambda: tischrunde.play("duel", {"red": "rushr"}), "Did you mean “rusher”?"),
        (lambda: tischrunde.play("duel", "rusher"), "must map teams to bots"),
        (lambda: tischrunde.play("duel", {"red": tischrunde.make_bot("rusher", 1)}), "subclass of tischrunde.Bot"),
        (lambda: tischrunde.load_scenario("duel", variant=tischrunde.Variant), "given by its name"),
        (lambda: tischrunde.simulate("duel", {"red": tischrunde.Bot}), "takes bots by name"),
    ],
)
def test_bad_arguments_are_named_in_english(call, message):
    with pytest.raises(tischrunde.UserError) as error:
        call()
    assert message in str(error.value)
