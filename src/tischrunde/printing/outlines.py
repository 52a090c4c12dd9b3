"""Reads the data of an SVG path."""

import re
from collections.abc import Iterator
from functools import lru_cache
from math import atan2, ceil, cos, hypot, pi, sin, sqrt, tan

Step = tuple[str, tuple[float, ...]]
"""M, L, C or Z, with absolute coordinates."""

_ARITY = {"m": 2, "l": 2, "h": 1, "v": 1, "c": 6, "s": 4, "q": 4, "t": 2, "a": 7}


def _commands(data: str) -> Iterator[tuple[str, list[float]]]:
    for letter, rest in re.findall(r"([a-zA-Z])([^a-zA-Z]*)", data):
        numbers = [float(number) for number in re.findall(r"-?(?:\d*\.\d+|\d+)", rest)]
        if letter in "zZ":
            yield letter, []
            continue
        arity = _ARITY[letter.lower()]
        for start in range(0, len(numbers), arity):
            yield {"m": "l", "M": "L"}.get(letter, letter) if start else letter, numbers[start : start + arity]


@lru_cache(maxsize=512)
def outline(data: str) -> tuple[Step, ...]:
    steps: list[Step] = []
    here = start = handle = 0j
    for letter, numbers in _commands(data):
        kind, origin = letter.lower(), here if letter.islower() else 0j
        if kind in "hv":
            along = numbers[0] + (origin.real if kind == "h" else origin.imag)
            points = [complex(along, here.imag) if kind == "h" else complex(here.real, along)]
        else:
            pairs = numbers[5:] if kind == "a" else numbers
            points = [origin + complex(x, y) for x, y in zip(pairs[::2], pairs[1::2], strict=True)]
        if kind in "st":
            points.insert(0, 2 * here - handle)
        end = points[-1] if points else start
        if kind == "a":
            steps += _arc(here, end, numbers[0], numbers[1], bool(numbers[3]), bool(numbers[4]))
        elif kind in "qt":
            steps.append(_step("C", (here + 2 * points[0]) / 3, (end + 2 * points[0]) / 3, end))
        else:
            steps.append(_step({"m": "M", "c": "C", "s": "C", "z": "Z"}.get(kind, "L"), *points))
        here, handle, start = end, points[-2] if len(points) > 1 else end, end if kind == "m" else start
    return tuple(steps)


def _step(letter: str, *points: complex) -> Step:
    return letter, tuple(part for point in points for part in (point.real, point.imag))


def _arc(start: complex, end: complex, rx: float, ry: float, large: bool, clockwise: bool) -> Iterator[Step]:
    """Of an upright ellipse, which is worked out as a circle."""
    x, y = (start.real - end.real) / 2 / rx, (start.imag - end.imag) / 2 / ry
    if (half := hypot(x, y)) > 1:
        rx, ry, x, y, half = rx * half, ry * half, x / half, y / half, 1
    aside = sqrt(1 - half**2) / half * (1 if large != clockwise else -1)
    cx, cy = aside * y, -aside * x
    first = atan2(y - cy, x - cx)
    sweep = (atan2(-y - cy, -x - cx) - first) % (2 * pi) - (0 if clockwise else 2 * pi)
    count = ceil(abs(sweep) / (pi / 2))
    reach = 4 / 3 * tan(sweep / count / 4)
    for number in range(count):
        a, b = (complex(cos(t), sin(t)) for t in (first + sweep * n / count for n in (number, number + 1)))
        points = (a + 1j * a * reach, b - 1j * b * reach, b)
        yield _step("C", *((start + end) / 2 + complex((cx + p.real) * rx, (cy + p.imag) * ry) for p in points))
