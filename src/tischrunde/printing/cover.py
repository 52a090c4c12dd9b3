"""The first page: the scenario at a glance, what the kit holds, and a ruler to check the printer by."""

from collections.abc import Iterator, Sequence
from functools import partial

from tischrunde.core.text import Text
from tischrunde.ctf.teams import team_name
from tischrunde.ctf.variants import variants
from tischrunde.printing.emblems import draw_emblem
from tischrunde.printing.flow import Row, beside, draw_rows, heading, height_of, paragraph
from tischrunde.printing.job import GUTTER, MARGIN, Job
from tischrunde.printing.map_drawing import MapDrawing
from tischrunde.printing.pen import ACCENT, INCH, INK, RULE, SOFT, Pen, Style, colour_of
from tischrunde.printing.tiles import draw_overview
from tischrunde.words.creatures import kind_name

Chapter = tuple[Text, range, bool]
"""Its title, its page numbers, and whether only the game master should see it."""


def draw_cover(job: Job, chapters: Sequence[Chapter], pen: Pen) -> None:
    variant, middle = variants()[job.scenario.variant], job.width / 2
    left, right = list(_teams(job)), list(_contents(job, chapters))
    below = max(height_of(left), height_of(right))
    with pen.at(MARGIN, MARGIN):
        pen.text(middle, 10, "tischrunde · " + job.say(Text("Print kit")), 9, colour=SOFT, align="centre")
        pen.text(middle, 42, job.name, 26, bold=True, colour=ACCENT, align="centre", room=job.width)
        goal = f"{job.say(variant.label)}: {job.say(variant.goal)}"
        pen.text(middle, 62, goal, 10, align="centre", room=job.width)
        room = job.paper[1] - 2 * MARGIN - 84 - below
        bottom = draw_overview(pen, MapDrawing(job, secrets=False), (0, 74, job.width, room)) + 10
        draw_rows(pen, left, 0, bottom)
        draw_rows(pen, right, job.column + GUTTER, bottom)


def _teams(job: Job) -> Iterator[Row]:
    yield heading(job.say(Text("Teams")), job.column, 10)
    crowded = len(job.pcs) > 18
    for team in job.scenario.teams:
        pcs = [pc.creature for pc in job.pcs if pc.creature.team == team.id]
        roles = [Text("{job} {level}", job=kind_name(pc.sheet.kind), level=pc.sheet.level) for pc in pcs]
        names = [Text("{what} ({how})", what=pc.name, how=role) for pc, role in zip(pcs, roles, strict=True)]
        members = job.say(Text("{count} characters", count=len(pcs)) if crowded else names)
        rows = paragraph(members, job.column - 16, 8, lead=f"{job.say(team_name(team.id))}:")
        yield from beside(rows, 16, partial(draw_emblem, name="flag", x=6, y=6, size=11, colour=colour_of(team.id)))
    advice = Text(
        "Print on one side and at actual size (100%), not fitted to the page. Each box must measure one inch."
    )
    yield heading(job.say(Text("Before you print")), job.column, 10)
    yield from paragraph(job.say(advice), job.column, 8)
    yield Row(20, partial(_draw_ruler, job))


def _draw_ruler(job: Job, pen: Pen) -> None:
    for x in range(0, 3 * INCH, INCH):
        pen.box((x, 3, INCH, 14), Style(stroke=INK))
        pen.text(x + INCH / 2, 12.5, f"{job.say(25.4)} mm", 7, colour=SOFT, align="centre")


def _contents(job: Job, chapters: Sequence[Chapter]) -> Iterator[Row]:
    def draw(title: Text, pages: range, pen: Pen) -> None:
        pen.text(0, 8.5, job.say(title), 8, room=job.column - 45)
        pen.text(job.column, 8.5, f"{pages[0]}–{pages[-1]}" if len(pages) > 1 else str(pages[0]), 8, align="right")
        pen.line(0, 11.5, job.column, 11.5, Style(stroke=RULE, width=0.3, dash=(1, 2)))

    for secret, name in ((False, Text("For everyone")), (True, Text("For the game master only"))):
        if rows := [Row(13, partial(draw, title, pages)) for title, pages, hidden in chapters if hidden == secret]:
            yield heading(job.say(name), job.column, 10)
            yield from rows
