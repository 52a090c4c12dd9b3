"""Our own files and dice, damaged at random, are read or refused in words."""

from pathlib import Path
from random import Random

import pytest
from pydantic import TypeAdapter, ValidationError

from fuzzing import with_wrong_bytes, with_wrong_entry
from tischrunde.core.dice import Formula
from tischrunde.core.files import explain, parse_toml
from tischrunde.core.notation import DiceText
from tischrunde.core.text import UserError
from tischrunde.ctf.scenarios.library import parse_draft
from tischrunde.ctf.scenarios.maps import Map
from tischrunde.fifth.characters.character import Character
from tischrunde.words.language import language

FIXTURES = Path(__file__).parents[1] / "fixtures"
READERS = {
    "scenario": lambda data, source: parse_draft(data, source, FIXTURES).map.board,
    "map": lambda data, source: Map.parse(data, source).board,
    "character": lambda data, source: Character.parse(data, source).spawn("a", "red", (0, 0)),
}


@pytest.mark.parametrize("name", ["scenario-v2", "map-v1", "character-v2", "character-v2-unchecked"])
def test_a_damaged_file_is_read_or_refused_by_its_name(name):
    content, random, read = (FIXTURES / f"{name}.toml").read_bytes(), Random(name), []
    whole = parse_toml(content, name)
    for number in range(80):
        try:
            if number % 4:
                data = with_wrong_entry(whole, random)
            else:
                data = parse_toml(with_wrong_bytes(content, random), name)
            read.append(READERS[name.partition("-")[0]](data, name))
        except UserError as error:
            assert language("de").say(error.text).startswith((name, str(FIXTURES)))
    assert 0 < len(read) < 80


def test_mistyped_dice_are_refused_or_stored_as_what_they_mean():
    adapter, random, read = TypeAdapter(DiceText), Random(1), 0
    for _ in range(1_000):
        typed = with_wrong_bytes(random.choice([b"2d6+1", b"W20", b"10 w 8 - 12"]), random).decode("latin-1")
        try:
            assert Formula.parse(adapter.validate_python(typed)) == Formula.parse(typed)
            read += 1
        except ValidationError as error:
            assert "is not a roll of dice" in str(explain(error)[0])
    assert 0 < read < 1_000
