"""Who in a team does what. Every member works the same division out from the same view, so none needs a memory."""

from dataclasses import dataclass
from typing import Literal, cast

from tischrunde.bots.tactician.ground import beside, middle_of, squares_to
from tischrunde.bots.tactician.options import reviving_range
from tischrunde.bots.tactician.outlook import Outlook
from tischrunde.bots.travel import mask_of
from tischrunde.ctf.variants import Errand, variants
from tischrunde.ctf.views import Figure, FlagSighting, View
from tischrunde.fifth.items import WEAPONS
from tischrunde.fifth.terms import Life
from tischrunde.grid.squares import SQUARE_FEET, Square, feet_between

Role = Literal["carry", "fetch", "chase", "escort", "defend", "revive", "rest", "treasure", "hunt"]

_DASH_SQUARES = 12
_TRAIL_ROUNDS = 2
_PATIENT_ROUNDS = 15
"""After so many rounds nobody rests or goes for treasure any more, so that a match comes to an end."""
_NEVER = 99


@dataclass(slots=True)
class Mission:
    role: Role
    goals: int
    haste: float = 1.0
    """What a dash towards the goals is worth in hit points. It fights whenever that is worth more."""


class _InTheShoesOf:
    """What the own team knows, as the view of another: a variant then tells that team's errands."""

    def __init__(self, view: View, side: str) -> None:
        self._view, self.side = view, side

    def __getattr__(self, name: str) -> object:
        return getattr(self._view, name)


def open_errands(view: View) -> list[Errand]:
    """All but those whose flag already lies where it belongs."""
    flags = view.flags
    errands = variants()[view.variant].errands(view)
    return [e for e in errands if e.hold or flags[e.flag].holder or flags[e.flag].square not in e.to]


