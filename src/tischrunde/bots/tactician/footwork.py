"""Where a creature can get to in this turn without harm, and the moves that take it there or towards a far goal."""

from collections.abc import Iterator
from functools import reduce
from operator import or_

from tischrunde.bots.tactician.ground import Field, beside, field_to
from tischrunde.bots.tactician.options import strides, threat
from tischrunde.bots.tactician.outlook import Outlook
from tischrunde.bots.travel import advance, route
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.doors import Open
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.effect import KINDS
from tischrunde.fifth.terms import Cost
from tischrunde.grid.routes import router_for
from tischrunde.grid.squares import SQUARE_FEET, Square, feet_between

_ATHLETIC = 14
"""The Strength from which a climb is worth trying although there is a way round."""


class Reach:
    """The squares that this turn's movement gets to. Unless it is `daring`, no way there provokes an attack."""

    def __init__(self, outlook: Outlook, daring: bool = False, doors: bool = True) -> None:
        self._outlook, board, here = outlook, outlook.board, outlook.here
        router, own = router_for(board), outlook.own
        blocked, self._slow = (0, outlook.taken) if own.flies else (router.lava, outlook.taken | router.difficult)
        self.hazards = 0
        for kind, area in outlook.view.zones:
            self.hazards |= board.mask(area) if KINDS[kind].hazardous else 0
            self._slow |= board.mask(area) if KINDS[kind].slows and not own.flies else 0
        self.menaced, self._stops, self.held = 0, 0, False
        """Within an enemy's reach, and whether it stands there now."""
        careless = daring or own.budget.disengaged
        for enemy in outlook.enemies:
            if feet_between(enemy.square, outlook.square) <= own.movement + (2 + enemy.span) * SQUARE_FEET:
                blocked |= outlook.mask_of(enemy)
                danger = threat(outlook, enemy)
                zone = outlook.near(enemy, danger.reach or SQUARE_FEET) if danger.damage else 0
                self.menaced |= zone
                if zone & here and not careless:
                    blocked, self.held = blocked | ~zone, True
                elif not careless:
                    self._stops |= zone
        if not daring and not self.hazards & here:
            blocked |= self.hazards
        self._tolls = outlook.doors if doors else outlook.open_doors
        steps = 0 if own.clinging else outlook.steps
        self._layers = router.flood(here, 0, self._tolls, blocked, self._slow, steps, self._stops)
        self.squares = reduce(or_, self._layers) & ~outlook.taken | here

    def closest(self, squares: int) -> int:
        return next(layer & squares for layer in self._layers if layer & squares)

    def go(self, squares: int) -> Iterator[Action]:
        """To the closest of these, opening a door on the way. Nothing, if it is there."""
        outlook, board = self._outlook, self._outlook.board
        if squares & outlook.here:
            return
        path = self._path_to(outlook.draw(self._straightest(self.closest(squares))))
        start = outlook.square
        for count, square in enumerate(path if outlook.shut else ()):
            portal = board.steps[start][square]
            if portal is not None and outlook.shut >> portal & 1:
                path = path[:count]
                if not count:
                    yield Open(board.portals[portal].id)
                    yield from advance(outlook, [square], hurry=False)
                break
            start = square
        for count in range(len(path), 0, -1):
            if not board.bit[path[count - 1]] & outlook.taken:
                yield Move(path=tuple(path[:count]))

    def _straightest(self, mask: int) -> list[Square]:
        squares = self._outlook.board.unmask(mask)
        if len(squares) == 1:
            return squares
        x, y = self._outlook.square[:2]
        lengths = [(square[0] - x) ** 2 + (square[1] - y) ** 2 for square in squares]
        least = min(lengths)
        return [square for square, length in zip(squares, lengths, strict=True) if length == least]

    def _path_to(self, square: Square) -> list[Square]:
        outlook, board, layers = self._outlook, self._outlook.board, self._layers
        cost = next(cost for cost, layer in enumerate(layers) if layer & board.bit[square])
        path, onward = [], ~self._stops
        while square != outlook.square:
            path.append(square)
            cost -= 2 if board.bit[square] & self._slow else 1
            if before := beside(board, square) & layers[cost] & onward:
                square = outlook.draw(self._straightest(before))
                continue
            ways = (
                (near, toll)
                for near, portal in board.steps[square].items()
                if portal is not None and (toll := self._tolls[portal]) is not None and toll <= cost
                if layers[cost - toll] & board.bit[near] & onward
            )
            square, toll = outlook.draw(list(ways))
            cost -= toll
        return path[::-1]


def way_to(outlook: Outlook, goals: int) -> Field | None:
    """On foot or, for the athletic or where nothing else helps, over walls and ledges too."""
    board, here, tolls = outlook.board, outlook.here, outlook.tolls
    if outlook.own.scores["str"] < _ATHLETIC and (field := field_to(board, goals, here, tolls, False)):
        return field
    return field_to(board, goals, here, tolls, True)


def march(outlook: Outlook, goals: int, spare: float, daring: bool = False) -> Iterator[Action]:
    """Towards the goals. `spare` is how many hit points' worth more speed may cost, and 0 keeps the action."""
    field = way_to(outlook, goals)
    if field is None or outlook.me.span > 1:
        if path := route(outlook, goals):
            yield from advance(outlook, path, hurry=spare > 0)
        return
    if outlook.steps:
        reach = Reach(outlook, daring)
        yield from reach.go(field.nearest(reach.squares))
        if reach.held:
            return
    yield from press_on(outlook, field, spare)


def press_on(outlook: Outlook, field: Field, spare: float) -> Iterator[Action]:
    """When walking gets no further: past a lock or a wall, or with more speed."""
    board, own = outlook.board, outlook.own
    distance = field.distance(outlook.here)
    if not distance:
        return
    if not field.within[distance - 1] & beside(board, outlook.square) or own.clinging:
        for square in _beyond(outlook, field, distance):
            portal = board.steps[outlook.square].get(square, -1)
            if portal is not None and (portal < 0 or outlook.shut >> portal & 1):
                yield from advance(outlook, [square], hurry=False)
    if spare and own.speed and outlook.steps < 3:
        yield from (s.action for s in strides(outlook) if s.feet and s.price < spare and _affords(s.cost, spare))


def _affords(cost: Cost, spare: float) -> bool:
    return cost is Cost.BONUS or spare > 0


def _beyond(outlook: Outlook, field: Field, distance: int) -> list[Square]:
    """The neighbours on a shortest way, whatever lies in between."""
    board, found = outlook.board, []
    router = router_for(board, field.climbing)
    left = distance - (2 if outlook.here & router.difficult else 1)
    for square, index, portal, extra in router.links(outlook.square):
        toll = extra if portal is None else field.tolls[portal]
        if toll is not None and toll <= left and field.within[left - toll] >> index & 1:
            found.append(square)
    first = outlook.draw(range(len(found))) if found else 0
    return found[first:] + found[:first]
