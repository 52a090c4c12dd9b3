"""What every part of the kit is given, and the pages that it gives back."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, partial

from tischrunde.core.text import Text
from tischrunde.ctf.scenarios.scenario import Scenario
from tischrunde.printing.figures import Figure, npcs_of, pcs_of, stand_ins_of
from tischrunde.printing.flow import Row, columns_of, draw_rows
from tischrunde.printing.pen import Pen
from tischrunde.words.language import Language

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
MARGIN, HEAD, GUTTER = 36, 36, 20


@dataclass(frozen=True, slots=True)
class Page:
    draw: Callable[[Pen], None]
    """From the top left of the job's `width` and `height`, under the heading."""
    title: Text | None = None
    """A page without one has no heading and no margin."""
    sideways: bool = False


@dataclass(frozen=True)
class Job:
    scenario: Scenario
    language: Language
    paper: tuple[float, float]

    def say(self, value: object) -> str:
        return self.language.sentence(value) if isinstance(value, Text) else self.language.say(value)

    @property
    def name(self) -> str:
        return self.scenario.name.into(self.language.code)

    @property
    def width(self) -> float:
        return self.paper[0] - 2 * MARGIN

    @property
    def height(self) -> float:
        return self.paper[1] - 2 * MARGIN - HEAD

    @property
    def column(self) -> float:
        return (self.width - GUTTER) / 2

    @cached_property
    def pcs(self) -> list[Figure]:
        return pcs_of(self.scenario)

    @cached_property
    def stand_ins(self) -> list[Figure]:
        return stand_ins_of(self.scenario, self.pcs)

    @cached_property
    def npcs(self) -> list[Figure]:
        return npcs_of(self.scenario)

    def flowed(self, title: Text, rows: Iterable[Row], columns: int = 1) -> list[Page]:
        """As many pages as the rows take, in one column or two."""

        def draw(filled: list[list[Row]], pen: Pen) -> None:
            for number, column in enumerate(filled):
                draw_rows(pen, column, number * (self.column + GUTTER), 0)

        filled = columns_of(rows, self.height)
        return [Page(partial(draw, filled[n : n + columns]), title) for n in range(0, len(filled), columns)]
