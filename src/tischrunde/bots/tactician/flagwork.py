"""Picking flags up, putting them down and knocking them away."""

from collections.abc import Iterator

from tischrunde.bots.tactician.ground import beside, squares_to
from tischrunde.bots.tactician.missions import open_errands, turns_to_score
from tischrunde.bots.tactician.options import strides
from tischrunde.bots.tactician.outlook import Outlook
from tischrunde.ctf.flags import DropFlag, PickUpFlag
from tischrunde.ctf.variants import Errand
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.prompts import Choose, CreatureDecision
from tischrunde.grid.squares import SQUARE_FEET, Square

TOPICS = ("pass-flag", "which-flag", "flag-square")


def handle_flags(outlook: Outlook, errands: list[Errand]) -> Iterator[Action]:
    """What can be done on the spot."""
    flags, own, board = outlook.view.flags, outlook.own, outlook.board
    for errand in errands:
        flag = flags[errand.flag]
        if flag.carrier == outlook.me.id and not errand.hold and outlook.square in errand.to:
            inside = [square for square in board.steps[outlook.square] if square in errand.to]
            yield from (DropFlag(flag.id, square) for square in _deepest_first(outlook, inside, errand))
        elif flag.holder is None and flag.square == outlook.square:
            yield PickUpFlag(flag.id)
            if own.movement >= own.speed // 2:
                yield from outlook.free_a_hand()
            elif own.free_hands or own.weapons:
                yield from _dashes(outlook)


def pass_over(outlook: Outlook, goal: int) -> Iterator[Action]:
    """A flag under a fallen creature or a friend can only be taken in passing."""
    own, board = outlook.own, outlook.board
    if goal & outlook.taken & beside(board, outlook.square):
        (square,) = board.unmask(goal)
        if all(square not in enemy.squares or "asleep" in enemy.conditions for enemy in outlook.enemies):
            yield from outlook.free_a_hand()
            if own.movement >= own.speed // 2 + (3 + (outlook.square in board.difficult)) * SQUARE_FEET:
                yield Move(path=(square, outlook.square))
            else:
                yield from _dashes(outlook)


def answer_about_flags(outlook: Outlook, decision: CreatureDecision) -> Choose:
    view = outlook.view
    wanted = [view.flags[errand.flag] for errand in open_errands(view)] if outlook.me.is_pc else []
    if decision.topic == "pass-flag":
        return Choose("yes" if any(flag.square == outlook.square and not flag.holder for flag in wanted) else "no")
    offers = decision.offers()
    if decision.topic == "which-flag":
        held = [flag for flag in view.flags.values() if decision.refusal(Choose(flag.id)) is None]
        return Choose(min(held, key=lambda flag: turns_to_score(view, flag)).id)
    assert offers[0].aim is not None
    # As near to itself as possible, and so away from where the carrier was going.
    x, y = outlook.square[:2]
    lengths: dict[Square, int] = {at: (at[0] - x) ** 2 + (at[1] - y) ** 2 for at in offers[0].aim.choices}
    return Choose(square=outlook.draw([at for at, length in lengths.items() if length == min(lengths.values())]))


def _dashes(outlook: Outlook) -> Iterator[Action]:
    return (stride.action for stride in strides(outlook) if stride.feet)


def _deepest_first(outlook: Outlook, squares: list[Square], errand: Errand) -> list[Square]:
    outside = outlook.board.walkable & ~outlook.board.mask(errand.to)
    first = outlook.draw(range(len(squares))) if squares else 0
    return sorted(squares[first:] + squares[:first], key=lambda square: -squares_to(outlook.board, square, outside))
