"""Files as people save and type them."""

import json
import re
import unicodedata
from pathlib import Path

import pytest
from pydantic import ValidationError

from formats.exports import actor, beyond, career, item, job
from formats.map_files import box, dungeon, portal, uvtt
from tischrunde.core import vocabulary
from tischrunde.core.dice import Formula
from tischrunde.core.files import parse_toml
from tischrunde.core.text import UserError
from tischrunde.ctf.scenarios.library import load_draft, parse_draft
from tischrunde.ctf.scenarios.maps import Map
from tischrunde.fifth.bestiary.monsters import MONSTERS
from tischrunde.fifth.equipment.items import ITEMS
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.formats.characters import import_character
from tischrunde.formats.loose import Node
from tischrunde.formats.maps import import_map
from tischrunde.formats.maps.uvtt import UniversalVtt
from tischrunde.schips.optolith import parse_hero
from tischrunde.words.language import language

FIXTURES = Path(__file__).parent.parent / "fixtures"

# Each <id|what people write> stands for the one or the other.
SCENARIO = """
format = "tischrunde-scenario"
version = 2
name = "Höhle"
variant = "<great-raid|Großer Raubzug>"
npcs = [{ monster = "<brown-bear|Braunbär>", at = "D1" }, { monster = "<höhlenschrat|Höhlenschrat>", at = "C3" }]
treasures = [{ at = "C1", item = "<potion-of-healing|Heiltrank>" }]
terrain = { fall_damage = "<1d6|W6>", shallow_lava_damage = "<2d6-1|2W6 \u2013 1>" }
options = { fog = <false|False> }

[map]
format = "tischrunde-map"
version = 1
name = "Hof"
terrain = "......\\n......\\n......"
light = "<dim|Dämmerlicht>"
roofs = [{ area = ["A1:A3"], height = <2|"3 m"> }]
doors = [{ line = [[1, 0], [1, 1]], kind = "<inner|Innentür>" }]

[[stat_blocks]]
name = "Höhlenschrat"
based_on = "<dire-wolf|Schreckenswolf>"
challenge = <0.5|"0,5">
size = "<medium|Mittelgroß>"
type = "<monstrosity|Monstrosität>"
speed = <25|"7,5 m">
darkvision = <60|"60 ft.">
scores = { <str|"Stärke"> = 15, <dex|GES> = 12 }
resistances = ["<cold|Kälte>"]
immunities = ["<paralyzed|gelähmt>", "<acid|Säureschaden>"]
traits = ["<pack-tactics|Rudeltaktik>"]

[[stat_blocks.attacks]]
name = "Kiesel"
to_hit = 3
damage = "<2d6|2W6>"
type = "<bludgeoning|Wucht>"
reach = <5|"1,5 m">
range = <[20, 60]|"6/18 m">
effect = "<prone|liegend>"

[[teams]]
id = "<green|Grün>"
characters = ["<fighter@3|Kämpferin @ 3>", "<monk-2|Mönch 2>"]

[[teams]]
id = "<white|Weiß>"

[[teams.characters]]
format = "tischrunde-character"
version = 2
name = "True Jörð"
race = "<dragonborn|Drachenblütiger>"
class = "<ranger|Waldläufer>"
level = 2
unchecked = true
scores = { str = 8, dex = 14, con = 13, int = 15, wis = 12, cha = 10 }
skills = ["<survival|Überlebenskunst>"]
spells = ["<hunters-mark|Zeichen des Jägers>"]
choices = { draconic-ancestry = ["<green|Grün>"], ranger-fighting-style = ["<archery|Bogenschießen>"] }
gear = { armor = "<leather-armor|Lederrüstung>", holding = ["<longsword-1|Langschwert +1>"] }
figures = { speed = <30|"9m">, training = ["<light|leichte Rüstung>"], features = ["<darkvision|Dunkelsicht>"] }
"""


def scenario(spell=None):
    return re.sub(r"<(.*?)\|(.*?)>", lambda found: spell(found[2]) if spell else found[1], SCENARIO)


def read_scenario(content, name):
    return parse_draft(parse_toml(content, name), name)


