"""What the browser needs to draw a map. All of it is public, and all heights are in feet."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import Any

from tischrunde.ctf.maps import Corner, Map
from tischrunde.grid.board import Board
from tischrunde.grid.segments import Segment, without_gaps
from tischrunde.grid.squares import SQUARE_FEET, Square
from tischrunde.server.ctf.gallery import show


def present_board(game_map: Map) -> dict[str, Any]:
    board = game_map.board

    def rows(value: Callable[[Square], object]) -> list[list[object]]:
        return [[value((x, y)) for x in range(board.width)] for y in range(board.height)]

    return {
        "width": board.width,
        "height": board.height,
        "picture": game_map.picture and show(game_map.picture),
        "terrain": rows(lambda square: board.terrain[square].name),
        "heights": rows(lambda square: board.floor[square]),
        "light": rows(lambda square: _light(board, square)),
        "roofs": list(_roofs(board)),
        "walls": [piece for line in game_map.walls for piece in _pieces(board, line)],
        "freeWalls": [
            {"pieces": pieces, "height": wall.height * SQUARE_FEET}
            for wall in game_map.free_walls
            if (pieces := _pieces(board, wall.line))
        ],
        "portals": [{"id": p.id, "line": p.segment, "window": p.is_window} for p in board.portals],
    }


def _light(board: Board, square: Square) -> str:
    return "dark" if board.dark & board.bit[square] else "dim" if board.dim & board.bit[square] else "bright"


def _pieces(board: Board, line: Iterable[Corner]) -> list[Segment]:
    gaps = [portal.segment for portal in board.portals]
    return [piece for a, b in pairwise(line) if a != b for piece in without_gaps((a, b), gaps)]


def _roofs(board: Board) -> Iterator[dict[str, Any]]:
    """One for each connected area of one height, however the file groups them."""
    left = dict(board.roofs)
    while left:
        squares = [next(iter(left))]
        height = left.pop(squares[0])
        for x, y, *_ in squares:
            for neighbour in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                if left.get(neighbour) == height:
                    del left[neighbour]
                    squares.append(neighbour)
        yield {"squares": squares, "height": height}
