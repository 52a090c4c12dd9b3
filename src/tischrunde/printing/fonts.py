"""Vera, which comes with ReportLab, and for other scripts whatever fonts this computer has."""

import unicodedata
from functools import cache, lru_cache
from itertools import groupby

from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFError, TTFont

# Regular and bold. ReportLab looks for them in the system's font folders.
_FAMILIES = (
    ("Vera.ttf", "VeraBd.ttf"),
    ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"),
    ("arial.ttf", "arialbd.ttf"),
    ("/System/Library/Fonts/Supplemental/Arial Unicode.ttf",) * 2,
    ("msyh.ttc", "msyhbd.ttc"),
    ("malgun.ttf", "malgunbd.ttf"),
    ("DroidSansFallbackFull.ttf",) * 2,
)


@cache
def _glyphs(file: str) -> frozenset[int]:
    """Registers the font under its file's name. One that is missing has no glyphs."""
    try:
        font = TTFont(file, file)
    except (TTFError, OSError):
        return frozenset()
    registerFont(font)
    return frozenset(font.face.charToGlyph)


def plain_font() -> str:
    return _set(" ", False)[0]


@lru_cache(maxsize=4096)
def _set(char: str, bold: bool) -> tuple[str, str]:
    """A font, and what it shows for the character: itself, its base letter, or a question mark."""
    if char.isspace():
        char = " "
    # Scripts that run from right to left would come out backwards.
    if unicodedata.bidirectional(char) not in ("R", "AL") and unicodedata.category(char) != "Cc":
        for shown in (char, unicodedata.normalize("NFKD", char)[0]):
            for family in _FAMILIES:
                if ord(shown) <= 0xFFFF and ord(shown) in _glyphs(family[bold]):
                    return family[bold], shown
    return _set("?", bold)


@lru_cache(maxsize=8192)
def runs(text: str, bold: bool) -> tuple[tuple[str, str], ...]:
    """The text in pieces, each with its font."""
    visible = (char for char in unicodedata.normalize("NFC", text) if unicodedata.category(char) != "Cf")
    pieces = groupby((_set(char, bold) for char in visible), lambda entry: entry[0])
    return tuple((font, "".join(char for _, char in piece)) for font, piece in pieces)


def width_of(text: str, size: float, bold: bool = False) -> float:
    return sum(stringWidth(piece, font, size) for font, piece in runs(text, bold))
