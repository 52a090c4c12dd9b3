"""Looking for a fight."""

from tischrunde.bots.tactician.footwork import way_to
from tischrunde.bots.tactician.ground import middle_of, squares_to, up_to
from tischrunde.bots.tactician.outlook import Mission, Outlook
from tischrunde.bots.tactician.race import DASH_SQUARES
from tischrunde.bots.travel import mask_of
from tischrunde.grid.squares import Square, feet_between

_TRAIL_ROUNDS = 2
_NEARBY_FEET = 90


def hunt(outlook: Outlook) -> Mission:
    """The nearest enemy in sight, else where one was lately seen, else a round of the map."""
    squares = [rival.square for rival in outlook.rivals if rival.is_pc] or trails(outlook)
    if squares := squares or [rival.square for rival in outlook.rivals]:
        square = outlook.closest(squares, outlook.square)
        return Mission("hunt", up_to(outlook.board, square) if outlook.rivals else outlook.board.bit[square])
    goals = _next_on_the_round(outlook)
    return Mission("hunt", goals if way_to(outlook, goals) else middle_of(outlook.board))


def expects_a_fight(outlook: Outlook) -> bool:
    """A rival is in sight, was lately seen nearby, or has not been met yet and could be here by now."""
    view = outlook.view
    if outlook.rivals or any(feet_between(trail, outlook.square) <= _NEARBY_FEET for trail in trails(outlook)):
        return True
    if any(pc in view.last_seen for pc, team in view.pcs.items() if team != view.side):
        return False
    hqs = (mask_of(outlook.board, hq) for team, hq in view.hqs.items() if team != view.side)
    squares = min(squares_to(outlook.board, outlook.square, hq) for hq in hqs)
    return -DASH_SQUARES < squares - DASH_SQUARES * view.round <= DASH_SQUARES


def trails(outlook: Outlook, rounds: int = _TRAIL_ROUNDS) -> list[Square]:
    """Where characters of other teams went out of sight, lately and on their feet."""
    view = outlook.view
    return [
        square
        for creature, (square, health) in view.last_seen.items()
        if view.pcs.get(creature, view.side) != view.side and health not in ("down", "out")
        if view.unseen_for.get(creature, 0) <= rounds and creature not in view.eliminated
    ]


def _next_on_the_round(outlook: Outlook) -> int:
    """The middle, where all teams meet; an enemy HQ; any spot, in case someone hides; and so on."""
    view, board = outlook.view, outlook.board
    leg = view.round // max(4, (board.width + board.height) // DASH_SQUARES)
    if leg % 3 == 1:
        hqs = [hq for team, hq in view.hqs.items() if team != view.side]
        return mask_of(board, outlook.draw(hqs, f"{view.side}/{leg}"))
    if leg % 3 == 2:
        spot = outlook.draw(board.squares, f"leg/{leg}")
        return board.around(spot, 2) & board.walkable or middle_of(board)
    return middle_of(board)
