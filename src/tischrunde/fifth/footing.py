"""What each step costs one creature, by the truth or by what its side believes."""

from functools import cached_property

from tischrunde.fifth.creature import Creature
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.items import UNARMED, WEAPONS
from tischrunde.fifth.senses import known_zones, sees
from tischrunde.fifth.terms import Life
from tischrunde.grid.paths import Reach
from tischrunde.grid.squares import SQUARE_FEET, Square, feet_between


class Footing:
    def __init__(self, fight: Fight, mover: Creature, believed: bool) -> None:
        self._fight, self._mover, self._steps = fight, mover, fight.board.steps
        others = fight.known_to(mover) if believed else fight.creatures.values()
        self._portals = fight.knowledge(mover).portals if believed else fight.portal_looks
        self._seeps = "bodiless" in mover.abilities
        self.dragged = [other for other in map(fight.creatures.get, mover.burdens) if other is not None]
        self.occupants = {c.square: c for c in others if c.life is not Life.OUT and c is not mover}
        self._slow = fight.board.difficult
        self.hazards: set[Square] = set()
        for zone in known_zones(fight, mover.mind) if believed else fight.zones:
            if zone.slows:
                self._slow = self._slow.union(zone.area)
                self.hazards.update(zone.area)
        self._base = SQUARE_FEET * (2 if "prone" in mover.conditions else 1)
        self._factor = 2 if any(other.size > mover.size - 2 for other in self.dragged) else 1
        self._feared = [other.square for other in others if other.id in mover.fears] if mover.fears else []

    @cached_property
    def _watchers(self) -> list[tuple[Creature, list[int]]]:
        """The enemies who could strike at the mover, each with the reaches of its weapons."""
        mover = self._mover
        return [
            (other, sorted({UNARMED.reach, *(WEAPONS[weapon].reach for weapon in other.weapons)} - {0}))
            for other in self.occupants.values()
            if other.side != mover.side and other.able and not mover.budget.disengaged and other not in self.dragged
        ]

    def cost(self, start: Square, end: Square) -> int | None:
        """In feet, for two neighbours on foot. None if the step cannot be taken."""
        cost = self._base
        portal = self._steps[start][end]
        if portal is not None:
            if self._portals[portal] in ("closed", "locked") and not self._seeps:
                return None
            if self._fight.board.portals[portal].is_window:
                cost += SQUARE_FEET
        occupant = self.occupants.get(end)
        if occupant is not None:
            if not self._can_pass(occupant):
                return None
            cost += SQUARE_FEET
        elif end in self._slow and not self._seeps:
            cost += SQUARE_FEET
        for feared in self._feared:
            if feet_between(end, feared) < feet_between(start, feared):
                return None
        return cost * self._factor

    def left_behind(self, start: Square, end: Square) -> list[tuple[Creature, int]]:
        """The enemies whose reach this step leaves, each with that reach."""
        line_clear = self._fight.line_clear
        return [
            (enemy, reach)
            for enemy, reaches in self._watchers
            if (distance := feet_between(enemy.square, start)) <= 10
            for reach in reaches
            if distance <= reach
            and line_clear(enemy.square, start)
            and (feet_between(enemy.square, end) > reach or not line_clear(enemy.square, end))
        ]

    def threats(self, path: list[Square]) -> list[Creature]:
        """Who could make an opportunity attack. Whether their reaction is spent is not for the mover to know."""
        steps = zip([self._mover.square, *path], path, strict=False)
        enemies = dict.fromkeys(enemy for start, end in steps for enemy, _ in self.left_behind(start, end))
        return [enemy for enemy in enemies if sees(self._fight, enemy, self._mover) or self._mover.hiding]

    def reach(self, feet: int) -> Reach:
        def risk(start: Square, end: Square) -> int:
            return len(self.left_behind(start, end)) + (end in self.hazards)

        return Reach(self._fight.board, self._mover.square, feet, self.cost, risk)

    def _can_pass(self, other: Creature) -> bool:
        mover = self._mover
        if other.side == mover.side or not other.conscious or self._seeps or abs(other.size - mover.size) >= 2:
            return True
        return "nimble" in mover.abilities and other.size > mover.size
