"""Where a creature can get to in this turn without harm, and the moves that take it there."""

from collections.abc import Iterator
from functools import reduce
from operator import or_

from tischrunde.bots.tactician.ground import beside
from tischrunde.bots.tactician.outlook import Outlook
from tischrunde.bots.travel import advance
from tischrunde.ctf.viewing.views import Figure
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.effects.effect import KINDS
from tischrunde.fifth.equipment.items import WEAPONS
from tischrunde.grid.routes import router_for
from tischrunde.grid.squares import SQUARE_FEET, Square

_UNARMED = 0.4
"""The share of its damage that an enemy without a melee weapon deals in an opportunity attack."""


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
            if portal is not None and is_last_out(outlook, portal, square):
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


def is_last_out(outlook: Outlook, portal: int, square: Square) -> bool:
    """Whether it would stand outside a door of its HQ with nobody left inside, and a hand to spare."""
    board, home = outlook.board, outlook.home
    if not outlook.own.budget.interaction or board.bit[square] & home or not board.beside_mask[portal] & home:
        return False
    if outlook.view.portals[portal] != "open" or board.portals[portal].is_window or outlook.taken & home:
        return False
    return bool(outlook.race.errands)
