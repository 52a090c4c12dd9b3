import pytest

from tischrunde.core.files import read_toml
from tischrunde.ctf.match import Match
from tischrunde.ctf.scenarios.advice import warnings_for
from tischrunde.ctf.scenarios.fields import squares_of
from tischrunde.ctf.scenarios.library import shipped
from tischrunde.ctf.scenarios.maps import Map
from tischrunde.ctf.scenarios.scenario import load_scenario
from tischrunde.fifth.characters.character import Character
from tischrunde.fifth.terms import modifier
from tischrunde.grid.routes import router_for
from tischrunde.server.ctf.boards import present_board

MAPS = {name: Map.parse(read_toml(path), name) for name, path in shipped("maps").items()}
VARIANTS = ("raise", "small-raid", "great-raid", "deathmatch", "ghost", "hill")

each_map = pytest.mark.parametrize("name", MAPS)
each_scenario = pytest.mark.parametrize("name", ["example", *VARIANTS])


def turner(game_map, inset=1):
    """Turns squares, or with no inset corners, by a quarter on a map for four teams and otherwise by a half."""
    right, bottom = game_map.board.width - inset, game_map.board.height - inset
    if len(game_map.hqs) == 4:
        return lambda place: (right - place[1], place[0], *place[2:])
    return lambda place: (right - place[0], bottom - place[1], *place[2:])


def walks(game_map, start):
    board = game_map.board
    return router_for(board).distances(start, [0] * len(board.portals), blocked=board.mask(board.lava))


def test_each_variant_has_a_scenario_and_each_map_is_used():
    scenarios = {name: load_scenario(name) for name in shipped("scenarios") if name != "duel"}
    assert {name: s.variant for name, s in scenarios.items()} == {"example": "capture", **{v: v for v in VARIANTS}}
    assert {s.map.name.en for s in scenarios.values()} == {game_map.name.en for game_map in MAPS.values()}
    assert any(len(s.teams) == 4 for s in scenarios.values())


@each_scenario
def test_a_scenario_follows_the_advice_and_favours_no_side(name):
    scenario = load_scenario(name)
    assert warnings_for(scenario) == []
    names = [character.name for team in scenario.teams for character in team.characters]
    assert len(set(names)) == len(names)
    places = {npc.at: npc.monster for npc in scenario.npcs} | {place.at: "treasure" for place in scenario.treasures}
    turn = turner(scenario.map)
    assert {turn(square): what for square, what in places.items()} == places
    assert set(places) <= set(walks(scenario.map, scenario.map.hqs[0].flag))


def test_the_duel_is_three_plain_fighters_a_side_fifteen_squares_apart_on_open_ground():
    scenario = load_scenario("duel")
    board, view = scenario.map.board, Match.new(scenario, seed=1).full_view()
    assert (scenario.variant, scenario.npcs, board.width, board.height) == ("deathmatch", [], 20, 20)
    assert not (board.opaque or board.difficult)
    assert sorted(figure.square[0] for figure in view.figures.values()) == [2, 2, 2, 17, 17, 17]
    for own in view.own.values():
        assert (own.sheet.level, own.ac, own.hp, own.weapons) == (1, 16, 12, ["longsword"])
        assert modifier(own.scores["str"]) + own.sheet.proficiency == 5
    assert warnings_for(scenario) == []


def test_the_characters_are_legal_and_have_names_of_their_own():
    characters = [Character.parse(read_toml(path), name) for name, path in shipped("characters").items()]
    assert len({character.name for character in characters}) == len(characters) >= 12
    assert {character.level for character in characters} == {1}


@each_map
def test_a_map_is_the_same_when_turned(name):
    game_map = MAPS[name]
    board, turn, turn_corner = game_map.board, turner(game_map), turner(game_map, 0)
    for square in board.squares:
        assert (board.terrain[turn(square)], board.floor[turn(square)]) == (board.terrain[square], board.floor[square])
        assert set(board.steps[turn(square)]) == set(map(turn, board.steps[square]))
        assert board.climbs[turn(square)] == {turn(other): peak for other, peak in board.climbs[square].items()}
    flags = [hq.flag for hq in game_map.hqs]
    homes = squares_of(block for hq in game_map.hqs for block in hq.area)
    lights = board.unmask(board.dim), board.unmask(board.dark)
    for squares in (flags, homes, game_map.neutral_flags, squares_of(game_map.hill), *lights):
        assert set(map(turn, squares)) == set(squares)
    for portals in (game_map.doors, game_map.windows):
        looks = {frozenset(portal.line): portal.model_dump(exclude={"line"}) for portal in portals}
        assert {frozenset(map(turn_corner, line)): look for line, look in looks.items()} == looks


@each_map
def test_all_ground_can_be_reached_without_lava_or_climbing(name):
    game_map = MAPS[name]
    board = game_map.board
    ground = {s for s, terrain in board.terrain.items() if terrain.walkable and not terrain.lava and len(s) == 2}
    goals = {*(hq.flag for hq in game_map.hqs), *game_map.neutral_flags, *squares_of(game_map.hill)}
    assert (ground | goals) - set(walks(game_map, game_map.hqs[0].flag)) == set()


@pytest.mark.parametrize("name", ["cavern", "arena"])
def test_the_first_of_five_neutral_flags_is_equally_far_for_all(name):
    game_map = MAPS[name]
    assert len(game_map.neutral_flags) == 5
    assert len({walks(game_map, hq.flag)[game_map.neutral_flags[0]] for hq in game_map.hqs}) == 1


def test_the_first_two_hqs_of_the_arena_are_opposite():
    arena = MAPS["arena"]
    turn = turner(arena)
    assert turn(turn(arena.hqs[0].flag)) == arena.hqs[1].flag


def test_the_browser_gets_heights_roofs_and_light():
    keep, cavern = present_board(MAPS["keep"]), present_board(MAPS["cavern"])
    assert (keep["heights"][0][0], keep["heights"][11][15]) == (0, 20)
    assert sorted((roof["height"], len(roof["squares"])) for roof in keep["roofs"]) == [(15, 9)] * 2 + [(25, 9)] * 2
    assert {wall["height"] for wall in keep["freeWalls"]} == {5, 10}
    assert {light for row in keep["light"] for light in row} == {"bright"}
    assert {light for row in cavern["light"] for light in row} == {"bright", "dim", "dark"}
