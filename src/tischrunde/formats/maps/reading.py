"""Tells a map's format by its content, and reads it."""

import re
from dataclasses import dataclass, field, replace
from pathlib import PureWindowsPath

from tischrunde.core.files import (
    InvalidError,
    file_error,
    format_of,
    is_toml,
    parse_json,
    parse_toml,
    too_large,
    validated,
)
from tischrunde.core.text import Text
from tischrunde.ctf.scenarios.maps import MAX_WALLS, Map
from tischrunde.formats.loose import as_name
from tischrunde.formats.maps.assembly import assemble
from tischrunde.formats.maps.pixels import decode, reader_for
from tischrunde.formats.maps.plain import Grid, read_plain
from tischrunde.formats.maps.sketch import Guess, Sketch
from tischrunde.formats.maps.uvtt import UniversalVtt, read_uvtt
from tischrunde.formats.maps.watabou import Dungeon, read_watabou

MAX_MAP_BYTES = 100_000_000
_MOST_ENTRIES = 1_000_000
"""In a JSON file. Far more than any map within the limits has, and few enough to parse at once."""

_JSON = re.compile(rb"[\xef\xbb\xbf\xff\xfe\s]*[{\[]")
_UNKNOWN = Text(
    "This is not a map that can be read. Possible are: Universal VTT (.dd2vtt, .uvtt, .df2vtt), "
    "Watabou’s One Page Dungeon (.json), PNG, JPEG, WebP, and tischrunde’s own maps (.toml)."
)


@dataclass(frozen=True, slots=True)
class ImportedMap:
    map: Map
    dropped: list[Text] = field(default_factory=list)
    guesses: list[Guess] = field(default_factory=list)
    grid: Grid | None = None
    """The one that was laid over a plain picture."""
    picture_size: tuple[int, int] | None = None
    """Of a plain picture, upright and in its own pixels."""

    @property
    def warnings(self) -> list[Text]:
        return [*self.dropped, *(guess.text for guess in self.guesses)]


def import_map(content: bytes, source: str, grid: Grid | None = None) -> ImportedMap:
    """`source` is the file's name. Another program's map gets no HQs, since their places depend on the scenario."""
    try:
        if len(content) > MAX_MAP_BYTES:
            raise InvalidError(too_large(MAX_MAP_BYTES))
        if reader_for(content):
            decoded = decode(content)
            sketch, used = read_plain(decoded, PureWindowsPath(source).stem, grid)
            return replace(_finished(sketch, source), grid=used, picture_size=decoded.size)
        found = _read_text(content, source)
        imported = ImportedMap(found) if isinstance(found, Map) else _finished(found, source)
    except InvalidError as error:
        raise file_error(source, error.text) from None
    if grid not in (None, Grid()):
        imported.dropped.append(Text("The file has a grid of its own, so the given one was not used."))
    return imported


def _read_text(content: bytes, source: str) -> Map | Sketch:
    if not content.strip():
        raise InvalidError(Text("The file is empty."))
    is_json = _JSON.match(content[:20_000].replace(b"\0", b""))
    if is_toml(content, "" if is_json else source):
        return Map.parse(parse_toml(content, source), source)
    if not is_json:
        raise InvalidError(_UNKNOWN)
    if sum(map(content.count, (b",", b"[", b"{"))) > _MOST_ENTRIES:
        raise InvalidError(
            Text("The file holds too much for a map with at most {limit} wall segments.", limit=MAX_WALLS)
        )
    data = parse_json(content, source, MAX_MAP_BYTES)
    if not isinstance(data, dict):
        raise InvalidError(_UNKNOWN)
    if format_of(data) == Map.FORMAT:
        return Map.parse(data, source)
    keys = {key.strip().casefold() for key in data}
    if keys & {"resolution", "line_of_sight", "portals"}:
        return read_uvtt(validated(UniversalVtt, data, source), source)
    if "rects" in keys:
        return read_watabou(validated(Dungeon, data, source))
    raise InvalidError(_UNKNOWN)


def _finished(sketch: Sketch, source: str) -> ImportedMap:
    sketch.name = sketch.name or as_name(PureWindowsPath(source).stem.replace("_", " ")) or "?"
    return ImportedMap(assemble(sketch, source), sketch.dropped, sketch.guesses)
