"""A village: a square, roads with houses along them, a stream, fields and woods."""

from tischrunde.grid.squares import Square
from tischrunde.mapmaking.buildings import build, divide, furnish
from tischrunde.mapmaking.homes import Home
from tischrunde.mapmaking.landscape import (
    build_some,
    dig_pond,
    fill_pockets,
    find_road,
    lay_road,
    plant_woods,
    scatter_cover,
    straight_road,
)
from tischrunde.mapmaking.luck import Luck
from tischrunde.mapmaking.shapes import (
    SIDES,
    Box,
    across,
    blob,
    disc,
    gap,
    moved,
    nearest,
    side_facing,
    widened,
    winding,
)
from tischrunde.mapmaking.sketch import Sketch


def draw_village(sketch: Sketch, luck: Luck, homes: list[Home]) -> None:
    _lay_out_square(sketch, luck)
    for home in homes:
        _build_hall(sketch, luck, home.area)
    _dig_stream(sketch, luck, homes)
    if sketch.turns == 4:
        _lay_crossroads(sketch, luck, homes[0].area)
    else:
        _lay_roads(sketch, luck, homes)
    for home in homes:
        sketch.keep_clear(home.area.grown(1).rim)
    area = len(sketch.share)
    build_some(sketch, luck, _sow_field, max(area // 600, 1))
    _line_roads_with_houses(sketch, luck, max(area // luck.between(80, 115), 2))
    _clear_dead_ends(sketch)
    build_some(sketch, luck, _plant_orchard, luck.between(0, 1 + area // 900))
    build_some(sketch, luck, _sow_field, luck.between(1, 2 + area // 500))
    plant_woods(sketch, luck, area // 30)
    scatter_cover(sketch, luck, {".": "tt***"})
    fill_pockets(sketch, "t")


def _lay_out_square(sketch: Sketch, luck: Luck) -> None:
    middle, paving = sketch.middle, luck.pick(",:")
    sketch.paint(disc(middle, 3), paving)
    corners = luck.some(Box.round(middle, 2).corners, 4)
    for corner, thing in zip(corners, "o" + luck.pick(("txx", "ttx", "xtt")), strict=True):
        sketch.put([corner], thing, paving)
    sketch.keep_clear(disc(middle, 3))


def _build_hall(sketch: Sketch, luck: Luck, area: Box) -> None:
    front = side_facing(area.middle, sketch.middle)
    doors = [(moved(area.middle, front, 2), front)]
    for side in (across(front), moved((0, 0), across(front), -1)):
        doors.append((moved(moved(area.middle, side, 2), front, luck.between(-1, 1)), side))
    build(sketch, luck, area, doors, "_", 3, "outer")
    furnish(sketch, luck, area, doors, "mmx")


def _dig_stream(sketch: Sketch, luck: Luck, homes: list[Home]) -> None:
    banks = set(widened(sketch.taken | sketch.ways))
    for _ in range(30):
        water = _course(sketch, luck, homes)
        if banks.isdisjoint(water):
            sketch.put(water, "~")
            return
    build_some(sketch, luck, dig_pond, 1)


def _course(sketch: Sketch, luck: Luck, homes: list[Home]) -> list[Square]:
    """A stream that runs from border to border, or a brook that ends in a pond."""
    home = luck.pick(homes)
    enters = home.onward(luck.between(30, 70))
    stops = [sketch.towards(enters, 125), sketch.towards(enters + luck.between(-15, 15), luck.between(55, 70))]
    if sketch.turns == 4 or luck.chance(15):
        return [*winding(luck, stops), *blob(luck, stops[-1], 2)]
    sweep = luck.pick((-1, 1)) * (luck.between(120, 220) // sketch.turns)
    stops += [sketch.towards(enters + sweep * n // 3, luck.between(42, 60)) for n in (1, 2, 3)]
    line = winding(luck, [*stops, sketch.towards(enters + sweep * 7 // 6, 125)], 15)
    return [*line, *(moved(square, (1, 0)) for square in line)] if sketch.turns == 1 or luck.chance(50) else line


def _lay_roads(sketch: Sketch, luck: Luck, homes: list[Home]) -> None:
    """From the square to each HQ and out of the village, and lanes between the HQs, which ford the stream."""
    for home in homes:
        lay_road(sketch, find_road(sketch, _doorstep(sketch, home.area, sketch.middle), sketch.middle))
    border = Box(0, 0, sketch.width - 1, sketch.height - 1).rim
    for home in homes[:: 2 if len(homes) > 3 else 1]:
        gate = nearest(filter(sketch.is_free, border), sketch.towards(home.onward(luck.between(35, 65)), 130))
        lay_road(sketch, find_road(sketch, gate, sketch.middle))
    for home in homes:
        bend = nearest(filter(sketch.is_free, sketch.terrain), sketch.towards(home.onward(50), luck.between(65, 90)))
        for area in (home.area, Box.round(home.neighbour, 2)):
            lay_road(sketch, find_road(sketch, _doorstep(sketch, area, bend), bend), over_water="~")


def _lay_crossroads(sketch: Sketch, luck: Luck, hall: Box) -> None:
    """With a ring road, and a path from the HQ."""
    lay_road(sketch, straight_road(sketch))
    ring = Box.round(sketch.middle, gap(hall.middle, sketch.middle) - luck.between(3, 5)).rim
    lay_road(sketch, ring)
    start = _doorstep(sketch, hall, sketch.middle)
    lay_road(sketch, find_road(sketch, start, nearest(ring, start)))


def _doorsteps(sketch: Sketch) -> set[Square]:
    """The squares on both sides of every door."""
    middles = ((int(a[0] + b[0]), int(a[1] + b[1])) for a, b in (door["line"] for door in sketch.doors))
    return {((x - back) // 2, (y - back) // 2) for x, y in middles for back in (0, 1)}


def _doorstep(sketch: Sketch, hall: Box, goal: Square) -> Square:
    return nearest(_doorsteps(sketch).intersection(hall.grown(1).rim), goal)


def _clear_dead_ends(sketch: Sketch) -> None:
    """Grass grows over a road that leads neither to a door nor off the map."""
    roads = {square for square in sketch.ways if sketch.terrain[square] in ":,_~"}
    loose = roads - _doorsteps(sketch) - {square for square in roads if not sketch.from_border(square)}
    while ends := {square for square in loose & roads if sum(moved(square, side) in roads for side in SIDES) < 2}:
        roads -= ends
        sketch.paint([square for square in ends if sketch.terrain[square] == ":"], ".")
        sketch.paint([square for square in ends if sketch.terrain[square] == "_"], "~")


def _line_roads_with_houses(sketch: Sketch, luck: Luck, wanted: int) -> None:
    roadside = [square for square in sketch.share if sketch.terrain[square] in ":,"]
    # The heart of the village is built up first.
    roadside.sort(key=lambda square: gap(square, sketch.middle) + luck.between(0, sketch.width // 2))
    for square in roadside * 3:
        if wanted and any(_build_house(sketch, luck, square, side) for side in luck.some(SIDES, 2)):
            wanted -= 1


def _build_house(sketch: Sketch, luck: Luck, road: Square, away: Square) -> bool:
    if not sketch.is_free(moved(road, away)):
        return False
    length, depth = luck.pick(((3, 3), (4, 3), (4, 3), (5, 3), (3, 4), (4, 4), (5, 4), (6, 4), (3, 5)))
    inside = moved(road, away, luck.pick((1, 2, 2)))
    first = moved(inside, across(away), -luck.between(1, length - 2))
    box = Box.spanning(first, moved(moved(first, across(away), length - 1), away, depth - 1))
    strip = box.grown(1).rim
    if not sketch.has_room(box.squares) or any(
        s in sketch.taken or sketch.terrain.get(s, "?") not in ".:," for s in strip
    ):
        return False
    if any(twin in strip for square in box.rim for twin in sketch.twins(square)):
        return False
    doors = [(inside, moved((0, 0), away, -1))]
    if length * depth > 15 and luck.chance(60):
        doors.append((luck.pick(box.along(away)[1:-1]), away))
    build(sketch, luck, box, doors, "_", 3 if length * depth > 15 else 2, "outer")
    lay_road(sketch, [moved(inside, away, -1)])
    is_barn = luck.chance(20)
    furnish(sketch, luck, box, doors, "xxx" if is_barn else "mm" if length * depth > 12 else "m")
    if max(length, depth) > 4 and not is_barn:
        divide(sketch, luck, box)
    sketch.put(luck.some(strip, 2), luck.pick("xx*"))
    sketch.keep_clear(strip)
    return True


def _sow_field(sketch: Sketch, luck: Luck, corner: Square) -> bool:
    box = Box.spanning(corner, moved(corner, (luck.between(2, 5), luck.between(2, 3))))
    if min(map(sketch.from_border, box.corners)) > 3 or not sketch.has_room(box.squares):
        return False
    sketch.paint(box.squares, "=")
    hedge = luck.pick(SIDES)
    sketch.put((moved(square, hedge) for square in box.along(hedge) if luck.chance(75)), "*")
    sketch.take(box.grown(1).squares)
    return True


def _plant_orchard(sketch: Sketch, luck: Luck, corner: Square) -> bool:
    box = Box.spanning(corner, moved(corner, luck.pick(((4, 2), (2, 4), (4, 4)))))
    if not sketch.has_room(box.squares):
        return False
    sketch.paint([(x, y) for x, y in box.squares if (x - box.left) % 2 == (y - box.top) % 2 == 0], "t")
    sketch.take(box.grown(1).squares)
    return True
