"""Where a creature can get to in this turn without harm, and the moves that take it there or towards a far goal."""

from collections.abc import Callable, Iterator
from functools import reduce
from operator import or_

from tischrunde.bots.tactician.ground import Field, beside, field_to
from tischrunde.bots.tactician.options import strides
from tischrunde.bots.tactician.outlook import PATIENT_ROUNDS, URGENT, Mission, Outlook
from tischrunde.bots.travel import advance, route
from tischrunde.ctf.viewing.views import Figure
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.doors import Close
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.actions.vertical import Climb
from tischrunde.fifth.effects.effect import KINDS
from tischrunde.fifth.equipment.items import WEAPONS
from tischrunde.fifth.terms import Cost
from tischrunde.grid.routes import router_for
from tischrunde.grid.squares import SQUARE_FEET, Square

_ATHLETIC = 14
"""The Strength from which a climb is worth trying although there is a way round."""
_DEAREST_STEP = 3
_DETOUR_SQUARES = 4
_UNARMED = 0.4
_BEARABLE = 0.5
"""The share of its hit points that a creature in a hurry expects to lose to opportunity attacks, at most."""


class Reach:
    """The squares that this turn's movement gets to without lava, hazards or opportunity attacks.

    A `daring` one crosses hazards and leaves the enemies that are next to it. It stays `inside` a mask.
    """

    def __init__(self, outlook: Outlook, daring: bool = False, doors: bool = False, inside: int = -1) -> None:
        self._outlook, board, here, own = outlook, outlook.board, outlook.here, outlook.own
        router = router_for(board)
        blocked, slow = (0, outlook.taken) if own.flies else (router.lava, outlook.taken | router.difficult)
        hazards = menaced = stops = 0
        for kind, area in outlook.view.zones:
            hazards |= board.mask(area) if KINDS[kind].hazardous else 0
            slow |= board.mask(area) if KINDS[kind].slows and not own.flies else 0
        self.toll = 0.0
        """The damage to expect from leaving the enemies that are next to it."""
        for enemy in outlook.enemies:
            if outlook.feet_to(enemy) <= own.movement + 3 * SQUARE_FEET:
                danger = outlook.threat(enemy)
                zone = outlook.near(enemy, danger.reach or SQUARE_FEET) if danger.damage else 0
                blocked |= board.bit[enemy.square] if enemy.span == 1 else board.mask(enemy.squares)
                menaced |= zone
                if zone & here and not own.budget.disengaged:
                    self.toll += danger.damage * (1 if _is_armed(enemy) else _UNARMED)
                    blocked |= 0 if daring else ~zone
                elif not own.budget.disengaged:
                    stops |= zone
        if not daring and not hazards & here:
            blocked |= hazards
        self.hazards, self.menaced, self._stops, self._slow = hazards, menaced, stops, slow
        opens = doors and (own.budget.interaction or outlook.can_act)
        self._tolls = outlook.doors.opening if opens else outlook.doors.walking
        steps = 0 if own.clinging else outlook.steps
        self._layers = router.flood(here, 0, self._tolls, blocked | ~inside, slow, steps, stops)
        self.squares = reduce(or_, self._layers) & ~outlook.taken | here

    def go(self, squares: int) -> Iterator[Action]:
        """To the closest of these, opening a door on the way. Nothing, if it is there."""
        outlook, board = self._outlook, self._outlook.board
        if squares & outlook.here:
            return
        path, start, shut = self._path_to(squares), outlook.square, outlook.doors.shut
        for count, square in enumerate(path if self._tolls is outlook.doors.opening else ()):
            portal = board.steps[start][square]
            if portal is not None and shut >> portal & 1:
                yield from () if count else advance(outlook, [square], hurry=False)
                path = path[:count]
                break
            if portal is not None and _is_last_out(outlook, portal, square):
                path = path[: count + 1]
                break
            start = square
        # Fear or a grappled burden can make the whole way too long.
        for count in range(len(path), 0, -1):
            if not board.bit[path[count - 1]] & outlook.taken:
                yield Move(None, tuple(path[:count]))

    def _path_to(self, squares: int) -> list[Square]:
        outlook, board, layers, start = self._outlook, self._outlook.board, self._layers, self._outlook.square
        cost = next(cost for cost, layer in enumerate(layers) if layer & squares)
        square, path, onward = outlook.closest(board.unmask(layers[cost] & squares), start), [], ~self._stops
        while square != start:
            path.append(square)
            cost -= 2 if board.bit[square] & self._slow else 1
            if before := beside(board, square) & layers[cost] & onward:
                square = outlook.closest(board.unmask(before), start)
                continue
            tolls = {
                near: toll
                for near, portal in board.steps[square].items()
                if portal is not None and (toll := self._tolls[portal]) is not None and toll <= cost
                if layers[cost - toll] & board.bit[near] & onward
            }
            square = outlook.closest(list(tolls), start)
            cost -= tolls[square]
        return path[::-1]


def _is_armed(enemy: Figure) -> bool:
    return not enemy.is_pc or any(WEAPONS[item].reach for item in enemy.gear if item in WEAPONS)


def _is_last_out(outlook: Outlook, portal: int, square: Square) -> bool:
    """Whether it would stand outside a door of its HQ with nobody left inside, and a hand to spare."""
    board, home = outlook.board, outlook.home
    if not outlook.own.budget.interaction or board.bit[square] & home or not board.beside_mask[portal] & home:
        return False
    if outlook.view.portals[portal] != "open" or board.portals[portal].is_window or outlook.taken & home:
        return False
    return bool(outlook.race.errands)


def lock_up(outlook: Outlook, mission: Mission) -> Iterator[Action]:
    """Its own doors are locked to everyone else."""
    if outlook.own.budget.moved and not mission.goals & outlook.home:
        for portal in outlook.board.steps[outlook.square].values():
            if portal is not None and _is_last_out(outlook, portal, outlook.square):
                yield Close(outlook.board.portals[portal].id)


def way_to(outlook: Outlook, goals: int) -> Field | None:
    """On foot or, for the athletic or where nothing else helps, over walls and ledges too."""
    board, here, tolls = outlook.board, outlook.here, outlook.doors.far
    if outlook.own.scores["str"] < _ATHLETIC and (field := field_to(board, goals, here, tolls, False)):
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
