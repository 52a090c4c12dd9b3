"""What the form for a game master's own stat block asks of the server."""

import pytest
from fastapi.testclient import TestClient

from tischrunde.server.app import create_app


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with TestClient(create_app(tmp_path_factory.mktemp("data")), base_url="http://localhost") as opened:
        yield opened


def check(client, block, **more):
    return client.post("/prepare/stat-block?lang=de", json={"block": block, **more}).json()


def test_a_block_keeps_what_its_base_has_unless_it_says_otherwise(client):
    reply = check(client, {"name": "Großer Wolf", "based_on": "wolf", "hp": 40, "scores": {"str": 18}})
    figures = reply["figures"]
    assert (figures["hp"], figures["ac"], figures["scores"]["str"], figures["scores"]["dex"]) == (40, 13, 18, 15)
    assert "pack-tactics" in [trait["id"] for trait in reply["traits"]]
    [bite] = reply["attacks"]
    twice = check(client, {**reply["block"], "multiattack": [bite["id"]] * 2})
    assert (bite["name"], twice["key"], len(twice["block"]["multiattack"])) == ("Biss", "grosser-wolf", 2)


def test_all_that_the_form_offers_is_accepted(client):
    choices = client.get("/prepare/stat-block?lang=de").json()
    block = {
        **choices["blank"],
        "traits": [trait["id"] for trait in choices["traits"]],
        "immunities": [*choices["damageTypes"], *choices["weaponDamage"], *choices["conditions"]],
        "attacks": [{**choices["newAttack"], "name": effect, "effect": effect} for effect in choices["onHit"]],
    }
    assert [attack["id"] for attack in check(client, block)["attacks"]] == list(choices["onHit"])


def test_a_mistake_is_named_as_the_form_names_its_field(client):
    wolf = {"name": "Fang", "based_on": "wolf"}
    assert check(client, {**wolf, "hp": 0})["problem"].startswith("TP: ")
    assert "Fang" in check(client, wolf, taken=["FANG"])["problem"]
    assert client.post("/prepare/stat-block", json={"block": []}).status_code == 400
