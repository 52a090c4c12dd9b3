"""What the builder page asks of the server."""

import json
import re
import tomllib
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from tischrunde.fifth.characters.character import CLASSES, Character
from tischrunde.server.app import create_app
from tischrunde.server.characters.drafts import draft_of, resolve
from tischrunde.server.site import Site

FIXTURES = Path(__file__).parent.parent / "fixtures"
ADDRESS, HOST = "https://games.example.org/evening/", {"authorization": "Bearer key"}
WIZARD = {"name": "Mara", "class": "wizard", "race": "high-elf", "level": 5}
ARRAY = {"str": 8, "dex": 13, "con": 14, "int": 15, "wis": 12, "cha": 10}


@pytest.fixture(scope="module")
def guest(tmp_path_factory):
    with TestClient(create_app(tmp_path_factory.mktemp("data"), site=Site(ADDRESS, "key")), base_url=ADDRESS) as opened:
        yield opened


@pytest.fixture
def host(guest):
    """Finds the library empty."""
    for entry in guest.app.state.library.entries()[0]:
        guest.app.state.library.delete(entry.key)
    return TestClient(guest.app, base_url=ADDRESS, headers=HOST)


def check(client, build=WIZARD, **draft):
    return client.post("builder/check", json={"draft": {"build": build, **draft}}).json()


def chosen(reply, key):
    return next(pick["chosen"] for pick in reply["view"]["picks"] if pick["key"] == key)


def library(host):
    return host.get("characters/list").json()["characters"]


@pytest.mark.parametrize("job", CLASSES)
def test_class_race_and_level_give_a_whole_character_which_editing_leaves_as_it_is(host, job):
    draft = {"build": {"class": job, "race": "dragonborn", "level": 20}}
    view = check(host, **draft)["view"]
    assert [pick["key"] for pick in view["picks"] if len(pick["chosen"]) < pick["count"]] in ([], ["feats"])
    assert view["sheet"]["cautions"] == []
    character = Character.parse(
        tomllib.loads(host.post("builder/download", json={"draft": draft}).json()["content"]), ""
    )
    assert (character.level, character.spawn("", "", (0, 0)).max_hp) == (20, view["sheet"]["hp"])
    assert resolve(draft_of(character)).outcome == character


def test_a_place_that_the_player_has_opened_stays_open_until_filling_is_asked_for(host):
    picks = {"spells": ["fireball"]}
    assert chosen(check(host, picks=picks), "spells") == ["fireball"]
    filled = check(host, picks=picks, fill=True)
    assert (chosen(filled, "spells")[0], len(chosen(filled, "spells"))) == ("fireball", 9)
    assert (list(filled["draft"]["picks"]), "fill" in filled["draft"]) == (["spells"], False)


def test_a_pick_that_is_no_longer_allowed_is_dropped(host):
    reply = check(host, {**WIZARD, "level": 3}, picks={"spells": ["fireball", "sleep"], "metamagic": ["subtle-spell"]})
    assert reply["draft"]["picks"] == {"spells": ["sleep"]}


def test_an_own_pick_may_rest_on_a_suggested_one(host):
    rogue = {"class": "rogue", "race": "human"}
    skill = chosen(check(host, rogue), "skills")[-1]
    assert chosen(check(host, rogue, picks={"expertise": [skill]}), "expertise") == [skill]


def test_point_buy_says_what_can_be_afforded_and_brings_other_scores_within_the_rules(host):
    scores = check(host, {**WIZARD, "scores": {**ARRAY, "cha": 9}}, method="points")["view"]["scores"]
    assert scores["points"] == 1
    assert [row["id"] for row in scores["rows"] if row["up"]] == ["str", "wis", "cha"]
    assert [row["id"] for row in scores["rows"] if not row["down"]] == ["str"]
    rolled = {**WIZARD, "scores": {**ARRAY, "int": 18}}
    assert check(host, rolled, method="typed")["draft"]["build"] == rolled
    assert check(host, rolled, method="points")["draft"]["build"]["scores"] == ARRAY


def test_what_is_wrong_is_said_in_the_words_of_the_page_and_keeps_it_from_being_saved(host):
    weak = {**WIZARD, "scores": ARRAY, "multiclass": {"barbarian": 1}}
    reply = check(host, weak)
    assert (reply["draft"]["build"], "Strength 13" in reply["problem"]) == (weak, True)
    assert host.post("builder/save", json={"draft": reply["draft"]}).status_code == 400
    assert check(host, {**WIZARD, "scores": {**ARRAY, "int": 99}})["problem"].startswith("Intelligence: This is too")
    assert library(host) == []


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"[]",
        b'{"draft": {"build": {}}}',
        json.dumps({"draft": {"build": {**WIZARD, "scores": {"luck": 15}}}}),
        json.dumps({"draft": {"build": WIZARD, "picks": {"level": ["9"]}}}),
        json.dumps({"draft": {"build": {**WIZARD, "class": "other"}}}),
        json.dumps({"draft": {"build": {**WIZARD, "unchecked": True}}}),
        json.dumps({"draft": {"build": {**WIZARD, "name": "a\0b"}}}),
    ],
)
def test_a_draft_that_the_page_would_not_send_gets_a_sentence(host, body):
    assert host.post("builder/check", content=body).json()["problem"]
    assert host.post("builder/save", content=body).status_code == 400


