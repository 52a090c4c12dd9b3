"""What the browser needs to draw a map. All of it is public, and all heights are in feet."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, pairwise
from typing import Any
from weakref import WeakKeyDictionary

from tischrunde.ctf.scenarios.maps import Corner, Map
from tischrunde.grid.board import Board
from tischrunde.grid.gaps import cut_out
from tischrunde.grid.segments import Segment
from tischrunde.grid.squares import SQUARE_FEET, Square
from tischrunde.server.ctf.shown import show

_drawn: WeakKeyDictionary[Board, dict[str, Any]] = WeakKeyDictionary()
"""Every seat that joins needs the same."""


def present_board(game_map: Map) -> dict[str, Any]:
    board = game_map.board
    if board not in _drawn:
        _drawn[board] = _geometry(game_map)
    return {**_drawn[board], "picture": game_map.picture and show(game_map.picture)}


def _geometry(game_map: Map) -> dict[str, Any]:
    board = game_map.board
    light = dict.fromkeys(board.unmask(board.dim), "dim") | dict.fromkeys(board.unmask(board.dark), "dark")
    lines = _pieces(board, [*game_map.walls, *(wall.line for wall in game_map.free_walls)])
    walls, free_walls = lines[: len(game_map.walls)], lines[len(game_map.walls) :]

    def rows(value: Callable[[Square], object]) -> list[list[object]]:
        return [[value((x, y)) for x in range(board.width)] for y in range(board.height)]

    return {
        "width": board.width,
        "height": board.height,
        "terrain": rows(lambda square: board.terrain[square].name),
        "heights": rows(lambda square: board.floor[square]),
        "light": rows(lambda square: light.get(square, "bright")),
        "roofs": list(_roofs(board)),
        "walls": [piece for pieces in walls for piece in pieces],
        "freeWalls": [
            {"pieces": pieces, "height": wall.height * SQUARE_FEET}
            for wall, pieces in zip(game_map.free_walls, free_walls, strict=True)
            if pieces
        ],
        "portals": [{"id": p.id, "line": p.segment, "window": p.is_window} for p in board.portals],
    }


def _pieces(board: Board, lines: Iterable[Iterable[Corner]]) -> list[list[Segment]]:
    """What the doors and windows leave of each line."""
    segments = [[(a, b) for a, b in pairwise(line) if a != b] for line in lines]
    left = iter(cut_out(list(chain(*segments)), [portal.segment for portal in board.portals]))
    return [list(chain(*islice(left, len(line)))) for line in segments]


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
