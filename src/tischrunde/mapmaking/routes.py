"""Whether a map offers a choice of ways between its HQs."""

from itertools import combinations, pairwise

from tischrunde.grid.board import Board
from tischrunde.grid.routes import router_for
from tischrunde.mapmaking.shapes import Box

ROUTES = 3
_FORECOURT = 2
"""Squares round an HQ in which routes may meet."""


def has_separate_routes(board: Board, hqs: list[Box]) -> bool:
    """Between any two HQs, on foot and without lava, windows or other people's doors. No two routes touch."""
    router, portals = router_for(board, True), list(zip(board.portals, board.beside_mask, strict=True))
    for a, b in combinations(hqs, 2):
        ends = board.mask((*a.squares, *b.squares))
        forecourts = board.around(a.middle, 2 + _FORECOURT) | board.around(b.middle, 2 + _FORECOURT)
        tolls = [0 if beside & ends and not portal.is_window else None for portal, beside in portals]
        blocked = router.lava
        for _ in range(ROUTES):
            route = router.route(a.middle, board.bit[b.middle], tolls, blocked)
            if route is None or any(end not in board.steps[start] for start, end in pairwise(route)):
                return False
            for square in route:
                if not board.bit[square] & forecourts:
                    blocked |= board.around(square, 1) & ~forecourts
    return True
