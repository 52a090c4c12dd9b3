"""A ruin: a temple among broken walls, with colonnades, towers and halls that the wood is taking back."""

from tischrunde.grid.squares import Square
from tischrunde.mapmaking.buildings import build, furnish
from tischrunde.mapmaking.homes import Home
from tischrunde.mapmaking.landscape import (
    build_some,
    build_stairs,
    dig_pond,
    fill_pockets,
    find_road,
    lay_road,
    plant_woods,
    raise_terrace,
    scatter_cover,
    straight_road,
)
from tischrunde.mapmaking.luck import Luck
from tischrunde.mapmaking.masonry import broken_wall, squares_within
from tischrunde.mapmaking.shapes import (
    FINE,
    SIDES,
    Box,
    Spot,
    across,
    bearing,
    disc,
    gap,
    moved,
    nearest,
    side_facing,
    spot_of,
    widened,
)
from tischrunde.mapmaking.sketch import Sketch


def draw_ruin(sketch: Sketch, luck: Luck, homes: list[Home]) -> None:
    luck.pick((_raise_temple, _raise_keep, _raise_rotunda))(sketch, luck)
    for home in homes:
        _wall_in_camp(sketch, luck, home.area)
    for home in homes:
        _lay_avenue(sketch, luck, home.area.middle)
    if luck.chance(65):
        _raise_curtain_wall(sketch, luck, homes)
    area = len(sketch.share)
    for builder, wanted in ((_raise_hall, area // 350), (_raise_colonnade, area // 700), (_raise_tower, area // 400)):
        build_some(sketch, luck, builder, max(wanted, 1))
    for builder in luck.some((_raise_platform, dig_pond, _raise_hall, _raise_platform, dig_pond), 3):
        build_some(sketch, luck, builder, max(area // 600, 1))
    build_some(sketch, luck, _leave_wall, 1 + area // 400)
    plant_woods(sketch, luck, area // luck.between(10, 22))
    scatter_cover(sketch, luck, {".": "t**%%i", ",": "%%*"})
    fill_pockets(sketch, "t")


def _raise_temple(sketch: Sketch, luck: Luck) -> None:
    """A terrace with stairs on every side and pillars round its edge."""
    x, y = middle = sketch.middle
    half_width = luck.between(3, 4)
    half_height = half_width if sketch.turns == 4 else 3 + (sketch.height > 30 and luck.chance(50))
    box = Box(x - half_width, y - half_height, x + half_width, y + half_height)
    sketch.paint(box.squares, ",")
    sketch.lift(box.squares, 2)
    for side in SIDES:
        edge = box.along(side)
        for square in edge[len(edge) // 2 - 1 :][:3]:
            build_stairs(sketch, square, side)
            sketch.keep_clear(moved(square, side, n) for n in range(3))
        for square in (*edge[: len(edge) // 2 - 1 : 2], *edge[: len(edge) // 2 + 1 : -2]):
            sketch.paint([square], luck.pick("iiiiiii%"))
    sketch.keep_clear(square for square in box.squares if abs(square[0] - x) < 2 or abs(square[1] - y) < 2)
    sketch.put(luck.some(box.squares, 8 // sketch.turns), "%", ",")
    sketch.take([*box.grown(1).squares, *disc(middle, 2)])


def _raise_rotunda(sketch: Sketch, luck: Luck) -> None:
    """A ring of pillars round a dais."""
    middle = sketch.middle
    sketch.paint(disc(middle, 5), ",")
    dais = [square for square in Box.round(middle, 2).squares if square not in Box.round(middle, 2).corners]
    sketch.lift(dais, 1)
    for side in SIDES:
        for sign in (-1, 1):
            sketch.paint([moved(moved(middle, side, 4), across(side), 2 * sign)], luck.pick("iiiii%"))
    sketch.put((square for square in disc(middle, 5) if square not in disc(middle, 4) and luck.chance(10)), "*", ",")
    sketch.keep_clear(disc(middle, 5))


def _raise_keep(sketch: Sketch, luck: Luck) -> None:
    """The stump of a great eight-sided tower, with a breach to every side."""
    middle = sketch.middle
    floor = [square for square in disc(middle, 5) if gap(square, middle) < 5]
    sketch.paint(floor, ",")
    x, y = spot_of(middle)
    for side in SIDES[: 4 // sketch.turns]:
        (fx, fy), (sx, sy) = side, across(side)
        quarter = [(36, 12), (36, 24), (24, 36), (12, 36)]
        sketch.wall([(x + u * fx + v * sx, y + u * fy + v * sy) for u, v in quarter], luck.between(2, 4))
        sketch.paint([moved(moved(middle, side, 2), across(side), 2)], luck.pick("iii%"))
        sketch.keep_clear(moved(middle, side, n) for n in range(6))
    sketch.keep_clear(disc(middle, 2))
    for square in luck.some(floor, 12 // sketch.turns):
        sketch.put([square], luck.pick("%%*"), ",")
    sketch.keep_clear(widened(floor))


def _lay_avenue(sketch: Sketch, luck: Luck, camp: Square) -> None:
    """An old road to the middle. Some of the pillars that lined it still stand."""
    front = side_facing(camp, sketch.middle)
    gates = [moved(moved(camp, front), across(front), sign) for sign in (-3, 3)]
    road = (
        straight_road(sketch) if sketch.turns == 4 else find_road(sketch, nearest(gates, sketch.middle), sketch.middle)
    )
    lay_road(sketch, road)
    for square, onward in zip(road[1::2], road[2::2], strict=False):
        aside = across(side_facing(square, onward))
        for sign in (-1, 1):
            sketch.put([moved(square, aside, sign)], luck.pick("iii%*.."))


def _leave_wall(sketch: Sketch, luck: Luck, site: Square) -> bool:
    """One corner is all that is left of a building."""
    corner, degrees, before = (FINE * site[0], FINE * site[1]), luck.between(0, 359), len(sketch.walls)
    arms = [(bearing(degrees + turn), luck.between(2, 5) * FINE) for turn in (0, 90)]
    a, b = ((corner[0] + x * length // 1000, corner[1] + y * length // 1000) for (x, y), length in arms)
    if sketch.has_room(widened((x // FINE, y // FINE) for x, y in (a, corner, b))):
        broken_wall(sketch, luck, [a, corner, b], luck.between(1, 2))
    return len(sketch.walls) > before


def _wall_in_camp(sketch: Sketch, luck: Luck, area: Box) -> None:
    """The stump of a bastion, open to both sides."""
    sketch.paint(area.squares, ",")
    front = side_facing(area.middle, sketch.middle)
    x, y = spot_of(area.middle)
    (fx, fy), (sx, sy) = front, across(front)

    def line(*points: Spot) -> list[Spot]:
        return [(x + forth * fx + aside * sx, y + forth * fy + aside * sy) for forth, aside in points]

    sketch.wall(line((-4, -20), (-20, -20), (-20, 20), (-4, 20)), 2)
    # It screens the camp from arrows across the middle.
    sketch.wall(line((20, -12), (20, 12)), 2)
    sketch.paint([moved(moved(area.middle, front, 2), across(front), luck.pick((-2, 2)))], "%")
    sketch.paint([moved(moved(area.middle, front, -2), across(front), luck.pick((-2, 2)))], "x")
    sketch.take(area.squares)
    sketch.keep_clear(area.grown(1).rim)


def _raise_hall(sketch: Sketch, luck: Luck, site: Square) -> bool:
    """The shell of a building that stands at an angle to the grid."""
    along = bearing(luck.pick((18, 27, 35, 55, 63, 72)) + luck.pick((0, 90)))
    length, width = luck.between(5, 8) * FINE // 2, luck.between(4, 5) * FINE // 2
    x, y = spot_of(site)
    shape = [(-length, -width), (length, -width), (length, width), (-length, width)]
    if luck.chance(40):
        shape[2:2] = [(length + FINE, -width // 2), (length + FINE, width // 2)]
    corners = [(x + (u * along[0] - v * along[1]) // 1000, y + (u * along[1] + v * along[0]) // 1000) for u, v in shape]
    if not all(sketch.is_free((u // FINE, v // FINE)) for u, v in corners):
        return False
    floor = squares_within(corners)
    if not sketch.has_room(floor) or not sketch.taken.isdisjoint(widened(floor)):
        return False
    sketch.paint(floor, ",")
    broken_wall(sketch, luck, [*corners, corners[0]], 2)
    for square in luck.some(floor, len(floor) // 8):
        sketch.put([square], luck.pick("%%**."), ",")
    sketch.take(widened(floor))
    return True


def _raise_tower(sketch: Sketch, luck: Luck, site: Square) -> bool:
    box = Box.spanning(site, moved(site, (1, 1), luck.pick((2, 2, 3))))
    if not sketch.has_room(box.grown(1).squares):
        return False
    front = side_facing(site, sketch.middle)
    doors = [(box.along(front)[1], front)]
    build(sketch, luck, box, doors, ",", luck.between(3, 4), luck.pick(("inner", "inner", "outer")))
    furnish(sketch, luck, box, doors, luck.pick("x%"))
    sketch.put(luck.some(box.grown(1).rim, 3), luck.pick("%*"))
    sketch.take(box.grown(1).rim)
    return True


def _raise_colonnade(sketch: Sketch, luck: Luck, site: Square) -> bool:
    along, pairs = luck.pick(SIDES), luck.between(3, 5)
    box = Box.spanning(site, moved(moved(site, along, 2 * pairs - 2), across(along), 3))
    if not sketch.has_room(box.squares) or not sketch.taken.isdisjoint(box.grown(1).rim):
        return False
    sketch.paint(box.squares, ",")
    for pair in range(pairs):
        for row in (0, 3):
            sketch.paint([moved(moved(site, along, 2 * pair), across(along), row)], luck.pick("iiiiii%"))
    sketch.take(box.grown(1).squares)
    return True


def _raise_platform(sketch: Sketch, luck: Luck, site: Square) -> bool:
    box = Box.spanning(site, moved(site, (luck.between(2, 4), luck.between(2, 3))))
    if not sketch.has_room(box.grown(1).squares) or not raise_terrace(sketch, luck, box.squares, ".:", 1):
        return False
    sketch.paint(box.squares, ",")
    for corner in box.corners:
        sketch.put([corner], luck.pick("ii%,"), ",")
    sketch.take(box.grown(1).squares)
    return True


def _raise_curtain_wall(sketch: Sketch, luck: Luck, homes: list[Home]) -> None:
    """What is left of a ring round the middle."""
    reach = luck.between(62, 80)
    for home in homes:
        steps = max(home.span // 40, 2)
        ring = [sketch.towards(home.onward(5 + 90 * n // steps), reach + luck.between(-4, 4)) for n in range(steps + 1)]
        broken_wall(sketch, luck, [(FINE * x, FINE * y) for x, y in ring], luck.between(2, 3))
