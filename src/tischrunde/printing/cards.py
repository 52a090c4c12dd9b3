"""Stat cards, four to a page. One that is too long goes on over further cards."""

from collections.abc import Iterable, Iterator
from functools import partial

from tischrunde.core.text import Feet, Text
from tischrunde.fifth.bestiary.monsters import MONSTERS
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.terms import ABILITIES, NPCS
from tischrunde.grid.squares import square_name
from tischrunde.printing import card_text
from tischrunde.printing.emblems import draw_emblem
from tischrunde.printing.figures import Figure, monster_figure
from tischrunde.printing.flow import Row, columns_of, draw_rows, gap, heading, paragraph
from tischrunde.printing.job import Job, Page
from tischrunde.printing.pen import INK, RULE, SOFT, WHITE, Pen, Style, colour_of, tint

_SIZE, _PADDING, _GAP, _BAND = 6.6, 9, 8, 36
_MOST_BOXES = 20
_TICK_BOX, _BLANK = Style(WHITE, INK, 0.6), Style(stroke=RULE, width=0.5)


def pc_card_pages(job: Job, title: Text) -> list[Page]:
    return _pages(job, title, [*([pc] for pc in job.pcs), *_by_kind(job.stand_ins)])


def npc_card_pages(job: Job, title: Text) -> list[Page]:
    kinds = {npc.creature.sheet.kind for npc in job.npcs}
    forms = (name for npc in job.npcs for figures in npc.creature.sheet.figures.values() for name in figures.names)
    others = [
        [monster_figure(MONSTERS[key], 0)] for key in dict.fromkeys(forms) if key in MONSTERS and key not in kinds
    ]
    return _pages(job, title, [*_by_kind(job.npcs), *others])


def _by_kind(figures: Iterable[Figure]) -> list[list[Figure]]:
    groups: dict[tuple[str, str], list[Figure]] = {}
    for figure in figures:
        groups.setdefault((figure.creature.team, figure.creature.sheet.kind), []).append(figure)
    return list(groups.values())


