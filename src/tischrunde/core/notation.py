"""Dice and distances, as people write them in files."""

import re
from fractions import Fraction
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator

from tischrunde.core.dice import Formula
from tischrunde.core.files import InvalidError
from tischrunde.core.text import Text

_NUMBER = r"([0-9]{1,4}(?:[.,][0-9]{1,2})?)"
_UNIT = r"(m|meters?|metres?|metern|ft|feet|foot|fuss|['’])\.?"
_DISTANCE = re.compile(rf"{_NUMBER}\s*{_UNIT}")
_RANGE = re.compile(rf"{_NUMBER}\s*(?:{_UNIT})?\s*/\s*{_NUMBER}\s*(?:{_UNIT})?")
_STEP_FEET, _STEP_METRES = 5, Fraction(3, 2)


def _dice(notation: str) -> str:
    try:
        return str(Formula.parse(notation))
    except ValueError:
        raise InvalidError(
            Text('“{found}” is not a roll of dice. Write it like "2d6+1".', found=notation[:40])
        ) from None


DiceText = Annotated[str, AfterValidator(_dice)]


def _feet(given: object) -> object:
    if not isinstance(given, str) or given.strip().lstrip("+-").isdecimal() or not given:
        return given
    found = _DISTANCE.fullmatch(given.strip().casefold())
    if found is None:
        raise InvalidError(Text('“{found}” is not a distance. Write it like "30 ft" or "9 m".', found=given[:40]))
    amount = Fraction(found[1].replace(",", "."))
    feet = amount / _STEP_METRES * _STEP_FEET if found[2].startswith("m") else amount
    if feet.denominator > 1:
        raise _between_squares(given)
    return int(feet)


def _squares(given: object) -> object:
    feet = _feet(given)
    if feet is given or not isinstance(feet, int):
        return given
    if feet % _STEP_FEET:
        raise _between_squares(str(given))
    return feet // _STEP_FEET


def _between_squares(given: str) -> InvalidError:
    return InvalidError(Text("“{found}” is not a whole number of squares. One is 5 ft or 1.5 m.", found=given[:40]))


def _pair(given: object) -> object:
    if isinstance(given, str) and (found := _RANGE.fullmatch(given.strip().casefold())):
        near, near_unit, far, far_unit = found.groups("")
        return near + (near_unit or far_unit), far + (far_unit or near_unit)
    return given


IN_FEET = BeforeValidator(_feet)
"""A number is in feet. A text names its unit, as in "30 ft" or "1,5 m"."""
IN_SQUARES = BeforeValidator(_squares)
AS_RANGE = BeforeValidator(_pair)
"""Lets "6/18 m" stand for a pair of distances."""
