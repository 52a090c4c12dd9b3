"""Where the treasures lie, and the tables on which they are rolled."""

from collections.abc import Iterator, Sequence
from functools import partial

from tischrunde.core.text import Text
from tischrunde.fifth.equipment.items import ITEMS
from tischrunde.fifth.equipment.treasure_tables import RARITIES, TREASURES, treasures_of
from tischrunde.grid.squares import square_name
from tischrunde.printing.flow import Row, beside, draw_rows, heading, height_of, paragraph
from tischrunde.printing.job import Job, Page
from tischrunde.printing.pen import ACCENT, Pen

_DICE = (4, 6, 8, 10, 12, 20, 100, 1000)
_SIZE, _MARGIN = 7.5, 42
_ROOMY = 1.3
"""How much larger all is printed if it fits on one page."""


def die_for(entries: int) -> tuple[int, int]:
    """The sides of a real die, and how many of them each entry gets. The rest is rolled again."""
    dice = [sides for sides in _DICE if sides >= entries]
    sides = next((sides for sides in dice if sides <= 20 and not sides % entries), dice[0])
    return sides, sides // entries


def treasure_pages(job: Job, title: Text) -> list[Page]:
    rows = list(_rows(job, job.width / _ROOMY))
    if height_of(rows) * _ROOMY > job.height:
        return job.flowed(title, _rows(job, job.column), columns=2)

    def draw(pen: Pen) -> None:
        with pen.at(0, 0, _ROOMY):
            draw_rows(pen, rows, 0, 0)

    return [Page(draw, title)]


def _rows(job: Job, width: float) -> Iterator[Row]:
    scenario = job.scenario
    if scenario.treasures:
        yield heading(job.say(Text("Treasures")), width, 10)
    for number, treasure in enumerate(scenario.treasures, 1):
        content = treasure.item or Text("Roll on the table")
        yield from _entry(job, width, f"{number} · {square_name(treasure.at)}", content)
    yield from _table(job, width, Text("Treasure table"), scenario.treasure_table)
    named = {*scenario.treasure_table, *(treasure.item for treasure in scenario.treasures)}
    for rarity in filter(named.__contains__, RARITIES):
        yield from _table(job, width, RARITIES[rarity].label, treasures_of(rarity))


def _table(job: Job, width: float, name: Text, keys: Sequence[str]) -> Iterator[Row]:
    sides, share = die_for(len(keys))
    yield heading(job.say(Text("{what} ({how})", what=name, how=Text("die::d{sides}", sides=sides))), width, 10)
    for number, key in enumerate(keys):
        yield from _entry(job, width, _span(number * share + 1, (number + 1) * share), key)
    if len(keys) * share < sides:
        yield from _entry(job, width, _span(len(keys) * share + 1, sides), Text("Roll again"))


def _span(first: int, last: int) -> str:
    return f"{first}–{last}" if first < last else str(first)


def _entry(job: Job, width: float, mark: str, content: str | Text) -> list[Row]:
    """`content` is the key of an item or a rarity, or else what to do."""

    def draw_mark(pen: Pen) -> None:
        pen.text(_MARGIN - 7, _SIZE, mark, _SIZE, bold=True, colour=ACCENT, align="right", room=_MARGIN - 7)

    words = partial(paragraph, width=width - _MARGIN, size=_SIZE)
    if isinstance(content, Text):
        return beside(words(job.say(content)), _MARGIN, draw_mark)
    name, text = job.say(TREASURES[content].label), ITEMS[content].text if content in ITEMS else ""
    return beside(words(job.say(Text(text)), lead=f"{name}.") if text else words("", lead=name), _MARGIN, draw_mark)
