"""A fight in progress: its creatures on their board, and its dice."""

from __future__ import annotations

from functools import reduce
from itertools import repeat
from operator import attrgetter, or_
from typing import TYPE_CHECKING

from tischrunde.core.dice import Dice
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import WATCHING, Effect, Hook
from tischrunde.fifth.state import FightState, Knowledge, PortalLook, closed_mask
from tischrunde.fifth.surroundings import lighting, senses, spaces
from tischrunde.fifth.telling import Teller
from tischrunde.fifth.terms import Size
from tischrunde.grid.board import Board
from tischrunde.grid.paths import Reach
from tischrunde.grid.squares import SQUARE_FEET, Square, feet_between

if TYPE_CHECKING:
    from tischrunde.fifth.surroundings.footing import Footing

_MEDIUM = Size.MEDIUM
"""Looking a member of an enum up is slow, and this one is needed at every step."""
_altitude, _mask = attrgetter("altitude"), attrgetter("mask")
_allegiance = attrgetter("mind", "side", "host")


class Fight(Teller):
    shared_features: tuple[str, ...] = ()
    """What every creature gets that joins the fight."""

    # With this many attributes, slots make the whole engine noticeably faster.
    __slots__ = (
        "_sides", "_walker", "aloft", "board", "bystanders", "closed", "clouds", "creatures", "dark", "dice", "dim",
        "elusive", "everyone", "footings_asked", "giants", "glooms", "hiders", "hush", "lines", "longest_reach", "over",
        "portal_looks", "reaches_asked", "revision", "sight", "watchers", "witnesses", "zones",
    )  # fmt: skip

    def __init__(self, state: FightState, board: Board, dice: Dice) -> None:
        super().__init__(state)
        self.board, self.dice = board, dice
        self.creatures = state.creatures
        self.sight: dict[str, int] = {}
        """For each mind, the mask of squares that it sees."""
        self.lines: dict[str, int] = {}
        """The same, if fog and blindness did not count."""
        self.over = False
        """A game can end a fight in the middle of a turn."""
        self.revision = 0
        """Goes up with every change that could alter the cost of a move."""
        self.footings_asked: dict[tuple[object, ...], Footing] = {}
        self.reaches_asked: dict[tuple[object, ...], Reach] = {}
        """Since the last decision was put. Offering, checking, previewing and making a move all need the same one."""
        self.dark, self.dim = board.dark, board.dim
        """Masks of the light as it is now."""
        self._sides: object = None
        self._derive_portals()
        self._derive()
        for creature in state.creatures.values():
            self._admit(creature)
        spaces.unfold_all(self)
        lighting.relight(self)

    def _admit(self, creature: Creature) -> None:
        creature.height = self.board.floor[creature.square] + creature.altitude
        creature.mask = self.board.mask(creature.squares)
        self.state.minds.setdefault(creature.mind, Knowledge(list(self.portal_looks)))

    def enlist(self, newcomer: Creature, place_of: Creature) -> None:
        """Add a creature. A game that keeps a turn order puts it next to `place_of`."""
        self.add(newcomer)

    def add(self, newcomer: Creature) -> None:
        """Put a creature on the board, without a place in any turn order."""
        self.creatures[newcomer.id] = newcomer
        self._admit(newcomer)
        self.changed()

    def _derive_portals(self) -> None:
        self.portal_looks: list[PortalLook] = [portal.look for portal in self.state.portals]
        self.closed = closed_mask(self.portal_looks)

    def _derive(self) -> None:
        everyone = self.everyone = list(self.creatures.values())
        sides = list(map(_allegiance, everyone))
        if sides != self._sides:
            self._sides = sides
            self._regroup()
        self.zones: list[Effect] = []
        self.clouds: list[tuple[Square, ...]] = []
        self.glooms: list[tuple[Square, ...]] = []
        self.hush = self.longest_reach = 0
        self.watchers: dict[Hook, list[tuple[Creature, Effect]]] = {}
        self.elusive: list[Creature] = []
        self.hiders: list[Creature] = []
        self.aloft: list[Creature] = []
        self.giants: list[Creature] = []
        for creature in everyone:
            if creature.longest_reach > self.longest_reach:
                self.longest_reach = creature.longest_reach
            for effect in creature.effects:
                if effect.area:
                    self._note_zone(effect)
            if (
                creature.watches
                or creature.elusive
                or creature.altitude
                or not creature.plain_eyed
                or creature.span > 1
            ):
                self._note_the_unusual(creature)
        self.witnesses = self.watchers.get("witness", [])
        self._walker: Creature | None = None
        self.bystanders = 0
        """The mask of all but the creature that was placed last."""

    def _note_zone(self, zone: Effect) -> None:
        self.zones.append(zone)
        self.clouds += [zone.area] * zone.obscures
        self.glooms += [zone.area] * zone.darkens
        self.hush |= self.board.mask(zone.area) if zone.silences else 0

    def _note_the_unusual(self, creature: Creature) -> None:
        for hook in filter(creature.hooks.get, WATCHING) if creature.watches else ():
            self.watchers.setdefault(hook, []).extend(zip(repeat(creature), creature.hooks[hook]))
        if creature.elusive:
            self.elusive.append(creature)
        if creature.hiding:
            self.hiders.append(creature)
        if creature.altitude:
            self.aloft.append(creature)
        if creature.size > _MEDIUM or creature.span > 1:
            self.giants.append(creature)

    def _regroup(self) -> None:
        """Call when a creature has come, or has changed sides."""
        self.members = {t: [c for c in self.everyone if c.side == t or c.team == t] for t in self.state.teams}

    def changed(self, creature: Creature | None = None) -> None:
        """Call after a change to a creature's effects, life or worn gear; without one, to a portal or a zone."""
        if creature is None:
            self._derive_portals()
        else:
            size = creature.size
            creature.refresh()
            if creature.size > size and creature.size > _MEDIUM:
                spaces.grow(self, creature)
        self.revision += 1
        self._derive()
        if self.giants:
            spaces.unfold_all(self)
        if self.board.dark or self.board.dim:
            lighting.relight(self)
        self.look()

    def look(self, mover: Creature | None = None) -> None:
        """Bring every team's knowledge up to date. Naming the `mover`, if nothing else changed, saves time."""
        if self.hiders:
            senses.uncover_hiders(self)
        for team, members in self.members.items():
            if mover is None or mover in members:
                senses.look(self, team, members, mover)
            elif self.hiders or not senses.keep_track(self, team, mover):
                senses.look(self, team, members)

    def place(self, creature: Creature, square: Square, altitude: int | None = None) -> None:
        """Without an `altitude`, it keeps its own."""
        creature.square = square
        creature.looks += 1
        if altitude is not None and altitude != creature.altitude:
            creature.altitude = altitude
            self.aloft, self._walker = list(filter(_altitude, self.everyone)), None
        creature.height = self.board.floor[square] + creature.altitude
        if creature is not self._walker:
            creature.mask = 0
            self._walker, self.bystanders = creature, reduce(or_, map(_mask, self.everyone))
        creature.mask = self.board.bit[square]
        if creature.size > _MEDIUM:
            spaces.fit(self, creature)
        if square in self.board.lava or creature.span > 1:
            creature.scorched = max(creature.scorched, self.lava_under(creature))
        self.look(None if creature.glow[1] and lighting.relight(self) else creature)

    def lava_under(self, creature: Creature) -> int:
        """How deep it is in lava: 0, 1 or 2."""
        if not self.board.lava or creature.altitude or creature.flies or creature.absent:
            return 0
        return max(self.board.terrain[square].lava for square in creature.squares)

    def fought(self, attacker: Creature, target: Creature) -> None:
        """One creature attacked another, or used a harmful spell on it."""
        for effect in target.hooks["provoked"]:
            effect.provoked(self, target, attacker)

    def eliminated(self, pc: Creature) -> None:
        """A PC has been removed from play. A game may put something in its place."""

    def rouse(self, creature: Creature) -> None:
        """An NPC stops waiting to be discovered."""
        creature.alert = True

    def knowledge(self, creature: Creature) -> Knowledge:
        return self.state.minds[creature.mind]

    def known_to(self, creature: Creature) -> list[Creature]:
        """Those whose place a creature knows, itself and bodies included."""
        return list(map(self.creatures.__getitem__, self.state.minds[creature.mind].perceived))

    def find(self, seeker: Creature, wanted: str) -> Creature | None:
        """An unknown id and an unperceived creature look the same to the one who asks."""
        return self.creatures[wanted] if wanted in self.state.minds[seeker.mind].perceived else None

    def grappled_by(self, creature: Creature) -> list[Creature]:
        return [self.creatures[burden] for burden in creature.burdens if burden in self.creatures]

    def occupant(self, square: Square) -> Creature | None:
        bit = self.board.bit.get(square, 0)
        return next((c for c in self.creatures.values() if c.mask & bit and c.takes_room), None)

    def lines_from(self, creature: Creature, their_altitude: int = 0) -> int:
        """The mask of squares that a creature has a clear line to."""
        if creature.span == 1:
            return self.board.sight.clear_from(creature.square, self.closed, creature.altitude, their_altitude)
        lines = 0
        for square in creature.squares:
            lines |= self.board.sight.clear_from(square, self.closed, creature.altitude, their_altitude)
        return lines

    def line_clear(self, creature: Creature, other: Creature) -> bool:
        if creature is not other and (creature.absent or other.absent):
            return False
        return bool(self.lines_from(creature, other.altitude) & other.mask)

    def silenced(self, creature: Creature) -> bool:
        """Wholly inside a zone of silence."""
        return bool(self.hush) and not creature.mask & ~self.hush

    def feet_from(self, creature: Creature, square: Square, altitude: int) -> int:
        rise = self.board.floor[square] + altitude - creature.height
        if creature.span == 1:
            return max(feet_between(creature.square, square), abs(rise))
        across = feet_between(creature.square_towards(square), square)
        return max(across, -rise, rise - (creature.span - 1) * SQUARE_FEET)

    def reaches(self, creature: Creature, square: Square, altitude: int, feet: int) -> bool:
        """Whether a place is within so many feet of a creature, along a clear line."""
        near = self.feet_from(creature, square, altitude) <= feet
        return near and bool(self.lines_from(creature, altitude) & self.board.bit[square])

    def in_range(self, creature: Creature, feet: int) -> int:
        """The mask of squares that `reaches` accepts on the ground."""
        board = self.board
        near = 0
        for square in creature.squares:
            near |= board.around(square, feet // SQUARE_FEET)
        return near & self.lines_from(creature) & board.level_with(creature.height, feet)

    def within(self, creature: Creature, other: Creature, feet: int) -> bool:
        return creature.feet_to(other) <= feet and self.line_clear(creature, other)

    def around(self, creature: Creature, feet: int) -> list[Creature]:
        """The truth: all others in play on its plane that are within so many feet, along a clear line."""
        others = (c for c in self.creatures.values() if c is not creature and c.takes_room)
        return [c for c in others if c.ethereal == creature.ethereal and self.within(creature, c, feet)]

    def roll(self, roller: Creature, sides: int, label: str, secret: bool = False) -> int:
        return self.dice.roll(sides, f"{roller.id}/secret" if secret else roller.id, label)
