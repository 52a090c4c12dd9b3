"""Finding a way across the map, and taking the next steps along it."""

from collections.abc import Iterator

from tischrunde.bots.situation import Situation
from tischrunde.ctf.viewing.views import Figure
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.basic import Dash
from tischrunde.fifth.actions.doors import Force, Open, PickLock
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.actions.vertical import Climb, Jump
from tischrunde.fifth.state import PortalLook
from tischrunde.fifth.surroundings.heights import FALL_FEET
from tischrunde.grid.board import Board
from tischrunde.grid.keeping import kept_with_board
from tischrunde.grid.routes import Tolls, router_for
from tischrunde.grid.squares import DIRECTIONS, SQUARE_FEET, Square

mask_of = kept_with_board(64)(Board.mask)


@kept_with_board(2_000)
def next_to(board: Board, *squares: Square) -> int:
    """The mask of squares from which someone on these can be struck."""
    return board.mask(beside for square in squares for beside in board.steps[square]) or board.around(squares[0], 1)


def _squares_of(figures: list[Figure]) -> set[Square]:
    return {square for figure in figures for square in figure.squares}


def _covered_by(board: Board, figures: list[Figure]) -> int:
    mask = 0
    for figure in figures:
        for square in figure.squares:
            mask |= board.bit[square]
    return mask


def route(situation: Situation, goals: int) -> list[Square] | None:
    """On foot and round enemies if that is possible, otherwise up to them, otherwise climbing. Never through lava."""
    view, board, start = situation.view, situation.view.board, situation.square
    home = mask_of(board, view.hqs.get(view.side, frozenset()))
    tolls = _tolls(board, tuple(view.portals), home, bool(home & board.bit[start]))
    taken, hostile = _covered_by(board, situation.others), _covered_by(board, situation.enemies)
    goals, lava = goals & ~taken or goals, 0 if situation.own.flies or not board.lava else router_for(board).lava
    for climbing, blocked in ((False, hostile & ~goals), (False, 0), (True, 0)):
        if (path := _route(board, climbing, start, goals, tolls, blocked | lava, taken)) is not None:
            return path
    return _across_lava(situation, goals, tolls)


def advance(situation: Situation, path: list[Square], hurry: bool) -> Iterator[Action]:
    """Walk as far as possible, get past a door, wall or lava that is next, and dash if in a `hurry`."""
    view, own, board = situation.view, situation.own, situation.view.board
    taken, hostile = _squares_of(situation.others), _squares_of(situation.enemies)
    start, spent, stops, out_of_breath = situation.square, 0, [], False
    movement, flies = own.movement, own.flies
    for count, square in enumerate(path, 1):
        portal = board.steps[start].get(square)
        shut = portal is not None and view.portals[portal] in ("closed", "locked")
        if shut or ((square not in board.steps[start] or square in board.lava) and not flies):
            if count == 1:
                yield from _get_past(situation, path, portal if shut else None)
                out_of_breath = not shut and square not in taken
            break
        slow = square in taken or (square in board.difficult and not flies)
        spent += SQUARE_FEET * (1 + slow + (portal is not None and board.portals[portal].is_window))
        out_of_breath = spent > movement
        if out_of_breath or square in hostile:
            break
        if square not in taken:
            stops.append(count)
        start = square
    for count in reversed(stops):
        yield Move(None, tuple(path[:count]))
    if own.clinging:
        yield Climb(situation.square)
    if hurry and out_of_breath and own.speed:
        yield Dash()


def leave_lava(situation: Situation) -> Iterator[Action]:
    board = situation.view.board
    if situation.square in board.lava and not situation.own.flies:
        shore = board.everywhere & ~router_for(board).lava & ~board.mask(other.square for other in situation.others)
        if path := router_for(board).route(situation.square, shore, [None] * len(board.portals)):
            yield from (Move(path=tuple(path)), Dash())


@kept_with_board(1_000)
def _route(
    board: Board, climbing: bool, start: Square, goals: int, tolls: Tolls, blocked: int, slow: int
) -> list[Square] | None:
    """A bot often asks again from the same square, after a dash or an attack."""
    return router_for(board, climbing).route(start, goals, tolls, blocked, slow)


def _get_past(situation: Situation, path: list[Square], shut_portal: int | None) -> Iterator[Action]:
    board, square = situation.view.board, path[0]
    if shut_portal is not None:
        portal = board.portals[shut_portal].id
        yield Move(path=(square,))  # Only the bodiless get away with that.
        yield Open(portal)
        if "thieves-tools" in situation.own.pack:
            yield PickLock(portal)
        yield Force(portal)
    elif square in board.lava:
        yield Jump(next(beyond for beyond in path if beyond not in board.lava))
    else:
        if situation.me.height - board.floor[square] < FALL_FEET:
            yield Jump(square)
        yield Climb(square)


def _across_lava(situation: Situation, goals: int, tolls: Tolls) -> list[Square] | None:
    """The way to the nearest leap over a single square of lava from which the goals can be reached."""
    board, start = situation.view.board, situation.square
    router = router_for(board, True)
    near = router.distances(start, tolls, router.lava) if board.lava else {}
    dead_ends = 0
    for square in near:
        for dx, dy in DIRECTIONS:
            lava, beyond = (square[0] + dx, square[1] + dy), (square[0] + 2 * dx, square[1] + 2 * dy)
            if lava not in board.lava or lava not in board.steps[square] or beyond not in board.steps[lava]:
                continue
            if beyond in near or beyond in board.lava or board.bit[beyond] & dead_ends:
                continue
            region = router.region(beyond, tolls, router.lava)
            if region & goals:
                return [*(router.route(start, board.bit[square], tolls, router.lava) or []), lava, beyond]
            dead_ends |= region
    return None


@kept_with_board(200)
def _tolls(board: Board, looks: tuple[PortalLook, ...], home: int, at_home: bool) -> tuple[int, ...]:
    """What each portal is worth in squares of detour: little if it can simply be opened, much if it must be broken."""
    tolls = []
    for portal, look, beside in zip(board.portals, looks, board.beside_mask, strict=True):
        opens = (at_home and beside & home) if portal.is_window else (look == "closed" or beside & home)
        tolls.append(portal.is_window + (0 if look in ("open", "broken") else 1 if opens else 10))
    return tuple(tolls)
