"""Kinds of value that map and scenario files share."""

import re
from typing import Annotated

from pydantic import BeforeValidator, PlainSerializer

from tischrunde.core.files import InvalidError, Name, Section
from tischrunde.core.text import Text
from tischrunde.grid.squares import Square, square_name


def parse_square(name: object) -> Square:
    found = re.fullmatch(r"([A-Z]{1,2}) ?([1-9]\d{0,2})", name.strip().upper()) if isinstance(name, str) else None
    if found is None:
        raise InvalidError(Text('“{found}” is not a square. Write column and row, like "K12".', found=str(name)[:40]))
    column = 0
    for letter in found[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return column - 1, int(found[2]) - 1


def _parse_block(name: object) -> tuple[Square, Square]:
    first, _, last = name.partition(":") if isinstance(name, str) else (name, "", "")
    (x1, y1), (x2, y2) = parse_square(first), parse_square(last or first)
    return (min(x1, x2), min(y1, y2)), (max(x1, x2), max(y1, y2))


SquareField = Annotated[Square, BeforeValidator(parse_square), PlainSerializer(square_name)]
Block = Annotated[
    tuple[Square, Square],
    BeforeValidator(_parse_block),
    PlainSerializer(lambda block: f"{square_name(block[0])}:{square_name(block[1])}"),
]
"""A rectangle of squares, such as "B10:F15"."""


def squares_of(blocks: list[tuple[Square, Square]]) -> list[Square]:
    squares = ((x, y) for (x1, y1), (x2, y2) in blocks for y in range(y1, y2 + 1) for x in range(x1, x2 + 1))
    return list(dict.fromkeys(squares))


class Translated(Section):
    en: Name
    de: Name

    def into(self, language: str) -> str:
        return self.de if language == "de" else self.en


Title = Annotated[Translated, BeforeValidator(lambda name: {"en": name, "de": name} if isinstance(name, str) else name)]
"""One text for every reader, or one for each language."""
