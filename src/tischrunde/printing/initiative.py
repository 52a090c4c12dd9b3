"""The sheet on which the table works out its alternating order, and ticks off the rounds."""

from collections.abc import Iterator
from functools import partial
from string import ascii_uppercase

from tischrunde.core.text import Text
from tischrunde.ctf.teams import team_name
from tischrunde.printing.emblems import draw_emblem
from tischrunde.printing.figures import Figure
from tischrunde.printing.flow import Row, gap, heading, paragraph
from tischrunde.printing.job import GUTTER, Job, Page
from tischrunde.printing.pen import ACCENT, INK, PALE, RULE, SOFT, WHITE, Pen, Style, colour_of

_ROUNDS, _ROUND_WIDTH = 15, 15
_FIELD, _LINE = Style(WHITE, INK, 0.6), Style(stroke=RULE, width=0.5)


def initiative_pages(job: Job, title: Text) -> list[Page]:
    """With as much room for the NPCs as fits on the fewest pages."""
    return min((job.flowed(title, _rows(job, height)) for height in (30, 24, 18, 14)), key=len)


def _rows(job: Job, npc_height: float) -> Iterator[Row]:
    say, width, teams = job.say, job.width, [team.id for team in job.scenario.teams]
    ranking = Text(
        "Every PC rolls initiative once; ties go to the higher Dexterity, then to a roll-off. The team with the best "
        "roll is A, the next B, and so on. Within a team the best roll is 1."
    )
    yield heading(say(Text("Roll and rank")), width, 10)
    yield from paragraph(say(ranking), width, 8)
    for first in range(0, len(teams), 2):
        pair = [[pc for pc in job.pcs if pc.creature.team == team] for team in teams[first : first + 2]]
        yield Row(30 + 18 * max(map(len, pair)), partial(_draw_teams, job, pair))
    order = Text(
        "Enter the PCs, skip the places that stay empty, and tick off each turn. An NPC rolls when a PC first sees or "
        "harms it. Count the PCs who rolled at least as high, and note it after that many PC turns."
    )
    yield heading(say(Text("Take turns")), width, 10)
    yield from paragraph(say(order), width, 8)
    yield gap(4)
    yield Row(22, partial(_draw_rounds, job), keep=True)
    between = Row(npc_height, partial(_draw_npcs, job, npc_height)) if job.npcs else gap(4)
    yield between
    for place in range(1, job.scenario.team_size + 1):
        for letter in ascii_uppercase[: len(teams)]:
            yield Row(20, partial(_draw_place, job, f"{letter}{place}"), keep=True)
            yield between


def _draw_teams(job: Job, pair: list[list[Figure]], pen: Pen) -> None:
    width, say = job.column, job.say
    for number, pcs in enumerate(pair):
        team = pcs[0].creature.team
        with pen.at(number * (width + GUTTER), 4):
            pen.text(0, 13, say(team_name(team)), 9, bold=True)
            pen.line(0, 18, width, 18, Style(stroke=colour_of(team), width=1.5))
            for x, name in (
                (width - 100, Text("Dexterity")),
                (width - 52, Text("column::Roll")),
                (width - 16, Text("Place")),
            ):
                pen.text(x, 13, say(name), 6, colour=SOFT, align="centre")
            for line, pc in enumerate(pcs):
                me, y = pc.creature, 22 + 18 * line
                draw_emblem(pen, pc.emblem, 6, y + 7.5, 12, colour_of(team))
                pen.text(17, y + 10.5, me.name, 8, room=width - 145)
                pen.text(width - 100, y + 10.5, f"{me.scores['dex']} ({me.modifier('dex'):+})", 8, align="centre")
                pen.boxes([(width - 68, y, 32, 15), (width - 32, y, 32, 15)], _FIELD)


def _round_x(job: Job, number: int) -> float:
    return job.width - (_ROUNDS - number) * _ROUND_WIDTH


def _draw_rounds(job: Job, pen: Pen) -> None:
    pen.text(_round_x(job, 0) + 3, 8, job.say(Text("column::Round")), 6.5, colour=SOFT)
    for number in range(_ROUNDS):
        pen.text(_round_x(job, number) + _ROUND_WIDTH / 2, 18, str(number + 1), 6.5, colour=SOFT, align="centre")


def _draw_place(job: Job, place: str, pen: Pen) -> None:
    pen.box((0, 0, job.width, 20), Style(PALE), 3)
    pen.text(6, 13.7, place, 10, bold=True, colour=ACCENT)
    pen.line(36, 16, _round_x(job, 0) - 8, 16, Style(stroke=SOFT, width=0.5))
    pen.boxes([(_round_x(job, number) + 2.5, 5, 10, 10) for number in range(_ROUNDS)], _FIELD)


def _draw_npcs(job: Job, height: float, pen: Pen) -> None:
    pen.text(6, height - 4, job.say(Text("NPCs")), 6.5, colour=SOFT)
    pen.line(36, height - 3, job.width, height - 3, _LINE)
