"""Universal VTT files of any size, made up for `maps.py`: rough walls at all angles, doors, pillars and a picture."""

import base64
import io
import json
import math
import random
from itertools import count, islice, pairwise

from PIL import Image

ROOM = (12, 9)
SQUARES_A_SEGMENT = 2
"""Which is what the limits allow on the largest map."""


def universal_vtt(width: int, height: int, indoors: bool) -> bytes:
    """Indoors there are rooms with a door in most walls. Outdoors there are only boulders, so one sees far."""
    dice = random.Random(0)
    walls, doors = _rooms(width, height, dice) if indoors else ([], [])
    spare = width * height // SQUARES_A_SEGMENT - sum(len(wall) - 1 for wall in walls) - len(doors)
    spots = ((dice.uniform(2, width - 2), dice.uniform(2, height - 2)) for _ in count())
    clear_of_doors = (spot for spot in spots if all(math.dist(spot, door[0]) > 3 for door in doors))
    walls += [_boulder(*spot, dice) for spot in islice(clear_of_doors, spare // 32)]
    pixels, picture = min(100, 7_000 // max(width, height)), io.BytesIO()
    Image.effect_noise((width * 4, height * 4), 40).resize((width * pixels, height * pixels)).save(picture, "JPEG")
    content = {
        "format": 0.3,
        "resolution": {"map_origin": _point(0, 0), "map_size": _point(width, height), "pixels_per_grid": pixels},
        "line_of_sight": [[_point(*corner) for corner in wall] for wall in walls],
        "portals": [{"bounds": [_point(*end) for end in door], "closed": True} for door in doors],
        "image": base64.b64encode(picture.getvalue()).decode(),
    }
    return json.dumps(content).encode()


def _point(x: float, y: float) -> dict:
    return {"x": round(x, 4), "y": round(y, 4)}


def _rooms(width: int, height: int, dice: random.Random) -> tuple[list, list]:
    xs, ys = ([*range(0, size - room // 2, room), size] for size, room in zip((width, height), ROOM, strict=True))
    sides = [[(x, y) for y in range(top, bottom + 1)] for x in xs[1:-1] for top, bottom in pairwise(ys)]
    sides += [[(x, y) for x in range(left, right + 1)] for y in ys[1:-1] for left, right in pairwise(xs)]
    walls, doors = [[(0, 0), (width, 0), (width, height), (0, height), (0, 0)]], []
    for side in dice.sample(sides, len(sides) * 4 // 5):
        door = dice.randrange(2, len(side) - 3)
        doors.append(side[door : door + 2])
        for first, *between, last in (side[: door + 1], side[door + 1 :]):
            rough = [(x + dice.uniform(-0.3, 0.3), y + dice.uniform(-0.3, 0.3)) for x, y in between]
            walls.append([first, *rough, last])
    return walls, doors


def _boulder(x: float, y: float, dice: random.Random) -> list:
    radius = dice.uniform(0.2, 0.6)
    ring = [(x + radius * math.cos(n * math.tau / 32), y + radius * math.sin(n * math.tau / 32)) for n in range(32)]
    return [*ring, ring[0]]
