"""The map on as many sheets as it takes, and the page that shows how they join."""

from dataclasses import dataclass
from functools import partial

from tischrunde.core.text import Text
from tischrunde.grid.squares import column_name, square_name
from tischrunde.printing.flow import draw_rows, heading, height_of, paragraph
from tischrunde.printing.job import Job, Page
from tischrunde.printing.legend import legend_rows
from tischrunde.printing.map_drawing import MapDrawing, Window
from tischrunde.printing.map_signs import draw_label
from tischrunde.printing.pen import ACCENT, INCH, INK, SOFT, WHITE, Box, Pen, Style

SHEET = (7, 10)
"""Squares on a sheet. With the overlap, that leaves a quarter of an inch free on either paper."""
OVERLAP = 14
_CUT = Style(stroke=INK, width=0.5, dash=(3, 2))


@dataclass(frozen=True)
class Tiling:
    size: tuple[int, int]
    sheets: dict[tuple[int, int], Window]
    """By their column and row, in reading order. Those of nothing but rock are left out."""

    @classmethod
    def of(cls, drawing: MapDrawing) -> "Tiling":
        """Upright or sideways, whichever takes fewer sheets."""
        return min((cls._cut(drawing, *size) for size in (SHEET, SHEET[::-1])), key=lambda tiling: len(tiling.sheets))

    @classmethod
    def _cut(cls, drawing: MapDrawing, across: int, down: int) -> "Tiling":
        columns, rows = drawing.used
        sheets = {
            (x // across, y // down): (columns[x : x + across], rows[y : y + down])
            for y in range(0, len(rows), down)
            for x in range(0, len(columns), across)
        }
        return cls((across, down), {place: part for place, part in sheets.items() if drawing.shows_something(part)})

    def number(self, column: int, row: int) -> int | None:
        return list(self.sheets).index((column, row)) + 1 if (column, row) in self.sheets else None


def map_pages(job: Job, title: Text, secrets: bool) -> list[Page]:
    drawing = MapDrawing(job, secrets)
    tiling = Tiling.of(drawing)
    sheets = [
        Page(partial(_draw_sheet, drawing, tiling, title, place), sideways=tiling.size != SHEET)
        for place in tiling.sheets
    ]
    return [Page(partial(_draw_key, drawing, tiling), title), *sheets]


def _box(window: Window, unit: float) -> Box:
    columns, rows = window
    return columns.start * unit, rows.start * unit, len(columns) * unit, len(rows) * unit


def _draw_sheet(drawing: MapDrawing, tiling: Tiling, title: Text, place: tuple[int, int], pen: Pen) -> None:
    job, (column, row), (columns, rows) = drawing.job, place, tiling.sheets[place]
    paper = job.paper if tiling.size == SHEET else job.paper[::-1]
    left, top = ((side - squares * INCH - OVERLAP) / 2 for side, squares in zip(paper, tiling.size, strict=True))
    x, y, width, height = _box((columns, rows), INCH)
    before, above = tiling.number(column - 1, row), tiling.number(column, row - 1)
    after, below = tiling.number(column + 1, row), tiling.number(column, row + 1)
    wide, high = width + OVERLAP * bool(after), height + OVERLAP * bool(below)
    around = [
        whole[max(part.start - 1, 0) : part.stop + 1]
        for whole, part in zip(drawing.whole, (columns, rows), strict=True)
    ]
    with pen.at(left, top):
        with pen.within((0, 0, wide, high)), pen.at(-x, -y):
            drawing.draw(pen, (around[0], around[1]))
        pen.boxes([(width, 0, wide - width, high), (0, height, width, high - height)], Style(WHITE, opacity=0.7))
        for upright, length, depth, under, over in (
            (False, width, height, above, below),
            (True, height, width, before, after),
        ):
            if under:
                _draw_seam(pen, 0, length, upright)
            if over:
                _draw_seam(pen, depth, length, upright)
                label = job.say(Text("Sheet {number} goes over this strip", number=over))
                with pen.at(
                    *((depth + 9.5, length / 2) if upright else (length / 2, depth + 9.5)), degrees=-90 * upright
                ):
                    pen.text(0, 0, label, 6.5, align="centre", room=length - 4)
        corners = square_name((columns[0], rows[0])), square_name((columns[-1], rows[-1]))
        count = Text("Sheet {number} of {count}", number=tiling.number(*place), count=len(tiling.sheets))
        room = tiling.size[0] * INCH
        pen.text(4, -6, f"{job.say(count)} · {'–'.join(corners)}", 8, bold=True, colour=ACCENT)
        pen.text(room - 4, -6, f"{job.name} · {job.say(title)}", 7, colour=SOFT, align="right", room=room - 190)


def _draw_seam(pen: Pen, offset: float, length: float, upright: bool) -> None:
    """The line on which two sheets meet, with marks of which each sheet keeps one half."""
    with pen.at(offset if upright else 0, 0 if upright else offset):
        pen.lines([((0, -8), (0, length + 8)) if upright else ((-8, 0), (length + 8, 0))], _CUT)
        for along in {INCH / 2, length - INCH / 2}:
            x, y = (0, along) if upright else (along, 0)
            pen.circle(x, y, 3.2, Style(WHITE, INK, 0.5))
            pen.lines([((x - 4.5, y), (x + 4.5, y)), ((x, y - 4.5), (x, y + 4.5))], Style(stroke=INK, width=0.5))


def draw_overview(pen: Pen, drawing: MapDrawing, box: Box, tiling: Tiling | None = None) -> float:
    """The whole map, as large as fits at the top of the box. Gives its bottom."""
    columns, rows = drawing.whole
    rim = 13
    unit = min((box[2] - 2 * rim) / len(columns), (box[3] - rim) / len(rows), INCH * 0.6)
    whole, every = _box(drawing.whole, unit), 1 if unit > 9 else 5 if unit > 4 else 10
    with pen.at(box[0] + (box[2] - whole[2]) / 2, box[1] + rim):
        with pen.within(whole), pen.at(0, 0, unit / INCH):
            drawing.draw(pen, drawing.whole, unit / INCH)
        pen.box(whole, Style(stroke=INK, width=1))
        for x in columns[::every]:
            pen.text((x + 0.5) * unit, -4, column_name(x), 5.5, colour=SOFT, align="centre")
        for y in rows[::every]:
            pen.text(-3, (y + 0.5) * unit + 2, str(y + 1), 5.5, colour=SOFT, align="right")
        for number, window in enumerate(tiling.sheets.values() if tiling else (), 1):
            sheet, size = _box(window, unit), min(9, unit * 2)
            pen.box(sheet, Style(stroke=ACCENT, width=min(1.3, unit / 5)))
            draw_label(pen, sheet[0] + size, sheet[1] + size * 0.9, str(number), size, ACCENT)
    return box[1] + rim + whole[3]


def _draw_key(drawing: MapDrawing, tiling: Tiling, pen: Pen) -> None:
    job, (width, height) = drawing.job, map(len, drawing.used)
    size = Text(
        "{width} × {height} squares, on the table {across} × {down} cm. Sheets: {count}.",
        width=width,
        height=height,
        across=round(width * 2.54),
        down=round(height * 2.54),
        count=len(tiling.sheets),
    )
    steps = Text(
        "Cut each sheet along the dashed lines at its top and left. In the order of their numbers, glue the sheets "
        "onto the pale strips of their neighbours, so that the round marks are whole. Sheets of solid rock are left "
        "out."
    )
    rows = [
        heading(job.say(Text("How the sheets join")), job.width, 9),
        *paragraph(job.say(steps), job.width, 7.5, lead=job.say(size)),
        heading(job.say(Text("Legend")), job.width, 9),
        *legend_rows(drawing),
    ]
    bottom = draw_overview(pen, drawing, (0, 0, job.width, job.height - height_of(rows) - 4), tiling)
    draw_rows(pen, rows, 0, bottom + 4)
