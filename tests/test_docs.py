"""The examples in the docs work."""

import re
import tomllib
from pathlib import Path

from tischrunde.ctf.maps import Map
from tischrunde.ctf.scenario import load_scenario
from tischrunde.fifth.character import Character

ROOT = Path(__file__).parent.parent


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


def test_the_example_files_load(tmp_path):
    scenario, game_map, character = examples("files.md", "toml")
    (tmp_path / "scenario.toml").write_text(scenario, "utf-8")
    assert len(load_scenario(tmp_path / "scenario.toml").teams) == 2
    assert len(Map.parse(tomllib.loads(game_map), "map").hqs) == 2
    assert Character.parse(tomllib.loads(character), "character").sheet().max_hp == 7


def test_the_example_program_plays_a_match():
    names = {}
    exec(examples("architecture.md", "python")[0], names)
    assert names["match"].result is not None


def test_links_between_pages_lead_somewhere():
    for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")):
        for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / link).exists(), f"{page.name}: {link}"
