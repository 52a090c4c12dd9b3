"""A creature's situation with the masks that the tactician works with. It lives for one answer."""

from collections.abc import Sequence
from typing import TypeVar
from zlib import crc32

from tischrunde.bots.situation import Situation
from tischrunde.bots.tactician.ground import doors_for
from tischrunde.bots.travel import mask_of
from tischrunde.ctf.views import Figure, View
from tischrunde.fifth.terms import NPCS
from tischrunde.grid.board import Board
from tischrunde.grid.keeping import kept_with_board
from tischrunde.grid.squares import SQUARE_FEET

T = TypeVar("T")

_PICKING_SQUARES, _FORCING_SQUARES = 7, 14
"""What a locked door is worth in squares of detour, with thieves' tools and without."""


class Outlook(Situation):
    def __init__(self, view: View, creature: str, seed: int) -> None:
        super().__init__(view, creature)
        board = self.board = view.board
        self.seed, self.here = seed, board.bit[self.square]
        self.steps = self.own.movement // SQUARE_FEET
        self.home = mask_of(board, view.hqs[view.side])
        lock = _PICKING_SQUARES if "thieves-tools" in self.own.pack else _FORCING_SQUARES
        self.shut, self.tolls, opening, walking = doors_for(board, tuple(view.portals), self.home, lock)
        self.doors = opening if self.own.budget.interaction or self.can_act else walking
        """The tolls of the portals that it can pass in this turn."""
        self.open_doors = walking
        self.rivals = [enemy for enemy in self.enemies if enemy.side != NPCS]
        """The enemies that other teams play."""
        self.friends: list[Figure] = []
        self.fallen: list[Figure] = []
        """Its own side's."""
        self.taken = 0
        for other in self.others:
            self.taken |= board.bit[other.square] if other.span == 1 else board.mask(other.squares)
            if other.side == view.side:
                (self.fallen if other.health == "down" else self.friends).append(other)

    def mask_of(self, figure: Figure) -> int:
        return self.board.bit[figure.square] if figure.span == 1 else self.board.mask(figure.squares)

    def near(self, figure: Figure, feet: int) -> int:
        """The squares within so many feet of a figure, along a clear line."""
        board, mask = self.board, 0
        for square in figure.squares:
            lines = board.sight.clear_from(square, self.shut, figure.altitude, 0)
            mask |= board.around(square, feet // SQUARE_FEET) & lines
        return mask & level_with(board, figure.height, feet)

    def draw(self, choices: Sequence[T], occasion: object = "") -> T:
        """Settles a tie by lot, since any fixed order would favour one corner of the map or one team."""
        if len(choices) == 1:
            return choices[0]
        occasion = occasion or f"{self.me.id}/{self.view.round}"
        return choices[(crc32(f"{self.seed}/{occasion}".encode()) * 2654435761 >> 32) % len(choices)]


level_with = kept_with_board(200)(Board.level_with)
