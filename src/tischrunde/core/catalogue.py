"""The translations of all texts. English is the source language, and its texts are the keys."""

from functools import cache
from pathlib import Path

from babel.messages.pofile import read_po


@cache
def translations(code: str) -> dict[str, str]:
    if code == "en":
        return {}
    with (Path(__file__).parent.parent / "locale" / f"{code}.po").open("rb") as file:
        return {str(message.id): str(message.string) for message in read_po(file) if message.id and message.string}
