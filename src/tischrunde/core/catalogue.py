"""The translations of all texts. English is the source language, and its texts are the keys."""

import json
import re
from functools import cache
from pathlib import Path

_ENTRY = re.compile(r'\nmsgid (".*")\nmsgstr (".*")')


@cache
def translations(code: str) -> dict[str, str]:
    """Babel would double the time of `--help`. The file has no plurals or contexts, and its escapes are JSON's."""
    if code == "en":
        return {}
    pairs = map(",".join, _ENTRY.findall(_source(code)))
    entries = json.loads(f"[[{'],['.join(pairs)}]]", strict=False)
    return {english: translated for english, translated in entries if english and translated}


def translation(code: str, english: str) -> str:
    """One text, for `--help`, which needs too few of them to take in the whole file."""
    if code == "en":
        return english
    start = _source(code).find(f"\nmsgid {json.dumps(english, ensure_ascii=False)}\n")
    entry = _ENTRY.match(_source(code), start) if start >= 0 else None
    return (entry and json.loads(entry[2], strict=False)) or english


@cache
def _source(code: str) -> str:
    """With each string on one line."""
    return (Path(__file__).parent.parent / "locale" / f"{code}.po").read_text("utf-8").replace('"\n"', "")
