"""Who in a team does what. Every member works the same division out from the same view, so none needs a memory."""

from functools import lru_cache

from tischrunde.bots.tactician.asides import detour, recovery
from tischrunde.bots.tactician.flagwork import spoils
from tischrunde.bots.tactician.ground import squares_to, up_to
from tischrunde.bots.tactician.hunting import hunt
from tischrunde.bots.tactician.outlook import PATIENT_ROUNDS, RACING, URGENT, Mission, Outlook
from tischrunde.bots.tactician.race import ALARM_TURNS, Run, soonest
from tischrunde.bots.travel import mask_of
from tischrunde.ctf.variants import Errand
from tischrunde.fifth.equipment.items import ARMORS, WEAPONS
from tischrunde.grid.squares import Square, feet_between

_CLOSE_BY_FEET = 15
_WALKING, _GRABBING, _OCCUPYING, _RUNNING = 1.0, 3.5, 8.0, 20.0
"""Degrees of haste."""


def mission_of(outlook: Outlook) -> Mission:
    race, me = outlook.race, outlook.me
    theirs_in, ours_in = soonest(race.theirs), soonest(race.ours)
    for run in race.ours:
        if run.flag.carrier == me.id and run.goals:
            outrun = theirs_in < min(run.turns, ALARM_TURNS + 1) and not run.goals & outlook.here
            return _chase(outlook, theirs_in) if outrun else _carry(outlook, run)
    alarm = theirs_in <= min(ours_in, ALARM_TURNS)
    if not alarm and (mission := recovery(outlook)):
        return mission
    runs = _runs(outlook)
    errand = runs.get(me.id)
    fetch = errand and _fetch(outlook, errand)
    if race.theirs and (alarm or (theirs_in <= ours_in and not fetch)):
        return fetch if fetch and fetch.haste >= URGENT else _chase(outlook, theirs_in)
    if mission := _denial(outlook) or fetch or _defence(outlook, runs):
        return mission
    mission = _escort(outlook, runs) or hunt(outlook)
    return detour(outlook, mission, runs) or mission


def _chase(outlook: Outlook, turns: int) -> Mission:
    """It runs only after a carrier that is getting away or about to win, and else comes ready to fight."""
    runs = {run.square: run for run in outlook.race.theirs if run.turns == turns}
    run = runs[outlook.closest(list(runs), outlook.square)]
    behind = not run.goals or squares_to(outlook.board, outlook.square, run.goals) > run.squares
    flees = behind and run.goals & mask_of(outlook.board, outlook.view.hqs.get(run.flag.holder or "", frozenset()))
    haste = URGENT if turns <= (ALARM_TURNS if behind else 1) else RACING if flees else _WALKING
    return Mission("chase", up_to(outlook.board, run.square), haste)


def _carry(outlook: Outlook, run: Run) -> Mission:
    """To where the flag belongs. If that is no use without the own flag, and nobody else can fetch it, it does."""
    view, board, own = outlook.view, outlook.board, outlook.own
    flag = view.flags[view.side]
    missing = flag.holder != view.side and any(e.flag == view.side and not e.hold for e in outlook.race.errands)
    if missing and run.hold:
        left_to_it = view.round > PATIENT_ROUNDS or not any(friend.is_pc for friend in outlook.friends)
        if flag.square is None or flag.holder:
            if left_to_it:
                return Mission("chase", up_to(board, flag.square)) if flag.square else hunt(outlook)
        elif (own.free_hands or own.weapons) and (
            left_to_it or feet_between(outlook.square, flag.square) <= _CLOSE_BY_FEET
        ):
            return Mission("fetch", board.bit[flag.square], _GRABBING)
        return Mission("carry", run.goals, RACING)
    # Away from home it fights its way there with the others, until a last run will do.
    return Mission("carry", run.goals, _RUNNING if run.goals & outlook.home or run.turns <= ALARM_TURNS else _WALKING)


def _fetch(outlook: Outlook, errand: Errand) -> Mission:
    """A flag to bring home that lies in the open goes to whoever is first."""
    square, own = outlook.view.flags[errand.flag].square, outlook.own
    assert square is not None
    feet, place = feet_between(outlook.square, square), outlook.board.bit[square]
    if not mask_of(outlook.board, errand.to) & outlook.home:
        return Mission("fetch", place, _GRABBING if place & outlook.home else _WALKING)
    within_reach = feet + own.speed // 2 <= own.movement + own.speed * outlook.can_act
    if within_reach and not any(square in enemy.squares for enemy in outlook.enemies):
        return Mission("fetch", place, URGENT)
    if not _is_loose(outlook, square):
        return Mission("fetch", place, _WALKING)
    return Mission("fetch", place, _OCCUPYING if _can_occupy(outlook, square) else _GRABBING)


