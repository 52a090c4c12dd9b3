"""What several styles share: roads, terraces, woods and cover."""

from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import pairwise, takewhile

from tischrunde.grid.segments import Segment, crosses
from tischrunde.grid.squares import Square, centre
from tischrunde.grid.terrain import TERRAINS
from tischrunde.mapmaking.luck import Luck
from tischrunde.mapmaking.shapes import SIDES, Box, across, blob, flood, gap, moved, widened
from tischrunde.mapmaking.sketch import Sketch

_ROAD_COSTS = {":": 2, ",": 2, "_": 2, "/": 2, ".": 5, "~": 18}
_BEND = 6
_VERGE = 5
_COVER = frozenset(symbol for symbol, terrain in TERRAINS.items() if terrain.gives_cover or terrain.blocks_sight) - {
    "#"
}


def find_road(sketch: Sketch, start: Square, goal: Square) -> list[Square]:
    """It has few bends, joins other roads, and crosses water by the shortest way. Empty if there is none."""
    came_from: dict[Square, Square] = {}
    # Else it would run right beside another road, or along a bank.
    verges = {(x + dx, y + dy) for (x, y), symbol in sketch.terrain.items() if symbol in ":~" for dx, dy in SIDES}
    waiting = [(0, 0, start, start)]
    while waiting and goal not in came_from:
        _, cost, square, before = heappop(waiting)
        if square in came_from:
            continue
        came_from[square] = before
        for dx, dy in SIDES:
            x, y = step = square[0] + dx, square[1] + dy
            toll = _ROAD_COSTS.get(sketch.terrain.get(step, "?"))
            if toll and step not in came_from and (step not in sketch.taken or step in sketch.ways):
                bends = before != (square[0] - dx, square[1] - dy)
                total = cost + toll + _BEND * bends + 12 * (sketch.from_border(step) < 1)
                total += _VERGE * (step in verges and sketch.terrain[step] == ".")
                heappush(waiting, (total + 2 * (abs(x - goal[0]) + abs(y - goal[1])), total, step, square))
    road = [goal] if goal in came_from else []
    while road and road[-1] != start:
        road.append(came_from[road[-1]])
    return road[::-1]


def straight_road(sketch: Sketch) -> list[Square]:
    """From the middle to the first building. For four teams, where a road with a bend would draw a hooked cross."""
    road = (moved(sketch.middle, SIDES[0], n) for n in range(sketch.width // 2 + 1))
    return list(takewhile(lambda square: square not in sketch.taken or square in sketch.ways, road))


def lay_road(sketch: Sketch, road: Sequence[Square], symbol: str = ":", over_water: str = "_") -> None:
    sketch.paint([square for square in road if sketch.terrain[square] == "."], symbol)
    sketch.paint([square for square in road if sketch.terrain[square] == "~"], over_water)
    sketch.keep_clear(road)


def sites(sketch: Sketch, luck: Luck, tries: int, on: str = ".") -> Iterator[Square]:
    """Squares here and there that are still free when their turn comes."""
    return (square for _ in range(tries) if sketch.is_free(square := luck.pick(sketch.share), on))


def build_some(sketch: Sketch, luck: Luck, builder: Callable[[Sketch, Luck, Square], bool], wanted: int) -> None:
    for site in sites(sketch, luck, 250):
        wanted -= builder(sketch, luck, site)
        if not wanted:
            return


def dig_pond(sketch: Sketch, luck: Luck, site: Square) -> bool:
    pond = blob(luck, site, luck.between(2, 3))
    if not sketch.has_room(pond):
        return False
    sketch.paint(pond, "~")
    sketch.put((square for square in widened(pond) if luck.chance(20)), "*")
    return True


def raise_terrace(sketch: Sketch, luck: Luck, squares: Sequence[Square], on: str, flights: int = 2) -> bool:
    """Two squares high, with stairs. Nothing is raised where no stairs would fit."""
    top = set(squares)

    def is_low(square: Square) -> bool:
        return square not in top and sketch.terrain.get(square, "?") in on and not sketch.heights[square]

    def has_stairs(square: Square, side: Square) -> bool:
        return all(is_low(moved(square, side, n)) for n in (1, 2)) and moved(square, side) not in sketch.taken

    feet = [(square, side) for square in squares for side in SIDES if has_stairs(square, side)]
    if not feet:
        return False
    sketch.lift(squares, 2)
    built: list[Square] = []
    for square, side in luck.some(feet, len(feet)):
        if len(built) < flights and all(gap(square, other) > 3 for other in built) and has_stairs(square, side):
            built.append(square)
            for start in (square, moved(square, across(side))):
                if start in top and has_stairs(start, side):
                    build_stairs(sketch, start, side)
    return True


def build_stairs(sketch: Sketch, top: Square, side: Square) -> None:
    sketch.paint([moved(top, side)], "/")
    sketch.lift([moved(top, side)], 1)
    sketch.take(moved(top, side, n) for n in range(3))


def plant_woods(sketch: Sketch, luck: Luck, copses: int) -> None:
    """Trees close the map's border in, and stand in copses with undergrowth."""
    for square in sketch.share:
        depth = sketch.from_border(square)
        to_corner = min(square[0], sketch.width - 1 - square[0]) + min(square[1], sketch.height - 1 - square[1])
        if depth < 3 and luck.chance(max(85 - 16 * to_corner, 0) + (16, 4, 0)[depth]):
            sketch.put([square], "t")
    for middle in sites(sketch, luck, copses):
        for square in blob(luck, middle, luck.between(2, 3)):
            sketch.put([square], luck.pick("ttt**......."))


def scatter_cover(sketch: Sketch, luck: Luck, things: dict[str, str]) -> None:
    """Puts something wherever nothing is near to hide behind. `things` has the choices for each kind of ground."""
    covered = set(widened((square for square, symbol in sketch.terrain.items() if symbol in _COVER), 2))
    for square in luck.some(sketch.share, len(sketch.share)):
        ground = sketch.terrain[square]
        if square not in covered and ground in things and sketch.put([square], luck.pick(things[ground]), ground):
            covered.update(widened(sketch.twins(square), 2))


def fill_pockets(sketch: Sketch, symbol: str) -> None:
    """Makes solid what nobody could walk to from the middle."""
    terrain, heights, barred = sketch.terrain, sketch.heights, _barred_steps(sketch)
    dry = {square for square, kind in terrain.items() if TERRAINS[kind].walkable and not TERRAINS[kind].lava}
    reached = flood(sketch.middle, lambda a, b: b in dry and abs(heights[a] - heights[b]) < 2 and (a, b) not in barred)
    sketch.paint(dry.difference(reached), symbol)


def _barred_steps(sketch: Sketch) -> set[tuple[Square, Square]]:
    def steps_near(segment: Segment) -> Iterator[tuple[Square, Square]]:
        (x1, y1), (x2, y2) = segment
        for x, y in Box.spanning((int(x1), int(y1)), (int(x2), int(y2))).grown(1).squares:
            yield from (((x, y), (x + 1, y)), ((x, y), (x, y + 1)))

    walls = (segment for line, _ in sketch.walls for segment in pairwise(line))
    barred = {(a, b) for wall in walls for a, b in steps_near(wall) if crosses(centre(a), centre(b), wall)}
    doors = (door["line"] for door in sketch.doors)
    barred -= {(a, b) for door in doors for a, b in steps_near(door) if crosses(centre(a), centre(b), door)}
    return barred | {(b, a) for a, b in barred}
