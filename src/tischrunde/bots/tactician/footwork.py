"""The moves that take a creature towards a far goal."""

from collections.abc import Callable, Iterator

from tischrunde.bots.tactician.ground import Field, beside, field_to
from tischrunde.bots.tactician.outlook import ATHLETIC, PATIENT_ROUNDS, URGENT, Mission, Outlook
from tischrunde.bots.tactician.reach import Reach, is_last_out
from tischrunde.bots.tactician.strides import strides
from tischrunde.bots.travel import advance, route
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.doors import Close
from tischrunde.fifth.actions.vertical import Climb
from tischrunde.fifth.terms import Cost
from tischrunde.grid.routes import router_for
from tischrunde.grid.squares import SQUARE_FEET

_DEAREST_STEP = 3
_DETOUR_SQUARES = 4
_BEARABLE = 0.5
"""The share of its hit points that a creature in a hurry expects to lose to opportunity attacks, at most."""


def lock_up(outlook: Outlook, mission: Mission) -> Iterator[Action]:
    """Its own doors are locked to everyone else."""
    if outlook.own.budget.moved and not mission.goals & outlook.home:
        for portal in outlook.board.steps[outlook.square].values():
            if portal is not None and is_last_out(outlook, portal, outlook.square):
                yield Close(outlook.board.portals[portal].id)


def way_to(outlook: Outlook, goals: int) -> Field | None:
    """On foot or, for the athletic or where nothing else helps, over walls and ledges too."""
    board, here, tolls = outlook.board, outlook.here, outlook.doors.far
    if outlook.own.scores["str"] < ATHLETIC and (field := field_to(board, goals, here, tolls, False)):
        return field
    return field_to(board, goals, here, tolls, True)


def march(outlook: Outlook, mission: Mission, may_hurry: Callable[[], bool]) -> Iterator[Action]:
    """Towards the goals: on foot, then past a lock or a wall, then with more speed."""
    own, field = outlook.own, way_to(outlook, mission.goals)
    if field is None or outlook.me.span > 1:
        if path := route(outlook, mission.goals):  # It knows leaps over lava.
            yield from advance(outlook, path, hurry=mission.haste > 0 and may_hurry())
        return
    beset = outlook.enemies and outlook.feet_to(outlook.enemies[0]) <= SQUARE_FEET
    if (outlook.steps or beset) and not own.clinging:
        reach = Reach(outlook, doors=True)
        if reach.toll:
            if mission.haste >= URGENT:
                yield from _break_away(outlook, field, mission)
            return
        if avoided := (reach.hazards | reach.menaced * (mission.role == "carry")) & ~mission.goals:
            field = _round_about(outlook, mission, field, avoided)
        yield from reach.go(field.nearest(reach.squares & ~reach.hazards) or outlook.here)
        out_of_patience = outlook.view.round > PATIENT_ROUNDS and not own.budget.moved
        if reach.hazards and (mission.haste >= URGENT or out_of_patience):
            reach = Reach(outlook, daring=True, doors=True)
            yield from reach.go(field.nearest(reach.squares))
    yield from _get_past(outlook, field)
    if own.speed and outlook.steps < _DEAREST_STEP:
        yield from (stride for stride in hurry(outlook, mission.haste) if may_hurry())


def _break_away(outlook: Outlook, field: Field, mission: Mission) -> Iterator[Action]:
    """Out of an enemy's reach, if that gets it anywhere. It disengages if that is cheap, or the blows would be dear."""
    reach = Reach(outlook, daring=True, doors=True)
    if not (best := field.nearest(reach.squares)) & outlook.here:
        dear = reach.toll > _BEARABLE * outlook.own.hp and mission.role != "chase"  # A chaser needs its action.
        yield from (s.action for s in strides(outlook) if s.disengages and (dear or s.cost is Cost.BONUS))
        yield from reach.go(best)
    yield from _get_past(outlook, field)
    if outlook.own.speed and not outlook.steps:
        yield from hurry(outlook, mission.haste)


def _round_about(outlook: Outlook, mission: Mission, direct: Field, avoided: int) -> Field:
    """A way that keeps off those squares, unless it is much longer."""
    here = outlook.here
    safe = field_to(outlook.board, mission.goals, here, direct.tolls, direct.climbing, avoided & ~here)
    longest = direct.distance(here) + _DETOUR_SQUARES if mission.haste >= URGENT else len(direct.within) * 2
    return safe if safe and safe.distance(here) <= longest else direct


def hurry(outlook: Outlook, haste: float) -> Iterator[Action]:
    """More movement for a bonus action or, if there is any haste, for the action."""
    for stride in strides(outlook):
        if stride.feet and stride.price <= haste / 2 and (haste or stride.cost is Cost.BONUS):
            yield stride.action


def _get_past(outlook: Outlook, field: Field) -> Iterator[Action]:
    """A door, wall or ledge, if the shortest way leads on only through or over one."""
    board, start, distance = outlook.board, outlook.square, field.distance(outlook.here)
    router = router_for(board, field.climbing)
    left = distance - (2 if outlook.here & router.difficult else 1)
    if left >= 0 and not field.within[left] & beside(board, start):
        beyond = []
        for square, index, portal, extra in router.links(start):
            toll = extra if portal is None else field.tolls[portal]
            barred = extra or (portal is not None and outlook.doors.shut >> portal & 1)
            if barred and toll is not None and toll <= left and field.within[left - toll] >> index & 1:
                beyond.append(square)
        if beyond:
            free = [square for square in beyond if not board.bit[square] & outlook.taken]
            yield from advance(outlook, [outlook.closest(free or beyond, start)], hurry=False)
    if outlook.own.clinging:
        yield Climb(start)
