import tomllib
from functools import cache
from itertools import combinations
from pathlib import Path

import pytest

from tischrunde.core.text import UserError
from tischrunde.ctf.placing.spreading import spread_npcs, spread_treasures
from tischrunde.ctf.placing.walks import distances_from, spread_percent, team_walks, walks_to_enemy
from tischrunde.ctf.scenarios.advice import warnings_for
from tischrunde.ctf.scenarios.fields import squares_of
from tischrunde.ctf.scenarios.library import load_draft, parse_draft, shipped, shipped_maps
from tischrunde.ctf.scenarios.lineup import with_teams
from tischrunde.ctf.scenarios.scenario import Scenario, load_scenario
from tischrunde.ctf.scenarios.writing import to_toml
from tischrunde.ctf.variants import Variant, variants
from tischrunde.fifth.bestiary.encounter import rate_encounter, suggest_roster
from tischrunde.grid.squares import block, feet_between, square_name
from tischrunde.words.language import language

FROZEN = Path(__file__).parent.parent / "fixtures" / "scenario-v1.toml"
FIELD = ("." * 21 + "\n") * 11
TWO_HQS = [{"area": ["A5:C7"], "flag": "B6"}, {"area": ["S5:U7"], "flag": "T6"}]
THREE_HQS = [*TWO_HQS, {"area": ["A9:C11"], "flag": "B10"}]
say = language("en").say


def scenario_on(terrain=FIELD, on_map=None, teams=2, **entries):
    game_map = {"format": "tischrunde-map", "version": 1, "name": "Field", "terrain": terrain, **(on_map or {})}
    teams = [{"id": team, "characters": ["rogue", "paladin", "bard"]} for team in ("red", "black", "blue")[:teams]]
    data = {"format": "tischrunde-scenario", "version": 1, "name": "Test", "map": game_map, "teams": teams}
    return Scenario.fitted(parse_draft(data | entries, "test"))


@cache
def with_six_teams(name):
    return load_scenario(name, variant="great-raid", teams=6)


def split_by(symbol):
    return ("." * 15 + symbol + "." * 5 + "\n") * 11


@pytest.mark.parametrize("teams", range(2, 7))
@pytest.mark.parametrize("variant", variants())
def test_the_example_is_fitted_fairly_to_every_variant_and_number_of_teams(example, variant, teams):
    scenario, rules = load_scenario("example", variant=variant, teams=teams), variants()[variant]
    assert len(scenario.teams) == len(scenario.hqs) == teams
    assert (len(scenario.neutral_flags), bool(scenario.hill)) == (rules.neutral_flags, rules.needs_hill)
    assert scenario.hqs[:2] == example.hqs
    assert spread_percent(team_walks(scenario)) <= 10
    homes = [square for hq in scenario.hqs for square in squares_of(hq.area)]
    squares = [*homes, *scenario.neutral_flags, *scenario.hill, *(one.at for one in scenario.npcs + scenario.treasures)]
    assert len(set(squares)) == len(squares)
    doorsteps = {square for beside in scenario.map.board.beside[: len(scenario.map.doors)] for square in beside}
    assert all(doorsteps.isdisjoint(squares_of(camp.area)) for camp in scenario.hqs[2:])
    assert Scenario.parse(scenario.to_data(), "stored") == scenario


@pytest.mark.parametrize("name", shipped("scenarios"))
def test_every_shipped_scenario_follows_the_advice_and_takes_six_teams(name):
    assert warnings_for(load_scenario(name)) == []
    scenario = with_six_teams(name)
    assert scenario.map.board.lava.isdisjoint(square for hq in scenario.hqs for square in squares_of(hq.area))


def test_the_places_are_the_same_on_every_machine():
    scenario = scenario_on(variant="hill")
    assert ([hq.flag for hq in scenario.hqs], scenario.hill[4]) == ([(3, 1), (19, 1)], (11, 2))


@pytest.mark.parametrize("variant", ["hill", "great-raid"])
def test_a_new_level_moves_nothing_but_the_npcs(variant):
    low, high = (load_scenario("example", variant=variant, teams=3, level=level) for level in (1, 5))
    assert (high.map, high.treasures) == (low.map, low.treasures)
    assert high.npcs != low.npcs


