import io
import json
import tomllib

import pytest
from fastapi.testclient import TestClient
from PIL import Image

from tischrunde.ctf.scenarios.fields import squares_of
from tischrunde.ctf.scenarios.library import load_draft, parse_draft, shipped_maps
from tischrunde.ctf.scenarios.maps import MAX_WALLS, Map
from tischrunde.server.app import create_app
from tischrunde.server.ctf.drafts import present_draft
from tischrunde.server.site import Site

YARD = {
    "name": "Yard",
    "terrain": ["........"] * 4,
    "heights": ["00000000"] * 4,
    "walls": [{"line": [[4, 0], [4, 4]]}],
    "portals": [{"line": [[4, 1], [4, 2]], "kind": "inner"}],
    "hqs": [{"area": [[x, y] for y in range(4)], "flag": [x, 1]} for x in (0, 7)],
}


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="module")
def client(data):
    with TestClient(create_app(data), base_url="http://localhost") as client:
        yield client


@pytest.fixture
def post(client):
    return lambda action, **wishes: client.post(f"/editor/{action}", json=wishes)


def downloaded(post, sketch):
    return Map.parse(tomllib.loads(post("download", sketch=sketch).json()["content"]), "download")


def picture():
    file = io.BytesIO()
    Image.new("RGB", (400, 300), "green").save(file, "PNG")
    return file.getvalue()


@pytest.mark.parametrize("key", shipped_maps())
def test_a_map_comes_out_of_the_editor_as_it_went_in(post, key):
    def essence(game_map):
        board = game_map.board
        ground = board.terrain, board.floor, board.walls, board.portals, board.dim, board.dark, board.sunlit
        hqs = [(set(squares_of(hq.area)), hq.flag) for hq in game_map.hqs]
        doors = [(door.kind, door.is_locked, door.open) for door in game_map.doors]
        return ground, hqs, doors, game_map.windows, set(squares_of(game_map.hill)), game_map.neutral_flags

    assert essence(downloaded(post, post("open", key=key).json()["sketch"])) == essence(shipped_maps()[key])


def test_the_check_gives_each_teams_walk_and_what_would_be_placed(post):
    check = post("check", sketch=YARD).json()
    assert check["verdict"]["walks"]["lengths"] == ["35\xa0ft"] * 2
    assert check["placed"] == {"hqs": [], "flags": [], "hill": []}
    assert post("check", sketch=YARD | {"variant": "hill"}).json()["placed"]["hill"]


def test_a_flag_that_is_walled_off_is_marked(post):
    check = post("check", sketch=YARD | {"portals": []}).json()
    assert (check["verdict"]["refusal"], check["marked"]) == ("Nobody can walk to the flag on H2.", [[7, 1]])


def test_flaws_are_all_named_and_placed_and_keep_a_map_from_being_saved_but_not_from_being_looked_at(post):
    broken = YARD | {"terrain": ["....#..."] * 4, "treasures": [{"at": [4, 3]}], "hill": [[1, 1, 1]]}
    door, hill, treasure = post("check", sketch=broken).json()["flaws"]
    assert (door["text"][:14], door["lines"]) == ("The door at E2", [[[4, 1], [4, 2]]])
    assert (hill["text"], hill["squares"]) == ("Something lies on the roof of B2, but there is none.", [[1, 1, 1]])
    assert (treasure["text"], treasure["squares"]) == ("Nobody can stand on E4.", [[4, 3]])
    assert post("save", sketch=broken).json()["problem"] == door["text"]
    assert post("sight", sketch=broken, eye=[0, 0]).status_code == 200


def test_sight_passes_a_door_only_if_it_is_open(post):
    assert post("sight", sketch=YARD, eye=[0, 1]).json()["rows"] == ["....####"] * 4
    ajar = YARD | {"portals": [YARD["portals"][0] | {"open": True}]}
    assert post("sight", sketch=ajar, eye=[0, 1]).json()["rows"][1] == "........"
    assert post("sight", sketch=YARD, eye=[9, 9]).json()["problem"] == "J10 is outside the map."


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"terrain": ["..", "."]}, "not allowed"),
        ({"terrain": ["???????."] * 4}, "not allowed"),
        ({"roofs": [{"area": [[50, 0]], "height": 2}]}, "not allowed"),
        ({"walls": YARD["walls"] * (MAX_WALLS + 1)}, "wall segments"),
        ({"npcs": [{"monster": "bandid", "at": [2, 2]}]}, "Did you mean “bandit”?"),
        ({"scenario": {"teams": 3}}, "format"),
    ],
)
def test_a_sketch_that_makes_no_sense_is_refused(post, change, problem):
    answer = post("check", sketch=YARD | change)
    assert answer.status_code == 400
    assert problem in answer.json()["problem"]


