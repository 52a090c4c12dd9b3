import re
from pathlib import Path

import pytest

from tischrunde.bots import play_out, seat_bots
from tischrunde.core.text import UserError
from tischrunde.ctf.match import Match
from tischrunde.ctf.scenarios.advice import warnings_for
from tischrunde.ctf.scenarios.scenario import Scenario, load_scenario
from tischrunde.words.language import language

FIXTURES = Path(__file__).parent.parent / "fixtures"
FROZEN = load_scenario(FIXTURES / "scenario-v1.toml")


def load_changed(tmp_path, change):
    for path in FIXTURES.glob("*-v1.toml"):
        content = change(path.read_text("utf-8"))
        (tmp_path / path.name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_scenario(tmp_path / "scenario-v1.toml")


def test_the_frozen_files_of_version_1_open_whole():
    match = Match.new(FROZEN, 1)
    state = match._contest.state
    cleric = state.creatures["blue-jor"]
    assert (cleric.name, cleric.max_hp, cleric.ac, cleric.sheet.slots) == ("Jörð", 24, 16, (4, 2))
    assert cleric.sheet.spells[:5] == ("sacred-flame", "bane", "inflict-wounds", "bless", "cure-wounds")
    assert (cleric.weapons, cleric.pack) == (["mace"], {"holy-symbol": 1, "javelin": 2})
    assert [(p.look, p.locked, p.keyholder, p.hp) for p in state.portals] == [
        ("locked", True, "blue", 14),
        ("open", True, "yellow", 14),
        ("open", False, None, 18),
    ]
    assert [(t.square, t.item) for t in state.treasures] == [((4, 2), "potion-of-speed"), ((3, 1), None)]
    assert (state.creatures["bandit-1"].square, state.flags["yellow"].square, state.fog) == ((4, 0), (8, 1), False)
    play_out(match.start(), seat_bots({"blue": "rusher", "yellow": "rusher"}, 1))
    assert match.rounds <= 30


def test_a_scenario_is_stored_whole(example):
    for scenario in (example, FROZEN):
        assert Scenario.parse(scenario.to_data(), "stored") == scenario


def shout(text):
    """Upper case for keys and words. TOML itself wants true and false in lower case, and names are the user's."""
    return re.sub(
        r'true|false|name = .*|"[\w-]+\.toml"|\w+',
        lambda m: m[0] if re.search(r'true|false|[="]', m[0]) else m[0].upper(),
        text,
    )


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-le"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("sacred-flame", "Sacred Flame").replace("round_limit", "round-limit"),
        lambda text: text.replace('"rogue"', '"\uff52\uff4fgue"'),
        shout,
    ],
)
def test_encoding_line_endings_and_letter_case_do_not_matter(tmp_path, change):
    assert load_changed(tmp_path, change) == FROZEN


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('"bane"', '"bain"', "character-v1.toml, spells[1]: “bain” is unknown. Did you mean “bane”?"),
        ("hold_at_home", "hold_home", "options: “hold_home” is unknown. Did you mean “hold_at_home”?"),
        ("level = 3", "level = 21", "level: This is too much; the limit is 20."),
        ("level = 3", 'level = "three"', "level: Expected a whole number, but found “three”."),
        ('race = "half-elf"', "", "race: This entry is missing."),
        ('"E1"', '"Z9"', "Z9 is outside the map."),
        ('"E1"', '"C3"', "Nobody can stand on C3."),
        ('"E1"', "[4, 0]", "npcs[1].at: “[4, 0]” is not a square."),
        ("_ _ = : ~ . . _ _", "_ _ = :", "terrain: Row 2 has 4 squares, but row 1 has 9."),
        ("~", "?", "Row 2: “?” is unknown."),
        ('flag = "A2"', 'flag = "D2"', "The flag on D2 is outside its HQ."),
        ("[[4, 2.2], [4.2, 3]]", "[[4, 0], [4, 3]]", "Nobody can walk to the flag on I2."),
        ("version = 1\nname = {", "version = 3\nname = {", "map-v1.toml: Version 3 of this format needs a newer"),
        ('"map-v1.toml"', '"character-v1.toml"', 'should begin with format = "tischrunde-map"'),
        ('"map-v1.toml"', '"gone.toml"', "gone.toml: There is no such file."),
        ('"rogue"', '"rouge"', "Did you mean “rogue”?"),
        ("[options]", "[options", "line 10"),
        ("[options]", "x = " + "[" * 5_000, "nested too deeply"),
        ("[options]", "#" * 8_000_001, "larger than the limit of 8 MB"),
        ('"Jörð"', '"\\u001b[2J"', "control characters"),
        ('"Jörð"', '""', "name: This must not be empty."),
    ],
    ids=lambda value: value[:24],
)
def test_a_mistake_is_named_with_its_file_and_place(tmp_path, right, wrong, message):
    with pytest.raises(UserError) as error:
        load_changed(tmp_path, lambda text: text.replace(right, wrong))
    assert message in language("en").say(error.value.text)


def test_a_name_may_hold_no_break_spaces_and_joined_emoji(tmp_path):
    name = "Jörð\xa0\U0001f9d9\u200d\u2640\ufe0f"
    assert load_changed(tmp_path, lambda text: text.replace("Jörð", name)).teams[0].characters[0].name == name


def test_the_example_is_the_rulebooks_and_follows_its_advice(example):
    classes = {team.id: [(c.character_class, c.level) for c in team.characters] for team in example.teams}
    assert classes == {
        "red": [("rogue", 1), ("paladin", 1), ("bard", 1)],
        "black": [("ranger", 1), ("cleric", 1), ("wizard", 1)],
    }
    assert sorted(npc.monster for npc in example.npcs) == ["bandit"] * 4 + ["commoner"] * 6
    assert warnings_for(example) == []


def test_the_example_gives_both_hqs_the_same_chances(example):
    board = example.map.board

    def turned(square):
        return board.width - 1 - square[0], board.height - 1 - square[1], *square[2:]

    for square, steps in board.steps.items():
        assert board.terrain[square] == board.terrain[turned(square)]
        assert {turned(step) for step in steps} == set(board.steps[turned(square)])
    assert {(npc.monster, turned(npc.at)) for npc in example.npcs} == {(npc.monster, npc.at) for npc in example.npcs}
    assert {turned(treasure.at) for treasure in example.treasures} == {treasure.at for treasure in example.treasures}
    assert turned(example.map.hqs[0].flag) == example.map.hqs[1].flag


def test_dice_decide_who_gets_which_hq_and_each_team_starts_rested_in_its_own(example):
    homes = set()
    for seed in range(8):
        view = Match.new(example, seed).view("red")
        homes.add(view.flags["red"].square)
        assert all(view.figures[pc].square in view.hqs["red"] and own.hp == own.max_hp for pc, own in view.own.items())
    assert homes == {hq.flag for hq in example.map.hqs}


def test_departures_from_the_rulebooks_advice_are_warnings(example):
    assert language("en").say(warnings_for(FROZEN)) == (
        "Team Blue has fewer than three characters., Team Yellow has fewer than three characters., "
        "The characters are not all of the same level., "
        "The NPCs are worth 37 XP; between 200 and 500 would fit., There are fewer than three treasures."
    )
    crowded = example.model_copy(update={"npcs": example.npcs * 2})
    assert "more than twice as many NPCs" in language("en").say(warnings_for(crowded))
