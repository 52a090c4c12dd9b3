"""Picking flags up, putting them down and knocking them away."""

from collections.abc import Iterator

from tischrunde.bots.tactician.footwork import hurry
from tischrunde.bots.tactician.ground import beside, squares_to
from tischrunde.bots.tactician.outlook import URGENT, Outlook
from tischrunde.bots.tactician.race import ALARM_TURNS, NEVER, errands_of
from tischrunde.bots.tactician.reach import Reach
from tischrunde.bots.tactician.stance import stance
from tischrunde.bots.travel import mask_of
from tischrunde.ctf.rules.flags import DropFlag, KnockFlag, PickUpFlag
from tischrunde.ctf.variants import Errand
from tischrunde.ctf.viewing.views import FlagSighting
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.equipment.items import WEAPONS
from tischrunde.fifth.prompts import Choose, CreatureDecision
from tischrunde.grid.squares import SQUARE_FEET

TOPICS = ("pass-flag", "which-flag", "flag-square")
_SQUARES_AFTER_PICKING_UP = 8
_THROW_FEET, _LONG_THROW_FEET = 20, 60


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
    for flag in flags.values():
        if flag.square == outlook.square and not flag.holder and flag in spoils(outlook):
            yield PickUpFlag(flag.id)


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


def spoils(outlook: Outlook) -> list[FlagSighting]:
    """The flags astray that their own teams need and this one does not, if it has a hand to spare."""
    view, race = outlook.view, outlook.race
    return [
        flag
        for team, hq in view.hqs.items()
        if (flag := view.flags[team]).square and not flag.holder and flag.square not in hq and team != view.side
        if outlook.me.is_pc and outlook.own.free_hands and all(errand.flag != team for errand in race.errands)
        if any(errand.flag == team for errand in errands_of(view, team))
    ]


def knock(outlook: Outlook, may_move: bool) -> Iterator[Action]:
    """A carrier that is about to win loses its flag, unless a blow would as likely bring it down."""
    for run in sorted(outlook.race.theirs, key=lambda run: run.turns):
        if run.turns > ALARM_TURNS or not run.flag.carrier:
            continue
        carrier, mine = outlook.view.figures[run.flag.carrier], stance(outlook)
        # Picking the flag up again costs a carrier only a few squares, unless it has to be held.
        sets_back = run.squares > _SQUARES_AFTER_PICKING_UP or outlook.feet_to(carrier) <= SQUARE_FEET
        worth_it = (run.hold or sets_back) if run.turns <= 1 else run.flag.turns_held and carrier.health == "unhurt"
        if worth_it and outlook.threat(carrier).hp > max(mine.melee, mine.ranged) * (1.5 if run.turns > 1 else 1):
            ranges = [mine.feet, *([_THROW_FEET, _LONG_THROW_FEET] if run.turns <= 1 else [])]
            reach = Reach(outlook, daring=True) if may_move else None
            for feet in ranges:
                places = outlook.near(carrier, feet) & (reach.squares if reach else outlook.here)
                if places & outlook.here:
                    yield KnockFlag(carrier.id)
                elif places and reach and (feet == mine.feet or mine.ranged or _can_throw(outlook)):
                    yield from reach.go(places)


def answer_about_flags(outlook: Outlook, decision: CreatureDecision) -> Choose:
    flags = outlook.view.flags
    if decision.topic == "pass-flag":
        wanted = [flags[errand.flag] for errand in outlook.race.errands if outlook.me.is_pc] + spoils(outlook)
        return Choose("yes" if any(flag.square == outlook.square and not flag.holder for flag in wanted) else "no")
    if decision.topic == "which-flag":
        held = [flag for flag in flags if decision.refusal(Choose(flag)) is None]
        turns = {run.flag.id: run.turns for run in outlook.race.theirs}
        return Choose(min(held, key=lambda flag: turns.get(flag, NEVER)))
    aim = decision.offers()[0].aim
    assert aim is not None
    return Choose(square=outlook.closest(aim.choices, outlook.square))


def _can_throw(outlook: Outlook) -> bool:
    return any(WEAPONS[item].range for item in (*outlook.own.weapons, *outlook.own.pack) if item in WEAPONS)


def _put_down(outlook: Outlook, errand: Errand) -> Iterator[Action]:
    """As far inside as it can reach."""
    board, inside = outlook.board, mask_of(outlook.board, errand.to)
    outside = (1 << board.width * board.height) - 1 & ~inside
    free = board.unmask(beside(board, outlook.square) & inside & ~outlook.taken)
    depths = {square: squares_to(board, square, outside) for square in free}
    while depths:
        square = outlook.draw([square for square, depth in depths.items() if depth == max(depths.values())])
        del depths[square]
        yield DropFlag(errand.flag, square)