def _can_occupy(outlook: Outlook, square: Square) -> bool:
    """Whoever stands on a flag keeps the others from it."""
    feet = outlook.own.movement + outlook.own.speed * outlook.can_act
    return feet_between(outlook.square, square) <= feet and not outlook.board.bit[square] & outlook.taken


def _is_loose(outlook: Outlook, square: Square) -> bool:
    return not any(square in hq for hq in outlook.view.hqs.values())


def _denial(outlook: Outlook) -> Mission | None:
    """To a flag close by that only its own team has a use for, to keep it from them."""
    for flag in spoils(outlook):
        if flag.square and feet_between(outlook.square, flag.square) + outlook.own.speed // 2 <= outlook.own.movement:
            return Mission("fetch", outlook.board.bit[flag.square], RACING)
    return None


def _runs(outlook: Outlook) -> dict[str, Errand]:
    """The runner for each flag that lies about: the nearest, unless a flag in hand would hamper it."""
    flags = outlook.view.flags
    lying = [(e, flag.square) for e in outlook.race.errands if (flag := flags[e.flag]).square and not flag.holder]
    if not lying:
        return {}
    if len(lying) > 1:  # Of two flags that are equally far, the lot picks.
        first = outlook.draw(range(len(lying)), outlook.view.side)
        lying = lying[first:] + lying[:first]
    carriers = [run.flag.carrier for run in outlook.race.ours if run.goals]
    bids = []
    for runner in (outlook.me, *outlook.friends):
        if runner.is_pc and runner.id not in carriers and "incapacitated" not in runner.conditions:
            handicap = _handicap((*runner.gear,)) + 2 * (runner.health == "bloodied")
            for rank, (errand, square) in enumerate(lying):
                x, y = square[0] - runner.square[0], square[1] - runner.square[1]
                bids.append((max(abs(x), abs(y)) + handicap * errand.hold, x * x + y * y, runner.id, rank))
    runs: dict[str, Errand] = {}
    given = []
    for _, _, runner_id, rank in sorted(bids):
        if runner_id not in runs and rank not in given:
            runs[runner_id] = lying[rank][0]
            given.append(rank)
    return runs


@lru_cache(256)
def _handicap(gear: tuple[str, ...]) -> int:
    """In squares."""
    two_handed = any("two-handed" in WEAPONS[item].properties for item in gear if item in WEAPONS)
    return 4 * any(ARMORS[item].category == "shield" for item in gear if item in ARMORS) + 2 * two_handed


def _defence(outlook: Outlook, runs: dict[str, Errand]) -> Mission | None:
    """The nearest who is free goes after an enemy that has got between the team and the flags that it must keep."""
    if not (outlook.rivals and outlook.race.kept and (flag := outlook.race.kept[0].square)):
        return None
    feet = feet_between(outlook.square, flag)
    intruders = [rival.square for rival in outlook.rivals if feet_between(rival.square, flag) < feet]
    if not intruders or any(f.id not in runs and feet_between(f.square, flag) < feet for f in outlook.friends):
        return None
    return Mission("defend", up_to(outlook.board, outlook.closest(intruders, flag)))


def _escort(outlook: Outlook, runs: dict[str, Errand]) -> Mission | None:
    """With a carrier on its way home, ahead of one that sets out, or along with a runner."""
    board, flags = outlook.board, outlook.view.flags
    carried = {run.square: run.goals for run in outlook.race.ours if run.goals}
    wanted = carried or {at: mask_of(board, e.to) for e in runs.values() if (at := flags[e.flag].square)}
    if not wanted:
        return None
    square = outlook.closest(list(wanted), outlook.square)
    if wanted[square] & outlook.home:
        if carried or not _is_loose(outlook, square):
            return Mission("escort", up_to(board, square))
        if _can_occupy(outlook, square):
            return Mission("escort", board.bit[square], _OCCUPYING)
        return Mission("escort", up_to(board, square), RACING)
    if wanted[square] & board.bit[square] or (not carried and _is_loose(outlook, square)):
        return Mission("escort", up_to(board, square))
    return Mission("escort", wanted[square])
