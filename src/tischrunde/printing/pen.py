"""Draws on a page, in points from its top left corner. Text is only ever text."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from reportlab.lib.colors import Color, HexColor
from reportlab.pdfgen.canvas import Canvas

from tischrunde.grid.segments import Segment
from tischrunde.printing.fonts import runs, width_of
from tischrunde.printing.outlines import Step

INCH = 72
_EVEN_ODD, _NON_ZERO = 0, 1
INK, SOFT, RULE, PALE, WHITE, ACCENT = "#221d17", "#6b6257", "#b9b0a2", "#f5f0e6", "#ffffff", "#8c2f1e"
_SIDES = {
    "red": "#c5332a", "black": "#23252e", "blue": "#2766c4", "green": "#1d7a45", "yellow": "#c99a06",
    "white": "#9a9a96", "npcs": "#7a6238",
}  # fmt: skip

Box = tuple[float, float, float, float]
"""Left, top, width and height."""


def colour_of(side: str) -> str:
    """Of a team, the NPCs or a neutral flag."""
    return _SIDES.get(side, "#9146c7")


def _colour(code: str) -> Color:
    return HexColor(code if len(code) == 7 else "#" + "".join(2 * digit for digit in code[1:]))


def tint(code: str, strength: float) -> str:
    """With this share of the ink."""
    return "#" + "".join(f"{round(255 * (1 - strength * (1 - part))):02x}" for part in _colour(code).rgb())


@dataclass(frozen=True, slots=True)
class Style:
    fill: str | None = None
    stroke: str | None = None
    width: float = 0.6
    dash: tuple[float, ...] = ()
    opacity: float = 1
    blunt: bool = False
    """Lines end at their ends, without a round cap."""


class Pen:
    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas

    @contextmanager
    def at(self, x: float, y: float, scale: float = 1, degrees: float = 0) -> Iterator[None]:
        self.canvas.saveState()
        self.canvas.transform(scale, 0, 0, scale, x, y)
        if degrees:
            self.canvas.rotate(degrees)
        yield
        self.canvas.restoreState()

    @contextmanager
    def within(self, box: Box) -> Iterator[None]:
        with self.at(0, 0):
            path = self.canvas.beginPath()
            path.rect(*box)
            self.canvas.clipPath(path, stroke=0)
            yield

    @contextmanager
    def _styled(self, style: Style) -> Iterator[dict[str, bool]]:
        canvas = self.canvas
        canvas.saveState()
        if style.fill:
            canvas.setFillColor(_colour(style.fill), style.opacity)
        if style.stroke:
            canvas.setStrokeColor(_colour(style.stroke), style.opacity)
            canvas.setLineWidth(style.width)
            canvas.setLineCap(0 if style.blunt or style.dash else 1)
            canvas.setLineJoin(1)
            canvas.setDash(list(style.dash))
        yield {"fill": bool(style.fill), "stroke": bool(style.stroke)}
        canvas.restoreState()

    def path(self, steps: Sequence[Step], style: Style, even_odd: bool = False) -> None:
        if not steps:
            return
        path = self.canvas.beginPath()
        moves: dict[str, Callable[..., None]] = {"M": path.moveTo, "L": path.lineTo, "C": path.curveTo, "Z": path.close}
        for letter, numbers in steps:
            moves[letter](*numbers)
        with self._styled(style) as paint:
            self.canvas.drawPath(path, fillMode=_EVEN_ODD if even_odd else _NON_ZERO, **paint)

    def lines(self, segments: Iterable[Segment], style: Style) -> None:
        self.path([step for start, end in segments for step in (("M", start), ("L", end))], style)

    def line(self, x1: float, y1: float, x2: float, y2: float, style: Style) -> None:
        self.lines([((x1, y1), (x2, y2))], style)

    def boxes(self, boxes: Iterable[Box], style: Style) -> None:
        steps: list[Step] = []
        for x, y, w, h in boxes:
            steps += [("M", (x, y)), ("L", (x + w, y)), ("L", (x + w, y + h)), ("L", (x, y + h)), ("Z", ())]
        self.path(steps, style)

    def box(self, box: Box, style: Style, radius: float = 0) -> None:
        with self._styled(style) as paint:
            if radius:
                self.canvas.roundRect(*box, radius, **paint)
            else:
                self.canvas.rect(*box, **paint)

    def circle(self, x: float, y: float, radius: float, style: Style) -> None:
        with self._styled(style) as paint:
            self.canvas.circle(x, y, radius, **paint)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        *,
        bold: bool = False,
        colour: str = INK,
        align: Literal["left", "centre", "right"] = "left",
        room: float | None = None,
    ) -> None:
        """On the baseline `y`. It shrinks to fit the `room`."""
        width = width_of(text, size, bold)
        if room is not None and width > room:
            size, width = size * room / width, room
        words = self.canvas.beginText()
        words.setTextTransform(1, 0, 0, -1, x - width * {"left": 0, "centre": 0.5, "right": 1}[align], y)
        words.setFillColor(_colour(colour))
        for font, piece in runs(text, bold):
            words.setFont(font, size)
            words.textOut(piece)
        self.canvas.drawText(words)

    def stamp(self, name: str, x: float, y: float, draw: Callable[[], None], size: int = INCH) -> None:
        """What is drawn often is kept in the file once."""
        if not self.canvas.hasForm(name):
            self.canvas.beginForm(name, -size, -size, 2 * size, 2 * size)
            draw()
            self.canvas.endForm()
        with self.at(x, y):
            self.canvas.doForm(name)
