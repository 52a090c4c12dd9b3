"""The preparation page's requests for levels, and for a scenario's own stat blocks."""

import pytest
from fastapi.testclient import TestClient

from tischrunde.ctf.scenarios.library import load_draft
from tischrunde.ctf.scenarios.scenario import load_scenario
from tischrunde.grid.squares import square_name
from tischrunde.server.app import create_app
from tischrunde.server.ctf.drafts import present_draft
from tischrunde.server.ctf.gallery import Gallery

CLAW = {"name": "Pranke", "to_hit": 6, "damage": "2d6+4", "type": "slashing"}
TROLL = {"name": "Höhlentroll", "based_on": "ogre", "challenge": 3, "attacks": [CLAW], "multiattack": ["Pranke"] * 2}


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="module")
def post(data):
    example = present_draft(load_draft("example"), Gallery(data))
    with TestClient(create_app(data), base_url="http://localhost") as client:
        yield lambda action, draft=None, **wishes: client.post(
            f"/prepare/{action}", json={"draft": example | (draft or {}), **wishes}
        ).json()


def levels(check):
    return [character["level"] for team in check["draft"]["teams"] for character in team["characters"]]


def test_a_level_for_all_brings_fitting_npcs_and_a_level_for_one_does_not(post):
    check = post("check", level=9)
    assert (levels(check), check["warnings"], check["rating"]["fits"]) == ([9] * 6, [], True)
    assert check["draft"]["treasure_table"] == check["treasureTable"]
    check = post("check", level=20, only=["red", 2])
    assert (levels(check), check["rating"]["xp"]) == ([1, 1, 20, 1, 1, 1], 320)
    assert "is not a level from 1 to 20" in post("check", level=21)["problem"]


def test_a_further_team_brings_fitting_npcs_if_they_fitted_before(post):
    assert post("check", teams=3)["rating"]["fits"]
    lone = [{"monster": "bandit", "at": "K11"}]
    assert post("check", {"npcs": lone}, teams=3)["draft"]["npcs"] == lone


def test_placed_hqs_and_the_hill_stay_when_the_level_or_the_npcs_change(post):
    first = post("check", {"variant": "hill"}, teams=3)
    assert first["picture"] == post("check", first["draft"], level=5)["picture"]
    on_the_hill = {"monster": "bandit", "at": square_name(first["picture"]["hill"][0])}
    check = post("check", first["draft"] | {"npcs": [on_the_hill]})
    assert (check["picture"], check["draft"]["map"]) == (first["picture"], "village")
    assert check["npcs"][0] not in check["picture"]["hill"]
    assert check["draft"]["npcs"][0]["at"] == square_name(check["npcs"][0])


def test_an_own_stat_block_is_spread_rated_and_saved(post, data):
    check = post("check", {"stat_blocks": [TROLL]}, npcs={"höhlentroll": 2}, treasures=[None] * 4)
    assert check["ownMonsters"]["höhlentroll"]["note"].startswith("Challenge 3, 700 XP")
    assert (check["spans"], check["rating"]["xp"]) == ([2, 2], 1400)
    saved = load_scenario(data / "scenarios" / post("save", check["draft"])["file"])
    assert present_draft(saved, Gallery(data)) == check["draft"]
    assert post("check", check["draft"], level=20)["draft"]["stat_blocks"] == check["draft"]["stat_blocks"]
    assert "is unknown" in post("check", npcs={"höhlentroll": 1})["problem"]
