"""Draws landscapes from a seed until one is fair."""

from typing import Any

from tischrunde.core.files import known, slug
from tischrunde.core.text import Text, UserError
from tischrunde.ctf.scenarios.maps import Map
from tischrunde.ctf.teams import TEAMS
from tischrunde.grid.squares import square_name
from tischrunde.mapmaking.cavern import draw_cavern
from tischrunde.mapmaking.goals import place_goals
from tischrunde.mapmaking.homes import plan_homes
from tischrunde.mapmaking.luck import Luck
from tischrunde.mapmaking.names import make_name
from tischrunde.mapmaking.routes import has_separate_routes
from tischrunde.mapmaking.ruin import draw_ruin
from tischrunde.mapmaking.sketch import Sketch, block_name
from tischrunde.mapmaking.village import draw_village

STYLES = {"village": Text("Village"), "cavern": Text("Cavern"), "ruin": Text("Ruin")}
MIN_SIZE = 30
MAX_SIZE = 60

_PAINTERS = {"village": draw_village, "cavern": draw_cavern, "ruin": draw_ruin}
_USUAL_SIZES = {2: 37, 3: 37, 4: 37, 5: 41, 6: 43}
_ATTEMPTS = 200


def style_for(seed: int) -> str:
    return list(STYLES)[seed % len(STYLES)]


def generate_map(seed: int, teams: int, style: str | None = None, size: int | None = None) -> Map:
    """`size` is the width in squares. An even one grows by one, so that the map has a middle square."""
    if not 2 <= teams <= len(TEAMS):
        raise UserError(Text("A match has 2 to {most} teams.", most=len(TEAMS)))
    if size is not None and not MIN_SIZE <= size <= MAX_SIZE:
        raise UserError(Text("A generated map is {least} to {most} squares wide.", least=MIN_SIZE, most=MAX_SIZE))
    style = style_for(seed) if style is None else known(str(slug(style)), STYLES)
    width = (size or _USUAL_SIZES[teams]) | 1
    head = {"format": Map.FORMAT, "version": 1, "name": make_name(Luck(seed, f"name/{teams}"), style)}
    for attempt in range(_ATTEMPTS):
        if game_map := _attempt(Luck(seed, f"{style}/{teams}/{attempt}"), head, teams, style, width):
            return game_map
    raise UserError(Text("This seed gives no fair map. Try another seed or a larger size."))


def _attempt(luck: Luck, head: dict[str, Any], teams: int, style: str, width: int) -> Map | None:
    sketch = Sketch(width, width * 3 // 4 | 1 if teams == 2 else width, teams if teams in (2, 4) else 1)
    homes = plan_homes(sketch, luck, teams)
    _PAINTERS[style](sketch, luck, homes)
    data = head | sketch.to_data()
    board, hqs = Map.model_validate(data).board, [twin for home in homes for twin in sketch.twin_boxes(home.area)]
    goals = place_goals(sketch, luck, board, hqs) if has_separate_routes(board, hqs) else None
    if goals is None:
        return None
    data["hqs"] = [{"area": [block_name(hq)], "flag": square_name(at)} for hq, at in zip(hqs, goals.flags, strict=True)]
    data["hill"] = [block_name(goals.hill)]
    data["neutral_flags"] = list(map(square_name, goals.neutral_flags))
    return Map.model_validate(data)
