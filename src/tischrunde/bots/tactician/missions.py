"""Who in a team does what. Every member works the same division out from the same view, so none needs a memory."""

from tischrunde.bots.tactician.asides import detour, recovery
from tischrunde.bots.tactician.ground import squares_to, up_to
from tischrunde.bots.tactician.hunting import hunt
from tischrunde.bots.tactician.outlook import PATIENT_ROUNDS, URGENT, Mission, Outlook
from tischrunde.bots.travel import mask_of
from tischrunde.ctf.variants import Errand
from tischrunde.ctf.views import Figure
from tischrunde.fifth.items import WEAPONS
from tischrunde.grid.squares import SQUARE_FEET, Square, feet_between

_ALARM_TURNS = 2
"""An enemy carrier that needs no more than this comes before everything else."""
_CLOSE_BY_FEET = 15
_RUNNING = 20.0
_FETCHING, _GRABBING, _CHASING = 1.5, 3.0, 2.0


def mission_of(outlook: Outlook) -> Mission:
    race, flags = outlook.race, outlook.view.flags
    if race.ours and (carried := [errand for errand in race.errands if flags[errand.flag].carrier == outlook.me.id]):
        return _carry(outlook, carried[0])
    theirs_in, ours_in = race.soonest(race.theirs), race.soonest(race.ours)
    alarm = theirs_in <= min(ours_in, _ALARM_TURNS)
    if not alarm and (mission := recovery(outlook)):
        return mission
    runs = _runs(outlook)
    mine = runs.get(outlook.me.id)
    if race.theirs and theirs_in <= ours_in:
        first = [flag.square for flag in race.theirs if flag.square and race.turns[flag.id] == theirs_in]
        quarry = outlook.closest(first, outlook.square)
        if mine is None or (alarm and feet_between(outlook.square, mine) > outlook.own.speed):
            return Mission("chase", up_to(outlook.board, quarry), URGENT if alarm else _CHASING)
    if mine:
        near = feet_between(outlook.square, mine) <= outlook.own.movement
        return Mission("fetch", outlook.board.bit[mine], _GRABBING if near else _FETCHING)
    if mission := _defence(outlook, runs):
        return mission
    mission = _escort(outlook, runs) or hunt(outlook)
    return detour(outlook, mission, runs) or mission


def _carry(outlook: Outlook, errand: Errand) -> Mission:
    """To where the flag belongs. If that is no use without the own flag, and nobody else can fetch it, it does."""
    view, board, own = outlook.view, outlook.board, outlook.own
    flag = view.flags[view.side]
    missing = flag.holder != view.side and any(e.flag == view.side and not e.hold for e in outlook.race.errands)
    if missing:
        left_to_it = view.round > PATIENT_ROUNDS or not any(friend.is_pc for friend in outlook.friends)
        if flag.square is None:
            if left_to_it:
                return hunt(outlook)
        elif flag.holder:
            if left_to_it:
                return Mission("chase", up_to(board, flag.square))
        elif (own.free_hands or own.weapons) and (
            left_to_it or feet_between(outlook.square, flag.square) <= _CLOSE_BY_FEET
        ):
            return Mission("fetch", board.bit[flag.square], _GRABBING)
    goals = mask_of(board, errand.to)
    # Away from home it fights its way there with the others, until one turn's run will do.
    runs = goals & outlook.home or squares_to(board, outlook.square, goals) <= 2 * own.speed // SQUARE_FEET
    return Mission("carry", goals, _RUNNING if runs and not missing else _FETCHING)


def _runs(outlook: Outlook) -> dict[str, Square]:
    """The runner for each flag that lies about: the nearest, unless a flag in hand would hamper it."""
    flags = outlook.view.flags
    lying = [flag.square for e in outlook.race.errands if (flag := flags[e.flag]).square and not flag.holder]
    if not lying:
        return {}
    carriers = [flag.carrier for flag in outlook.race.ours]
    bids = []
    for runner in (outlook.me, *outlook.friends):
        if runner.is_pc and runner.id not in carriers and "incapacitated" not in runner.conditions:
            handicap = _handicap(runner)
            for square in lying:
                x, y = square[0] - runner.square[0], square[1] - runner.square[1]
                bids.append((max(abs(x), abs(y)) + handicap, x * x + y * y, runner.id, square))
    if len(lying) > 1:  # Of two flags that are equally far, the lot must pick, not their coordinates.
        turn = outlook.draw(range(len(lying)), outlook.view.side)
        bids.sort(key=lambda bid: (*bid[:3], (lying.index(bid[3]) + turn) % len(lying)))
    else:
        bids.sort()
    runs: dict[str, Square] = {}
    for _, _, runner_id, square in bids:
        if runner_id not in runs and square in lying:
            runs[runner_id] = square
            lying.remove(square)
    return runs


def _handicap(runner: Figure) -> int:
    """In squares."""
    handicap = 2 * (runner.health == "bloodied")
    for item in runner.gear:
        handicap += 3 if item == "shield" else 2 * (item in WEAPONS and "two-handed" in WEAPONS[item].properties)
    return handicap


def _defence(outlook: Outlook, runs: dict[str, Square]) -> Mission | None:
    """The nearest who is free goes after an enemy that has got between the team and the flags that it must keep."""
    if not (outlook.rivals and outlook.race.kept and (flag := outlook.race.kept[0].square)):
        return None
    feet = feet_between(outlook.square, flag)
    intruders = [rival.square for rival in outlook.rivals if feet_between(rival.square, flag) < feet]
    if not intruders or any(f.id not in runs and feet_between(f.square, flag) < feet for f in outlook.friends):
        return None
    return Mission("defend", up_to(outlook.board, outlook.closest(intruders, flag)))


def _escort(outlook: Outlook, runs: dict[str, Square]) -> Mission | None:
    """With a carrier on its way home, ahead of one that sets out, or along with a runner."""
    board, flags = outlook.board, outlook.view.flags
    wanted = {
        flag.square: errand
        for errand in outlook.race.errands
        if (flag := flags[errand.flag]).square and flag.holder == outlook.view.side
    }
    wanted = wanted or {at: e for e in outlook.race.errands if (at := flags[e.flag].square) and at in runs.values()}
    if not wanted:
        return None
    square = outlook.closest(list(wanted), outlook.square)
    goals = mask_of(board, wanted[square].to)
    if goals & (outlook.home | board.bit[square]):
        return Mission("escort", up_to(board, square))
    return Mission("escort", goals)