def respelt(umlauts):
    return lambda word: word.translate(dict(zip(map(ord, "äöüÜß"), umlauts.split(), strict=True)))


@pytest.mark.parametrize("spell", [str, str.upper, str.lower, respelt("ae oe ue Ue ss"), respelt("a o u U ss")])
def test_german_names_metres_and_dice_mean_the_same_as_ids_and_feet(spell):
    assert read_scenario(scenario(spell).encode(), "a") == read_scenario(scenario().encode(), "a")


FILES = {
    "scenario.toml": (read_scenario, scenario(str)),
    "map.toml": (import_map, (FIXTURES / "map-v1.toml").read_text("utf-8")),
    "character.toml": (import_character, (FIXTURES / "character-v1.toml").read_text("utf-8")),
    "hero.json": (parse_hero, (FIXTURES / "schips-optolith-hero.json").read_text("utf-8")),
    "foundry.json": (import_character, actor(job("Kämpfer", 3), item("weapon", "Wurfspeer"))),
    "beyond.json": (import_character, beyond(career("Fighter", 3), name="Jörð")),
    "inn.dd2vtt": (import_map, uvtt([box(2, 2, 6, 6)], [portal((2, 3), (2, 4), closed=False)])),
    "crypt.json": (import_map, dungeon([(0, 0, 6, 5)], title="Höhle")),
}
SAVED = {
    "with a mark": lambda text: text.encode("utf-8-sig"),
    "on Windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "as UTF-16": lambda text: text.encode("utf-16"),
    "little end first": lambda text: text.encode("utf-16-le"),
    "big end first": lambda text: text.encode("utf-16-be"),
    "on a Mac": lambda text: unicodedata.normalize("NFD", text).encode(),
    "copied from a page": lambda text: (
        text if text.startswith("{") else f"```toml\n{text}```".replace(" = ", "\xa0= ")
    ).encode(),
    "with loud keys": lambda text: re.sub(r'\w+(?= = |": )', lambda key: key[0].upper(), text).encode(),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", FILES)
def test_every_reader_gives_the_same_however_the_file_was_saved(name, saved):
    read, data = FILES[name]
    text = data if isinstance(data, str) else json.dumps(data, ensure_ascii=False, indent=1)
    stem, ending = name.split(".")
    assert repr(read(SAVED[saved](text), f"{stem}.{ending.upper()}")) == repr(read(text.encode(), name))


@pytest.mark.parametrize("table", [SPELLS, ITEMS, MONSTERS], ids=["spells", "items", "monsters"])
def test_each_entry_is_found_by_its_names(table):
    names = vocabulary.Vocabulary(table)
    pairs = [(key, name) for key, entry in table.items() for name in vocabulary.spellings(entry.label)]
    # The German translation gives two items this name.
    assert {name for key, name in pairs if names.find(name) != key or len(name) > 60} <= {"Perle der Kraft"}


def test_shipped_files_go_by_their_names_and_other_files_by_any_letter_case(tmp_path):
    assert load_draft("Kleiner Raubzug") == load_draft("small-raid")
    (tmp_path / "hof.toml").write_bytes((FIXTURES / "map-v1.toml").read_bytes())
    data = load_draft("example").to_data() | {"npcs": [], "treasures": []}
    assert parse_draft(data | {"map": "Hof.TOML"}, "a", tmp_path).map.name.en == "Yard"
    assert parse_draft(data | {"map": "Burg Kraehenstein"}, "a").map == load_draft("hill").map


@pytest.mark.parametrize("written", [str, float])
@pytest.mark.parametrize("name", ["foundry.json", "beyond.json"])
def test_an_exports_numbers_may_be_texts_or_have_a_point(name, written):
    saves = {"abilities.int.proficient": 0, "abilities.str.proficient": 1}
    text = json.dumps(actor(job("Fighter", 3), **saves) if name == "foundry.json" else FILES[name][1])
    changed = json.dumps(json.loads(text, parse_int=written))
    assert import_character(changed.encode(), name).character == import_character(text.encode(), name).character


@pytest.mark.parametrize(("model", "key"), [(Map, "walls"), (Map, "free_walls"), (UniversalVtt, "line_of_sight")])
def test_a_long_list_is_given_up_at_its_first_mistake(model, key):
    with pytest.raises(ValidationError) as error:
        model.model_validate({key: [["x"] * 50] * 50})
    assert sum(entry["loc"][0] == key for entry in error.value.errors()) == 1


def test_an_actor_with_countless_classes_is_refused_before_they_are_read():
    with pytest.raises(UserError) as error:
        import_character(json.dumps(actor(*[job("Wizard", 1)] * 21)).encode(), "a.json")
    assert language("en").say(error.value.text) == "a.json: items: A character has at most 20 classes."


def test_a_list_that_is_searched_for_each_item_is_gone_through_once():
    root = Node({"values": [{"id": 1}, {"id": 2}]})
    [first] = root.having("values", id="1")
    root.raw.clear()
    assert (first.place, [entry.place for entry in root.having("values", id="2")]) == ("values[1]", ["values[2]"])


def test_ids_need_no_german(monkeypatch):
    monkeypatch.setattr(vocabulary, "translations", None)
    assert vocabulary.Vocabulary(SPELLS).find("Fire Bolt") == "fire-bolt"


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("Braunbär", "Braunbähr", "a.toml, npcs[1].monster: „braunbähr“ ist unbekannt. Meintest du „Braunbär“?"),
        ("Kämpferin", "Kempfer", "a.toml, teams[1].characters[1]: „kempfer“ ist unbekannt. Meintest du „Kämpfer“?"),
        ("Mittelgroß", "XL", "Gigantisch, Riesig, Groß, Mittelgroß, Klein, Winzig."),
        ("Heiltrank", "qqq", "Am nächsten kommen: "),
        ("Heiltrank", "Perle der Kraft", "Schreib eines davon: bead-of-force, pearl-of-power."),
        ('"7,5 m"', '"10 m"', "stat_blocks[1].speed: „10 m“ ist keine ganze Zahl von Feldern."),
        ('"7,5 m"', '"flott"', "„flott“ ist keine Entfernung."),
        ('"7,5 m"', "7,5 m", "in Zeile 26, bei „speed = 7,5 m“"),
        ('"2W6"', '"2W6 1"', "attacks[1].damage: „2W6 1“ ist kein"),
        ("GES = 12", "str = 12", "stat_blocks[1]: scores: "),
        ("level = 2", "level = 2\nlevel = 3", "zum zweiten Mal: level = 3"),
        ("level = 2", "a." * 100_000 + "a = 1", "zu tief verschachtelt"),
        ("GES = 12", ", ".join(f"x{number} = 1" for number in range(2_001)), "scores: Das ist zu viel"),
        ("level = 2", "level = 0x" + "f" * 9_000, "level: Das ist zu viel"),
        ('at = "C1"', "at = 0x" + "f" * 9_000, "treasures[1].at: „…“ ist kein Feld"),
        ('"Hof"', "{ en = " + ("{" + "a." * 150 + "a = ") * 20 + "1" + "}" * 21, "map.name.en: "),
        ("True Jörð", "a" + "\u0301\u0316" * 100_000, "name: Das ist zu viel"),
        ("Braunbär", "a" + "\u0301\u0316" * 100_000, "monster: Das ist zu viel"),
        ("level = 2", "cantrips = [" + '"Feuerbal", ' * 60 + "]", "Meintest du „Feuerball“?"),
    ],
    ids=lambda value: value[:16],
)
def test_a_mistake_is_explained_in_german(right, wrong, message):
    with pytest.raises(UserError) as error:
        read_scenario(scenario(str).replace(right, wrong).encode(), "a.toml")
    assert message in language("de").say(error.value.text)


@pytest.mark.parametrize(
    "notation", ["1 0d6", "2d6 1", "\u0662d6", "d", "2d6+", "2d6+1d4", "9" * 5_000 + "d6"], ids=len
)
def test_what_only_looks_like_dice_is_refused(notation):
    with pytest.raises(ValueError, match="not dice notation"):
        Formula.parse(notation)
