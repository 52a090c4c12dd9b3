"""The signs that occur on a map, each with its meaning."""

from collections.abc import Callable, Iterator
from functools import partial

from tischrunde.core.text import Feet, Text
from tischrunde.ctf.teams import neutral_flag
from tischrunde.grid.relief import STEP_FEET
from tischrunde.grid.terrain import TERRAINS, Terrain
from tischrunde.printing import map_signs as signs
from tischrunde.printing.emblems import draw_emblem
from tischrunde.printing.flow import Row, draw_rows, height_of, paragraph
from tischrunde.printing.map_drawing import MapDrawing
from tischrunde.printing.map_signs import MID
from tischrunde.printing.pen import INCH, INK, RULE, Pen, Style, colour_of

_Sign = Callable[[Pen], None]
_COLUMNS, _SIDE = 4, 22
_ACROSS = ((0, MID), (INCH, MID))


def legend_rows(drawing: MapDrawing) -> list[Row]:
    width, entries = drawing.job.width / _COLUMNS, list(_entries(drawing))

    def draw(line: list[tuple[Text, _Sign]], pen: Pen) -> None:
        for number, (meaning, sign) in enumerate(line):
            with pen.at(number * width, 2, _SIDE / INCH):
                sign(pen)
            words = paragraph(drawing.job.say(meaning), width - _SIDE - 10, 6.3)
            draw_rows(pen, words, number * width + _SIDE + 5, 3 + (_SIDE - height_of(words)) / 2)

    return [Row(_SIDE + 5, partial(draw, entries[n : n + _COLUMNS])) for n in range(0, len(entries), _COLUMNS)]


def _entries(drawing: MapDrawing) -> Iterator[tuple[Text, _Sign]]:
    game_map, scenario = drawing.map, drawing.scenario
    for terrain in TERRAINS.values():
        if terrain.symbol in game_map.terrain and not (game_map.picture and signs.is_plain(terrain)):
            yield terrain.label, partial(_terrain, terrain)
    used = [terrain for terrain in TERRAINS.values() if terrain.symbol in game_map.terrain]
    ledges = {ledge for *_, ledge in drawing.slopes(drawing.open)}
    portals, hq = [*game_map.doors, *game_map.windows], drawing.hq_look(0)[1]
    locks = drawing.secrets and any(door.is_locked for door in game_map.doors)
    portal = partial(signs.draw_portal, line=_ACROSS, window=False, is_open=False, zoom=1.6)
    others: list[tuple[object, Text, _Sign]] = [
        (any(t.difficult for t in used), Text("Difficult terrain"), _large(signs.draw_difficult)),
        (any(t.gives_cover for t in used), Text("half cover"), _large(signs.draw_cover)),
        (game_map.walls, Text("Wall"), lambda pen: pen.lines([_ACROSS], signs.WALL)),
        (game_map.free_walls, Text("Free-standing wall, with its height"), _free_wall),
        (game_map.doors, Text("Door"), portal),
        (locks, Text("Locked door"), partial(portal, locked=True)),
        (game_map.windows, Text("Window"), partial(portal, window=True)),
        (any(p.open for p in portals), Text("Open at the start"), partial(portal, is_open=True)),
        (False in ledges, Text("Step of {height}; the ticks point down", height=Feet(STEP_FEET)), _slope(False)),
        (True in ledges, Text("Ledge to climb; the ticks point down"), _slope(True)),
        (game_map.roofs, Text("Roof, with its height"), _frame(Style(stroke=signs.TILES, width=3, dash=(10, 6)))),
        (drawing.dim & drawing.open, Text("Dim light"), _large(lambda pen, x, y: signs.draw_light(pen, "dim", x, y))),
        (drawing.dark & drawing.open, Text("Darkness"), _large(lambda pen, x, y: signs.draw_light(pen, "dark", x, y))),
        (True, Text("HQ, and the place of its flag"), _frame(Style(stroke=hq, width=4), "flag", hq)),
        (scenario.hill, Text("Hill"), _frame(signs.HILL, "crown", signs.GOLD)),
        (scenario.neutral_flags, Text("Neutral flag"), _frame(Style(), "flag", colour_of(neutral_flag(1)))),
        (scenario.treasures, Text("Treasure"), _frame(Style(), "chest")),
    ]
    yield from ((meaning, sign) for occurs, meaning, sign in others if occurs)


def _terrain(terrain: Terrain, pen: Pen) -> None:
    pen.box((0, 0, INCH, INCH), Style(signs.ground_colour(terrain), RULE, 1.5))
    signs.draw_terrain(pen, terrain, 0, 0)


def _free_wall(pen: Pen) -> None:
    pen.lines([_ACROSS], signs.WALL)
    pen.lines([_ACROSS], signs.FREE_WALL)


def _large(draw: Callable[[Pen, float, float], None]) -> _Sign:
    def sign(pen: Pen) -> None:
        with pen.at(MID, MID, 4):
            draw(pen, 0, 0)

    return sign


def _slope(ledge: bool) -> _Sign:
    return lambda pen: signs.draw_slope(pen, 0, -MID, 0, 1, ledge=ledge)


def _frame(style: Style, emblem: str = "", colour: str = INK) -> _Sign:
    def sign(pen: Pen) -> None:
        pen.box((3, 3, INCH - 6, INCH - 6), style)
        if emblem:
            draw_emblem(pen, emblem, MID, MID, 48, colour)

    return sign
