"""The host's library of characters."""

import shutil
import tomllib
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from tischrunde.core.files import read_toml
from tischrunde.core.text import UserError
from tischrunde.fifth.characters.character import Character
from tischrunde.server.app import create_app
from tischrunde.server.characters import library as limits
from tischrunde.server.characters.library import Library

FROZEN = Path(__file__).parent.parent / "fixtures" / "character-v1.toml"


def named(name):
    return Character.parse({**read_toml(FROZEN), "name": name}, "")


def names(library):
    return [entry.character.name for entry in library.entries()[0]]


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path / "characters")


@pytest.fixture
def client(tmp_path):
    with TestClient(create_app(tmp_path), base_url="http://localhost") as opened:
        yield opened


def test_characters_outlast_a_restart_and_namesakes_do_not_replace_each_other(tmp_path, library):
    keys = [library.save(named(name)) for name in ("Jörð", "Jörð", "../CON", "龍")]
    assert keys == ["joer", "joer-2", "con-character", "character"]
    assert library.save(named("Anna"), "joer-2") == "joer-2"
    reopened = Library(tmp_path / "characters")
    assert names(reopened) == ["../CON", "Anna", "Jörð", "龍"]
    assert reopened.get("joer") == named("Jörð")


def test_a_frozen_file_is_listed_and_a_damaged_or_newer_one_is_named_and_left_alone(tmp_path, client):
    folder = tmp_path / "characters"
    folder.mkdir()
    shutil.copy(FROZEN, folder / "Old #1.TOML")
    (folder / "cut.toml").write_text('name = "')
    (folder / "newer.toml").write_text('format = "tischrunde-character"\nversion = 99')
    listing = client.get("/characters/list").json()
    [old] = listing["characters"]
    assert (old["id"], old["name"], old["kind"], old["level"]) == ("Old #1", "Jörð", "cleric", 3)
    assert Character.parse(old["character"], "") == named("Jörð")
    assert [Path(problem.split(": ")[0]).name for problem in listing["problems"]] == ["cut.toml", "newer.toml"]
    assert "/characters/Old%20%231/download" in client.get("/characters").text
    assert client.app.state.library.save(named("Newer")) == "newer-2"


def test_a_file_that_is_changed_by_hand_is_read_again(tmp_path, library):
    path = tmp_path / "characters" / f"{library.save(named('Anna'))}.toml"
    assert names(library) == ["Anna"]
    path.write_text(path.read_text("utf-8").replace("Anna", "Annabel"), "utf-8")
    assert names(library) == ["Annabel"]


def test_a_character_is_copied_downloaded_and_deleted_only_after_a_question(client):
    library = client.app.state.library
    key = library.save(named("<i>Anna</i>"))
    page = client.post(f"/characters/{key}/copy").text
    assert ("&lt;i&gt;Anna&lt;/i&gt; (copy)" in page, "<i>" in page) == (True, False)
    downloaded = client.get(f"/characters/{key}/download").text
    assert Character.parse(tomllib.loads(downloaded), "") == library.get(key)
    assert "for good" in client.get(f"/characters/{key}/delete").text
    assert len(names(library)) == 2
    client.post(f"/characters/{key}/delete")
    assert names(library) == ["<i>Anna</i> (copy)"]
    assert "no longer in the library" in client.get(f"/characters/{key}/download").json()["problem"]


def test_trying_a_character_out_seats_it_with_others_of_its_level(client):
    key = client.app.state.library.save(named("Pippa"))
    assert client.post(f"/characters/{key}/try").url.path.startswith("/seat/")
    [table] = client.app.state.hall.store.tables()
    teams = [team["characters"] for team in table.setup["scenario"]["teams"]]
    assert (teams[0][0]["scores"], len(teams[0])) == (named("Pippa").scores, len(teams[1]))
    assert {character["level"] for team in teams for character in team} == {3}


def test_only_the_receipt_replaces_what_was_handed_in_and_only_until_the_host_accepts_it(library):
    own = library.save(named("Host’s"))
    receipt = library.hand_in(named("First"), "table")
    assert library.hand_in(named("Second"), "table", receipt) == receipt
    library.hand_in(named("Elsewhere"), "other table", receipt)
    library.hand_in(named("Guess"), "table", own)
    assert library.save(library.get(receipt), receipt) == "second"
    library.hand_in(named("Third"), "table", receipt)
    waiting = {entry.character.name: entry.handed_in for entry in library.entries()[0]}
    assert waiting == {"Host’s": False, "Second": False, "Elsewhere": True, "Guess": True, "Third": True}


def test_guests_and_the_host_each_have_their_own_room(library, monkeypatch):
    for name, limit in (("MOST_FROM_A_TABLE", 1), ("MOST_HANDED_IN", 2), ("MOST_KEPT", 1)):
        monkeypatch.setattr(limits, name, limit)
    anna = named("Anna")
    library.hand_in(anna, "first")
    with pytest.raises(UserError, match="Too many"):
        library.hand_in(anna, "first")
    library.hand_in(anna, "second")
    with pytest.raises(UserError, match="Too many"):
        library.hand_in(anna, "third")
    key = library.save(anna)
    with pytest.raises(UserError, match="already holds"):
        library.save(anna)
    assert library.save(anna, key) == key
