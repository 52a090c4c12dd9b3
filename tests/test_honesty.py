"""Every entry says how much of it is enforced, and a test shows it for each that claims to be."""

import json
import runpy
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from covers import COVERED
from tischrunde.cli import app
from tischrunde.fifth.compendium import compendium
from tischrunde.fifth.honesty import standing_of

TESTS = Path(__file__).parent
REQUIRED_SPELLS = TESTS.parent.parent / "shared" / "rules" / "required-spells.txt"


def content(*arguments):
    return CliRunner().invoke(app, ["content", *arguments])


@pytest.mark.parametrize("table", ["spells", "monsters", "features", "items"])
def test_a_test_covers_every_enforced_entry(table):
    loaded = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    for path in TESTS.rglob("test_*.py") if not COVERED else ():
        if str(path) not in loaded and "import covers" in path.read_text("utf-8"):
            runpy.run_path(str(path))
    claimed = {key for key, entry in compendium()[table].items() if standing_of(entry).grade == "enforced"}
    assert sorted(claimed - COVERED[table]) == []


def test_the_command_lists_the_whole_srd():
    listed = json.loads(content("--json").stdout)
    assert list(listed) == ["spells", "monsters", "features", "items"]
    assert (len(listed["spells"]), len(listed["monsters"])) == (319, 334)
    assert list(listed["spells"].values()).count("ruled") == 190
    assert {grade for table in listed.values() for grade in table.values()} == {"enforced", "partial", "ruled"}
    assert (listed["features"]["rage"], listed["spells"]["wish"]) == ("enforced", "ruled")


@pytest.mark.skipif(not REQUIRED_SPELLS.exists(), reason="the list of required spells is not here")
def test_the_required_spells_are_enforced():
    spells, required = compendium()["spells"], REQUIRED_SPELLS.read_text().split()
    assert [key for key in required if standing_of(spells[key]).grade != "enforced"] == []


def test_monsters_up_to_challenge_2_are_enforced():
    weak = [monster for monster in compendium()["monsters"].values() if monster.challenge <= 2]
    assert len(weak) == 181
    assert [monster.id for monster in weak if standing_of(monster).grade != "enforced"] == []


@pytest.mark.parametrize("name", ["Feuerball", "FIREBALL", "fireball"])
def test_an_entry_is_found_by_either_name(name):
    assert "enforced     Fireball (fireball)" in content(name, "--lang", "en").stdout


def test_a_partial_entry_says_what_is_missing_and_an_unknown_name_is_refused():
    assert "partial      Tarrasque (tarrasque): Not enforced: " in content("tarrasque", "--lang", "en").stdout
    assert content("no such thing").exit_code == 2
