"""Small files as map makers export them."""

import base64
import io
import json

from PIL import Image, ImageDraw

from tischrunde.formats.maps import import_map
from tischrunde.words.language import language


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def painted(width, height, *boxes, ground="tan", colour="red", mode="RGB"):
    image = Image.new(mode, (width, height), ground)
    for box in boxes:
        image.paste(colour, box)
    return image


def ruled(width, height, side, left=0, top=0):
    image = painted(width, height)
    for n in range(int(max(width, height) / side) + 1):
        ImageDraw.Draw(image).line((left + n * side, 0, left + n * side, height), "black")
        ImageDraw.Draw(image).line((0, top + n * side, width, top + n * side), "black")
    return image


def points(*corners):
    return [{"x": x, "y": y} for x, y in corners]


def box(left, top, right, bottom):
    return points((left, top), (right, top), (right, bottom), (left, bottom), (left, top))


def portal(start, end, closed=True):
    return {"bounds": points(start, end), "closed": closed}


def uvtt(walls=(), portals=(), size=(14, 12), origin=(0, 0), picture=None, **more):
    resolution = {"map_origin": points(origin)[0], "map_size": points(size)[0], "pixels_per_grid": 10}
    file = {"format": 0.3, "resolution": resolution, "line_of_sight": list(walls), "portals": list(portals), **more}
    return {**file, "image": base64.b64encode(picture).decode()} if picture else file


def dungeon(rects, doors=(), **more):
    return {
        "title": "Crypt",
        "rects": [dict(zip(("x", "y", "w", "h", "rotunda"), rect, strict=False)) for rect in rects],
        "doors": [{"x": x, "y": y, "dir": {"x": 1, "y": 0}, "type": kind} for x, y, kind in doors],
        **more,
    }


def read(file, name="inn.dd2vtt", grid=None):
    return import_map(file if isinstance(file, bytes) else json.dumps(file).encode(), name, grid)


def said(imported):
    return " ".join(map(language("en").say, imported.warnings))


def colour_at(game_map, x, y):
    """At a point given in squares."""
    image, board = Image.open(io.BytesIO(game_map.picture.content)), game_map.board
    red, green, blue = image.getpixel((int(x * image.width / board.width), int(y * image.height / board.height)))
    return "black" if max(red, green, blue) < 40 else "red" if green < 90 else "light"
