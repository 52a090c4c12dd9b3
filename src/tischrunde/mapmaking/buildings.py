"""Houses and towers that still have their roofs."""

from collections.abc import Sequence

from tischrunde.grid.squares import Square
from tischrunde.mapmaking.luck import Luck
from tischrunde.mapmaking.shapes import SIDES, Box, edge_of, moved
from tischrunde.mapmaking.sketch import Sketch

Doorway = tuple[Square, Square]
"""The square inside a door, and the side on which the door is."""


def build(sketch: Sketch, luck: Luck, box: Box, doors: Sequence[Doorway], floor: str, height: int, kind: str) -> None:
    """Walls, roof, windows and doors of this kind, with a free strip all round."""
    sketch.paint(box.squares, floor)
    sketch.wall(box.outline)
    sketch.roof(box, height)
    sketch.take(box.squares)
    for square, side in doors:
        sketch.door(edge_of(square, side), kind)
        sketch.keep_clear([moved(square, side)])
    for side in SIDES:
        wall = box.along(side)
        places = [square for square in wall[1:-1] if (square, side) not in doors]
        has_door = len(places) < len(wall) - 2
        if places and luck.chance(35 if has_door else 80):
            square = luck.pick(places)
            sketch.window(edge_of(square, side), luck.chance(25))
            sketch.keep_clear([moved(square, side)])


def furnish(sketch: Sketch, luck: Luck, box: Box, doors: Sequence[Doorway], things: str) -> None:
    """Tables stand in the corners, and other things along the walls."""
    for thing in things:
        places = box.corners if thing == "m" else [square for square in box.rim if square not in box.corners]
        sketch.paint([luck.pick([square for square in places if all(square != door for door, _ in doors)])], thing)


def divide(sketch: Sketch, luck: Luck, box: Box) -> None:
    """A wall with a door cuts a back room off a long house."""
    if box.right - box.left > box.bottom - box.top:
        room, side = Box(box.left, box.top, luck.between(box.left + 1, box.right - 2), box.bottom), SIDES[0]
    else:
        room, side = Box(box.left, box.top, box.right, luck.between(box.top + 1, box.bottom - 2)), SIDES[1]
    wall = room.along(side)
    ends = sorted(spot for square in wall for spot in edge_of(square, side))
    sketch.wall([ends[0], ends[-1]])
    sketch.door(edge_of(luck.pick(wall[1:-1]), side), "inner")
