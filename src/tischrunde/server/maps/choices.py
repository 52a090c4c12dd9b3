"""All that the editor can offer, in one language. Its bounds and defaults are those of a map file."""

from collections.abc import Iterable
from typing import Any

from tischrunde.core.files import MAX_NAME, range_of
from tischrunde.core.text import Feet
from tischrunde.ctf.scenarios.maps import MAX_SIDE, Door, FreeWall, Roof
from tischrunde.formats.maps import MAX_MAP_BYTES
from tischrunde.grid.squares import SQUARE_FEET
from tischrunde.grid.terrain import TERRAINS
from tischrunde.mapmaking import STYLES
from tischrunde.server.ctf.drafts import present_choices
from tischrunde.server.maps.sketch import GROUND_HEIGHTS, Sketch
from tischrunde.words.language import Language


def editor_choices(language: Language) -> dict[str, Any]:
    def lengths(squares: Iterable[int]) -> dict[int, str]:
        return {count: language.say(Feet(count * SQUARE_FEET)) for count in squares}

    offered = present_choices(language)
    return {key: offered[key] for key in ("variants", "teams", "monsters", "grades")} | {
        "terrains": {symbol: {"name": t.name, "label": language.say(t.label)} for symbol, t in TERRAINS.items()},
        "styles": {style: language.say(label) for style, label in STYLES.items()},
        "heights": {
            "height": lengths(map(int, GROUND_HEIGHTS)),
            "wallHeight": lengths(range_of(FreeWall, "height")),
            "roofHeight": lengths(range_of(Roof, "height")),
        },
        "lockedAsUsual": {kind: Door(line=((0, 0), (0, 1)), kind=kind).is_locked for kind in ("outer", "inner")},
        "teamCounts": list(range_of(Sketch, "teams")),
        "squareFeet": SQUARE_FEET,
        "maxName": MAX_NAME,
        "maxSide": MAX_SIDE,
        "maxBytes": MAX_MAP_BYTES,
    }
