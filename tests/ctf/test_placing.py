"""HQs, NPCs and treasures on maps that were not drawn for the game."""

import pytest

from tischrunde.core.files import InvalidError
from tischrunde.ctf.match import Match
from tischrunde.ctf.placing.spreading import spread_npcs, spread_treasures
from tischrunde.ctf.placing.walks import spread_percent, team_walks
from tischrunde.ctf.scenarios.fields import squares_of
from tischrunde.ctf.scenarios.library import load_draft
from tischrunde.ctf.scenarios.maps import Map
from tischrunde.ctf.scenarios.scenario import Scenario


def fitted(rows, size=3, variant="capture", **parts):
    game_map = Map.parse({"format": Map.FORMAT, "version": 1, "name": "Test", "terrain": "\n".join(rows), **parts}, "")
    draft = load_draft("example")
    teams = [
        team.model_copy(
            update={"characters": [team.characters[0].model_copy(update={"name": f"No {n}"}) for n in range(size)]}
        )
        for team in draft.teams
    ]
    changes = {"map": game_map, "teams": teams, "variant": variant, "npcs": [], "treasures": []}
    return Scenario.fitted(draft.model_copy(update=changes))


def cells(side, cell):
    """Square rooms, with a locked door in every wall between two."""
    lines, starts = range(cell, side, cell), range(0, side, cell)
    walls = [[[line, 0], [line, side]] for line in lines]
    doors = [[[line, start], [line, start + 1]] for line in lines for start in starts]
    walls, doors = ([*found, *([end[::-1] for end in line] for line in found)] for found in (walls, doors))
    return {"rows": ["_" * side] * side, "walls": walls, "doors": [{"line": line} for line in doors]}


CRAMPED = {
    "one small room": {"rows": ["#" * 10] * 3 + ["###____###"] * 4 + ["#" * 10] * 3},
    "a corridor": {"rows": ["_" * 10, *["#" * 9 + "_"] * 8, "_" * 10]},
    "cupboards": cells(10, 2),
}


@pytest.mark.parametrize("size", [3, 6])
@pytest.mark.parametrize("shape", CRAMPED)
def test_two_teams_fit_on_a_cramped_map(shape, size):
    scenario = fitted(size=size, **CRAMPED[shape])
    first, second = (set(squares_of(hq.area)) for hq in scenario.hqs)
    assert first.isdisjoint(second)
    starts = [figure.square for figure in Match.new(scenario, seed=1).start().full_view().figures.values()]
    assert len(set(starts) & first) == len(set(starts) & second) == size


def test_a_map_with_too_few_squares_is_refused():
    with pytest.raises(InvalidError, match="no room"):
        fitted(["_" * 4] * 3, size=6)


def test_hqs_lie_far_apart_where_every_way_leads_through_a_locked_door():
    walks = team_walks(fitted(**cells(24, 8)))
    assert min(walks) >= 20
    assert spread_percent(walks) <= 10


def test_all_is_placed_in_the_largest_area_though_a_sealed_hall_is_its_largest_room():
    dungeon = cells(15, 5)
    scenario = fitted(**{**dungeon, "rows": [row + "#______" for row in dungeon["rows"]]}, variant="hill")
    things = [*spread_npcs(scenario, {"goblin": 4, "ogre": 1}), *spread_treasures(scenario, [None] * 4)]
    squares = [*(hq.flag for hq in scenario.hqs), *scenario.hill, *(thing.at for thing in things)]
    assert max(x for x, _ in squares) < 15
