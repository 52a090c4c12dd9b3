"""A creature's situation with the masks that the tactician works with. It lives for one answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

from tischrunde.bots.lots import lot_number
from tischrunde.bots.situation import Situation
from tischrunde.bots.tactician.ground import doors_for, in_range
from tischrunde.bots.tactician.race import Race
from tischrunde.bots.tactician.threats import Threat, threat
from tischrunde.bots.travel import mask_of
from tischrunde.ctf.viewing.views import Figure, View
from tischrunde.fifth.terms import NPCS
from tischrunde.grid.squares import SQUARE_FEET, Square

T = TypeVar("T")
Role = Literal["carry", "fetch", "chase", "escort", "defend", "revive", "rest", "treasure", "hunt"]

_PICKING_SQUARES, _FORCING_SQUARES = 7, 14
"""What a locked door is worth in squares of detour, with thieves' tools and without."""

LONGEST_REACH = 10
"""In feet. Whoever likes to fight from further away is a shooter, and the others are brawlers."""
PATIENT_ROUNDS = 15
"""After so many rounds nobody rests, waits or goes for treasure any more, so that a match comes to an end."""
ATHLETIC = 14
"""The Strength from which a shove off an edge is worth trying, and a climb although there is a way round."""
RACING = 2.5
"""A haste from which getting there matters more than how."""
URGENT = 6.0
"""A haste from which a creature runs past enemies."""


@dataclass(slots=True)
class Mission:
    role: Role
    goals: int
    haste: float = 1.0
    """What a dash towards the goals is worth in hit points. It fights whenever that is worth more."""


class Outlook(Situation):
    def __init__(self, view: View, creature: str, seed: int) -> None:
        super().__init__(view, creature, seed)
        board = self.board = view.board
        own, side = self.own, view.side
        self.seed, self.here, self.steps = seed, board.bit[self.square], own.movement // SQUARE_FEET
        self.home = mask_of(board, view.hqs[side])
        lock = _PICKING_SQUARES if "thieves-tools" in own.pack else _FORCING_SQUARES
        self.doors = doors_for(board, tuple(view.portals), self.home, lock)
        self.race = Race(view)
        self.rivals = [enemy for enemy in self.enemies if enemy.side != NPCS]
        """The enemies that other teams play."""
        self.friends: list[Figure] = []
        self.fallen: list[Figure] = []
        """Of its own side."""
        self.taken = 0
        for other in self.others:
            self.taken |= board.bit[other.square] if other.span == 1 else board.mask(other.squares)
            if other.side == side:
                (self.fallen if other.health == "down" else self.friends).append(other)
        self._threats: dict[str, Threat] = {}

    def threat(self, figure: Figure) -> Threat:
        if figure.id not in self._threats:
            self._threats[figure.id] = threat(self, figure)
        return self._threats[figure.id]

    def near(self, figure: Figure, feet: int) -> int:
        """The squares within so many feet of a figure, along a clear line."""
        board, mask = self.board, 0
        for square in figure.squares:
            lines = board.sight.clear_from(square, self.doors.shut, figure.altitude, 0)
            mask |= lines & in_range(board, square, figure.height, feet)
        return mask

    def draw(self, choices: Sequence[T], occasion: str = "") -> T:
        """Settles a tie by lot. The same occasion gives the same lot; by default it is this creature's round."""
        if len(choices) == 1:
            return choices[0]
        return choices[lot_number(self.seed, occasion or str((self.me.id, self.view.round))) % len(choices)]

    def closest(self, squares: Sequence[Square], origin: Square, occasion: str = "") -> Square:
        """In a straight line."""
        if len(squares) == 1:
            return squares[0]
        x, y = origin[0], origin[1]
        lengths = [(square[0] - x) ** 2 + (square[1] - y) ** 2 for square in squares]
        least = min(lengths)
        if lengths.count(least) == 1:
            return squares[lengths.index(least)]
        return self.draw([square for square, length in zip(squares, lengths, strict=True) if length == least], occasion)
