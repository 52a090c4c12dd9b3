"""Universal VTT, as Dungeondraft, DungeonFog, Arkenforge and others export it."""

import base64
from collections.abc import Iterator
from itertools import pairwise
from math import cos, dist, floor, sin
from typing import Annotated

from pydantic import Field

from tischrunde.core.files import Foreign, InvalidError
from tischrunde.core.text import Text
from tischrunde.ctf.scenarios.maps import MAX_WALLS
from tischrunde.formats.maps.lines import clipped
from tischrunde.formats.maps.pixels import DamagedPictureError, Decoded, decode, lay_under, reader_for
from tischrunde.formats.maps.sketch import Listed, Number, Opening, Place, Sketch
from tischrunde.grid.segments import Segment
from tischrunde.grid.squares import Point

_WIDEST_WINDOW = 0.9
_STRETCH = 0.05


class _Resolution(Foreign):
    map_origin: Place = Place(x=0, y=0)
    map_size: Place | None = None
    pixels_per_grid: Annotated[Number, Field(ge=0)] = 0


class _Portal(Foreign):
    bounds: Listed[Place] = []
    position: Place | None = None
    rotation: Number = 0
    closed: bool = True


class UniversalVtt(Foreign):
    format: object = None
    resolution: _Resolution
    line_of_sight: Listed[Listed[Place]] = []
    objects_line_of_sight: Listed[Listed[Place]] = []
    portals: Listed[_Portal] = []
    lights: object = None
    image: object = None


def read_uvtt(file: UniversalVtt, file_name: str) -> Sketch:
    size, pixels, decoded = file.resolution.map_size, file.resolution.pixels_per_grid, None
    if size is None:
        decoded = _decoded(file.image)
        if not isinstance(decoded, Decoded) or pixels < 1:
            raise InvalidError(
                Text("{place}: {cause}", place="resolution.map_size", cause=Text("This entry is missing."))
            )
        size = Place(x=decoded.size[0] / pixels, y=decoded.size[1] / pixels)
    sketch = Sketch(floor(size.x + 0.5), floor(size.y + 0.5))
    if (sketch.width, sketch.height) != (round(size.x, 2), round(size.y, 2)):
        sketch.dropped.append(
            Text("The map’s size was rounded from {width} × {height} squares.", width=size.x, height=size.y)
        )
    _read_walls(file, sketch)
    _read_portals(file, sketch, file_name.lower())
    sketch.require_few_enough()
    _lay_picture(sketch, decoded or _decoded(file.image), size)
    if isinstance(file.lights, list) and file.lights:
        sketch.dropped.append(Text("Lights left out: {count}. The whole map is brightly lit.", count=len(file.lights)))
    return sketch


def _on_map(file: UniversalVtt, place: Place) -> Point:
    origin = file.resolution.map_origin
    return round(place.x - origin.x, 3), round(place.y - origin.y, 3)


def _segments(file: UniversalVtt) -> Iterator[Segment]:
    for line in (*file.line_of_sight, *file.objects_line_of_sight):
        yield from ((a, b) for a, b in pairwise(_on_map(file, place) for place in line) if a != b)


def _read_walls(file: UniversalVtt, sketch: Sketch) -> None:
    walls: dict[frozenset[Point], Segment] = {}
    outside = 0
    for segment in _segments(file):
        if inside := clipped(segment, sketch.width, sketch.height):
            walls.setdefault(frozenset(inside), inside)
        else:
            outside += 1
        if len(walls) > MAX_WALLS:
            break
    sketch.walls = list(walls.values())
    if outside:
        sketch.dropped.append(Text("Wall segments left out, as they are outside the map: {count}.", count=outside))
    if not walls:
        sketch.dropped.append(Text("This map has no walls. Draw them in the editor."))


def _read_portals(file: UniversalVtt, sketch: Sketch, file_name: str) -> None:
    openings: dict[frozenset[Point], Opening] = {}
    lost = 0
    for portal in file.portals:
        line = _line_of(file, portal)
        if line is None or (inside := clipped(line, sketch.width, sketch.height)) is None:
            lost += 1
            continue
        # Dungeondraft marks its windows as not closed. The other programs mean an open door.
        if portal.closed or file_name.endswith(".df2vtt") or str(file.format) in ("1", "1.0"):
            opening = Opening(inside, "door", not portal.closed)
        elif dist(*line) < _WIDEST_WINDOW:
            opening = Opening(inside, "window", True)
        else:
            opening = Opening(inside, "window-if-outer" if file_name.endswith(".dd2vtt") else "door", True)
        openings.setdefault(frozenset(inside), opening)
    sketch.openings = list(openings.values())
    if lost:
        sketch.dropped.append(
            Text("Doors and windows left out, as they have no place on the map: {count}.", count=lost)
        )


def _line_of(file: UniversalVtt, portal: _Portal) -> Segment | None:
    if len(portal.bounds) >= 2:
        return _on_map(file, portal.bounds[0]), _on_map(file, portal.bounds[-1])
    if portal.position is None:
        return None
    (x, y), dx, dy = _on_map(file, portal.position), cos(portal.rotation) / 2, sin(portal.rotation) / 2
    return (x - dx, y - dy), (x + dx, y + dy)


def _decoded(image: object) -> Decoded | Text:
    """The picture, or why there is none. A path or an address is never followed."""
    if not isinstance(image, str) or not image.strip():
        return Text("The file holds no picture.")
    text = image.partition(",")[2] if image.startswith("data:") else image
    try:
        content = base64.b64decode(f"{text}==", b"-_" if "-" in text or "_" in text else None)
    except ValueError:
        content = b""
    if len(text) < 1_000 and reader_for(content) is None:
        return Text("The file only names its picture, and no other file is opened.")
    try:
        return decode(content)
    except DamagedPictureError:
        return Text("The picture was left out, as it is damaged or not a PNG, JPEG or WebP.")


def _lay_picture(sketch: Sketch, decoded: Decoded | Text, size: Place) -> None:
    """The picture spans the map's size, whatever the file says of its pixels."""
    if isinstance(decoded, Text):
        sketch.dropped.append(decoded)
        return
    across, down = decoded.size[0] / size.x, decoded.size[1] / size.y
    lay_under(sketch, decoded, (0, 0, sketch.width * across, sketch.height * down))
    if abs(across / down - 1) > _STRETCH:
        sketch.dropped.append(Text("The picture has another shape than the map, and was stretched to fit."))
