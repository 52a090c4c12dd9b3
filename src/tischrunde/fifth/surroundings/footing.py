"""What each step costs one creature, by the truth or by what its side believes."""

from bisect import insort
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise

from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.equipment.items import UNARMED
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.surroundings.heights import has_handhold
from tischrunde.fifth.surroundings.senses import known_zones, sees
from tischrunde.fifth.surroundings.spaces import corners_over
from tischrunde.fifth.terms import Life
from tischrunde.grid.paths import Reach
from tischrunde.grid.squares import SQUARE_FEET, Square, block, feet_between, feet_between_blocks

_NO_STEP = -1
_OUT = Life.OUT
_NOWHERE = frozenset[Square]()
_GAITS = frozenset(("bodiless", "levitating", "amorphous", "waterbound", "incorporeal", "free-movement", "sure-footed",
                    "water-runner"))  # fmt: skip
"""The abilities that `Footing._weigh_the_unusual` asks for."""


class Footing:
    __slots__ = (
        "_base", "_board", "_enemies", "_factor", "_feared", "_fight", "_flies", "_floats", "_hostile", "_least_span",
        "_menace", "_mover", "_oozes", "_phases", "_portals", "_seeps", "_slow", "_span", "_tolls", "_usual",
        "_waterbound", "dragged", "hazards", "lava", "occupants",
    )  # fmt: skip

    def __init__(self, fight: Fight, mover: Creature, believed: bool) -> None:
        self._fight, self._mover, self._board = fight, mover, fight.board
        others = fight.known_to(mover) if believed else fight.everyone
        self._portals = fight.state.minds[mover.mind].portals if believed else fight.portal_looks
        self.lava, self._slow = fight.board.lava, fight.board.difficult
        self._base = 2 * SQUARE_FEET if "prone" in mover.conditions and not mover.flies else SQUARE_FEET
        unusual = mover.flies or mover.altitude or mover.burdens or mover.fears or fight.zones or fight.giants
        self._usual = not unusual and mover.abilities.isdisjoint(_GAITS)
        self._seeps = self._floats = self._oozes = self._waterbound = self._phases = self._flies = False
        self._span, self._least_span, self._factor = 1, 0, 1
        self.dragged: Sequence[Creature] = ()
        self.hazards: frozenset[Square] = _NOWHERE
        self._tolls: Sequence[tuple[frozenset[Square], Effect]] = ()
        self._feared: Sequence[Square] = ()
        if not self._usual:
            self._weigh_the_unusual(others, known_zones(fight, mover.mind) if believed else fight.zones)
        occupants: dict[Square, Creature] = {}
        enemies: list[Creature] = []
        side, hostile, small = mover.side, 0, self._span == 1
        for other in others:
            if other is not mover and other.life is not _OUT and not other.absent:
                if small and other.span == 1:
                    occupants[other.square] = other
                else:
                    occupants.update(dict.fromkeys(self._corners(other.squares), other))
                if other.side != side:
                    enemies.append(other)
                    hostile |= other.mask
        self._enemies, self._hostile = enemies, hostile
        self.occupants = occupants
        """By the squares from which the mover would overlap them."""
        self._menace = fight.longest_reach // SQUARE_FEET + self._span - 1
        """How many squares away an enemy can be and still reach the mover."""

    def _weigh_the_unusual(self, others: list[Creature], zones: list[Effect]) -> None:
        fight, mover = self._fight, self._mover
        self._seeps, self._flies = "bodiless" in mover.abilities, mover.flies
        self._floats = "levitating" in mover.abilities and mover.altitude > 0 and not self._flies
        self._oozes = self._seeps or ("amorphous" in mover.abilities and not mover.burdens)
        self._waterbound = "waterbound" in mover.abilities
        self._phases = "incorporeal" in mover.abilities and not mover.burdens
        self.dragged = fight.grappled_by(mover)
        self._span = mover.size.span
        self._least_span = min(self._span - 1, fight.board.room(mover.square, self._span)) if self._span > 1 else 0
        self.lava = self._corners(fight.board.lava) if fight.board.lava and not self._flies else frozenset()
        unhindered = self._flies or "free-movement" in mover.abilities
        sure_footed = unhindered or "sure-footed" in mover.abilities
        difficult: Iterable[Square] = fight.board.difficult
        if "water-runner" in mover.abilities:
            difficult = [square for square in difficult if fight.board.terrain[square].name != "water"]
        self._slow = frozenset() if sure_footed else self._corners(difficult)
        for zone in zones:
            if zone.slows and not unhindered:
                self._slow |= self._corners(zone.area)
            if zone.endangers(fight, mover) or (zone.slows and not self._flies):
                self.hazards |= self._corners(zone.area)
            if type(zone).toll is not Effect.toll and "free-movement" not in mover.abilities:
                self._tolls = (*self._tolls, (self._corners(zone.area), zone))
        self._factor = 2 if self.dragged and any(other.size > mover.size - 2 for other in self.dragged) else 1
        self._feared = [c.square for c in others if c.id in mover.fears and c.host is None] if mover.fears else []

    def _corners(self, squares: Iterable[Square]) -> frozenset[Square]:
        if self._span == 1:
            return frozenset(squares)
        return frozenset(corner for square in squares for corner in corners_over(self._fight, self._span, square))

    def neighbours(self, square: Square) -> Iterable[Square]:
        board = self._board
        if self._phases:
            return board.unmask(board.around(square, 1) ^ board.bit[square])
        return (*board.steps[square], *board.climbs[square]) if self._flies else board.steps[square]

    def cost(self, start: Square, end: Square) -> int | None:
        """In feet. None if the step cannot be taken."""
        portal = self._board.steps[start].get(end, _NO_STEP)
        if portal is None and self._usual and end not in self.occupants:
            return self._base + SQUARE_FEET if end in self._slow else self._base
        cost: int | None = self._base
        if portal is not None or self._mover.altitude:
            cost = self._cost_of_crossing(start, end, portal)
        occupant = self.occupants.get(end)
        if cost is None or (occupant is not None and not self._can_pass(occupant)):
            return None
        if self._floats:
            if not has_handhold(self._board, start, self._mover.altitude):
                return None
            cost += SQUARE_FEET * ("climber" not in self._mover.abilities)
        if self._waterbound and self._board.terrain[end].name != "water":
            return None
        if self._feared and self.nearer_to_fear(start, end):
            return None
        if self._span > 1 and (room := self._board.room(end, self._span)) < self._span:
            if room < self._least_span and not (self._oozes or self._phases):
                return None
            cost += SQUARE_FEET
        for squares, zone in self._tolls:
            cost += zone.toll(self._fight, self._mover, start, end) if end in squares else 0
        return (cost + SQUARE_FEET if occupant is not None or end in self._slow else cost) * self._factor

    def nearer_to_fear(self, start: Square, end: Square) -> bool:
        return any(feet_between(end, feared) < feet_between(start, feared) for feared in self._feared)

    def left_behind(self, start: Square, end: Square | None, before: int, after: int) -> list[tuple[Creature, int]]:
        """The enemies whose reach a step leaves, each with that reach. `before` and `after` are altitudes.

        Without an `end`, all who have the mover in reach at the start.
        """
        near = self._board.around(start, self._menace) & self._hostile
        if not near or self._mover.budget.disengaged:
            return []
        left = []
        for enemy in self._enemies:
            if enemy.mask & near and (self._span > 1 or self._may_reach(enemy, start)):
                for reach in self._reaches_of(enemy):
                    held = self._in_reach(enemy, start, before, reach)
                    if held and not (end and self._in_reach(enemy, end, after, reach)):
                        left.append((enemy, reach))
        return sorted(left, key=lambda threat: threat[0].mask) if left else left

    def _may_reach(self, enemy: Creature, square: Square) -> bool:
        return enemy.span > 1 or feet_between(enemy.square, square) <= enemy.longest_reach

    def _in_reach(self, enemy: Creature, corner: Square, altitude: int, reach: int) -> bool:
        if self._span == 1:
            return self._fight.reaches(enemy, corner, altitude, reach)
        span = self._board.room(corner, self._span)
        if feet_between_blocks(enemy.square, enemy.span, corner, span) > reach:
            return False
        return any(self._fight.reaches(enemy, square, altitude, reach) for square in block(corner, span))

    def threats(self, path: list[Square], altitudes: list[int]) -> list[Creature]:
        """Who could make an opportunity attack. Whether their reaction is spent is not for the mover to know."""
        places = [(self._mover.square, self._mover.altitude), *zip(path, altitudes, strict=True)]
        steps = ((start, end, before, after) for (start, before), (end, after) in pairwise(places))
        enemies = dict.fromkeys(enemy for step in steps for enemy, _ in self.left_behind(*step))
        return [enemy for enemy in enemies if sees(self._fight, enemy, self._mover) or self._mover.hiding]

    def reach(self, feet: int, through_lava: bool = False) -> Reach:
        altitude = self._mover.altitude
        threatened = cache(lambda square: self.left_behind(square, None, altitude, altitude))

        def cost(start: Square, end: Square) -> int | None:
            return self.cost(start, end) if through_lava or end not in self.lava else None

        def risk(start: Square, end: Square) -> int:
            total = (end in self.hazards) + 10 * self._board.terrain[end].lava
            for enemy, reach in threatened(start):
                total += not self._in_reach(enemy, end, altitude, reach)
            return total

        return Reach(self.neighbours, self._mover.square, feet, cost, risk)

    def _reaches_of(self, other: Creature) -> list[int]:
        """Those of an enemy's weapons, if it could strike at the mover."""
        mover = self._mover
        if not other.able or other in self.dragged or other.ethereal != mover.ethereal:
            return []
        if "flyby" in mover.abilities and self._flies:
            return []
        weapons = (*other.weapons, *other.natural_weapons)
        reaches = [UNARMED.reach]
        for weapon in weapons:
            if (reach := other.weapon(weapon).reach) and reach not in reaches:
                insort(reaches, reach)
        return reaches

    def _cost_of_crossing(self, start: Square, end: Square, portal: int | None) -> int | None:
        """Through a door or window, over an obstacle in flight, or through it. A flier keeps its altitude."""
        board, altitude = self._board, self._mover.altitude
        if end not in board.floor or board.floor[end] + altitude >= board.ceiling(end):
            return None
        if portal is None:
            return self._base
        if portal != _NO_STEP and (self._oozes or self._portals[portal] in ("open", "broken")):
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
        if "permeable" in mover.abilities or "permeable" in other.abilities:
            return True
        return "nimble" in mover.abilities and other.size > mover.size


def believed_footing(fight: Fight, mover: Creature) -> Footing:
    """Offering, checking, previewing and making a move all need the same one."""
    key = (mover.id, mover.square, mover.altitude, fight.revision)
    if key not in fight.footings_asked:
        fight.footings_asked[key] = Footing(fight, mover, believed=True)
    return fight.footings_asked[key]
