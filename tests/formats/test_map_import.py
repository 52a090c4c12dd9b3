"""Limits, bad files, the commands, and playing on what was imported."""

import copy
import json
import struct
import zlib
from pathlib import Path

import pytest
from typer.testing import CliRunner

from formats.map_files import box, dungeon, painted, points, portal, read, saved, uvtt
from tischrunde.bots import play_out, seat_bots
from tischrunde.cli import app
from tischrunde.core.text import UserError
from tischrunde.ctf.match import Match
from tischrunde.ctf.scenarios.scenario import Scenario, load_scenario
from tischrunde.ctf.scenarios.stocking import with_map
from tischrunde.ctf.variants import variants
from tischrunde.formats.maps import MAX_MAP_BYTES, Grid
from tischrunde.words.language import language

SAMPLES = Path(__file__).resolve().parents[3] / "shared" / "samples"
PNG = saved(painted(100, 100))
HUT = uvtt([box(1, 1, 9, 9), points((5, 1), (5, 9))], [portal((5, 2), (5, 3))], size=(10, 10), picture=PNG)


def claiming(width, height):
    header = b"IHDR" + struct.pack(">II", width, height) + PNG[24:29]
    return PNG[:12] + header + struct.pack(">I", zlib.crc32(header)) + PNG[33:]


def refusal(file, grid=None):
    with pytest.raises(UserError) as error:
        read(file, grid=grid)
    return language("en").say(error.value.text)


def finishes(scenario):
    match = Match.new(scenario, 1).start()
    play_out(match, seat_bots({team.id: "rusher" for team in scenario.teams}, 1))
    return match.result is not None


