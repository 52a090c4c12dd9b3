"""Kinds of value that map and scenario files share."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import Annotated

from pydantic import BeforeValidator, PlainSerializer

from tischrunde.core.causes import shown
from tischrunde.core.files import InvalidError, Name, Section
from tischrunde.core.text import Text
from tischrunde.grid.squares import Square, on_roof, square_name


def parse_square(name: object) -> Square:
    found = re.fullmatch(r"([A-Z]{1,2}) ?([1-9]\d{0,2})(\^?)", name.strip().upper()) if isinstance(name, str) else None
    if found is None:
        raise InvalidError(Text('“{found}” is not a square. Write column and row, like "K12".', found=shown(name)))
    column = 0
    for letter in found[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    square = column - 1, int(found[2]) - 1
    return on_roof(square) if found[3] else square


def _parse_block(name: object) -> tuple[Square, Square]:
    first, _, last = name.partition(":") if isinstance(name, str) else (name, "", "")
    (x1, y1, *level), (x2, y2, *other_level) = parse_square(first), parse_square(last or first)
    level = level or other_level
    return (min(x1, x2), min(y1, y2), *level), (max(x1, x2), max(y1, y2), *level)


SquareField = Annotated[Square, BeforeValidator(parse_square), PlainSerializer(square_name)]
Block = Annotated[
    tuple[Square, Square],
    BeforeValidator(_parse_block),
    PlainSerializer(lambda block: f"{square_name(block[0])}:{square_name(block[1])}"),
]
"""A rectangle of squares, such as "B10:F15"."""


def squares_of(blocks: Iterable[tuple[Square, Square]]) -> list[Square]:
    squares = ((x, y, *a[2:]) for a, b in blocks for y in range(a[1], b[1] + 1) for x in range(a[0], b[0] + 1))
    return list(dict.fromkeys(squares))


def blocks_of(squares: Iterable[Square]) -> list[tuple[Square, Square]]:
    """Undoes `squares_of`: runs along each row, joined with the same run in the row above."""
    ordered = sorted(set(squares), key=lambda square: (square[2:], square[1], square[0]))
    first_by_last_row: dict[tuple[int, Square], Square] = {}
    for _, members in groupby(enumerate(ordered), lambda entry: (entry[1][1:], entry[1][0] - entry[0])):
        run = [square for _, square in members]
        left, (right, y, *level) = run[0][0], run[-1]
        first_by_last_row[left, run[-1]] = first_by_last_row.pop((left, (right, y - 1, *level)), run[0])
    return [(first, last) for (_, last), first in first_by_last_row.items()]


class Translated(Section):
    en: Name
    de: Name

    def into(self, language: str) -> str:
        return self.de if language == "de" else self.en


Title = Annotated[Translated, BeforeValidator(lambda name: {"en": name, "de": name} if isinstance(name, str) else name)]
"""One text for every reader, or one for each language."""
