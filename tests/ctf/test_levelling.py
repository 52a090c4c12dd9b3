"""Ready-made characters at every level, and scenarios that are rebuilt at another."""

import tomllib
from pathlib import Path

import pytest

from arena import ENGLISH
from tischrunde.core.files import read_toml
from tischrunde.core.text import UserError
from tischrunde.ctf.scenarios.advice import warnings_for
from tischrunde.ctf.scenarios.levelling import at_level, with_level
from tischrunde.ctf.scenarios.library import load_draft, parse_draft, ready_made, shipped, shipped_characters
from tischrunde.ctf.scenarios.scenario import Scenario, load_scenario
from tischrunde.ctf.scenarios.writing import to_toml
from tischrunde.fifth.characters.character import Character
from tischrunde.fifth.characters.classes import CLASSES, RACES
from tischrunde.fifth.characters.completion import finished
from tischrunde.fifth.characters.picks import every_pick
from tischrunde.fifth.equipment.treasure_tables import treasures_for
from tischrunde.fifth.magic.spell import SPELLS

FIXTURES = Path(__file__).parent.parent / "fixtures"


def frozen(name):
    return Character.parse(read_toml(FIXTURES / f"{name}.toml"), name)


def example_with(*characters):
    data = read_toml(shipped("scenarios")["example"])
    data["teams"][0]["characters"] = list(characters)
    return parse_draft(data, "file")


def test_the_ready_made_characters_have_every_class_and_race():
    characters = shipped_characters().values()
    assert ({one.character_class for one in characters}, {one.race for one in characters}) == (set(CLASSES), set(RACES))


@pytest.mark.parametrize("job", CLASSES)
def test_a_ready_made_character_is_legal_and_complete_at_every_level(job):
    for level in range(2, 21):
        character = ready_made(job if level % 2 else f"{job}-2", level)
        assert finished(character) == character
        assert [p.key for p in every_pick(character) if p.open and not p.optional and p.sort != "spell"] == []
        assert not any(SPELLS[spell].ruled for spell in (*character.cantrips, *character.spells))


@pytest.mark.parametrize("job", ["cleric", "druid", "sorcerer", "wizard"])
def test_a_ready_made_caster_has_spells_of_each_level_that_it_reaches(job):
    for level in (3, 5, 7, 9, 11, 13):
        sheet = ready_made(job, level).sheet()
        assert {SPELLS[spell].level for spell in sheet.spells} == set(range(len(sheet.slots) + 1))


def test_gear_improves_with_the_level():
    gear = [ready_made("fighter", level).gear for level in (1, 5, 17)]
    assert [(one.armor, *one.holding) for one in gear] == [
        ("chain-mail", "longsword"),
        ("splint-armor", "longsword-1"),
        ("plate-armor-2", "longsword-3"),
    ]
    assert "component-pouch" in ready_made("ranger", 2).gear.pack


def test_a_scenario_names_a_ready_made_character_with_its_level():
    draft = example_with("Barbarian @ 5", "monk-2@20", "druid")
    assert draft.teams[0].characters == [ready_made("barbarian", 5), ready_made("monk-2", 20), ready_made("druid")]
    assert tomllib.loads(to_toml(draft))["teams"][0]["characters"] == ["barbarian@5", "monk-2@20", "druid"]


@pytest.mark.parametrize("name", ["monk@21", "monk@0", "monk@", "monk@five"])
def test_a_level_out_of_range_is_refused(name):
    with pytest.raises(UserError) as refused:
        example_with(name)
    assert "is not a level from 1 to 20" in ENGLISH.say(refused.value.text)


def test_a_renamed_ready_made_character_goes_up_and_down_with_its_gear():
    renamed = ready_made("paladin").model_copy(update={"name": "Ada"})
    assert at_level(renamed, 12).gear == ready_made("paladin", 12).gear
    assert at_level(at_level(renamed, 12), 1) == renamed


def test_an_own_character_keeps_its_picks_and_gear():
    before = frozen("character-v1")
    after = at_level(before, 9)
    assert (after.name, after.race, after.level, after.gear) == ("Jörð", "half-elf", 9, before.gear)
    assert (after.spells[:2], after.skills[:2], len(after.improvements)) == (before.spells, before.skills, 4)


def test_an_own_character_loses_what_a_lower_level_does_not_allow():
    lower = at_level(frozen("character-v2"), 4)
    assert (lower.classes, lower.feats, lower.improvements) == ({"paladin": 2, "warlock": 2}, [], [])
    assert lower.choices["eldritch-invocations"] == ["agonizing-blast", "beguiling-influence"]
    assert "fireball" not in lower.sheet().spells
    assert at_level(frozen("character-v2"), 1).classes == {"paladin": 1}
    assert at_level(frozen("character-v2"), 12).classes == {"paladin": 4, "warlock": 8}


def test_an_unchecked_characters_figures_move_with_its_level():
    before = frozen("character-v2-unchecked")
    higher, lower = (at_level(before, level).spawn("R", "red", (0, 0)) for level in (13, 2))
    assert lower.max_hp < 70 < higher.max_hp
    assert [pc.weapon("own:Arc Pistol").to_hit for pc in (lower, higher)] == [8, 11]
    assert (lower.sheet.spells, lower.sheet.slots, higher.sheet.slots) == (("cure-wounds",), (4,), (4, 2))
    assert [(pc.ac, pc.scores["dex"], pc.scores["int"]) for pc in (lower, higher)] == [(19, 16, 22), (19, 18, 22)]


@pytest.mark.parametrize("level", [3, 11, 20])
def test_a_scenario_at_another_level_follows_the_advice(level):
    scenario = load_scenario("example", level=level)
    assert (set(scenario.levels), scenario.treasure_table) == ({level}, treasures_for(level))
    assert warnings_for(scenario) == []
    assert Scenario.parse(scenario.to_data(), "stored") == scenario


def test_a_scenario_at_its_own_level_stays_as_it_is(example):
    assert load_scenario("example", level=1) == example


def test_an_own_treasure_table_stays_and_one_character_can_change_alone():
    draft = load_draft("example").model_copy(update={"treasure_table": ["dagger"]})
    assert with_level(draft, 5).treasure_table == ["dagger"]
    assert with_level(draft, 5, ("black", 1)).levels == [1, 1, 1, 1, 5, 1]
