"""TOML as people type it, and what to tell them if it is none."""

import re
import tomllib
from typing import Any

from tischrunde.core.text import Text, UserError

TOO_DEEP = Text("The file is nested too deeply.")

_MOST_KEY_PARTS = 200
_STRING = r""""(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_DOTTED_KEY = re.compile(rf"(?:\.[ \t]*+(?:[\w-]++|{_STRING})[ \t]*+){{8,}}+")
_LONG_STRING = r"""(?s:"{3}.*?(?:"{3}|\Z)|'{3}.*?(?:'{3}|\Z))"""
_SLIPS = re.compile(
    rf"""{_LONG_STRING}|{_STRING}|["'#].*|\b(?P<truth>(?i:true|false))\b|(?P<blank>\xa0|^```.*)""", re.MULTILINE
)


def loads(text: str) -> dict[str, Any]:
    """Forgives `True`, and the no-break spaces and code fences that come with copying from a page."""
    text = re.sub(r"\r\n?", "\n", text)
    # The parser's time grows with the square of a dotted key's length.
    if any(key.count(".") > _MOST_KEY_PARTS for key in _DOTTED_KEY.findall(text)):
        raise UserError(TOO_DEEP)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise UserError(TOO_DEEP) from None
    except ValueError as error:
        if (mended := _SLIPS.sub(_mended, text)) == text:
            raise UserError(_fault(str(error), text)) from None
    return loads(mended)


def _mended(found: re.Match[str]) -> str:
    return " " if found["blank"] else found[0].lower() if found["truth"] else found[0]


def _fault(message: str, text: str) -> Text:
    """The parser speaks English only, and says little to someone who does not know TOML."""
    found = re.search(r"\(at line (\d+), column (\d+)\)$", message)
    if found is None:
        return Text("This is not valid TOML. Is the file cut off, or a quote or bracket left open?")
    line, column = int(found[1]), int(found[2])
    near = text.split("\n", line)[line - 1][max(column - 40, 0) : column + 20].strip()
    if re.match("Cannot|Duplicate", message):
        return Text("A key stands for the second time in line {line}: {near}", line=line, near=near)
    return Text(
        'This is not valid TOML in line {line}, near “{near}”. Words, dice and distances need straight quotes: "2d6".',
        line=line,
        near=near,
    )