BAD_FILES = {
    "The file is empty.": lambda: b" \n",
    "cut off (": lambda: json.dumps(HUT).encode()[:-20],
    "picture is damaged or cut off": lambda: PNG[:-40],
    "Possible are: Universal VTT": lambda: b"%PDF-1.7",
    "not a map that can be read": lambda: {"name": "Mara"},
    'format = "tischrunde-map"': lambda: b'format = "tischrunde-character"',
    "resolution: This entry is missing.": lambda: {"portals": []},
    "line_of_sight[1][1].x: Expected a number": lambda: uvtt([points(("left", 1))]),
    "nested too deeply": lambda: b"[" * 5_000,
    "limit of 100 MB": lambda: bytes(MAX_MAP_BYTES + 1),
    "201 × 12 squares; a side can have 1 to 200": lambda: uvtt(size=(201, 12)),
    "900000 × 1 squares": lambda: dungeon([(0, 0, 900_000, 1)]),
    "at most 20000 wall segments": lambda: uvtt([points(*((n % 13, n / 2_000) for n in range(20_002)))]),
    "holds too much": lambda: b'{"portals": [' + b"{}," * 600_000,
    "at most 2000 doors": lambda: uvtt(portals=[portal((n / 200, 1), (n / 200, 2)) for n in range(2_001)]),
    "20000 × 20000 pixels; the limit is 100 million": lambda: claiming(20_000, 20_000),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(cause):
    message = refusal(BAD_FILES[cause]())
    assert (message.count("inn.dd2vtt"), cause in message) == (1, True)


@pytest.mark.parametrize("grid", [Grid(0), Grid(float("nan")), Grid(101), Grid(columns=5, offset=(100, 0))])
def test_a_grid_that_cannot_be_is_refused(grid):
    assert "does not fit a picture of 100 × 100 pixels" in refusal(PNG, grid)


def places_in(data):
    for key in data if isinstance(data, dict) else range(min(len(data), 1)) if isinstance(data, list) else ():
        yield (key,)
        yield from ((key, *rest) for rest in places_in(data[key]))


@pytest.mark.parametrize(
    "file",
    [
        uvtt([box(1, 1, 3, 3)], [portal((1, 1), (1, 2))], size=(4, 4), image="x"),
        dungeon([(0, 0, 3, 3, True)], [(3, 1, 1)], water=points((1, 1)), columns=points((1, 1))),
    ],
)
def test_a_wrong_value_anywhere_is_read_or_refused_in_words(file):
    outcomes = set()
    for *parents, key in places_in(file):
        for wrong in (None, "x", [[]], {}, -1, 1e300):
            part = changed = copy.deepcopy(file)
            for parent in parents:
                part = part[parent]
            part[key] = wrong
            try:
                outcomes.add(read(changed).map.format)
            except UserError as error:
                outcomes.add(language("de").say(error.text)[:10])
    assert outcomes == {"tischrunde-map", "inn.dd2vtt"}


@pytest.mark.parametrize("variant", variants())
def test_ten_by_ten_squares_are_enough_for_every_variant(variant):
    scenario = load_scenario("example", variant=variant, game_map=read(HUT).map)
    places = [*(npc.at for npc in scenario.npcs), *(treasure.at for treasure in scenario.treasures)]
    assert (len(scenario.npcs), len(set(places))) == (10, 16)
    assert Scenario.parse(scenario.to_data(), "").map.picture == scenario.map.picture


def test_a_cramped_map_keeps_the_strongest_npcs_that_fit(example):
    scenario = Scenario.fitted(with_map(example, read(uvtt(size=(9, 3))).map))
    assert 0 < len(scenario.npcs) < len(example.npcs)
    assert scenario.npcs[0].monster == "bandit"
    assert finishes(scenario)


def test_a_map_without_room_for_hqs_can_still_be_imported():
    game_map = read(uvtt(size=(2, 2))).map
    with pytest.raises(UserError) as error:
        load_scenario("example", game_map=game_map)
    assert "no room for the HQs" in language("en").say(error.value.text)


def test_the_command_writes_a_map_that_reads_the_same_and_spares_its_input(tmp_path):
    source, out = tmp_path / "hut.uvtt", tmp_path / "hut.toml"
    source.write_text(json.dumps(HUT), "utf-16")
    result = json.loads(CliRunner().invoke(app, ["map", "import", str(source), "-o", str(out), "--json"]).stdout)
    assert [result[key] for key in ("width", "height", "doors", "windows")] == [10, 10, 1, 0]
    assert read(out.read_bytes()).map.hqs == []
    assert read(out.read_bytes()).map == read(HUT, "hut.uvtt").map
    refused = CliRunner().invoke(app, ["map", "import", str(source), "-o", str(tmp_path / "." / "hut.uvtt")])
    assert (refused.exit_code, json.loads(source.read_text("utf-16"))) == (2, HUT)


@pytest.mark.parametrize(
    ("grid", "output"), [("12,5+3-2", "8 × 8"), ("5x", "5 × 5"), ("5x4", "5 × 4"), ("a", "not a grid")]
)
def test_the_command_takes_a_grid(tmp_path, grid, output):
    (tmp_path / "yard.png").write_bytes(PNG)
    assert output in CliRunner().invoke(app, ["map", "import", str(tmp_path / "yard.png"), "--grid", grid]).output


def test_bots_play_on_any_map_that_can_be_read(tmp_path):
    (tmp_path / "hut.uvtt").write_text(json.dumps(HUT))
    result = CliRunner().invoke(app, ["play", "example", "--map", str(tmp_path / "hut.uvtt"), "--seed", "1", "--json"])
    assert json.loads(result.stdout)["rounds"] > 0
    assert "became rock" in result.stderr


@pytest.mark.skipif(not SAMPLES.exists(), reason="the samples are not here")
def test_the_samples_have_their_expected_figures_and_play():
    rows = [line.split("\t") for line in (SAMPLES / "expected.tsv").read_text("utf-8").splitlines()]
    for _, name, expected, *_ in (row for row in rows if row[0] == "map"):
        game_map = read((SAMPLES / name).read_bytes(), name).map
        board, doors, windows = game_map.board, len(game_map.doors), len(game_map.windows)
        assert set(expected.split()) <= {f"width={board.width}", f"height={board.height}", f"{doors=}", f"{windows=}"}
        assert finishes(load_scenario("example", game_map=game_map))
