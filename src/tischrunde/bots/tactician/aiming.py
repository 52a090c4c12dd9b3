"""Where to aim an area so that it takes in the most worth."""

from collections.abc import Sequence

from tischrunde.ctf.viewing.views import Figure
from tischrunde.grid.areas import Area
from tischrunde.grid.board import Board
from tischrunde.grid.keeping import kept_with_board
from tischrunde.grid.squares import SQUARE_FEET, Square

Stake = tuple[Figure, float]
"""A creature, and what it is worth to have it in the area."""
Choice = tuple[Square, list[Stake]]
"""Where to aim, and who is then inside."""


def best_centre(board: Board, area: Area, aims: int, stakes: Sequence[Stake], shut: int, me: Square) -> Choice | None:
    """Splits the mask of `aims` by whom they catch. No wall is trusted to shield a friend."""
    regions: list[tuple[float, int, tuple[Stake, ...]]] = [(0, aims, ())]
    for stake in stakes:
        figure, worth = stake
        catching = _catching(board, area, figure.square)
        if worth > 0:
            catching &= board.sight.clear_from(figure.square, shut, 0, 0)
        if catching & aims:
            inside = [(total + worth, part, (*who, stake)) for total, mask, who in regions if (part := mask & catching)]
            regions = [(total, part, who) for total, mask, who in regions if (part := mask & ~catching)] + inside
    total, mask, who = max(regions, key=lambda region: region[0])
    if total <= 0:
        return None
    chief, radius = max(who, key=lambda stake: stake[1])[0].square, 0
    while not (near := mask & board.around(chief, radius)):
        radius += 1
    return min(board.unmask(near), key=lambda square: (_apart(square, chief), _apart(square, me))), list(who)


def best_direction(board: Board, area: Area, stakes: Sequence[Stake], shut: int, me: Square) -> Choice | None:
    """Of those that point straight at someone."""
    best, most = None, 0.0
    reached = board.around(me, area.feet // SQUARE_FEET)
    for figure, worth in stakes:
        if worth > 0 and reached & board.bit[figure.square]:
            aim = me if area.shape == "burst" else figure.square
            covered = _covered(board, area, me, aim) & board.sight.clear_from(me, shut, 0, 0)
            inside = [stake for stake in stakes if covered & board.bit[stake[0].square] and stake[0].square != me]
            if (total := sum(stake[1] for stake in inside)) > most:
                best, most = (figure.square, inside), total
    return best


def _apart(a: Square, b: Square) -> int:
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


@kept_with_board(2048)
def _catching(board: Board, area: Area, square: Square) -> int:
    """The mask of the squares at which an area can be aimed to cover this one, if there are no walls."""
    size = area.feet // SQUARE_FEET
    if area.shape == "cube":
        mask = board.around(square, size // 2)
        return mask if size % 2 else mask & board.around((square[0] - 1, square[1] - 1), size // 2)
    near = board.around(square, size)
    return near if size < 2 else board.mask(at for at in board.unmask(near) if _apart(at, square) <= size * size)


@kept_with_board(2048)
def _covered(board: Board, area: Area, me: Square, aim: Square) -> int:
    return board.mask(area.squares(board, me, aim, 0))
