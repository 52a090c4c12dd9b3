"""How each thing on a map looks, in a square of one inch. No meaning rests on colour alone."""

from collections.abc import Collection, Iterable, Iterator
from math import atan2, degrees, dist
from typing import Literal

from tischrunde.grid.segments import Segment
from tischrunde.grid.squares import Square
from tischrunde.grid.terrain import Terrain
from tischrunde.printing.emblems import draw_emblem, symbols
from tischrunde.printing.fonts import width_of
from tischrunde.printing.outlines import outline
from tischrunde.printing.pen import INCH, INK, SOFT, WHITE, Pen, Style

MID = INCH / 2
WALL, FREE_WALL = Style(stroke=INK, width=6), Style(stroke=WHITE, width=3.4, dash=(9, 2))
ROCK_FACE = Style(stroke=INK, width=2.6)
EARTH, TILES, GOLD, NIGHT = "#6e4a22", "#b5593a", "#a87a00", "#3d3566"
STEP, LEDGE = Style(stroke=EARTH, width=1.3), Style(stroke=EARTH, width=3)
ROOF = Style(stroke=TILES, width=1.6, dash=(7, 4))
HILL = Style(stroke=GOLD, width=3.5, dash=(3.5, 3.5))

_HATCHING = "".join(f"M{n} 0L0 {n}M72 {n}L{n} 72" for n in range(9, 72, 9)) + "M72 0L0 72"
_GROUNDS = {
    "grass": ("#f1f7e6", "#9dbb78", "M14 30l-2-6M16 30v-8M18 30l2-6M50 52l-2-6M52 52v-8M54 52l2-6"),
    "road": ("#faf1dc", "#c4aa78", "M16 24h3M46 18h2M34 40h3M56 46h2M20 54h2M42 60h3"),
    "stone": ("#f7f5f1", "#c3bdb1", "M14 28l8 3 3 7M44 52l6-5 9 1M48 20l6 3"),
    "floor": ("#fdf6ea", "#e6d5b8", "M0 18h72M0 36h72M0 54h72M46 0v18M20 18v18M54 36v18M28 54v18"),
    "crops": ("#f8efc9", "#a8893a", "".join(f"M{x} {y}v-14m-4 3l4 5 4-5" for x in (18, 36, 54) for y in (32, 56))),
    "water": ("#dceef8", "#4d8fb8", "M10 24q5-6 10 0t10 0t10 0M30 40q5-6 10 0t10 0t10 0M14 54q5-6 10 0t10 0t10 0"),
    "lava": ("#fde2cc", "#d1490f", "M8 34l7-12 7 12 7-12 7 12M34 54l7-12 7 12 7-12 7 12"),
    "deep-lava": ("#f9b98a", "#a82c05", "".join(f"M0 {y}" + "l6-9 6 9" * 6 for y in (25, 39, 53))),
    "rock": ("#e6e2dc", "#8d867b", _HATCHING),
}
_BENEATH = {"tree": "grass", "bush": "grass", "furniture": "floor", "crates": "road", "well": "road"}


def ground_colour(terrain: Terrain) -> str:
    return _GROUNDS.get(_BENEATH.get(terrain.name, terrain.name), _GROUNDS["stone"])[0]


def is_plain(terrain: Terrain) -> bool:
    """A map's picture shows it well enough."""
    return terrain.walkable and not terrain.difficult and f"terrain-{terrain.name}" not in symbols()


def draw_terrain(pen: Pen, terrain: Terrain, x: float, y: float) -> None:
    """All but its ground colour."""

    def draw() -> None:
        if terrain.name in _GROUNDS:
            _, colour, strokes = _GROUNDS[terrain.name]
            pen.path(outline(strokes), Style(stroke=colour, width=1.3 if terrain.difficult else 0.7))
        else:
            draw_emblem(pen, f"terrain-{terrain.name}", MID, MID, 48 if terrain.difficult else 60, ink=0.45)
        if terrain.difficult:
            draw_difficult(pen, 8, 65)
        if terrain.gives_cover:
            draw_cover(pen, 19, 65)

    pen.stamp(f"terrain-{terrain.name}", x, y, draw)


