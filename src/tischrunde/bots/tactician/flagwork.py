"""Picking flags up, putting them down and knocking them away."""

from collections.abc import Iterator

from tischrunde.bots.tactician.footwork import Reach, hurry
from tischrunde.bots.tactician.ground import beside, squares_to
from tischrunde.bots.tactician.options import stance
from tischrunde.bots.tactician.outlook import URGENT, Outlook
from tischrunde.bots.tactician.race import NEVER
from tischrunde.bots.travel import mask_of
from tischrunde.ctf.flags import DropFlag, KnockFlag, PickUpFlag
from tischrunde.ctf.variants import Errand
from tischrunde.ctf.views import Figure, FlagSighting
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.prompts import Choose, CreatureDecision
from tischrunde.grid.squares import SQUARE_FEET

TOPICS = ("pass-flag", "which-flag", "flag-square")


def handle_flags(outlook: Outlook) -> Iterator[Action]:
    """What can be done on the spot."""
    flags, own = outlook.view.flags, outlook.own
    for errand in outlook.race.errands:
        flag = flags[errand.flag]
        if flag.square != outlook.square:
            continue
        if flag.holder is None:
            yield PickUpFlag(flag.id)
            if own.movement >= own.speed // 2:
                yield from outlook.free_a_hand()
            elif own.free_hands or own.weapons:
                yield from hurry(outlook, URGENT)
        elif flag.carrier == outlook.me.id and not errand.hold and outlook.square in errand.to:
            yield from _put_down(outlook, errand)


def pass_over(outlook: Outlook, goal: int) -> Iterator[Action]:
    """A flag under a fallen creature or a friend can only be taken in passing."""
    own, board = outlook.own, outlook.board
    if goal & outlook.taken & beside(board, outlook.square):
        (square,) = board.unmask(goal)
        if all(square not in enemy.squares or "asleep" in enemy.conditions for enemy in outlook.enemies):
            yield from outlook.free_a_hand()
            if own.movement >= own.speed // 2 + (3 + (outlook.square in board.difficult)) * SQUARE_FEET:
                yield Move(None, (square, outlook.square))
            else:
                yield from hurry(outlook, URGENT)


def knock(outlook: Outlook) -> Iterator[Action]:
    """A carrier that is about to score loses its flag, unless a blow would as likely bring it down."""
    for flag in sorted(outlook.race.theirs, key=lambda flag: outlook.race.turns[flag.id]):
        if flag.carrier and _is_worth_knocking(outlook, flag, carrier := outlook.view.figures[flag.carrier]):
            mine = stance(outlook)
            if outlook.threat(carrier).hp > max(mine.melee, mine.ranged):
                places = outlook.near(carrier, mine.feet)
                if not places & outlook.here:
                    reach = Reach(outlook)
                    yield from reach.go(places & reach.squares or outlook.here)
                yield KnockFlag(carrier.id)


def answer_about_flags(outlook: Outlook, decision: CreatureDecision) -> Choose:
    flags = outlook.view.flags
    if decision.topic == "pass-flag":
        wanted = (flags[errand.flag] for errand in outlook.race.errands if outlook.me.is_pc)
        return Choose("yes" if any(flag.square == outlook.square and not flag.holder for flag in wanted) else "no")
    if decision.topic == "which-flag":
        held = [flag for flag in flags if decision.refusal(Choose(flag)) is None]
        return Choose(min(held, key=lambda flag: outlook.race.turns.get(flag, NEVER)))
    aim = decision.offers()[0].aim
    assert aim is not None
    return Choose(square=outlook.closest(aim.choices, outlook.square))


def _is_worth_knocking(outlook: Outlook, flag: FlagSighting, carrier: Figure) -> bool:
    turns = outlook.race.turns[flag.id]
    return turns <= 1 or (turns == 2 and bool(flag.turns_held) and carrier.health == "unhurt")


def _put_down(outlook: Outlook, errand: Errand) -> Iterator[Action]:
    """As far inside as it can reach."""
    board, inside = outlook.board, mask_of(outlook.board, errand.to)
    free = board.unmask(beside(board, outlook.square) & inside & ~outlook.taken)
    depths = {square: squares_to(board, square, board.everywhere & ~inside & _ground(outlook)) for square in free}
    while depths:
        square = outlook.draw([square for square, depth in depths.items() if depth == max(depths.values())])
        del depths[square]
        yield DropFlag(errand.flag, square)


def _ground(outlook: Outlook) -> int:
    return (1 << outlook.board.width * outlook.board.height) - 1
