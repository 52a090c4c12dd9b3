"""A map's picture: in its file, at a table, and on its own route."""

import base64
import io
import json
from pathlib import Path

import pytest
from PIL import Image

from live import Server
from tischrunde.core.files import read_toml
from tischrunde.core.text import UserError
from tischrunde.ctf.scenarios.maps import Map
from tischrunde.ctf.scenarios.scenario import load_scenario
from tischrunde.server.ctf import shown
from tischrunde.server.ctf.gallery import Gallery
from tischrunde.server.ctf.table import Table
from tischrunde.server.site import Site
from tischrunde.words.language import language

FIXTURES = Path(__file__).parents[1] / "fixtures"
PAINTED = read_toml(FIXTURES / "map-v2.toml")


def encoded(size, kind="JPEG", cut=0):
    file = io.BytesIO()
    Image.linear_gradient("L").resize(size).save(file, kind)
    return base64.b64encode(file.getvalue()[: file.tell() - cut]).decode()


def test_a_map_is_written_in_the_first_version_that_can_hold_it():
    plain = read_toml(FIXTURES / "map-v1.toml")
    changes = ({}, {"picture": PAINTED["picture"]}, {"terrain": "\n".join(["." * 200] * 3)})
    assert [Map.parse(plain | change, "").model_dump()["version"] for change in changes] == [1, 2, 2]
    assert Map.parse(PAINTED, "").picture.size == (24, 8)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"picture": "yard.jpg"}, "picture: This is not a whole JPEG or WebP"),
        ({"picture": base64.b64encode(b"<svg/>").decode()}, "not a whole"),
        ({"picture": encoded((200, 200), cut=200)}, "not a whole"),
        ({"picture": encoded((4_097, 1))}, "at most 4096 pixels"),
        ({"picture": "AAAA" * 1_000_001}, "at most 3 MB"),
        ({"terrain": "." * 201}, "1 to 200 rows"),
        ({"walls": [[[0, 0], [200, 200]] * 600]}, "300000 squares long"),
        ({"hill": ["A1:ZZ999"] * 2}, "cover at most"),
    ],
    ids=range(8),
)
def test_a_map_past_its_limits_or_with_a_false_picture_is_refused(change, cause):
    with pytest.raises(UserError) as error:
        Map.parse(PAINTED | change, "yard.toml")
    assert cause in language("en").say(error.value.text)


def test_a_seat_is_told_the_pictures_name_and_may_cache_it(tmp_path):
    game_map = Map.parse(PAINTED | {"terrain": "\n".join(["." * 10] * 10)}, "")
    with Server(tmp_path, lambda address: Site(f"{address}sub", "key")).running() as server:
        token = Table.open(server.hall.store, load_scenario("example", game_map=game_map), [], 1).record.seats[
            "game-master"
        ]
        shown._shown.clear()
        with server.sit(token) as seat, server.client() as client:
            text = seat.socket.recv(timeout=30)
            answer = client.get(f"/sub/map-pictures/{json.loads(text)['board']['picture']}")
            assert client.get(f"/sub/map-pictures/{'0' * 32}.webp").status_code == 404
    assert game_map.picture.as_text() not in text
    assert (answer.content, answer.headers["content-type"]) == (game_map.picture.content, "image/webp")
    assert "immutable" in answer.headers["cache-control"]


def test_a_browser_keeps_a_map_without_its_picture_across_a_restart(tmp_path):
    whole = Map.parse(PAINTED, "")
    kept = Gallery(tmp_path).detach(whole.model_dump(mode="json"))
    shown._shown.clear()
    assert kept["picture"] == whole.picture.name
    assert Map.parse(Gallery(tmp_path).attach(kept), "") == whole
    (tmp_path / kept["picture"]).write_bytes(b"<html>")
    assert Map.parse(Gallery(tmp_path).attach(kept), "").picture is None
