"""Puts the chosen parts together into one PDF."""

import io
import threading
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

from reportlab.pdfgen.canvas import Canvas

from tischrunde.core.files import known
from tischrunde.core.text import Text, UserError
from tischrunde.ctf.scenarios.scenario import Scenario
from tischrunde.printing.cards import npc_card_pages, pc_card_pages
from tischrunde.printing.cover import Chapter, draw_cover
from tischrunde.printing.fonts import plain_font
from tischrunde.printing.initiative import initiative_pages
from tischrunde.printing.job import HEAD, MARGIN, PAPERS, Job, Page
from tischrunde.printing.markers import marker_pages, npc_marker_pages
from tischrunde.printing.pen import ACCENT, SOFT, Pen, Style
from tischrunde.printing.rules import rules_pages
from tischrunde.printing.tiles import map_pages
from tischrunde.printing.treasures import treasure_pages
from tischrunde.words.language import Language

MAX_PAGES = 300
_SRD_CREDIT = "SRD 5.1: Wizards of the Coast LLC, CC BY 4.0"


@dataclass(frozen=True, slots=True)
class Part:
    title: Text
    pages: Callable[[Job, Text], list[Page]]
    secret: bool = False


COVER = "cover"
_PARTS = {
    "rules": Part(Text("Rules"), rules_pages),
    "initiative": Part(Text("Initiative sheet"), initiative_pages),
    "cards": Part(Text("Character cards"), pc_card_pages),
    "markers": Part(Text("Markers to cut out"), marker_pages),
    "map": Part(Text("Players’ map"), partial(map_pages, secrets=False)),
    "gm-map": Part(Text("Game master’s map"), partial(map_pages, secrets=True), secret=True),
    "npc-cards": Part(Text("NPC cards"), npc_card_pages, secret=True),
    "npc-markers": Part(Text("NPC markers"), npc_marker_pages, secret=True),
    "treasures": Part(Text("Treasure table"), treasure_pages, secret=True),
}
PARTS = (COVER, *_PARTS)

# ReportLab's fonts are shared, and cannot be embedded by two threads at once.
_PRESS = threading.Lock()


@dataclass(frozen=True, slots=True)
class Kit:
    pdf: bytes
    pages: int


def print_kit(scenario: Scenario, language: Language, paper: str = "a4", parts: Collection[str] = PARTS) -> Kit:
    job, wanted = Job(scenario, language, PAPERS[known(paper, PAPERS)]), {known(part, PARTS) for part in parts}
    with _PRESS:
        chapters: list[Chapter] = []
        pages = [Page(partial(draw_cover, job, chapters))] if COVER in wanted else []
        for part in (part for name, part in _PARTS.items() if name in wanted):
            if own := part.pages(job, part.title):
                chapters.append((part.title, range(len(pages) + 1, len(pages) + len(own) + 1), part.secret))
                pages += own
        _require_printable(len(pages))
        return Kit(_bind(job, pages, chapters), len(pages))


def _require_printable(count: int) -> None:
    if not count:
        raise UserError(Text("These parts have nothing to print for this scenario."))
    if count > MAX_PAGES:
        raise UserError(
            Text(
                "The kit would have {count} pages; the limit is {limit}. Print fewer parts at a time, or a smaller "
                "map.",
                count=count,
                limit=MAX_PAGES,
            )
        )


def _bind(job: Job, pages: list[Page], chapters: list[Chapter]) -> bytes:
    file = io.BytesIO()
    # The stubs take the font's name for a number.
    canvas = Canvas(file, job.paper, invariant=True, lang=job.language.code, initialFontName=plain_font())  # type: ignore[arg-type]
    canvas.setTitle(job.name)
    canvas.setAuthor("")
    canvas.setSubject(job.say(Text("Print kit")))
    canvas.setCreator("tischrunde")
    canvas.setViewerPreference("PrintScaling", "None")
    pen = Pen(canvas)
    for number, page in enumerate(pages, 1):
        size = job.paper[::-1] if page.sideways else job.paper
        canvas.setPageSize(size)
        canvas.transform(1, 0, 0, -1, 0, size[1])
        title, numbers, secret = next((c for c in chapters if number in c[1]), (None, range(0), False))
        if number in numbers[:1]:
            canvas.bookmarkPage(str(number))
            canvas.addOutlineEntry(job.say(title), str(number))
        if page.title:
            _draw_frame(pen, job, page.title, number, secret)
        with pen.at(*((MARGIN, MARGIN + HEAD) if page.title else (0, 0))):
            page.draw(pen)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _draw_frame(pen: Pen, job: Job, title: Text, number: int, secret: bool) -> None:
    right, foot = MARGIN + job.width, job.paper[1] - MARGIN + 13
    pen.text(MARGIN, MARGIN + 16, job.say(title), 17, bold=True, colour=ACCENT)
    pen.line(MARGIN, MARGIN + 25, right, MARGIN + 25, Style(stroke=ACCENT, width=1.2))
    if secret:
        pen.text(right, MARGIN + 16, job.say(Text("For the game master only")), 8, colour=ACCENT, align="right")
    pen.text(MARGIN, foot, f"{job.name} · tischrunde · {_SRD_CREDIT}", 6, colour=SOFT, room=job.width - 30)
    pen.text(right, foot, str(number), 7.5, colour=SOFT, align="right")
