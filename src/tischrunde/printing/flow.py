"""Text in rows, and rows in columns. What does not fit goes on in the next column."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby

from tischrunde.printing.fonts import width_of
from tischrunde.printing.pen import ACCENT, INK, RULE, Pen, Style

_LEADING = 1.3
_Word = tuple[str, bool]
"""With the space after it, and whether it is bold."""


@dataclass(frozen=True, slots=True)
class Row:
    height: float
    draw: Callable[[Pen], None]
    """From its own top left corner."""
    keep: bool = False
    """It stays in one column with the next row."""


def gap(height: float) -> Row:
    return Row(height, lambda pen: None)


def paragraph(text: str, width: float, size: float, *, lead: str = "", colour: str = INK, hang: float = 0) -> list[Row]:
    """The `lead` comes first, in bold. All lines but the first are indented by `hang`."""
    lines: list[list[_Word]] = [[]]
    used = 0.0
    for word, bold in (
        *_words(lead and f"{lead} ", True, width - hang, size),
        *_words(text, False, width - hang, size),
    ):
        if lines[-1] and used + width_of(word.rstrip(" "), size, bold) > width:
            lines.append([])
            used = hang
        lines[-1].append((word, bold))
        used += width_of(word, size, bold)

    def draw(line: list[_Word], x: float, pen: Pen) -> None:
        for bold, words in groupby(line, lambda word: word[1]):
            piece = "".join(word for word, _ in words)
            pen.text(x, size, piece, size, bold=bold, colour=colour)
            x += width_of(piece, size, bold)

    rows = [Row(size * _LEADING, partial(draw, line, hang if n else 0), len(lines) < 6) for n, line in enumerate(lines)]
    return [*rows[:-1], replace(rows[-1], height=size * (_LEADING + 0.25), keep=False)]


def _words(text: str, bold: bool, width: float, size: float) -> Iterator[_Word]:
    """A word that is wider than a line comes letter by letter."""
    for word in re.findall(r"[^ \n]+ ?", text.replace("\n", " ")):
        for piece in word if width_of(word, size, bold) > width else (word,):
            yield piece, bold


def heading(text: str, width: float, size: float, colour: str = ACCENT) -> Row:
    def draw(pen: Pen) -> None:
        pen.text(0, size * 1.5, text, size, bold=True, colour=colour, room=width)
        pen.line(0, size * 1.85, width, size * 1.85, Style(stroke=RULE, width=0.5))

    return Row(size * 2.15, draw, keep=True)


def beside(rows: Sequence[Row], indent: float, draw_margin: Callable[[Pen], None]) -> list[Row]:
    """The rows moved to the right, with something in the margin of the first."""

    def draw(number: int, pen: Pen) -> None:
        if not number:
            draw_margin(pen)
        with pen.at(indent, 0):
            rows[number].draw(pen)

    return [replace(row, draw=partial(draw, number)) for number, row in enumerate(rows)]


def height_of(rows: Iterable[Row]) -> float:
    return sum(row.height for row in rows)


def columns_of(rows: Iterable[Row], height: float) -> list[list[Row]]:
    columns: list[list[Row]] = [[]]
    block: list[Row] = []
    for row in (*rows, gap(0)):
        block.append(row)
        if not row.keep or height_of(block) > height / 2:
            if columns[-1] and height_of(columns[-1]) + height_of(block) > height:
                columns.append([])
            columns[-1] += block
            block = []
    return columns


def draw_rows(pen: Pen, rows: Iterable[Row], x: float, y: float) -> float:
    """Gives the bottom of the last."""
    for row in rows:
        with pen.at(x, y):
            row.draw(pen)
        y += row.height
    return y
