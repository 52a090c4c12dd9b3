"""What each step costs one creature, by the truth or by what its side believes."""

from collections.abc import Iterable
from itertools import pairwise

from tischrunde.fifth.creature import Creature
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.items import UNARMED, WEAPONS
from tischrunde.fifth.senses import known_zones, sees
from tischrunde.fifth.terms import Life
from tischrunde.grid.paths import Reach
from tischrunde.grid.squares import SQUARE_FEET, Square, feet_between

_NO_STEP = -1
_LONGEST_REACH = max(weapon.reach for weapon in WEAPONS.values())


class Footing:
    def __init__(self, fight: Fight, mover: Creature, believed: bool) -> None:
        self._fight, self._mover, self._board = fight, mover, fight.board
        others = fight.known_to(mover) if believed else fight.creatures.values()
        self._portals = fight.knowledge(mover).portals if believed else fight.portal_looks
        self._seeps, self._flies = "bodiless" in mover.abilities, mover.flies
        self._phases = "incorporeal" in mover.abilities and not mover.burdens
        self.dragged = fight.grappled_by(mover)
        self.occupants = {c.square: c for c in others if c.life is not Life.OUT and c is not mover}
        self._hostile = fight.board.mask(square for square, c in self.occupants.items() if c.side != mover.side)
        self.lava = frozenset() if self._flies else fight.board.lava
        self._slow = frozenset() if self._flies else fight.board.difficult
        self.hazards: set[Square] = set()
        for zone in known_zones(fight, mover.mind) if believed else fight.zones:
            if zone.slows and not self._flies:
                self._slow = self._slow.union(zone.area)
                self.hazards.update(zone.area)
        self._base = SQUARE_FEET * (2 if "prone" in mover.conditions and not self._flies else 1)
        self._factor = 2 if any(other.size > mover.size - 2 for other in self.dragged) else 1
        self._feared = [c.square for c in others if c.id in mover.fears and c.host is None] if mover.fears else []

    def neighbours(self, square: Square) -> Iterable[Square]:
        board = self._board
        if self._phases:
            return board.unmask(board.around(square, 1) ^ board.bit[square])
        return (*board.steps[square], *board.climbs[square]) if self._flies else board.steps[square]

    def cost(self, start: Square, end: Square) -> int | None:
        """In feet. None if the step cannot be taken."""
        portal = self._board.steps[start].get(end, _NO_STEP)
        cost: int | None = self._base
        if portal is not None or self._mover.altitude:
            cost = self._cost_of_crossing(start, end, portal)
        occupant = self.occupants.get(end)
        if cost is None or (occupant is not None and not self._can_pass(occupant)):
            return None
        if self._feared and self.nearer_to_fear(start, end):
            return None
        return (cost + SQUARE_FEET if occupant is not None or end in self._slow else cost) * self._factor

    def nearer_to_fear(self, start: Square, end: Square) -> bool:
        return any(feet_between(end, feared) < feet_between(start, feared) for feared in self._feared)

    def left_behind(self, start: Square, end: Square, before: int, after: int) -> list[tuple[Creature, int]]:
        """The enemies whose reach a step leaves, each with that reach. `before` and `after` are altitudes."""
        near = self._board.around(start, _LONGEST_REACH // SQUARE_FEET) & self._hostile
        if not near or self._mover.budget.disengaged:
            return []
        return [
            (enemy, reach)
            for enemy in map(self.occupants.__getitem__, self._board.unmask(near))
            for reach in self._reaches_of(enemy)
            if self._fight.reaches(enemy, start, before, reach) and not self._fight.reaches(enemy, end, after, reach)
        ]

    def threats(self, path: list[Square], altitudes: list[int]) -> list[Creature]:
        """Who could make an opportunity attack. Whether their reaction is spent is not for the mover to know."""
        places = [(self._mover.square, self._mover.altitude), *zip(path, altitudes, strict=True)]
        steps = ((start, end, before, after) for (start, before), (end, after) in pairwise(places))
        enemies = dict.fromkeys(enemy for step in steps for enemy, _ in self.left_behind(*step))
        return [enemy for enemy in enemies if sees(self._fight, enemy, self._mover) or self._mover.hiding]

    def reach(self, feet: int, through_lava: bool = False) -> Reach:
        def cost(start: Square, end: Square) -> int | None:
            return self.cost(start, end) if through_lava or end not in self.lava else None

        def risk(start: Square, end: Square) -> int:
            provoked = self.left_behind(start, end, self._mover.altitude, self._mover.altitude)
            return len(provoked) + (end in self.hazards) + 10 * self._board.terrain[end].lava

        return Reach(self.neighbours, self._mover.square, feet, cost, risk)

    def _reaches_of(self, other: Creature) -> list[int]:
        """Those of an enemy's weapons, if it could strike at the mover."""
        mover = self._mover
        if not other.able or other in self.dragged or other.ethereal != mover.ethereal:
            return []
        return sorted({UNARMED.reach, *(WEAPONS[weapon].reach for weapon in other.weapons)} - {0})

    def _cost_of_crossing(self, start: Square, end: Square, portal: int | None) -> int | None:
        """Through a door or window, over an obstacle in flight, or through it. A flier keeps its altitude."""
        board, altitude = self._board, self._mover.altitude
        if end not in board.floor or board.floor[end] + altitude >= board.ceiling(end):
            return None
        if portal is None:
            return self._base
        if portal != _NO_STEP and (self._seeps or self._portals[portal] in ("open", "broken")):
            return self._base + SQUARE_FEET * board.portals[portal].is_window
        here, there, costs = board.floor[start] + altitude, board.floor[end] + altitude, []
        if self._flies and not self.dragged and end in board.climbs[start]:
            costs.append(max(2 * max(board.climbs[start][end], here, there) - here - there, SQUARE_FEET))
        if self._phases and start != end and feet_between(start, end) <= SQUARE_FEET:
            costs.append(max(abs(here - there), SQUARE_FEET) + SQUARE_FEET * (not self._mover.ethereal))
        return min(costs, default=None)

    def _can_pass(self, other: Creature) -> bool:
        mover = self._mover
        if other.side == mover.side or not other.conscious or self._seeps or self._phases or other.ethereal:
            return True
        if abs(other.size - mover.size) >= 2 or abs(other.altitude - mover.altitude) > SQUARE_FEET:
            return True
        return "nimble" in mover.abilities and other.size > mover.size
