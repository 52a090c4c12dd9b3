import json
import os
import subprocess
import sys
import tomllib
from functools import cache
from hashlib import sha256
from itertools import combinations

import pytest
from typer.testing import CliRunner

from tischrunde.bots import play_out, seat_bots
from tischrunde.cli import app
from tischrunde.ctf.match import Match
from tischrunde.ctf.placing.walks import distances_from, spread_percent, team_walks
from tischrunde.ctf.scenarios.advice import warnings_for
from tischrunde.ctf.scenarios.fields import squares_of
from tischrunde.ctf.scenarios.library import load_draft
from tischrunde.ctf.scenarios.lineup import with_teams
from tischrunde.ctf.scenarios.maps import Map
from tischrunde.ctf.scenarios.scenario import Scenario
from tischrunde.ctf.scenarios.stocking import with_map
from tischrunde.ctf.scenarios.writing import map_toml
from tischrunde.mapmaking import MAX_SIZE, MIN_SIZE, STYLES, generate_map
from tischrunde.mapmaking.routes import has_separate_routes
from tischrunde.mapmaking.shapes import Box

KINDS = [(style, teams) for style in STYLES for teams in range(2, 7)]


@cache
def made(style, teams):
    return generate_map(teams, teams, style)


@cache
def lineup(teams):
    return with_teams(load_draft("example"), teams)


def stocked(game_map, variant):
    draft = lineup(len(game_map.hqs)).model_copy(update={"variant": variant})
    return Scenario.fitted(with_map(draft, game_map, fitting_npcs=True))


@pytest.mark.parametrize(("style", "teams"), KINDS)
def test_a_map_is_connected_and_fair_in_every_variant(style, teams):
    game_map = made(style, teams)
    scenario, board = stocked(game_map, "capture"), game_map.board
    assert len(game_map.hqs) == teams
    assert scenario.npcs
    assert warnings_for(scenario) == []
    for variant in ("capture", "small-raid", "great-raid", "hill"):
        varied = Scenario.fitted(scenario.model_copy(update={"variant": variant}))
        assert varied.map is game_map  # Nothing had to be added.
        assert spread_percent(team_walks(varied)) <= (0 if teams in (2, 4) else 10)
    ground = {square for square, terrain in board.terrain.items() if terrain.walkable and not square[2:]}
    assert ground - board.lava <= set(distances_from(board, game_map.hqs[0].flag))
    goals = [squares_of(game_map.hill), game_map.neutral_flags[1:], *(squares_of(hq.area) for hq in game_map.hqs)]
    assert all(set(a).isdisjoint(b) for a, b in combinations(goals, 2))


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("teams", [2, 4])
def test_two_and_four_teams_meet_the_same_ground_walls_and_light(style, teams):
    game_map = made(style, teams)
    board = game_map.board

    def turned(square):
        x, y, *roof = square
        return (board.width - 1 - y, x, *roof) if teams == 4 else (board.width - 1 - x, board.height - 1 - y, *roof)

    for square, terrain in board.terrain.items():
        twin = turned(square)
        assert (terrain, board.floor[square]) == (board.terrain[twin], board.floor[twin])
        assert {turned(step): door is None for step, door in board.steps[square].items()} == {
            step: door is None for step, door in board.steps[twin].items()
        }
        assert {turned(step): peak for step, peak in board.climbs[square].items()} == board.climbs[twin]
    first, second, *_ = (hq.flag for hq in game_map.hqs)
    for mine, theirs in (
        (board.dark, board.dark),
        (board.dim, board.dim),
        (board.sight.clear_from(first, 0), board.sight.clear_from(second, 0)),
    ):
        assert board.mask(map(turned, board.unmask(mine))) == theirs
    assert set(map(turned, game_map.neutral_flags)) == set(game_map.neutral_flags)


@pytest.mark.parametrize(("rows", "separate"), [((1, 5, 9), True), ((1, 9), False), ((4, 5, 6), False)])
def test_routes_count_as_separate_only_if_three_never_touch(rows, separate):
    terrain = "\n".join("." * 9 + (".." if y in rows else "##") + "." * 9 for y in range(11))
    board = Map.parse({"format": Map.FORMAT, "version": 1, "name": "Passes", "terrain": terrain}, "map").board
    assert has_separate_routes(board, [Box.round((2, 5), 2), Box.round((17, 5), 2)]) == separate


@pytest.mark.parametrize(("style", "symbols"), [("village", ":_mo~=t*"), ("cavern", "#,/%i"), ("ruin", ",i%t*")])
def test_each_style_has_its_own_things(style, symbols):
    for teams in range(2, 7):
        game_map = made(style, teams)
        assert set(symbols) <= set(game_map.terrain)
        assert game_map.name.en != game_map.name.de
        assert game_map.lights if style == "cavern" else game_map.roofs and game_map.doors and game_map.windows
        slanted = [a[0] != b[0] and a[1] != b[1] for a, b, *_ in (wall.line for wall in game_map.free_walls)]
        assert any(slanted) == (style == "ruin")


@pytest.mark.parametrize(("style", "variant"), [("village", "small-raid"), ("cavern", "hill"), ("ruin", "raise")])
def test_bots_finish_a_match(style, variant):
    match = Match.new(stocked(made(style, 2), variant), seed=1).start()
    play_out(match, seat_bots({"red": "rusher", "black": "rusher"}, seed=1))
    assert match.result.reason != "draw"


def test_the_smallest_size_holds_six_teams_and_an_even_one_grows():
    assert generate_map(1, 6, "ruin", MIN_SIZE).board.width == MIN_SIZE + 1
    assert generate_map(1, 2, "cavern", MAX_SIZE - 1).board.width == MAX_SIZE - 1


def test_a_seed_gives_the_same_maps_on_every_machine():
    """The digest changes with the generator. Then look at some maps, and put the new one here."""
    drawn = json.dumps([made(*kind).model_dump(mode="json", exclude_defaults=True) for kind in KINDS])
    assert sha256(drawn.encode()).hexdigest()[:16] == "adf8dfbd499d7a55"


def test_the_command_writes_the_same_map_in_another_process(tmp_path):
    out = tmp_path / "map.toml"
    arguments = ["map", "generate", "--seed", "3", "--teams", "3", "-o", str(out), "--json"]
    settings = {**os.environ, "PYTHONHASHSEED": "7"}
    printed = subprocess.check_output([sys.executable, "-m", "tischrunde", *arguments], env=settings, timeout=120)
    village = made("village", 3)
    assert out.read_text("utf-8") == map_toml(village)
    assert Map.parse(tomllib.loads(map_toml(village)), "map").model_dump() == village.model_dump()
    figures = {"width": 37, "height": 37, "doors": len(village.doors), "windows": len(village.windows), "warnings": []}
    assert figures.items() <= json.loads(printed).items()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--teams", "7"], "2 to 6 teams"),
        (["--teams", "1"], "2 to 6 teams"),
        (["--size", "0"], "30 to 60 squares"),
        (["--size", "9999", "--lang", "de"], "30 bis 60 Felder"),
        (["--style", "swamp"], "“swamp” is unknown"),
    ],
)
def test_bad_options_are_named_and_leave_the_file_alone(tmp_path, arguments, message):
    out = tmp_path / "map.toml"
    out.write_text("mine")
    result = CliRunner().invoke(app, ["map", "generate", "--lang", "en", "-o", str(out), *arguments])
    assert (result.exit_code, out.read_text()) == (2, "mine")
    assert message in result.stderr
