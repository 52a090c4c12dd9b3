"""A scenario's map as SVG paths, at one unit a square, and the heat that is laid over it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby
from math import ceil, sqrt

from tischrunde.ctf.scenarios.fields import squares_of
from tischrunde.ctf.scenarios.scenario import Scenario
from tischrunde.grid.relief import STEP_FEET
from tischrunde.grid.segments import Segment
from tischrunde.grid.squares import Square
from tischrunde.grid.terrain import Terrain

SHADES = 6
_SQUARES_AT_FULL_SIZE = 30
"""On a larger map, signs grow so that they stay readable."""


@dataclass(frozen=True, slots=True)
class Plan:
    """Its paths are by their class in the style sheet."""

    width: int
    height: int
    zoom: float
    picture: str | None
    ground: dict[str, str]
    lines: dict[str, str]


def plan_of(scenario: Scenario) -> Plan:
    game_map, board = scenario.map, scenario.map.board
    ground: dict[str, list[Square]] = defaultdict(list)
    for square, terrain in board.terrain.items():
        if len(square) == 2 and (look := _look(terrain)):
            ground[look].append(square)
    lines = {
        "ledge": _lines(ledge.segment for ledge, drop in board.ledges if drop > STEP_FEET),
        "hill": _outline(scenario.hill),
        "home": "".join(_outline(squares_of(hq.area)) for hq in scenario.hqs),
        "wall": _lines(wall.segment for wall in board.walls),
        "window": _lines(portal.segment for portal in board.portals if portal.is_window),
        "door": _lines(portal.segment for portal in board.portals if not portal.is_window),
    }
    picture = f"data:image/{game_map.picture.kind};base64,{game_map.picture.as_text()}" if game_map.picture else None
    zoom = round(max(board.width, board.height, _SQUARES_AT_FULL_SIZE / 2) / _SQUARES_AT_FULL_SIZE, 2)
    return Plan(board.width, board.height, zoom, picture, {look: _area(part) for look, part in ground.items()}, lines)


def from_above(counts: Iterable[tuple[Square, int]]) -> Counter[Square]:
    """A roof counts as the square beneath it."""
    total: Counter[Square] = Counter()
    for square, count in counts:
        total[square[:2]] += count
    return total


def heat(counts: Mapping[Square, int], most: int) -> dict[int, str]:
    """The area of each shade, from 1. They go by the square root, so that side routes show beside the main one."""
    shades: dict[int, list[Square]] = defaultdict(list)
    for square, count in counts.items():
        shades[ceil(SHADES * sqrt(count / most))].append(square)
    return {shade: _area(squares) for shade, squares in sorted(shades.items())}


def _look(terrain: Terrain) -> str | None:
    if not terrain.walkable:
        return "solid"
    if terrain.lava:
        return "lava"
    return "rough" if terrain.difficult else "indoors" if terrain.indoors else None


def _area(squares: Iterable[Square]) -> str:
    ordered = enumerate(sorted((square[1], square[0]) for square in squares))
    runs = ([at for _, at in run] for _, run in groupby(ordered, lambda entry: (entry[1][0], entry[1][1] - entry[0])))
    return "".join(f"M{run[0][1]} {run[0][0]}h{len(run)}v1h-{len(run)}z" for run in runs)


def _outline(squares: Iterable[Square]) -> str:
    edges = Counter(
        edge
        for x, y in sorted({square[:2] for square in squares})
        for edge in (f"M{x} {y}h1", f"M{x} {y + 1}h1", f"M{x} {y}v1", f"M{x + 1} {y}v1")
    )
    return "".join(edge for edge, count in edges.items() if count == 1)


def _lines(segments: Iterable[Segment]) -> str:
    return "".join(f"M{x1:.5g} {y1:.5g}L{x2:.5g} {y2:.5g}" for (x1, y1), (x2, y2) in segments)
