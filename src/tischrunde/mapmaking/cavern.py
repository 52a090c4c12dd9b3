"""A cavern: chambers and winding tunnels, with lakes or lava, ledges and dark corners."""

from itertools import cycle, pairwise

from tischrunde.grid.squares import Square
from tischrunde.mapmaking.homes import Home
from tischrunde.mapmaking.landscape import fill_pockets, raise_terrace, scatter_cover
from tischrunde.mapmaking.luck import Luck
from tischrunde.mapmaking.shapes import SIDES, Box, blob, disc, flood, gap, moved, nearest, widened, winding
from tischrunde.mapmaking.sketch import Sketch

_SWEEPS = {1: (90, 200), 2: (30, 70), 4: (0, 0)}
"""For each symmetry, how many degrees a river runs round the middle."""


def draw_cavern(sketch: Sketch, luck: Luck, homes: list[Home]) -> None:
    sketch.paint(sketch.share, "#")
    sketch.light = "dim"
    hall = _carve(sketch, blob(luck, sketch.middle, luck.between(4, 4 + sketch.height // 32)))
    sketch.take(disc(sketch.middle, 2))
    chambers = []
    for home in homes:
        _carve(sketch, [*home.area.squares, *blob(luck, home.area.middle, 3)])
        sketch.take(home.area.squares)
        sketch.paint(luck.some(home.area.corners, 2), "x")
        _dig_tunnel(sketch, luck, home.area.middle, sketch.middle)
        chambers += _dig_gallery(sketch, luck, home)

    liquid = luck.pick("!!!~~")
    _pour_river(sketch, luck, homes, liquid)
    _grow_pillars(sketch, luck, hall)
    features = (
        luck.some(("ledge", "pool", "pillars"), 3) if len(chambers) > 2 else ["ledge", luck.pick(("pool", "pillars"))]
    )
    for chamber, feature in zip(chambers, cycle(features)):
        if feature == "ledge":
            _raise_ledge(sketch, luck, chamber)
        elif feature == "pool":
            _fill_pool(sketch, luck, chamber, luck.pick(liquid + "~"))
        else:
            _grow_pillars(sketch, luck, chamber)
            sketch.shine(widened(chamber), "dark")
    for _ in range(len(sketch.share) // 130):
        _dig_grotto(sketch, luck)
    _crumble(sketch, luck)
    scatter_cover(sketch, luck, {",": "%%%i"})
    fill_pockets(sketch, "#")
    _light_up(sketch, homes)


def _carve(sketch: Sketch, squares: list[Square]) -> list[Square]:
    inside = [square for square in squares if sketch.from_border(square) > 0]
    sketch.paint([square for square in inside if sketch.terrain[square] == "#"], ",")
    return inside


def _dig_tunnel(sketch: Sketch, luck: Luck, start: Square, goal: Square) -> None:
    line = [
        (min(max(x, 1), sketch.width - 3), min(max(y, 1), sketch.height - 3))
        for x, y in winding(luck, [start, goal], 24)
    ]
    _carve(sketch, [moved(square, step) for square in line for step in Box(0, 0, 1, 1).squares])
    sketch.keep_clear(line)


def _dig_gallery(sketch: Sketch, luck: Luck, home: Home) -> list[list[Square]]:
    """Leads to the next HQ through chambers, of which it gives the squares."""
    count = 1 + (home.span * sketch.width > 4_000) + (home.span * sketch.width > 8_000)
    angles = [home.onward(100 * (n + 1) // (count + 1) + luck.between(-6, 6)) for n in range(count)]
    middles = [sketch.towards(angle, luck.between(92, 112), 4) for angle in angles]
    for start, goal in pairwise([home.area.middle, *middles, home.neighbour]):
        _dig_tunnel(sketch, luck, start, goal)
    if luck.chance(home.span // 2):
        _dig_tunnel(sketch, luck, luck.pick(middles), sketch.middle)
    return [
        _carve(sketch, blob(luck, middle, luck.between(3, 4) + (home.span > 70 and sketch.height > 30)))
        for middle in middles
    ]


def _pour_river(sketch: Sketch, luck: Luck, homes: list[Home], liquid: str) -> None:
    """It breaks through the rock from the border. Tunnels cross lava on bridges, and as few as may be."""
    shore = set(widened(sketch.taken))
    courses = [_course(sketch, luck, luck.pick(homes)) for _ in range(10)]
    river = min(courses, key=lambda course: len(sketch.ways.intersection(course)) + 3 * len(shore.intersection(course)))
    river = [square for square in river if square not in shore]
    sketch.paint(river, liquid)
    if liquid == "!":
        sketch.paint(sketch.ways.intersection(river), "_")
        _tidy_bridges(sketch, river)
        _deepen(sketch, river)


def _tidy_bridges(sketch: Sketch, river: list[Square]) -> None:
    """Puddles of lava cool, and planks that cross nothing go."""
    terrain = sketch.terrain
    for square in river:
        if terrain[square] == "!" and len(flood(square, lambda _, beside: terrain.get(beside) == "!")) < 3:
            sketch.paint([square], ",")
    for square in river:
        if terrain[square] == "_" and all(terrain.get(moved(square, side)) != "!" for side in SIDES):
            sketch.paint([square], ",")


def _course(sketch: Sketch, luck: Luck, home: Home) -> list[Square]:
    enters = home.onward(luck.between(25, 75))
    sweep = luck.pick((-1, 1)) * luck.between(*_SWEEPS[sketch.turns])
    stops = [sketch.towards(enters, 125)]
    stops += [sketch.towards(enters + sweep * n // 2, luck.between(40, 58)) for n in range(3)]
    if sketch.turns == 1:
        stops.append(sketch.towards(enters + sweep * 7 // 6, 125))
    river = (moved(square, step) for square in winding(luck, stops, 15) for step in ((0, 0), (1, 0)))
    return [square for square in dict.fromkeys(river) if square in sketch.terrain]


def _deepen(sketch: Sketch, lava: list[Square]) -> None:
    def is_deep(square: Square) -> bool:
        return all(sketch.terrain.get(moved(square, side), "#") in "!@#" for side in SIDES)

    sketch.paint([square for square in lava if sketch.terrain[square] == "!" and is_deep(square)], "@")


def _alcove(sketch: Sketch, luck: Luck, chamber: list[Square]) -> list[Square]:
    """A patch at the side of a chamber, away from the ways through it, which is hewn wider."""
    free = [square for square in chamber if sketch.is_free(square, ",") and not sketch.heights[square]]
    if not free:
        return []
    ways = sketch.ways.intersection(widened(chamber))
    middle = max(free, key=lambda square: min((gap(square, way) for way in ways), default=0))
    patch = {s for s in blob(luck, middle, 3) if sketch.is_free(s, ",#") and sketch.from_border(s) > 0}
    return _carve(sketch, flood(middle, lambda _, square: square in patch and not sketch.heights[square]))


def _raise_ledge(sketch: Sketch, luck: Luck, chamber: list[Square]) -> None:
    if len(ledge := _alcove(sketch, luck, chamber)) > 5:
        raise_terrace(sketch, luck, ledge, ",")


def _fill_pool(sketch: Sketch, luck: Luck, chamber: list[Square], liquid: str) -> None:
    _deepen(sketch, sketch.put(_alcove(sketch, luck, chamber), liquid, ","))


def _grow_pillars(sketch: Sketch, luck: Luck, chamber: list[Square]) -> None:
    for square in luck.some(chamber, len(chamber) // (2 + sketch.turns)):
        if all(sketch.terrain.get(near) == "," for near in Box.round(square, 1).squares):
            sketch.put([square], "i", ",")


def _dig_grotto(sketch: Sketch, luck: Luck) -> None:
    """A dark side cave in thick rock, with a narrow way in."""
    for middle in luck.some(sketch.share, 40):
        if all(sketch.terrain.get(square) == "#" for square in Box.round(middle, 2).squares):
            floor = (
                square for square, symbol in sketch.terrain.items() if symbol == "," and not sketch.heights[square]
            )
            mouth = nearest(floor, middle)
            crawl = [square for square in winding(luck, [middle, mouth]) if sketch.terrain.get(square) == "#"]
            cave = _carve(sketch, blob(luck, middle, 2))
            sketch.keep_clear(_carve(sketch, crawl))
            sketch.shine(widened([*cave, *crawl]), "dark")
            sketch.put(blob(luck, luck.pick(cave), 1), luck.pick("~~,"), ",")
            return


def _crumble(sketch: Sketch, luck: Luck) -> None:
    """Lone rocks become pillars, and rubble gathers at the foot of the walls."""
    for square in sketch.share:
        rocks = sum(sketch.terrain.get(moved(square, side), "#") == "#" for side in SIDES)
        if sketch.terrain[square] == "#" and not rocks:
            sketch.paint([square], "i")
        elif rocks and sketch.terrain[square] == "," and luck.chance(7):
            sketch.put([square], "%", ",")


def _light_up(sketch: Sketch, homes: list[Home]) -> None:
    """By the lava's glow and the camps' torches."""
    sketch.shine(widened((square for square in sketch.share if sketch.terrain[square] in "!@"), 2), "bright")
    for home in homes:
        sketch.shine(disc(home.area.middle, 4), "bright")
