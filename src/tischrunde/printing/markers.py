"""Markers to cut out, at the scale of the map."""

from collections.abc import Callable
from functools import partial

from tischrunde.core.text import Text
from tischrunde.ctf.teams import TEAMS, neutral_flag, team_name
from tischrunde.printing.emblems import draw_emblem
from tischrunde.printing.figures import Figure
from tischrunde.printing.flow import Row
from tischrunde.printing.fonts import width_of
from tischrunde.printing.job import Job, Page
from tischrunde.printing.pen import INCH, INK, RULE, WHITE, Pen, Style, colour_of, tint

_ACROSS, _MID = 7, INCH / 2
_Marker = tuple[int, Callable[[Pen], None]]
"""Its side in squares, and how it is drawn on one square."""


def marker_pages(job: Job, title: Text) -> list[Page]:
    say, scenario = job.say, job.scenario
    markers = [_token(job, figure) for figure in (*job.pcs, *job.stand_ins)]
    for team in scenario.teams:
        markers.append((1, partial(_draw_plate, "flag", colour_of(team.id), say(TEAMS[team.id]))))
    for number in range(1, len(scenario.neutral_flags) + 1):
        markers.append((1, partial(_draw_plate, "flag", colour_of(neutral_flag(number)), str(number))))
    for number in range(1, len(scenario.treasures) + 1):
        markers.append(
            (1, partial(_draw_plate, "chest", INK, say(Text("{kind} {number}", kind=Text("Treasure"), number=number))))
        )
    for team in scenario.teams:
        name = say(Text("HQ {name}", name=TEAMS[team.id]))
        markers.append((1, partial(_draw_plate, "house", colour_of(team.id), name)))
    return job.flowed(title, _rows(job, markers))


def npc_marker_pages(job: Job, title: Text) -> list[Page]:
    npcs = sorted(job.npcs, key=lambda npc: (-npc.creature.size.span, npc.creature.sheet.kind))
    return job.flowed(title, _rows(job, [_token(job, npc) for npc in npcs])) if npcs else []


def _token(job: Job, figure: Figure) -> _Marker:
    return figure.creature.size.span, lambda pen: draw_token(pen, job, figure)


def _rows(job: Job, markers: list[_Marker]) -> list[Row]:
    """Markers of one size share a row, so that straight cuts part them."""
    lines: list[list[_Marker]] = []
    for marker in markers:
        if not lines or lines[-1][0][0] != marker[0] or (len(lines[-1]) + 1) * marker[0] > _ACROSS:
            lines.append([])
        lines[-1].append(marker)

    def draw(line: list[_Marker], pen: Pen) -> None:
        for number, (span, draw_marker) in enumerate(line):
            x = (job.width - _ACROSS * INCH) / 2 + number * span * INCH
            pen.box((x, 0, span * INCH, span * INCH), Style(stroke=RULE, width=0.4))
            with pen.at(x, 0, span):
                draw_marker(pen)

    return [Row(line[0][0] * INCH, partial(draw, line)) for line in lines]


def draw_token(pen: Pen, job: Job, figure: Figure) -> None:
    me, colour = figure.creature, colour_of(figure.creature.team)
    pen.circle(_MID, _MID, 32.5, Style(WHITE if me.team == "white" else tint(colour, 0.1), colour, 3))
    if me.team in TEAMS:
        pen.text(_MID, 14.5, job.say(team_name(me.team)), 5, align="centre", room=34)
    draw_emblem(pen, figure.emblem, _MID, 30 if me.team in TEAMS else 26, 26, colour)
    name = job.say(figure.monster.label) if figure.monster else me.name
    lines = [name]
    if width_of(name, 5.5, True) > 50 and " " in name:
        middle = min((n for n, char in enumerate(name) if char == " "), key=lambda n: abs(2 * n - len(name)))
        lines = [name[:middle], name[middle + 1 :]]
    for number, line in enumerate(lines):
        size, y = (7.5, 52.5) if len(lines) == 1 else (5.8, 50 + 6.5 * number)
        pen.text(_MID, y, line, size, bold=True, align="centre", room=49 - 8 * number)
    if me.number:
        pen.circle(58, 14, 8.5, Style(WHITE, colour, 1.5))
        pen.text(58, 17.5, str(me.number), 10, bold=True, align="centre", room=13)


def _draw_plate(emblem: str, colour: str, name: str, pen: Pen) -> None:
    pen.box((5, 5, INCH - 10, INCH - 10), Style(WHITE, colour, 2), 7)
    draw_emblem(pen, emblem, _MID, 30, 36, colour)
    pen.text(_MID, 59, name, 7.5, bold=True, align="centre", room=54)