def draw_difficult(pen: Pen, x: float, y: float) -> None:
    with pen.at(x, y):
        pen.path(outline("M0-4L4.5 3.5h-9z"), Style(SOFT))


def draw_cover(pen: Pen, x: float, y: float) -> None:
    with pen.at(x, y):
        pen.path(outline("M-3.5-4h7v4q0 3-3.5 4.5q-3.5-1.5-3.5-4.5z"), Style(WHITE, SOFT, 0.8))
        pen.path(outline("M-3.5-4h3.5v8.5q-3.5-1.5-3.5-4.5z"), Style(SOFT))


def draw_light(pen: Pen, level: Literal["dim", "dark"], x: float, y: float) -> None:
    def draw() -> None:
        pen.circle(0, 0, 3.6, Style(NIGHT if level == "dark" else WHITE, NIGHT, 0.7))
        pen.path(outline("M0-3.6a3.6 3.6 0 0 1 0 7.2z"), Style(NIGHT))

    pen.stamp(f"light-{level}", x, y, draw)


def draw_portal(pen: Pen, line: Segment, *, window: bool, is_open: bool, locked: bool = False, zoom: float = 1) -> None:
    (x1, y1), (x2, y2) = line
    length = dist(*line)
    with pen.at(x1, y1, degrees=degrees(atan2(y2 - y1, x2 - x1))):
        post, half = min(7, length / 6), (4 if window else 5.5) * zoom
        pen.lines([((0, 0), (post, 0)), ((length - post, 0), (length, 0))], Style(stroke=INK, width=6, blunt=True))
        fill = WHITE if is_open else "#cfe8f7" if window else "#d9a866"
        pen.box((post, -half, length - 2 * post, 2 * half), Style(fill, INK, 1.1, (3, 2.5) if is_open else ()))
        if window:
            pen.lines([((post, 0), (length - post, 0)), ((length / 2, -half), (length / 2, half))], Style(stroke=INK))
    if locked:
        draw_emblem(pen, "lock", (x1 + x2) / 2, (y1 + y2) / 2, 20 * zoom)


def draw_label(pen: Pen, x: float, y: float, text: str, size: float, colour: str = INK, room: float = 200) -> None:
    """On a white plate, round the point."""
    width = min(width_of(text, size, True), room) + size * 0.8
    pen.box((x - width / 2, y - size * 0.72, width, size * 1.44), Style(WHITE, colour, size / 14), size / 3)
    pen.text(x, y + size * 0.36, text, size, bold=True, colour=colour, align="centre", room=room)


def border(squares: Iterable[Square], area: Collection[Square], inset: float = 0) -> Iterator[Segment]:
    """The edges of these squares at which their area ends, moved inwards."""
    for x, y, *_ in squares:
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            if (x + dx, y + dy) not in area:
                ends = []
                for ax, ay in ((dy, dx), (-dy, -dx)):
                    goes_on, turns_in = (x + ax, y + ay) in area, (x + ax + dx, y + ay + dy) in area
                    along, out = MID + (inset * turns_in if goes_on else -inset), MID - inset
                    ends.append((x * INCH + MID + dx * out + ax * along, y * INCH + MID + dy * out + ay * along))
                yield ends[0], ends[1]


def draw_slope(pen: Pen, x: float, y: float, dx: int, dy: int, *, ledge: bool) -> None:
    """Along one edge of the higher square, with ticks that point down."""

    def draw() -> None:
        pen.line(MID, -MID, MID, MID, LEDGE if ledge else STEP)
        ticks = range(-32, 33, 8) if ledge else (-24, 0, 24)
        pen.lines([((MID, n), (MID + (9 if ledge else 4), n)) for n in ticks], STEP)

    with pen.at(x + MID, y + MID, degrees=degrees(atan2(dy, dx))):
        pen.stamp("ledge" if ledge else "step", 0, 0, draw)
