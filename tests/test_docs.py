"""The examples in the docs work."""

import ast
import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from packages import install
from tischrunde import Answer
from tischrunde.ctf.scenarios.draft import Options, TerrainRules
from tischrunde.ctf.scenarios.maps import Map
from tischrunde.ctf.scenarios.scenario import load_scenario
from tischrunde.ctf.variants import variants
from tischrunde.fifth.characters.character import Character
from tischrunde.server.app import create_app
from tischrunde.words.language import LANGUAGES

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


USING_THE_PLUG_INS = """
import json, runpy, tischrunde
tischrunde.Answer.from_data({"do": "second-wind"})  # Before anything else has loaded the rules.
from tischrunde.cli import app

for script in ("try_it.py", "agent.py"):
    runpy.run_path(script)

class Freezer(tischrunde.Bot):
    def answer(self, view, decision):
        casts = [{"do": "cast", "spell": "frostbite", "targets": [pc]} for pc in view.pcs if pc not in view.own]
        legal = (cast for cast in map(tischrunde.Answer.from_data, casts) if not decision.refusal(cast))
        return next(legal, None) or tischrunde.make_bot("rusher", 1).answer(view, decision)

print(tischrunde.play("frost.toml", {"blue": Freezer, "yellow": "rusher"}, seed=0).log())
scenario, bots = tischrunde.load_scenario("example", variant="keep-away"), {"red": "rusher", "black": "rusher"}
assert any(tischrunde.play(scenario, bots, seed=seed).reason == "objective" for seed in range(20))
app(["play", "duel", "--bots", "mine", "--variant", "keep-away", "--seed", "1", "--json"])
"""


def test_the_example_package_is_found_through_its_entry_points_and_played(tmp_path):
    for source in examples("extending.md", "python"):
        (tmp_path / source.split()[1]).write_text(source, "utf-8")
    install(tmp_path, tomllib.loads(examples("extending.md", "toml")[0])["project"]["entry-points"])
    scenario, _, wizard = examples("files.md", "toml")
    (tmp_path / "frost.toml").write_text(scenario.replace('"wizard"', '"mara.toml"'), "utf-8")
    (tmp_path / "mara.toml").write_text(wizard.replace("grease", "frostbite"), "utf-8")
    command, environment = [sys.executable, "-c", USING_THE_PLUG_INS], {**os.environ, "PYTHONUTF8": "1"}
    output = subprocess.check_output(command, cwd=tmp_path, env=environment, encoding="utf-8", timeout=120)
    assert all(part in output for part in ("== Round 1 ==", "red gets", "Mara (Blue) casts Frostbite", "cold damage"))
    assert json.loads(output.splitlines()[-1])["winner"] in ("red", "black")


def test_the_example_answers_have_real_kinds_and_fields():
    forms = re.findall(r'`(\{"do".*?\})`', (ROOT / "docs/extending.md").read_text("utf-8"))
    assert forms
    for form in map(ast.literal_eval, forms):
        assert form.keys() <= Answer.from_data(form).to_data().keys()


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_rules_page_names_every_option_and_variant_in_either_language(tmp_path, code):
    with TestClient(create_app(tmp_path), base_url="http://localhost") as client:
        page = client.get(f"/rules?lang={code}").text
    for name in (*Options.model_fields, *TerrainRules.model_fields, *variants()):
        assert f"<code>{name}</code>" in page
    assert ("10W10" in page, "10d10" in page) == (code == "de", code == "en")


@pytest.mark.parametrize("game", ["capture-the-flag", "spezial-schips"])
def test_the_rules_have_the_same_parts_in_both_languages(game):
    texts = [(ROOT / "docs/rules" / f"{game}.{code}.md").read_text("utf-8") for code in LANGUAGES]
    assert len({tuple(re.findall(r"^(?:#+|\||-)(?= )", text, re.MULTILINE)) for text in texts}) == 1


def test_the_schips_example_runs():
    names = {}
    exec(examples("schips.md", "python")[0], names)
    assert names["table"].hero(names["alrik"]).locked_out


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_schips_rules_page_lists_all_49_entities_and_credits_the_publisher(tmp_path, code):
    with TestClient(create_app(tmp_path), base_url="http://localhost") as client:
        page = client.get(f"/rules/schips?lang={code}").text
    assert page.count('<use href="#schip-') == 49
    assert all(f'<symbol id="{symbol}"' in page for symbol in re.findall('href="#(schip-[a-z]+)"', page))
    assert "Ulisses Spiele" in page
