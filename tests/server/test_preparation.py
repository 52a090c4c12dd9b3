import html
import json
import re
import shutil
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from tischrunde.ctf.scenarios.library import shipped
from tischrunde.ctf.scenarios.scenario import load_scenario
from tischrunde.server.app import create_app
from tischrunde.server.ctf import shelf

EXAMPLE = shipped("scenarios")["example"].read_text("utf-8")
FIXTURES = Path(__file__).parent.parent / "fixtures"


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="module")
def client(data):
    with TestClient(create_app(data), base_url="http://localhost") as client:
        yield client


@pytest.fixture(autouse=True)
def empty_shelf(data):
    shutil.rmtree(data / "scenarios", ignore_errors=True)


def opened(client, scenario):
    page = client.get("/prepare", params={"scenario": scenario}).text
    return json.loads(html.unescape(re.search('data-setup="([^"]*)"', page)[1]))["draft"]


@pytest.fixture
def draft(client):
    return opened(client, "example")


def post(client, action, draft, **wishes):
    return client.post(f"/prepare/{action}", json={"draft": draft, **wishes})


def test_the_start_page_has_the_example_first_and_offers_to_adapt_each_scenario(client):
    offered = re.findall(r'href="/prepare\?scenario=([^"]+)"', client.get("/").text)
    assert offered[0] == "example"
    assert sorted(offered) == sorted(shipped("scenarios"))
    assert client.get("/prepare", params={"scenario": str(shipped("scenarios")["example"])}).status_code == 404


def test_the_check_gives_rating_walks_and_warnings(client, draft):
    check = post(client, "check", draft).json()
    assert (check["draft"], check["refusal"], check["warnings"]) == (draft, None, [])
    assert (check["rating"]["xp"], check["rating"]["fits"], len(set(check["walks"]["lengths"]))) == (320, True, 1)
    check = post(client, "check", draft | {"variant": "great-raid", "treasures": []}, teams=3).json()
    assert len(check["picture"]["flags"]) == 3 + 5
    assert "There are fewer than three treasures." in check["warnings"]
    bare = post(client, "check", draft | {"npcs": [], "treasures": []}).json()
    assert bare["warnings"] == ["There are no NPCs and no treasures yet."]


def test_npcs_and_treasures_are_spread_on_request(client, draft):
    spread = post(client, "check", draft, npcs={"zombie": 3}, treasures=["potion-of-speed", None]).json()["draft"]
    assert [npc["monster"] for npc in spread["npcs"]] == ["zombie"] * 3
    assert [treasure["item"] for treasure in spread["treasures"]] == ["potion-of-speed", None]
    assert "the limit is 150" in post(client, "check", draft, npcs={"zombie": 151}).json()["problem"]


def test_a_draft_that_cannot_be_played_is_shown_but_neither_saved_nor_played(client, draft, data):
    draft["npcs"] = [{"monster": "bandit", "at": f"{column}{row}"} for column in "BCDEF" for row in range(10, 16)]
    assert "too small" in post(client, "check", draft).json()["refusal"]
    assert post(client, "save", draft).status_code == post(client, "play", draft).status_code == 400
    assert not (data / "scenarios").exists()


def test_saving_replaces_a_different_scenario_only_when_told_to(client, draft, data):
    draft["name"] = "../Größe"
    assert post(client, "save", draft).json() == post(client, "save", draft).json() == {"file": "groesse.toml"}
    path, changed = data / "scenarios" / "groesse.toml", draft | {"variant": "hill"}
    assert (post(client, "save", changed).status_code, load_scenario(path).variant) == (409, "capture")
    assert (post(client, "save", changed, replace=True).status_code, load_scenario(path).variant) == (200, "hill")
    assert "../Größe" in client.get("/").text
    assert opened(client, "own/groesse.toml")["variant"] == "hill"


def test_the_folder_takes_a_limited_number_of_scenarios(client, draft, monkeypatch):
    monkeypatch.setattr(shelf, "MOST_SAVED", 1)
    assert post(client, "save", draft | {"name": "CON"}).json() == {"file": "con-scenario.toml"}
    assert "already holds 1" in post(client, "save", draft).json()["problem"]


def test_an_own_scenario_with_further_files_is_adapted_and_downloaded_as_one_file(client, data):
    (data / "scenarios").mkdir()
    for path in FIXTURES.glob("*-v1.toml"):
        (data / "scenarios" / path.name).write_bytes(path.read_bytes())
    draft = opened(client, "own/scenario-v1.toml")
    content = post(client, "download", draft).json()["content"]
    assert client.post("/prepare/upload", content=content).json()["draft"] == draft


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_upload_is_read_like_a_file(client, draft, encoding):
    content = EXAMPLE.replace("\n", "\r\n").encode(encoding)
    assert client.post("/prepare/upload", content=content).json()["draft"] == draft


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (EXAMPLE.replace('"bandit"', '"bandid"'), "mine.toml, npcs[7].monster: “bandid” is unknown."),
        (b"\x89PNG\r\n\x1a\n\x81", "mine.toml: This is not a text file"),
        ("", "The file is empty"),
        ("#" * 8_000_001, "larger than the limit of 8 MB"),
    ],
    ids=["typo", "picture", "empty", "large"],
)
def test_a_bad_upload_is_refused_with_its_cause(client, content, message):
    assert message in client.post("/prepare/upload?name=mine.toml", content=content).json()["problem"]


def test_neither_a_draft_nor_an_upload_can_have_a_file_opened(client, draft):
    game_map, character = ((FIXTURES / name).as_posix() for name in ("map-v1.toml", "character-v1.toml"))
    answers = (
        client.post("/prepare/upload", content=EXAMPLE.replace('"village"', f'"{game_map}"')),
        client.post("/prepare/upload", content=EXAMPLE.replace('"rogue"', f'"{character}"')),
        post(client, "check", draft | {"map": game_map}),
    )
    assert all("is another file" in answer.json()["problem"] for answer in answers)


def test_malformed_requests_and_other_sites_are_refused(client, draft):
    for body in ("", "[" * 5_000, '{"draft": []}', '{"draft": {}}', json.dumps({"draft": draft, "teams": 9})):
        assert client.post("/prepare/check", content=body).status_code == 400
    for action in ("check", "upload", "download", "save", "play"):
        answer = client.post(f"/prepare/{action}", json={"draft": draft}, headers={"origin": "http://other.invalid"})
        assert answer.status_code == 403


def test_a_draft_is_played_at_once_against_bots_or_with_links(client, draft):
    seat = post(client, "play", draft, team="black").headers["location"]
    assert seat.startswith("/seat/")
    assert "Your tables" in client.get("/").text
    assert client.get(post(client, "play", draft).headers["location"]).text.count("/join/") == 2