def turns_to_score(view: View, flag: FlagSighting) -> int:
    """How many turns the carrier of a flag needs, if nobody stops it."""
    if flag.holder not in view.hqs or flag.square is None:
        return _NEVER
    variant, theirs = variants()[view.variant], cast(View, _InTheShoesOf(view, flag.holder))
    errand = next((errand for errand in variant.errands(theirs) if errand.flag == flag.id), None)
    if errand is None or not errand.to or (flag.id == flag.holder and not errand.hold):
        return _NEVER
    travel = -(-squares_to(view.board, flag.square, mask_of(view.board, errand.to)) // _DASH_SQUARES)
    if not errand.hold:
        return travel
    if flag.turns_held is None:
        return travel + variant.turns_to_hold
    return max(travel, variant.turns_to_hold - flag.turns_held, 1)


def mission_of(outlook: Outlook, errands: list[Errand]) -> Mission:
    view, me = outlook.view, outlook.me
    flags = view.flags
    if carried := [errand for errand in errands if flags[errand.flag].carrier == me.id]:
        return _carry(outlook, errands, carried)
    quarry = [flag for flag in flags.values() if flag.holder not in (None, view.side) and flag.square]
    ours = [flags[errand.flag] for errand in errands if flags[errand.flag].holder == view.side]
    theirs_in = min((turns_to_score(view, flag) for flag in quarry), default=_NEVER)
    ours_in = min((turns_to_score(view, flag) for flag in ours), default=_NEVER) if quarry else _NEVER
    if any(flag.id == view.side for flag in quarry):
        ours_in = _NEVER
    pressed = theirs_in <= min(ours_in, 3)

    if not pressed and (errand := _aside(outlook)):
        return errand
    runs = _runs(outlook, errands)
    mine = runs.get(me.id)
    if quarry and (theirs_in <= ours_in or not ours):
        flag = min(quarry, key=lambda flag: (turns_to_score(view, flag), _feet(outlook, flag.square)))
        if mine is None or (pressed and _feet(outlook, mine) > min(_feet(outlook, flag.square), 30)):
            assert flag.square is not None
            return Mission("chase", beside(outlook.board, flag.square) or outlook.board.bit[flag.square], 2)
    if mine:
        near = _feet(outlook, mine) <= outlook.own.movement
        return Mission("fetch", outlook.board.bit[mine], 3 if near else 1.5)
    return _defence(outlook, runs) or _escort(outlook, errands, ours, runs) or _hunt(outlook)


def _feet(outlook: Outlook, square: Square | None) -> int:
    return feet_between(outlook.square, square or outlook.square)


def _carry(outlook: Outlook, errands: list[Errand], carried: list[Errand]) -> Mission:
    """To where the flag belongs. If that is no use without the own flag, and nobody else can fetch it, it does."""
    view, board = outlook.view, outlook.board
    own = view.flags.get(view.side)
    missing = own and own.holder != view.side and any(e.flag == view.side and not e.hold for e in errands)
    if own and own.square and missing:
        alone = not any(friend.is_pc for friend in outlook.friends)
        if own.holder and (alone or view.round > _PATIENT_ROUNDS):
            return Mission("chase", beside(board, own.square) or board.bit[own.square])
        hand = outlook.own.free_hands or outlook.own.weapons
        if not own.holder and hand and (alone or _feet(outlook, own.square) <= 15):
            return Mission("fetch", board.bit[own.square], 3)
        if not own.holder and alone:
            return Mission("carry", outlook.home, 3)
    errand = carried[0]
    goals = mask_of(board, errand.to)
    homeward = bool(goals & outlook.home)
    close = squares_to(board, outlook.square, goals) <= outlook.steps + outlook.own.speed // SQUARE_FEET
    return Mission("carry", goals, 2 if missing or not (homeward or close) else 20)


def _runs(outlook: Outlook, errands: list[Errand]) -> dict[str, Square]:
    """Each lying flag's runner: the nearest, unless a flag in hand would hamper it."""
    flags = outlook.view.flags
    lying = [square for e in errands if (square := flags[e.flag].square) and flags[e.flag].holder is None]
    if not lying:
        return {}
    carriers = [flag.carrier for flag in flags.values()]
    bids = []
    for rank, runner in enumerate(_team(outlook)):
        if runner.is_pc and runner.id not in carriers and "asleep" not in runner.conditions:
            handicap = _handicap(runner)
            for square in lying:
                x, y = square[0] - runner.square[0], square[1] - runner.square[1]
                bids.append((max(abs(x), abs(y)) + handicap, rank, x * x + y * y, runner.id, square))
    runs: dict[str, Square] = {}
    for *_, runner_id, square in sorted(bids):
        if runner_id not in runs and square in lying:
            runs[runner_id] = square
            lying.remove(square)
    return runs


def _team(outlook: Outlook) -> list[Figure]:
    """Those who are up, in an order that all of them agree on."""
    return sorted((outlook.me, *outlook.friends), key=lambda member: member.id)


def _handicap(runner: Figure) -> int:
    """In squares."""
    two_handed = any(item in WEAPONS and "two-handed" in WEAPONS[item].properties for item in runner.gear)
    return 3 * ("shield" in runner.gear) + 2 * two_handed + 2 * (runner.health == "bloodied")


def _aside(outlook: Outlook) -> Mission | None:
    """What is worth leaving the way for while nothing presses: a fallen friend, a rest, a treasure."""
    view, own, board = outlook.view, outlook.own, outlook.board
    for friend in outlook.fallen:
        if view.own[friend.id].life is not Life.DEAD and (feet := reviving_range(outlook)):
            return Mission("revive", outlook.near(friend, feet), 2)
    if outlook.rivals or view.round > _PATIENT_ROUNDS or not outlook.me.is_pc:
        return None
    flag = view.flags[view.side]
    if own.hp * 2 <= own.max_hp and flag.square and not flag.holder and board.bit[flag.square] & outlook.home:
        menaced = any(outlook.feet_to(enemy) <= 30 for enemy in outlook.enemies)
        if _feet(outlook, flag.square) <= own.speed and not menaced:
            return Mission("rest", board.around(flag.square, 1) & outlook.home)
    near = [square for square in view.treasures if feet_between(square, outlook.square) <= 10]
    for square in near if own.budget.interaction else ():
        if outlook.near(outlook.me, 10) & board.bit[square] & ~outlook.taken:
            return Mission("treasure", board.bit[square])
    return None


def _defence(outlook: Outlook, runs: dict[str, Square]) -> Mission | None:
    """The nearest who is free goes after an enemy that has got between the team and the flags that it must keep."""
    view = outlook.view
    if not outlook.rivals:
        return None
    kept = [e for e in variants()[view.variant].errands(view) if not e.hold and view.flags[e.flag].square in e.to]
    if not kept or (flag := view.flags[kept[0].flag].square) is None:
        return None
    free = [member for member in _team(outlook) if member.id not in runs]
    defender = min(free, key=lambda member: feet_between(member.square, flag))
    intruder = min(outlook.rivals, key=lambda rival: feet_between(rival.square, flag))
    if defender is outlook.me and feet_between(intruder.square, flag) < _feet(outlook, flag):
        return Mission("defend", beside(outlook.board, intruder.square) or outlook.mask_of(intruder))
    return None


def _escort(
    outlook: Outlook, errands: list[Errand], ours: list[FlagSighting], runs: dict[str, Square]
) -> Mission | None:
    """With the carrier if it is behind, else ahead to where it is going, or where a runner is."""
    board = outlook.board
    if ours:
        flag = min(ours, key=lambda flag: _feet(outlook, flag.square))
        goals = mask_of(board, next(errand.to for errand in errands if errand.flag == flag.id))
        if flag.square and (goals & outlook.home or goals & outlook.here):
            return Mission("escort", beside(board, flag.square) or board.bit[flag.square])
        return Mission("escort", goals)
    if not runs:
        return None
    square = min(runs.values(), key=lambda square: _feet(outlook, square))
    if board.bit[square] & outlook.home:
        ahead = next(errand.to for errand in errands if outlook.view.flags[errand.flag].square == square)
        return Mission("escort", mask_of(board, ahead))
    return Mission("escort", beside(board, square) or board.bit[square])


def _hunt(outlook: Outlook) -> Mission:
    """Enemies in sight, else fresh trails, else a round of the map on which all teams start in the middle."""
    view, board, goals = outlook.view, outlook.board, 0
    for rival in outlook.rivals:
        goals |= outlook.near(rival, SQUARE_FEET) & board.walkable or outlook.mask_of(rival)
    if goals:
        return Mission("hunt", goals)
    for creature, (square, health) in view.last_seen.items():
        up = health not in ("down", "out") and view.pcs.get(creature, view.side) != view.side
        if up and view.unseen_for.get(creature, 0) <= _TRAIL_ROUNDS and creature not in view.eliminated:
            goals |= board.bit[square]
    if goals:
        return Mission("hunt", goals)
    leg = view.round // max(4, (board.width + board.height) // _DASH_SQUARES)
    if leg % 3 == 0:
        return Mission("hunt", middle_of(board))
    if leg % 3 == 1:
        places = [hq for team, hq in view.hqs.items() if team != view.side]
        return Mission("hunt", mask_of(board, outlook.draw(places, f"{view.side}/{leg}")))
    spot = outlook.draw(board.squares[: board.width * board.height], f"leg/{leg}")
    return Mission("hunt", board.around(spot, 2) & board.walkable or middle_of(board))