def _pages(job: Job, title: Text, groups: list[list[Figure]]) -> list[Page]:
    cards = [_Card(job, group) for group in groups]
    sides = [(card, number) for card in cards for number in range(len(card.columns))]

    def draw(four: list[tuple[_Card, int]], pen: Pen) -> None:
        for place, (card, number) in enumerate(four):
            with pen.at(place % 2 * (card.width + _GAP), place // 2 * (card.height + _GAP)):
                card.draw(pen, number)

    return [Page(partial(draw, sides[n : n + 4]), title) for n in range(0, len(sides), 4)]


class _Card:
    """Of one PC, or of all NPCs of one kind."""

    def __init__(self, job: Job, group: list[Figure]) -> None:
        self.say, self.group, self.figure, self.me = job.say, group, group[0], group[0].creature
        self.width, self.height = (job.width - _GAP) / 2, (job.height - _GAP) / 2
        self.room, self.colour = self.width - 2 * _PADDING, colour_of(self.me.team)
        self.columns = columns_of(self._rows(), self.height - _BAND - _PADDING)

    def draw(self, pen: Pen, number: int) -> None:
        figure, count = self.figure, len(self.columns)
        with pen.within((0, 0, self.width, _BAND)):
            pen.box((0, 0, self.width, self.height), Style(tint(self.colour, 0.12)), 7)
        pen.box((0, 0, self.width, self.height), Style(stroke=self.colour, width=1.2), 7)
        draw_emblem(pen, figure.emblem, 21, _BAND / 2, 24, self.colour)
        name = self.say(figure.monster.label) if figure.monster else self.me.name
        pen.text(39, 17, name, 12, bold=True, room=self.width - 75)
        subtitle = " · ".join(map(self.say, card_text.subtitle(figure)))
        pen.text(39, 28.5, subtitle, 6.8, colour=SOFT, room=self.width - 39 - _PADDING)
        if count > 1:
            pen.text(self.width - _PADDING, 16, f"{number + 1}/{count}", 8, colour=SOFT, align="right")
        draw_rows(pen, self.columns[number], _PADDING, _BAND + 4)

    def _rows(self) -> Iterator[Row]:
        me = self.me
        yield Row(27, self._draw_vitals)
        yield Row(31, self._draw_scores)
        yield from self._entries(card_text.facts(self.figure), ":")
        if me.is_pc:
            yield from self._tallies()
            yield Row(11, self._draw_death_saves)
        for title, entries in (
            (Text("Attacks"), card_text.attacks(me)),
            (Text("Features"), [*card_text.features(me), *self._unlisted()]),
            (Text("Spells"), card_text.spells(me)),
            (Text("Gear"), card_text.gear(me)),
        ):
            if rows := list(self._entries(entries, ".")):
                yield heading(self.say(title), self.room, 7.2, INK if me.team in ("white", "yellow") else self.colour)
                yield from rows
        if not me.is_pc:
            yield gap(4)
            yield from self._tallies()

    def _tallies(self) -> Iterator[Row]:
        counters = list(card_text.counters(self.me))
        for figure in self.group:
            name = self._whose_hit_points(figure.creature)
            yield Row(12, partial(self._draw_blank, name, self.me.max_hp), keep=bool(counters))
            yield from (Row(10, partial(self._draw_counter, self.say(name), count)) for name, count in counters)

    def _unlisted(self) -> list[card_text.Entry]:
        missing = self.figure.monster.missing if self.figure.monster else ()
        return [(Text("See the SRD for"), [Text(name) for name in missing])] if missing else []

    def _entries(self, entries: Iterable[card_text.Entry], mark: str) -> Iterator[Row]:
        for name, text in entries:
            lead = self.say(name) + (mark if isinstance(text, Text | str) else ":") if name else ""
            yield from paragraph(self.say(text), self.room, _SIZE, lead=lead, hang=6 if name else 0)

    def _whose_hit_points(self, me: Creature) -> str:
        label = self.say(Text("HP"))
        if not me.number:
            return label
        place = f" ({square_name(me.square)})" if me.team == NPCS else ""
        return f"{self.say(me.label)}{place}: {label}"

    def _draw_vitals(self, pen: Pen) -> None:
        me = self.me
        vitals = (
            (Text("AC"), me.ac),
            (Text("HP"), me.max_hp),
            (Text("Speed"), Feet(me.speed)),
            (Text("proficiency"), f"{me.sheet.proficiency:+}"),
            (Text("Passive Perception"), 10 + me.skill_bonus("perception")),
        )
        x = 0.0
        for (name, value), share in zip(vitals, (0.12, 0.13, 0.25, 0.19, 0.31), strict=True):
            width = share * self.room
            pen.text(x + width / 2, 13, self.say(value), 12, bold=True, align="centre", room=width - 3)
            pen.text(x + width / 2, 21.5, self.say(name), 5.5, colour=SOFT, align="centre", room=width - 3)
            x += width

    def _draw_scores(self, pen: Pen) -> None:
        me, width = self.me, self.room / len(ABILITIES)
        for number, (ability, name) in enumerate(ABILITIES.items()):
            middle, trained = (number + 0.5) * width, ability in me.sheet.saves
            save = Text("Save {bonus}", bonus=format(me.save_bonus(ability), "+"))
            score = f"{me.scores[ability]} ({me.modifier(ability):+})"
            pen.box((number * width + 1, 0, width - 2, 27), _BLANK, 3)
            pen.text(middle, 7, self.say(name), 5, colour=SOFT, align="centre", room=width - 5)
            pen.text(middle, 16.3, score, 7.5, bold=True, align="centre", room=width - 5)
            pen.text(middle, 23.7, self.say(save), 5.5, bold=trained, align="centre", room=width - 5)

    def _draw_blank(self, name: str, most: int, pen: Pen, baseline: float = 9.5) -> None:
        pen.text(0, baseline, name, _SIZE, bold=True, room=self.room * 0.4)
        pen.text(self.room * 0.42, baseline, str(most), _SIZE)
        pen.line(self.room * 0.42 + 16, baseline + 1, self.room, baseline + 1, _BLANK)

    def _draw_counter(self, name: str, count: int, pen: Pen) -> None:
        if count > _MOST_BOXES:
            self._draw_blank(name, count, pen, 7.5)
            return
        pen.text(0, 7.5, name, _SIZE, room=self.room * 0.4)
        step = min(9, self.room * 0.58 / count)
        pen.boxes([(self.room * 0.42 + n * step, 2, step * 0.72, step * 0.72) for n in range(count)], _TICK_BOX)

    def _draw_death_saves(self, pen: Pen) -> None:
        pen.text(0, 7.5, self.say(Text("Death saves")), _SIZE, room=self.room * 0.4)
        for start, sign in ((self.room * 0.42, "+"), (self.room * 0.42 + 36, "−")):
            for n in range(3):
                pen.circle(start + 3.3 + n * 9, 5.2, 3.4, _TICK_BOX)
                pen.text(start + 3.3 + n * 9, 7, sign, 5.5, colour=SOFT, align="centre")
        pen.text(self.room - 10, 7.5, self.say(Text("Inspiration")), _SIZE, align="right")
        pen.box((self.room - 6.5, 2, 6.5, 6.5), _TICK_BOX)
