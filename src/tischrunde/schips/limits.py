"""How far each figure may go. The models check these, and forms are built from them."""

from typing import Any, NamedTuple

from pydantic import Field


class Span(NamedTuple):
    least: int
    most: int

    @property
    def field(self) -> Any:
        return Field(ge=self.least, le=self.most)

    def allows(self, figure: int) -> bool:
        return self.least <= figure <= self.most


ATTRIBUTE = Span(1, 40)
RATING = Span(0, 40)
MAXIMUM = Span(1, 999)
"""Of an energy."""
POINTS = Span(-99, MAXIMUM.most)
LUCK = Span(0, 3)
ABILITY_LEVEL = Span(1, 9)
MODIFIER = Span(-30, 30)
PENALTY = Span(0, 99)
HEALING = Span(0, 99)
BLESSING_BONUS = Span(0, 10)
COST = Span(1, 3)
MORE_QS = Span(0, 5)
FEW = Span(1, 30)
"""Companions, and points to share among them."""
PROSE_LENGTH = 500
