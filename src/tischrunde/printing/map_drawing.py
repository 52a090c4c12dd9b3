"""Draws any part of a scenario's map, at one inch a square."""

import io
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from reportlab.lib.utils import ImageReader

from tischrunde.core.text import Feet, Text
from tischrunde.ctf.scenarios.fields import squares_of
from tischrunde.ctf.teams import TEAMS, neutral_flag
from tischrunde.fifth.equipment.treasure_tables import TREASURES
from tischrunde.grid.relief import STEP_FEET
from tischrunde.grid.segments import Segment, without_gaps
from tischrunde.grid.squares import SQUARE_FEET, Square, square_name
from tischrunde.printing import map_signs as signs
from tischrunde.printing.emblems import draw_emblem
from tischrunde.printing.job import Job
from tischrunde.printing.map_signs import MID
from tischrunde.printing.markers import draw_token
from tischrunde.printing.pen import INCH, INK, RULE, SOFT, WHITE, Box, Pen, Style, colour_of

Window = tuple[range, range]
"""Columns and rows."""

HQ_COLOUR = "#1f6f78"
_SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))
_FINEST_TEXTURE = 0.1
"""Below this scale, terrain is only its colour."""


class MapDrawing:
    def __init__(self, job: Job, secrets: bool) -> None:
        self.job, self.secrets, self.scenario = job, secrets, job.scenario
        self.map = job.scenario.map
        self.board = board = self.map.board
        self.whole: Window = (range(board.width), range(board.height))
        self.open = {s for s, terrain in board.terrain.items() if len(s) == 2 and terrain.name != "rock"}
        self.in_sight: set[tuple[int, ...]] = {
            (x + dx, y + dy) for x, y in self.open for dx in (-1, 0, 1) for dy in (-1, 0, 1)
        }
        self.in_sight |= board.roofs.keys()
        xs, ys = zip(*self.in_sight, strict=True)
        self.used: Window = (self.whole[0][max(min(xs), 0) : max(xs) + 1], self.whole[1][max(min(ys), 0) : max(ys) + 1])
        """Without the solid rock round it."""
        self.dim, self.dark = ({s for s in board.unmask(mask) if len(s) == 2} for mask in (board.dim, board.dark))
        self.roofs: dict[int, set[Square]] = defaultdict(set)
        for square, height in board.roofs.items():
            self.roofs[height].add(square)

    def shows_something(self, window: Window) -> bool:
        return not (self.open.isdisjoint(_squares(window)) and self.board.roofs.keys().isdisjoint(_squares(window)))

    def draw(self, pen: Pen, window: Window, scale: float = 1) -> None:
        """With the map's corner at the origin. At a smaller `scale`, fine print is left out and signs grow."""
        squares, zoom = _squares(window), max(1, 0.3 / scale)
        self._ground(pen, window, scale)
        self._relief(pen, squares, scale)
        self._light(pen, squares, scale)
        self._areas(pen, squares, zoom)
        self._walls(pen, window, min(zoom, 2))
        self._roofs(pen, squares, scale)
        if scale == 1:
            self._fine_print(pen, squares)
        self._places(pen, window, zoom, scale)
        if self.secrets:
            self._npcs(pen, window)

    def _ground(self, pen: Pen, window: Window, scale: float) -> None:
        terrain, (columns, rows), pictured = self.board.terrain, window, self.map.picture is not None
        if pictured:
            self._picture(pen)
        colours: dict[str, list[Box]] = defaultdict(list)
        for y in rows:
            for colour, run in groupby(((x, y) for x in columns), self._colour):
                if colour:
                    row = list(run)
                    colours[colour].append((row[0][0] * INCH, y * INCH, len(row) * INCH, INCH))
        blank = colours.pop(WHITE, [])
        for colour, boxes in colours.items():
            pen.boxes(boxes, Style(colour, opacity=0.6 if pictured else 1))
        left, top, right, bottom = (n * INCH for n in (columns.start, rows.start, columns.stop, rows.stop))
        if scale >= _FINEST_TEXTURE:
            for x, y in _squares(window):
                if self._colour((x, y)) not in (None, WHITE):
                    signs.draw_terrain(pen, terrain[x, y], x * INCH, y * INCH)
            grid: list[Segment] = [((x, top), (x, bottom)) for x in range(left, right + 1, INCH)]
            grid += [((left, y), (right, y)) for y in range(top, bottom + 1, INCH)]
            if pictured:
                pen.lines(grid, Style(stroke=WHITE, width=1.8, opacity=0.5))
            pen.lines(grid, Style(stroke=INK, width=0.6, opacity=0.5))
        else:
            solid = [(x * INCH, y * INCH, INCH, INCH) for x, y in _squares(window) if not terrain[x, y].walkable]
            pen.boxes(solid, Style(RULE))
        pen.boxes(blank, Style(WHITE, WHITE, 1))
        if not pictured:
            pen.lines(signs.border(self.open.intersection(_squares(window)), self.open), signs.ROCK_FACE)

    def _colour(self, square: Square) -> str | None:
        """None where the picture shows. Rock that nobody comes near gets no ink."""
        if square not in self.in_sight:
            return WHITE
        terrain = self.board.terrain[square]
        return None if self.map.picture and signs.is_plain(terrain) else signs.ground_colour(terrain)

    def _picture(self, pen: Pen) -> None:
        picture, width, height = self.map.picture, self.board.width * INCH, self.board.height * INCH
        assert picture is not None

        def draw() -> None:
            pen.canvas.transform(1, 0, 0, -1, 0, height)
            pen.canvas.drawImage(ImageReader(io.BytesIO(picture.content)), 0, 0, width, height)

        pen.stamp("picture", 0, 0, draw, max(width, height))

    def slopes(self, squares: Iterable[Square]) -> Iterator[tuple[Square, int, int, bool]]:
        """Each with its higher square, the way down, and whether it is a ledge."""
        floor = self.board.floor
        for x, y in (square for square in squares if floor[square] and square in self.open):
            for dx, dy in _SIDES:
                if (x + dx, y + dy) in self.open and (drop := floor[x, y] - floor[x + dx, y + dy]) > 0:
                    yield (x, y), dx, dy, drop > STEP_FEET

    def _relief(self, pen: Pen, squares: list[Square], scale: float) -> None:
        for (x, y), dx, dy, ledge in self.slopes(squares):
            if ledge or scale >= _FINEST_TEXTURE:
                signs.draw_slope(pen, x * INCH, y * INCH, dx, dy, ledge=ledge)

    def _light(self, pen: Pen, squares: list[Square], scale: float) -> None:
        for area, opacity in ((self.dim, 0.05), (self.dark, 0.11)):
            shaded = [(x * INCH, y * INCH, INCH, INCH) for x, y in squares if (x, y) in area and (x, y) in self.open]
            pen.boxes(shaded, Style(signs.NIGHT, opacity=opacity))
            for x, y, *_ in shaded if scale >= _FINEST_TEXTURE else ():
                signs.draw_light(pen, "dark" if area is self.dark else "dim", x + 63, y + 9)

    def _walls(self, pen: Pen, window: Window, zoom: float) -> None:
        walls = [_scaled(wall.segment) for wall in self.board.walls if _near(window, wall.segment)]
        if self.map.picture:
            pen.lines(walls, Style(stroke=WHITE, width=6.5 * zoom, opacity=0.85))
        pen.lines(walls, Style(stroke=INK, width=(3.5 if self.map.picture else signs.WALL.width) * zoom))
        gaps = [portal.segment for portal in self.board.portals if _near(window, portal.segment)]
        for wall in self.map.free_walls:
            lines = (line for line in pairwise(wall.line) if line[0] != line[1])
            pieces = [_scaled(piece) for line in lines if _near(window, line) for piece in without_gaps(line, gaps)]
            pen.lines(pieces, signs.WALL)
            pen.lines(pieces, signs.FREE_WALL)
            for (x1, y1), (x2, y2) in pieces:
                if max(abs(x2 - x1), abs(y2 - y1)) >= INCH or ((x1, y1), (x2, y2)) == pieces[0]:
                    signs.draw_label(
                        pen, (x1 + x2) / 2, (y1 + y2) / 2, self.job.say(Feet(wall.height * SQUARE_FEET)), 7
                    )
        for door in self.map.doors:
            if _near(window, door.line):
                locked = self.secrets and door.is_locked and not door.open
                signs.draw_portal(pen, _scaled(door.line), window=False, is_open=door.open, locked=locked, zoom=zoom)
        for pane in self.map.windows:
            if _near(window, pane.line):
                signs.draw_portal(pen, _scaled(pane.line), window=True, is_open=pane.open, zoom=zoom)

    def _roofs(self, pen: Pen, squares: list[Square], scale: float) -> None:
        for height, area in self.roofs.items():
            covered = [square for square in squares if square in area]
            pen.lines(signs.border(covered, area, 13), signs.ROOF)
            for x, y in covered:
                if scale == 1 and (x - 1, y) not in area and (x, y - 1) not in area:
                    label = self.job.say(Text("Roof {height}", height="+" + self.job.say(Feet(height))))
                    signs.draw_label(pen, x * INCH + 42, y * INCH + 25, label, 6.5, signs.TILES, 48)

    def _fine_print(self, pen: Pen, squares: list[Square]) -> None:
        for square in (square for square in squares if self.board.terrain[square].walkable):
            x, y = square[0] * INCH, square[1] * INCH
            if self.map.picture:
                pen.box((x + 4, y + 4.5, 4 * len(square_name(square)) + 2, 7.5), Style(WHITE, opacity=0.8), 1.5)
            pen.text(x + 5, y + 10.3, square_name(square), 5.5, colour=SOFT)
            if height := self.board.floor[square]:
                signs.draw_label(pen, x + 54, y + 63, f"+{self.job.say(Feet(height))}", 6, signs.EARTH, 23)

    def hq_look(self, index: int) -> tuple[Text, str]:
        """Its name and colour. An HQ that dice will assign has a number."""
        if self.scenario.options.assign_hq:
            return Text("HQ {name}", name=index + 1), HQ_COLOUR
        team = self.scenario.teams[index].id
        return Text("HQ {name}", name=TEAMS[team]), colour_of(team)

    def _places(self, pen: Pen, window: Window, zoom: float, scale: float) -> None:
        scenario, say = self.scenario, self.job.say
        spots: list[tuple[Square, str, str, str]] = []
        for index, hq in enumerate(scenario.hqs):
            name, colour = self.hq_look(index)
            spots.append((hq.flag, "flag", colour, say(name)))
        if hill := scenario.hill:
            spots.append((sorted(hill)[len(hill) // 2], "crown", signs.GOLD, say(Text("Hill"))))
        for number, square in enumerate(scenario.neutral_flags, 1):
            spots.append((square, "flag", colour_of(neutral_flag(number)), str(number)))
        spots += [(treasure.at, "chest", INK, str(n)) for n, treasure in enumerate(scenario.treasures, 1)]
        for square, emblem, colour, label in spots:
            if _near(window, ((square[0], square[1]),) * 2):
                with pen.at(square[0] * INCH + MID, square[1] * INCH + MID, zoom):
                    pen.circle(0, -2, 21, Style(WHITE, colour, 1.2, (3, 2)))
                    draw_emblem(pen, emblem, 0, -3, 28, colour)
                    signs.draw_label(pen, 0, 22, self._where(label, square), 8 if scale == 1 else 19, colour)
        for treasure in scenario.treasures if self.secrets and scale == 1 else ():
            x, y = treasure.at[:2]
            if _near(window, ((x, y), (x, y))):
                content = TREASURES[treasure.item].label if treasure.item else Text("Roll on the table")
                signs.draw_label(pen, x * INCH + MID, y * INCH + 17, say(content), 5.5, room=66)

    def _where(self, label: str, square: Square) -> str:
        return self.job.say(Text("{name} (roof)", name=label)) if square[2:] else label

    def _areas(self, pen: Pen, squares: list[Square], zoom: float) -> None:
        hqs = enumerate(self.scenario.hqs)
        areas = [(squares_of(hq.area), Style(stroke=self.hq_look(n)[1], width=3.5 * zoom)) for n, hq in hqs]
        for members, edge in (*areas, (self.scenario.hill, signs.HILL)):
            area = {square[:2] for square in members}
            shown = [square for square in squares if square in area]
            pen.boxes([(x * INCH, y * INCH, INCH, INCH) for x, y in shown], Style(edge.stroke, opacity=0.07))
            if self.map.picture:
                pen.lines(signs.border(shown, area, 7), Style(stroke=WHITE, width=edge.width + 3))
            pen.lines(signs.border(shown, area, 7), edge)

    def _npcs(self, pen: Pen, window: Window) -> None:
        for npc in self.job.npcs:
            x, y = npc.creature.square[:2]
            span = self.board.room(npc.creature.square, npc.creature.size.span)
            if _near(window, ((x, y), (x + span, y + span))):
                with pen.at((x + 0.08) * INCH, (y + 0.08) * INCH, span - 0.16):
                    draw_token(pen, self.job, npc)
                if npc.creature.square[2:]:
                    signs.draw_label(pen, x * INCH + 14, y * INCH + 14, self.job.say(Text("Roof")), 6, signs.TILES)


def _squares(window: Window) -> list[Square]:
    return [(x, y) for y in window[1] for x in window[0]]


def _near(window: Window, segment: Segment) -> bool:
    (x1, y1), (x2, y2) = segment
    columns, rows = window
    if (x1 < columns.start and x2 < columns.start) or (x1 > columns.stop and x2 > columns.stop):
        return False
    return max(y1, y2) >= rows.start and min(y1, y2) <= rows.stop


def _scaled(segment: Segment) -> Segment:
    (x1, y1), (x2, y2) = segment
    return (x1 * INCH, y1 * INCH), (x2 * INCH, y2 * INCH)