def test_npcs_and_treasures_make_way_for_what_is_placed():
    bare = scenario_on(variant="hill")
    (x, y), (left, top) = bare.hqs[0].flag, bare.hill[0]
    places = {"bandit": (x, y), "goblin": (x + 2, y), "ogre": (left - 1, top - 1), "orc": (10, 9)}
    npcs = [{"monster": monster, "at": square_name(at)} for monster, at in places.items()]
    scenario = scenario_on(variant="hill", npcs=npcs, treasures=[{"at": square_name(bare.hill[4])}, {"at": "A11"}])
    assert scenario.map == bare.map
    assert [feet_between(npc.at, places[npc.monster]) for npc in scenario.npcs] == [15, 5, 5, 0]
    assert [feet_between(t.at, at) for t, at in zip(scenario.treasures, (bare.hill[4], (0, 10)), strict=True)] == [
        10,
        0,
    ]
    assert set(block(scenario.npcs[2].at, 2)).isdisjoint(scenario.hill)


def test_a_third_hq_is_placed_so_that_no_two_teams_meet_first():
    hqs = [{"area": ["AT21:AV23"], "flag": "AU22"}, {"area": ["A11:C13"], "flag": "B12"}]
    scenario = scenario_on(("." * 48 + "\n") * 27, {"hqs": hqs}, teams=3, variant="hill")
    assert spread_percent(team_walks(scenario)) <= 10
    assert spread_percent(walks_to_enemy(scenario)) <= 15


def test_npcs_stay_in_an_hq_or_on_a_hill_that_the_map_has():
    on_map = {"hqs": TWO_HQS[:1], "hill": ["K6"]}
    scenario = scenario_on(on_map=on_map, variant="hill", npcs=bandits("A5", "K6"))
    assert [square_name(npc.at) for npc in scenario.npcs] == ["A5", "K6"]


def test_further_teams_are_ready_made_at_the_scenarios_level_and_size():
    draft = load_draft(FROZEN)
    teams = with_teams(draft, 6).teams
    assert [team.id for team in teams] == ["blue", "yellow", "red", "black", "green", "white"]
    assert {len(team.characters) for team in teams[2:]} == {draft.team_size}
    assert len({character.level for team in teams[2:] for character in team.characters}) == 1
    names = [character.name for team in teams for character in team.characters]
    assert len(set(names)) == len(names)
    assert with_teams(with_teams(draft, 6), 2) == draft


def test_a_variant_of_another_package_gets_what_it_asks_for(monkeypatch):
    class Both(Variant):
        neutral_flags, needs_hill = 2, True

    monkeypatch.setitem(variants(), "both", Both())
    scenario = scenario_on(variant="both")
    assert (len(scenario.hqs), len(scenario.neutral_flags), len(scenario.hill)) == (2, 2, 9)


def test_stored_data_is_never_fitted(example):
    with pytest.raises(UserError) as error:
        Scenario.parse(example.to_data() | {"variant": "hill"}, "stored")
    assert "lacks the neutral flags or the hill" in say(error.value.text)


@pytest.mark.parametrize(
    ("terrain", "on_map", "variant", "message"),
    [
        (split_by("!"), {"hqs": TWO_HQS}, "capture", "Nobody can walk to the flag on T6."),
        (split_by("#"), {"hqs": TWO_HQS[:1], "neutral_flags": ["U1"]}, "small-raid", "walk to the flag on U1."),
        (split_by("@"), {"hqs": TWO_HQS[:1], "hill": ["T1:U2"]}, "hill", "Nobody can walk to the hill at T1."),
        (FIELD, {"hqs": [{"area": ["A1:C1"], "flag": "A1"}]}, "capture", "The HQ at A1 is too small"),
        ("...\n...", {}, "capture", "The map has no room"),
        ("##", {}, "capture", "The map has no room"),
    ],
    ids=["flag", "neutral", "hill", "small-hq", "small-map", "solid"],
)
def test_what_cannot_be_played_is_refused(terrain, on_map, variant, message):
    with pytest.raises(UserError) as error:
        scenario_on(terrain, on_map, variant=variant)
    assert message in say(error.value.text)


def test_a_flag_that_takes_a_climb_can_be_played():
    wall = {"line": [[10, 0], [10, 11]], "height": 2}
    assert min(team_walks(scenario_on(on_map={"hqs": TWO_HQS, "free_walls": [wall]}))) > 18


def bandits(*squares):
    return [{"monster": "bandit", "at": square} for square in squares]


