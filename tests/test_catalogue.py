import json
import re

from babel.messages.pofile import read_po

from catalogue import GERMAN as GERMAN_FILE
from catalogue import PACKAGE, source_texts
from tischrunde.core.catalogue import translation, translations
from tischrunde.core.dice import Formula
from tischrunde.core.text import Feet, Text
from tischrunde.words.language import language

GERMAN = language("de")
SERVER = PACKAGE / "server"


def test_every_text_has_a_german_translation_and_none_is_left_over():
    sources = source_texts()
    assert set(sources) == set(GERMAN.catalogue), "run tools/catalogue.py and fill in the gaps"
    for place in (r"\.py$", r"static/.*\.js$", r"templates/.*\.html$", r"^fifth/.*toml$", r"^schips/.*toml$"):
        assert any(re.search(place, path) for path in sources.values()), f"no text is collected from {place}"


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


def test_scripts_ask_only_for_texts_that_the_catalogue_has():
    """Found without the extractor, which would miss a text that is no literal."""
    for path in SERVER.glob("static/**/*.js"):
        script = path.read_text("utf-8")
        calls = re.findall(r'(?<![\w.])(?<!function )t\(\s*(?:"((?:[^"\\]|\\.)*)")?', script)
        assert [text for text in calls if json.loads(f'"{text}"') not in GERMAN.catalogue] == [], path
        assert not re.search("[äöüÄÖÜ]", script), path


def test_templates_spell_out_nothing_but_names():
    names = r"tischrunde|Capture the Flag|Spezial-Schips|Foundry VTT|D&amp;D (Beyond|5e)|ABCD EFGH JKMN|&\w+;"
    names += r'|/schips|target="_blank"'  # These blocks end up inside a tag.
    for path in SERVER.glob("templates/*.html"):
        markup = re.sub(
            rf"{{{{.*?}}}}|{{%.*?%}}|{{#.*?#}}|<code>.*?</code>|{names}", "", path.read_text("utf-8"), flags=re.S
        )
        labels = re.findall(r' (?:title|placeholder|alt|aria-label|data-empty)="(.*?)"', markup)
        assert re.findall(r"[^\W\d]{2,}", " ".join([re.sub("<[^>]*>", " ", markup), *labels])) == [], path


def test_a_single_text_is_found_as_in_the_whole_catalogue():
    some = dict(list(translations("de").items())[::20])
    assert {english: translation("de", english) for english in some} == some
    assert translation("de", "No such text.") == translation("en", "No such text.") == "No such text."
