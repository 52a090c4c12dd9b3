import re

from babel.messages.pofile import read_po

from catalogue import GERMAN as GERMAN_FILE
from catalogue import source_texts
from tischrunde.core.dice import Formula
from tischrunde.core.text import Feet, Text
from tischrunde.words.language import language

GERMAN = language("de")


def test_every_text_has_a_german_translation_and_none_is_left_over():
    assert set(source_texts()) == set(GERMAN.catalogue), "run tools/catalogue.py and fill in the gaps"


def test_the_catalogue_is_read_as_babel_reads_it():
    with GERMAN_FILE.open("rb") as file:
        assert GERMAN.catalogue == {entry.id: entry.string for entry in read_po(file) if entry.id and entry.string}


def test_translations_keep_their_placeholders():
    for english, german in GERMAN.catalogue.items():
        assert set(re.findall(r"\{\w*\}", english)) == set(re.findall(r"\{\w*\}", german)), english


def test_german_has_neither_feet_nor_d20():
    assert [text for text in GERMAN.catalogue.values() if re.search(r"\b\d*d\d+\b|\d\s(ft|Fuß)\b", text)] == []


def test_distances_and_dice_follow_the_language():
    values = [Feet(5), Feet(30), Formula(2, 4, 2)]
    assert language("en").say(values).split() == ["5", "ft,", "30", "ft,", "2d4+2"]
    assert GERMAN.say(values).split() == ["1,5", "m,", "9", "m,", "2W4+2"]


def test_a_users_text_is_neither_translated_nor_filled_in():
    assert GERMAN.say(Text("{name}", name=["Shield", "{name}"])) == "Shield, {name}"
