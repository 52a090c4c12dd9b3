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
    source = (Path(__file__).parent.parent / "locale" / f"{code}.po").read_text("utf-8")
    pairs = map(",".join, _ENTRY.findall(source.replace('"\n"', "")))
    entries = json.loads(f"[[{'],['.join(pairs)}]]", strict=False)
    return {english: translated for english, translated in entries if english and translated}
