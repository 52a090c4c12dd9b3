"""Bad input, the command, and other people's real exports."""

import copy
import json
import random
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from formats.exports import actor, armor, belonging, beyond, career, effect, feature, item, job, modifier
from tischrunde.bots import play_out, seat_bots
from tischrunde.cli import app
from tischrunde.core.text import UserError
from tischrunde.ctf.match import Match
from tischrunde.ctf.scenarios.draft import Options
from tischrunde.ctf.scenarios.writing import character_toml
from tischrunde.formats.characters import MAX_IMPORT_BYTES, import_character
from tischrunde.words.language import language

SAMPLES = Path(__file__).resolve().parents[3] / "shared" / "samples"
FOUNDRY = actor(
    job("Wizard", 3, spellcasting={"progression": "full"}),
    armor("Shield", "shield", 2),
    item("weapon", "Claw", damage__parts=[["1d4 + @mod", "slashing"]], range__value=5),
    item("spell", "Sleep", level=1),
    item("feat", "Gift", effect("abilities.con.value", 2)),
)
BEYOND = beyond(
    career("Monk", 3, feature("Ki", 2), canCastSpells=True),
    inventory=[belonging("Cloak", modifier("bonus", "armor-class", 1), attuned=True)],
    modifiers__race=[modifier("bonus", "wisdom-score", 1)],
)


def refusal(content):
    with pytest.raises(UserError) as raised:
        import_character(content if isinstance(content, bytes) else json.dumps(content).encode(), "hero.json")
    return language("en").say(raised.value.text)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b'{"name": ', "cut off"),
        (b"%PDF-1.7", "as JSON"),
        ([1, 2], "neither"),
        ({"success": False, "data": None}, "public"),
        ({**FOUNDRY, "type": "npc"}, "“npc”"),
        (actor(), "no class"),
        (actor(job("Monk", 15), job("Bard", 6)), "level 21"),
        (actor(job("Monk", 1), dex="quick"), "system.abilities.dex.value: Expected a number"),
        (beyond(career("Monk", 1), con=None), "stats[3].value: This entry is missing"),
    ],
)
def test_bad_input_is_refused_with_its_cause(content, message):
    assert message in refusal(content)


def test_a_file_has_a_size_limit():
    assert "20 MB" in refusal(b" " * (MAX_IMPORT_BYTES + 1))


def places(tree):
    for key in range(len(tree)) if isinstance(tree, list) else tree if isinstance(tree, dict) else ():
        yield tree, key
        yield from places(tree[key])


@pytest.mark.parametrize("export", [FOUNDRY, BEYOND])
def test_a_wrong_value_anywhere_gives_a_character_or_a_message(export):
    export, dice = copy.deepcopy(export), random.Random(1)
    outcomes = set()
    for parent, key in list(places(export)):
        kept, parent[key] = parent[key], dice.choice([None, True, -3, 1e30, "", "{x}\x1b", [], [[]], {"a": 1}])
        try:
            outcomes.add(import_character(json.dumps(export).encode(), "hero.json").character.level)
        except UserError:
            outcomes.add("refused")
        parent[key] = kept
    assert outcomes == {3, "refused"}


def run(*arguments):
    return CliRunner().invoke(app, ["character", "import", *map(str, arguments), "--lang", "en"])


def test_the_command_writes_a_character_file_that_imports_the_same(tmp_path):
    (source := tmp_path / "hero.json").write_text(json.dumps(FOUNDRY), "utf-16")
    first = json.loads(run(source, "-o", tmp_path / "hero.toml", "--json").stdout)
    again = json.loads(run(tmp_path / "hero.toml", "--json").stdout)
    keys = ("name", "level", "max_hp", "ac", "not_enforced")
    assert [first[key] for key in keys] == ["Hero", 3, 31, 14, ["Gift"]] == [again[key] for key in keys]
    assert len(first["warnings"]) == 3


def test_the_command_never_overwrites_its_input_and_names_stay_text(tmp_path):
    content = json.dumps({**BEYOND, "name": "\x1b[31m{ac}\n[bold]"})
    (source := tmp_path / "hero.json").write_text(content)
    assert run(source).stdout.startswith("[31m{ac} [bold]: level 3, 26 hit points, AC 13\n")
    for out, message in ((tmp_path / "." / "hero.json", "being read"), (tmp_path, "cannot be written")):
        result = run(source, "-o", out)
        assert (result.exit_code, message in result.stderr, source.read_text()) == (2, True, content)


@pytest.mark.skipif(not SAMPLES.exists(), reason="the samples are not here")
def test_the_samples_have_their_expected_figures_and_play(example):
    rows = [line.split("\t") for line in (SAMPLES / "expected.tsv").read_text("utf-8").splitlines()]
    characters = []
    for _, name, expected, *_ in (row for row in rows if row[0] == "character"):
        character = import_character((SAMPLES / name).read_bytes(), name).character
        creature = character.spawn("hero", "red", (0, 0))
        figures = {"level": character.level, "max_hp": creature.max_hp, "ac": creature.ac}
        assert all(figures[key] == int(value) for key, value in re.findall(r"(\w+)=(\d+)", expected)), name
        assert import_character(character_toml(character).encode(), "upload").character == character
        characters.append(character)
    teams = [team.model_copy(update={"characters": characters[index::2]}) for index, team in enumerate(example.teams)]
    match = Match.new(example.model_copy(update={"teams": teams, "options": Options(round_limit=6)}), 1).start()
    play_out(match, seat_bots({"red": "rusher", "black": "rusher"}, seed=1))
    assert (len(characters), match.result is not None) == (10, True)
