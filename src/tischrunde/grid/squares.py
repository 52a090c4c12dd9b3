"""Squares are (column, row) from the top left. A diagonal step is as long as a straight one."""

Square = tuple[int, ...]
"""(x, y) on the ground, and (x, y, 1) on the roof above it."""
Point = tuple[float, float]
"""In squares: (3, 2) is the top left corner of square (3, 2), and (3.5, 2.5) its centre."""

SQUARE_FEET = 5
DIRECTIONS: tuple[Square, ...] = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1))


def feet_between(a: Square, b: Square) -> int:
    """As seen from above."""
    across, down = abs(a[0] - b[0]), abs(a[1] - b[1])
    return (across if across > down else down) * SQUARE_FEET


def on_roof(square: Square) -> Square:
    return square[0], square[1], 1


def centre(square: Square) -> Point:
    return square[0] + 0.5, square[1] + 0.5


def heading(start: Square, goal: Square) -> Square:
    """The nearest of the eight directions."""
    across, down = goal[0] - start[0], goal[1] - start[1]
    longest = max(abs(across), abs(down), 1)
    return round(across / longest), round(down / longest)


def column_name(column: int) -> str:
    rest, letter = divmod(column, 26)
    return (column_name(rest - 1) if rest else "") + chr(ord("A") + letter)


def square_name(square: Square) -> str:
    """As on a spreadsheet: (0, 0) is A1, and the roof above it A1^."""
    return f"{column_name(square[0])}{square[1] + 1}{'^' * len(square[2:])}"


def feet_between_blocks(a: Square, a_span: int, b: Square, b_span: int) -> int:
    """Between the nearest squares of two blocks, each given by its top left square and its side in squares."""
    if a_span == 1 == b_span:
        return feet_between(a, b)
    gaps = (max(a[axis] - b[axis] - b_span + 1, b[axis] - a[axis] - a_span + 1) for axis in (0, 1))
    return max(*gaps, 0) * SQUARE_FEET


def block(corner: Square, span: int) -> list[Square]:
    return [(corner[0] + x, corner[1] + y, *corner[2:]) for y in range(span) for x in range(span)]
