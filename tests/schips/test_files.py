"""Optolith heroes, exported tables, and the command line."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from typer.testing import CliRunner

from schips_table import REGULAR, SHARED, needs_shared, reference, say, told
from tischrunde.cli import app
from tischrunde.core.dice import ScriptedDice, SeededDice
from tischrunde.core.text import UserError
from tischrunde.schips import commands as do
from tischrunde.schips import export_table, import_table, load_hero
from tischrunde.schips.log import KINDS
from tischrunde.schips.optolith import MAX_HERO_BYTES, parse_hero
from tischrunde.schips.state import State
from tischrunde.schips.terms import ATTRIBUTES, GAME_MASTER
from tischrunde.words.schips_log import Chronicler

FIXTURES = Path(__file__).parent.parent / "fixtures"
HERO, TABLE = FIXTURES / "schips-optolith-hero.json", FIXTURES / "schips-table-v1.json"
VALUES = dict(zip(ATTRIBUTES, (11, 13, 15, 17, 9, 10, 12, 14), strict=True))
WRONG_FILES = {
    "empty": (b" \n", "is empty"),
    "cut off": (HERO.read_bytes()[:200], "cut off"),
    "a PDF": (b"%PDF-1.7\n%\x81\xe2\xe3\xcf\n", "not a text file"),
    "an array": (b"[1, 2]", "This is not"),
    "another tool's": (b'{"name": "Akra", "system": {"abilities": {}}}', "This is not"),
    "deeply nested": (b"[" * 100_000, "nested too deeply"),
}


def read(traits=None, attr=None, **more):
    values = [{"id": f"ATTR_{number}", "value": value} for number, value in enumerate(VALUES.values(), 1)]
    owned = {key: [{"tier": tier}] if isinstance(tier, int) else tier for key, tier in (traits or {}).items()}
    data = {"name": "Alrik", "r": "R_1", "attr": {"values": values, **(attr or {})}, "activatable": owned, **more}
    return parse_hero(json.dumps(data).encode())


def why(reader, *arguments, **more):
    with pytest.raises(UserError) as error:
        reader(*arguments, **more)
    return say(error.value.text)


def test_a_hero_is_read_by_ids_with_the_defaults_for_what_is_missing():
    hero = load_hero(HERO)
    sheet = hero.sheet
    assert list(sheet.attributes.values()) == [12, 8, 15, 8, 8, 13, 11, 8]
    assert (sheet.talents, sheet.gifted, sheet.inept) == ({"klettern": 4, "singen": 10}, ["singen"], ["zechen"])
    assert (sheet.energies, sheet.schips, sheet.regeneration) == ({"lep": 25, "asp": 34}, 4, {"lep": 2})
    assert (sheet.abilities, sheet.initiative, sheet.dodge) == ({"erholsame-regeneration": 1}, 13, 7)
    assert (sheet.pact.kind, sheet.patron) == ("minor", "nagrach")
    assert "Nagrach. Please confirm" in say(hero.warnings)


@pytest.mark.parametrize(("race", "base"), [("R_1", 5), ("R_2", 2), ("R_3", 5), ("R_4", 8), ("R_9", 5)])
def test_lep(race, base):
    hero = read({"ADV_25": 4, "DISADV_28": 1}, {"lp": 2, "permanentLP": {"lost": 1}}, r=race)
    assert (hero.sheet.energies, "species" in say(hero.warnings)) == ({"lep": base + 24 + 4}, race == "R_9")


def test_asp_and_kap():
    traits = {"SA_70": 1, "SA_255": 1, "ADV_23": 3, "DISADV_26": 1, "SA_772": 2}
    traits |= {"SA_682": 1, "ADV_24": 1, "DISADV_27": 3, "SA_563": 1}
    sheet = read(traits, {"ae": 4, "kp": 1, "permanentKP": {"lost": 3, "redeemed": 1}}).sheet
    assert (sheet.asp, sheet.kap) == (20 + 17 + 2 + 12 + 4, 20 + 11 - 2 + 6 + 1 - 2)
    assert [read({tradition: 1}).sheet.asp for tradition in ("SA_677", "SA_679")] == [29, 20]
    assert "tradition is unknown" in say(read({"ADV_50": 1, "SA_70": []}).warnings)


def test_regeneration_traits_pech_and_levelled_abilities():
    traits = {"DISADV_40": 2, "ADV_42": 1, "SA_254": 2, "DISADV_39": 1, "SA_566": 3, "SA_257": [{}], "SA_577": []}
    sheet = read({**traits, "DISADV_31": 2, "SA_1133": 3, "ADV_4": [{"sid": "SPELL_1"}]}).sheet
    assert (sheet.regeneration, sheet.steady) == ({"lep": -2, "asp": 3, "kap": 2}, ["asp"])
    assert (sheet.schips, sheet.abilities, sheet.gifted) == (1, {"heilkraft": 3}, [])


def test_old_files_list_attributes_as_triples():
    assert read(attr={"values": [["ATTR_2", 14, 0]]}).sheet.attribute("kl") == 14


def test_pacts():
    assert read(pact={"category": 1, "level": 2, "domain": 1}).sheet.pact.kind == "fairy"
    assert read(pact={"category": 2, "level": 3, "domain": 13}).sheet.pact.kind == "soul"
    for domain in (99, "None"):
        hero = read(pact={"category": 2, "level": 1, "domain": domain})
        assert (hero.sheet.pact, "enter the pact" in say(hero.warnings)) == (None, True)


def arm(technique, name="Arm", **more):
    return {"name": name, "combatTechnique": f"CT_{technique}", "damageDiceNumber": 1, "damageDiceSides": 6, **more}


def armed(*items, **more):
    return read(belongings={"items": {f"ITEM_{number}": item for number, item in enumerate(items)}}, **more)


@pytest.mark.parametrize(
    ("item", "values"),
    [
        # MU 11, FF 9, GE 10 and KK 14 add 1, 0, 0 and 2. Swords are at 13, bows at 10, and all else at 6.
        (arm(12, at=-1, pa=-1, damageFlat=4, primaryThreshold={"threshold": 12}), (13, 8, None, "1d6+6")),
        (arm(12, primaryThreshold={"threshold": [7, 13]}), (14, 9, None, "1d6+3")),
        (arm(3, primaryThreshold={"primary": "ATTR_6_8", "threshold": 13}), (7, 3, None, "1d6+1")),
        (arm(3, damageFlat=-1, primaryThreshold={"threshold": 14}), (7, 3, None, "1d6-1")),
        (arm(10, at=-9, pa=2), (0, 9, None, "1d6")),
        (arm(6), (7, None, None, "1d6")),
        (arm(2, damageFlat=5), (None, None, 10, "1d6+5")),
        (arm(14, damageDiceNumber=None), (None, None, 6, None)),
    ],
)
def test_a_weapons_values_follow_from_technique_attributes_and_modifiers(item, values):
    [weapon] = armed(item, {"name": "Rope"}, ct={"CT_12": 13, "CT_2": 10}).sheet.weapons
    assert (weapon.at, weapon.pa, weapon.fk, weapon.damage) == values


def test_the_optional_higher_parry_counts_and_weapons_that_do_not_fit_are_named():
    odd = (arm(3, at=1), arm(99, "Ray"), arm(3, "Bomb", damageDiceNumber=50))
    hero = armed(arm(3), arm(3), *odd, rules={"higherParadeValues": 2})
    assert [(weapon.name, weapon.pa) for weapon in hero.sheet.weapons] == [("Arm", 5)]
    assert "could not be imported: Arm, Ray, Bomb." in say(hero.warnings)
    assert "imported: 20, 21." in say(armed(*(arm(3, str(number)) for number in range(22))).warnings)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("case", [str, str.upper, str.lower])
def test_a_hero_is_the_same_however_the_file_was_saved(encoding, case):
    text = case(HERO.read_text("utf-8")).replace(case("Yasmina Löwenzahn"), "Yasmina Löwenzahn")
    assert parse_hero(text.replace("\n", "\r\n").encode(encoding)).sheet == load_hero(HERO).sheet


@pytest.mark.parametrize(
    ("word", "typo", "place"),
    [
        ("attr", "atr", "hero.json:"),
        ("talents", "talnets", "hero.json:"),
        ("tier", "teir", "activatable.ADV_14"),
        ("redeemed", "redemed", "attr.permanentae"),
        ("ATTR_7", "ATR_7", "attr.values[1].id"),
        ("TAL_3", "TLA_3", "talents"),
        ("DISADV_48", "DISADV48", "activatable"),
    ],
)
def test_a_typo_in_a_hero_names_file_place_and_the_nearest_word(word, typo, place):
    message = why(parse_hero, HERO.read_bytes().replace(f'"{word}"'.encode(), f'"{typo}"'.encode()))
    assert message.startswith("hero.json") and place in message
    assert message.endswith(f"“{typo}” is unknown. Did you mean “{word}”?")


def test_the_order_of_keys_does_not_matter():
    items = {"ITEM_10": arm(3, "Last"), "ITEM_9": arm(3, "First")}
    assert [weapon.name for weapon in read(belongings={"items": items}).sheet.weapons] == ["First", "Last"]
    backwards = json.loads(TABLE.read_bytes(), object_pairs_hook=lambda pairs: dict(reversed(pairs)))
    assert list(import_table(json.dumps(backwards).encode()).state.heroes) == ["hero-1", "hero-2"]


def test_a_talent_of_a_later_book_is_named():
    assert "left out: TAL_60." in say(read(talents={"TAL_60": 3}).warnings)


def test_a_wrong_value_is_named_by_its_place():
    assert "attr.values[1].value: Expected a whole" in why(read, attr={"values": [{"id": "ATTR_1", "value": "x"}]})
    assert "larger than the limit" in why(parse_hero, b" " * (MAX_HERO_BYTES + 1))


@needs_shared
def test_every_tradition_agrees_with_the_reference():
    facts = reference("optolith_facts")
    for energy, group in (("asp", "magical_traditions"), ("kap", "blessed_traditions")):
        for number, entry in facts[group].items():
            primary = VALUES.get(str(entry["primary"]).lower(), 0) * entry.get("factor", 1)
            assert read({number: 1}).sheet.energies[energy] == 20 + int(primary + 0.5), entry["name"]


@needs_shared
def test_the_sample_heroes():
    rows = [line.split("\t") for line in (SHARED / "samples" / "expected.tsv").read_text("utf-8").splitlines()]
    heroes = {row[1]: dict(pair.split("=") for pair in row[2].split()) for row in rows if row[0] == "hero"}
    assert heroes
    for file, expected in heroes.items():
        sheet = load_hero(SHARED / "samples" / file).sheet
        assert {key: json.dumps(getattr(sheet, key)) for key in expected} == expected, file


@pytest.mark.parametrize("kind", WRONG_FILES)
@pytest.mark.parametrize("reader", [parse_hero, import_table])
def test_a_wrong_file_gets_a_clear_message(reader, kind):
    content, message = WRONG_FILES[kind]
    assert message in why(reader, content)


# Exports


def test_an_export_of_version_1_opens_whole_and_plays_on():
    table = import_table(TABLE.read_bytes(), dice=ScriptedDice([10]))
    frozen = json.loads(TABLE.read_bytes())
    assert json.loads(export_table(table))["log"] == frozen["log"]
    assert table.state.model_dump(mode="json", exclude_unset=True) == frozen["state"]
    assert "Belhalhar tempts Jägerin. “Blood!”" in told(table, table.events, "hero-2")
    assert "Belhalhar" not in "".join(told(table, table.events, "hero-1"))
    for command in (do.Substitute("hero-1", "boron"), do.Check("hero-1", "at", "Sword"), do.Accept("hero-2")):
        table.act(command)
    alrik = table.hero("hero-1")
    assert (alrik.pool, alrik.penalty, alrik.roll.target) == ([REGULAR, "nagrach"], 1, 13)


def test_exactly_the_events_that_can_be_worded_are_let_in():
    assert {name[4:].replace("_", "-") for name in vars(Chronicler) if name.startswith("_on_")} == KINDS


def test_a_newer_export_says_so():
    assert "needs a newer" in why(import_table, TABLE.read_bytes().replace(b'"version": 1', b'"version": 2'))


def places(data):
    for key in list(data if isinstance(data, dict) else range(len(data))):
        yield data, key
        if isinstance(data[key], dict | list) and key != "sheet":
            yield from places(data[key])


def play_on(table):
    for viewer in (GAME_MASTER, "hero-1"):
        told(table, table.events, viewer)
    for hero in list(table.state.heroes):
        table.offers(hero)
        steps = (do.Substitute(hero, None), do.Accept(hero), do.Check(hero, "at", "Sword"), do.Damage(hero, "Sword"))
        for command in (*steps, do.Spend(hero, "verteidigung", table.hero(hero).pool[:1]), do.NextTurn()):
            with suppress(UserError):
                told(table, table.act(command, confirmed=True), GAME_MASTER)
    State.model_validate(table.state.model_dump())


def test_a_damaged_export_is_refused_or_safe_to_play_on():
    """Each value in turn is left out or replaced."""
    data, damages, opened = json.loads(TABLE.read_bytes()), [999, "x", None, -1, [], {}], 0
    for number, (parent, key) in enumerate(places(data)):
        whole = parent.copy()
        if number % 4:
            parent[key] = damages[number % len(damages)]
        else:
            del parent[key]
        content = json.dumps(data).encode()
        parent.clear()
        parent.update(whole) if isinstance(whole, dict) else parent.extend(whole)
        try:
            table = import_table(content, dice=SeededDice(number))
        except UserError as error:
            assert say(error.text).startswith("table.json")
            continue
        opened += 1
        play_on(table)
    assert opened > 50


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"luck": 1', '"luck": 0, "Luck": 0', "twice"),
        ('"pool": ["regular", "boron"]', '"pool": ["regular", "boron", "kor", "kor", "kor"]', "do not fit"),
        ('"pool": ["regular", "boron"]', '"pool": ["regular", "boron", "zeus"]', "no Schip “zeus”"),
        ('"pool": ["regular", "boron"]', '"pool": ["regular", "borron"]', "Did you mean “boron”?"),
        ('"pool"', '"pol"', "table.json, state.heroes.hero-1: “pol” is unknown. Did you mean “pool”?"),
        ('"id": "npc-1"', '"id": "hero-1"', "twice"),
        ('"subject": "mu"', '"subject": "luck"', "“luck” is unknown"),
        ('["joined"', '["jioned"', "Did you mean “joined”?"),
    ],
)
def test_a_hand_edited_export_is_refused_with_the_cause(old, new, message):
    assert message in why(import_table, TABLE.read_text("utf-8").replace(old, new).encode())


def test_a_figure_at_its_limit_is_not_pushed_over_it():
    table = import_table(TABLE.read_bytes().replace(b'"penalty": 1,', b'"penalty": 999,'))
    table.act(do.Substitute("hero-1", REGULAR))
    table.act(do.SkillCheck("hero-1", "klettern"), dice=[2, 2, 2])
    use = do.Spend("hero-1", "qualitaet", ("nagrach",))
    assert "beyond what" in why(table.act, use, dice=[1, 1], confirmed=True)


# The command line


def run(*arguments):
    return CliRunner().invoke(app, ["schips", *map(str, arguments), "--lang", "en"])


def test_the_hero_command():
    assert "LP 25, AE 34, Schips 4" in run("hero", HERO).stdout
    data = json.loads(run("hero", HERO, "--json").stdout)
    assert (data["name"], data["lep"], data["kap"], data["schips"]) == ("Yasmina Löwenzahn", 25, None, 4)


def test_the_odds_command():
    assert "Success: 80.3%" in run("odds", "--attributes", "12/13/14", "--skill", 7).stdout
    plain, gifted, inept = (
        json.loads(run("odds", "--attributes", "13,14,15", "--skill", 7, "--modifier", -1, "--json", *flag).stdout)
        for flag in ((), ("--gifted",), ("--inept",))
    )
    assert plain == {"success": 6425 / 8000, "qs": [2605 / 8000, 1636 / 8000, 2184 / 8000, 0, 0, 0]}
    assert inept["success"] < plain["success"] < gifted["success"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("hero", "nobody.json"), "no such file"),
        (("hero", FIXTURES), "cannot be read"),
        (("hero", TABLE), "not a hero from Optolith"),
        (("odds", "--attributes", "12,13", "--skill", 7), "not three numbers"),
        (("odds", "--attributes", "12,13,14", "--skill", -1), "--skill"),
        (("odds", "--attributes", "12,13,14", "--skill", 7, "--modifier", -12), "below 1"),
    ],
)
def test_bad_input_exits_with_2_and_a_message(arguments, message):
    result = run(*arguments)
    assert (result.exit_code, message in result.stderr, result.stdout) == (2, True, "")