@pytest.mark.parametrize(
    ("terrain", "on_map", "entries", "message"),
    [
        (FIELD, {"hqs": TWO_HQS}, {"npcs": bandits("K5", "K6", "L6")}, "bunched round K5"),
        (FIELD, {"hqs": TWO_HQS}, {"npcs": bandits("A1", "F1", "A11", "F11")}, "nearest to the HQ at B6"),
        (FIELD, {"hqs": TWO_HQS, "hill": ["H6"]}, {"variant": "hill"}, "unequal: from 30\xa0ft to 60\xa0ft"),
        (split_by("!"), {}, {"treasures": [{"at": "U1"}]}, "Nobody can walk to the treasure on U1."),
        (
            FIELD,
            {"hqs": THREE_HQS, "hill": ["K6"]},
            {"variant": "hill", "teams": 3},
            "T6 is at an advantage",
        ),
        (
            FIELD,
            {"hqs": [{"area": [f"{x}5:{x}8"], "flag": f"{x}6"} for x in "BEH"]},
            {"teams": 3},
            "only 15\xa0ft apart",
        ),
    ],
    ids=["bunch", "one-side", "walks", "treasure", "secluded", "huddled"],
)
def test_what_is_unfair_gets_a_warning(terrain, on_map, entries, message):
    assert message in say(warnings_for(scenario_on(terrain, on_map, **entries)))


@pytest.mark.parametrize("teams", [2, 3, 4])
@pytest.mark.parametrize("game_map", shipped_maps())
def test_spread_npcs_and_treasures_follow_the_advice(game_map, teams):
    empty = {"map": shipped_maps()[game_map], "npcs": [], "treasures": []}
    scenario = Scenario.fitted(with_teams(load_draft("example").model_copy(update=empty), teams))
    for seed in range(3):
        spread = scenario.model_copy(update={"npcs": spread_npcs(scenario, suggest_roster(scenario.levels), seed)})
        spread = spread.model_copy(update={"treasures": spread_treasures(spread, [None] * 4, seed)})
        assert Scenario.parse(spread.to_data(), "spread").hqs == scenario.hqs
        assert [warning for warning in warnings_for(spread) if "walks" not in warning.template] == []
        places = [one.at for one in spread.npcs + spread.treasures]
        homes = [square for hq in scenario.hqs for square in squares_of(hq.area)]
        assert all(a != b for a, b in combinations(places, 2))
        assert all(feet_between(place, home) > 5 for place in places for home in homes)


def test_each_team_gets_the_same_npcs_equally_far_from_home(example):
    npcs = spread_npcs(example, {"commoner": 6, "bandit": 4})
    red, black = (distances_from(example.map.board, hq.flag) for hq in example.hqs)
    for kind in ("commoner", "bandit"):
        places = [npc.at for npc in npcs if npc.monster == kind]
        assert abs(sum(red[at] < black[at] for at in places) - sum(black[at] < red[at] for at in places)) <= 1
    assert spread_percent([sum(walk[npc.at] for npc in npcs) for walk in (red, black)]) <= 10


@pytest.mark.parametrize("characters", [2, 6, 9, 18])
def test_a_suggested_roster_fits_at_every_level(characters):
    for level in range(1, 21):
        roster = suggest_roster([level] * characters)
        monsters = [kind for kind, count in roster.items() for _ in range(count)]
        assert rate_encounter([level] * characters, monsters).fits, level


def test_a_roster_fits_only_above_medium_below_deadly_and_within_the_count():
    rosters = (["bandit"] * 8, ["bandit"] * 6 + ["commoner"] * 13, ["bandit"] * 12, ["zombie"] * 4)
    assert [rate_encounter([1] * 6, roster).fits for roster in rosters] == [True, False, False, False]
    assert not rate_encounter([1] * 6, ["commoner"] * 13).fits


@pytest.mark.parametrize("name", [*shipped("scenarios"), FROZEN], ids=lambda name: Path(name).stem)
def test_a_written_scenario_reads_back_the_same_without_other_files(name):
    fitted = load_scenario(name, variant="hill") if name == FROZEN else with_six_teams(name)
    for draft in (load_draft(name), fitted):
        assert parse_draft(tomllib.loads(to_toml(draft)), "written").to_data() == draft.to_data()


def test_a_written_scenario_names_what_is_shipped():
    written = to_toml(load_draft("example"))
    assert 'map = "village"' in written
    assert 'characters = ["rogue", "paladin", "bard"]' in written
    assert len(written.splitlines()) < 40