def test_the_library_saves_asks_before_it_replaces_and_deletes(client, post, data):
    assert post("save", sketch=YARD).json() == post("save", sketch=YARD).json() == {"file": "yard.toml"}
    assert post("save", sketch=YARD | {"light": "dim"}).status_code == 409
    assert post("save", sketch=YARD | {"light": "dim"}, replace=True).status_code == 200
    (data / "maps" / "torn.toml").write_text("format = ")
    assert list(post("list").json()["maps"].items())[:2] == [("own/torn.toml", "torn.toml"), ("own/yard.toml", "Yard")]
    assert "not valid TOML" in post("open", key="own/torn.toml").json()["problem"]
    assert post("open", key="own/yard.toml").json()["sketch"]["light"] == "dim"

    assert "own/yard.toml" in client.get("/prepare").text
    wish = {"draft": present_draft(load_draft("example"), client.app.state.gallery), "map": "own/yard.toml"}
    assert client.post("/prepare/check", json=wish).json()["draft"]["map"]["light"] == "dim"

    assert [post("delete", key=key).status_code for key in ("village", "own/../tischrunde.sqlite3")] == [404, 404]
    assert "own/yard.toml" not in post("delete", key="own/yard.toml").json()["maps"]


def test_a_scenario_keeps_its_teams_npcs_and_treasures_through_the_editor(client, post):
    before = load_draft("great-raid")
    sketch = post("open", draft=present_draft(before, client.app.state.gallery)).json()["sketch"]
    after = parse_draft(post("draft", sketch=sketch).json()["draft"], "draft")
    assert after.model_dump(exclude={"map"}) == before.model_dump(exclude={"map"})
    spread = post("spread", sketch=sketch, seed=5).json()
    assert sorted(npc["monster"] for npc in spread["npcs"]) == sorted(npc.monster for npc in before.npcs)
    assert spread["npcs"] != sketch["npcs"]


def test_a_picture_is_imported_with_the_grid_given_and_travels_by_its_name(client, post):
    answer = client.post("/editor/import?name=moor.png&pixels=50&left=0&top=0", content=picture()).json()
    sketch = answer["sketch"]
    assert (len(sketch["terrain"][0]), len(sketch["terrain"]), answer["pictureSize"]) == (8, 6, [400, 300])
    assert (answer["guesses"], sketch["hqs"]) == ([], [])
    assert len(post("check", sketch=sketch | {"teams": 3}).json()["placed"]["hqs"]) == 3
    assert post("check", sketch=sketch).json()["verdict"]["refusal"] is None
    assert downloaded(post, sketch).picture.content == client.get(f"/map-pictures/{sketch['picture']}").content
    draft = post("draft", sketch=sketch).json()["draft"]
    assert client.post("/prepare/check", json={"draft": draft}).json()["draft"]["map"]["picture"] == sketch["picture"]


@pytest.mark.parametrize(
    ("content", "query"),
    [(b"", ""), (b"x" * 100_000, ""), (picture()[:200], ""), (picture(), "&pixels=nan"), (picture(), "&left=a")],
    ids=["empty", "wrong type", "cut off", "no size", "no corner"],
)
def test_a_bad_upload_is_refused_by_its_name(client, content, query):
    answer = client.post(f"/editor/import?name=bad.png{query}", content=content)
    assert answer.status_code == 400
    assert answer.json()["problem"].startswith("bad.png")


def test_a_generated_map_opens_ready_to_play(post):
    sketch = post("generate", seed=1, teams=3, style="ruin").json()["sketch"]
    verdict = post("check", sketch=sketch).json()["verdict"]
    assert (len(sketch["hqs"]), len(verdict["walks"]["lengths"]), verdict["rating"]["fits"]) == (3, 3, True)
    assert post("generate", seed=1, teams=9).status_code == 400


def test_only_the_host_edits_maps(tmp_path):
    with TestClient(create_app(tmp_path, site=Site(host_key="key")), base_url="http://localhost") as guest:
        assert guest.get("/editor").status_code == 401
        assert guest.post("/editor/save", content=json.dumps({"sketch": YARD})).status_code == 401