def test_levelling_up_keeps_the_picks_and_replaces_the_character(host):
    address = host.post("builder/save", json={"draft": {"build": WIZARD}}).json()["address"]
    assert address == "/evening/characters?saved=mara"
    page = host.get("builder?character=mara&up=1").text
    setup = json.loads(re.search("data-setup='([^']*)'", page)[1])
    draft = setup["draft"]
    host.post("builder/save", json={"draft": setup["levelled"], "key": setup["key"]})
    [entry] = library(host)
    assert (entry["level"], entry["character"]["spells"][:-1]) == (6, draft["picks"]["spells"])


def test_an_import_is_not_stored_until_it_is_saved_and_any_figure_can_be_corrected(host):
    draft = host.post("builder/import", content=(FIXTURES / "character-v1.toml").read_bytes()).json()["draft"]
    before = check(host, **draft)["view"]["sheet"]
    freed = check(host, **draft, unchecked=True)
    assert (freed["view"]["sheet"], library(host)) == (before, [])
    draft, mace = freed["draft"], before["attacks"][0]["figures"]
    draft["build"]["figures"] = {"max_hp": 77, "ac": 21, "own_attacks": [{**mace, "name": "<b>", "to_hit": 9}]}
    sheet = check(host, **draft)["view"]["sheet"]
    assert (sheet["hp"], sheet["ac"], sheet["attacks"][1]["text"][:9]) == (77, 21, "+9 to hit")
    assert check(host, **draft, unchecked=False)["view"]["sheet"]["hp"] == before["hp"]
    host.post("builder/save", json={"draft": draft})
    assert [(entry["name"], entry["hp"]) for entry in library(host)] == [("Jörð", 77)]
    assert "notes.txt" in host.post("builder/import?name=notes.txt", content=b"Dear diary").json()["problem"]


@pytest.mark.parametrize("name", ["character-v1.toml", "character-v2.toml", "character-v2-unchecked.toml"])
def test_a_frozen_file_passes_through_the_builder_unchanged(host, name):
    content = (FIXTURES / name).read_bytes()
    draft = check(host, **host.post("builder/import", content=content).json()["draft"])["draft"]
    host.post("builder/save", json={"draft": draft})
    saved, frozen = (
        Character.parse(data, "") for data in (library(host)[0]["character"], tomllib.loads(content.decode()))
    )
    assert (saved.sheet(), saved.gear) == (frozen.sheet(), frozen.gear)


def test_spells_have_their_standing_and_their_name_in_the_other_language(host):
    spells = host.get("builder/choices?lang=de").json()["spells"]
    assert [spells["fireball"][key] for key in ("name", "aliases", "grade")] == ["Feuerball", "Fireball", "enforced"]
    assert (spells["wish"]["grade"], bool(spells["wish"]["note"])) == ("ruled", True)


def test_a_guest_builds_and_hands_in_by_the_invitation_alone(guest, host):
    table = host.post("tables", data={"scenario": "example"})
    code = re.search(r'value="[^"]+/evening/join/(\w+)"', table.text)[1]
    builder, wish = f"join/{code}/builder", {"draft": {"build": WIZARD}}
    assert f"/evening/{builder}" in guest.get(f"join/{code}").text
    page = guest.get("join", params={"code": code.lower(), "build": 1})
    assert set(re.findall(r'(?:href|src|action)="/([^/"]*)', page.text)) == {"evening"}
    assert guest.post(f"{builder}/check", json=wish).json()["view"]["sheet"]["name"] == "Mara"
    wish["draft"]["receipt"] = guest.post(f"{builder}/hand-in", json=wish).json()["receipt"]
    guest.post(f"{builder}/hand-in", json=wish)
    assert [entry["handedIn"] for entry in library(host)] == [True]
    assert "1 handed in" in host.get("").text
    assert guest.post(f"{builder}/save", json=wish).status_code == 404
    assert guest.post(f"{builder}/hand-in", content=b" " * 1_000_001).status_code == 413
    for path in guest.app.openapi()["paths"]:
        if path.startswith(("/builder", "/characters")):
            assert 401 in {guest.request(way, path[1:]).status_code for way in ("GET", "POST")} <= {401, 405}, path
    host.post(f"{table.url}/renew", data={"seat": "invitation"})
    assert guest.post(f"{builder}/hand-in", json=wish).status_code == 404
