"""Jumping across, and down."""

from collections.abc import Iterator

from tischrunde.core.decision import Aim, Flow, answer
from tischrunde.core.text import Text
from tischrunde.fifth.action import Preview
from tischrunde.fifth.actions.move import fall_warning, preview_move
from tischrunde.fifth.actions.vertical.base import OwnPower, blocked, floats, no_room
from tischrunde.fifth.combat.rolls import check
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.lasting import knock_prone
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.state import closed_mask
from tischrunde.fifth.surroundings.heights import FALL_FEET, level_with, plummet
from tischrunde.fifth.surroundings.movement import shift
from tischrunde.fifth.terms import Life
from tischrunde.grid.board import Board
from tischrunde.grid.keeping import kept_with_board
from tischrunde.grid.relief import STEP_FEET
from tischrunde.grid.squares import DIRECTIONS, SQUARE_FEET, Square, heading

RUN_UP_FEET = 10


@answer("jump")
class Jump(OwnPower):
    """In a straight line over gaps and lava, or off an edge. The own square means letting go of a wall."""

    square: Square = (-1, -1)

    label = Text("Jump")
    hint = Text("Leap down, or across. A run-up of two squares doubles the width.")

    def candidates(self, fight: Fight, me: Creature) -> Aim:
        if me.clinging or floats(me):
            return Aim("square", [] if floats(me) else [me.square])
        board, landings = fight.board, []
        for direction in _promising(board, me.square, me.height, _longest_jump(me)):
            worth_it, closed = False, closed_mask(fight.knowledge(me).portals)
            for square in _flight(fight, me, direction, closed, fight.known_to(me)):
                if worth_it or board.floor[square] < me.height - STEP_FEET:
                    landings.append(square)
                worth_it = worth_it or square in board.difficult or board.floor[square] < me.height - STEP_FEET
        return Aim("square", landings)

    def misaimed(self, fight: Fight, me: Creature) -> Text | None:
        if self.square not in self.candidates(fight, me).choices or no_room(fight, me, self.square):
            return Text("Pick a free square that you can jump to.")
        return None

    def preview(self, fight: Fight, me: Creature) -> Preview:
        board, drop = fight.board, me.height - fight.board.floor[self.square]
        way = self._way(fight, me, closed_mask(fight.knowledge(me).portals), fight.known_to(me))
        preview = preview_move(fight, me, way or [me.square], len(way) * SQUARE_FEET, _arc(fight, me, way))
        if drop >= FALL_FEET:
            preview.warnings.append(fall_warning(fight, drop))
        elif self.square in board.difficult:
            preview.warnings.append(
                Text("Acrobatics against DC {dc}, or land prone.", dc=fight.state.hazards.landing_dc)
            )
        return preview

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        board, way = fight.board, self._way(fight, me, fight.closed, list(fight.creatures.values()))
        if self.square != me.square:
            while way and fight.occupant(way[-1]):
                way.pop()
            # Something unseen cuts the jump short.
            if self.square not in way and not blocked(fight, me, self.square):
                me.budget.moved += SQUARE_FEET
        me.budget.run = 0
        fight.tell("jump", me)
        landing, behind = way[-1] if way else me.square, 0
        for count, (square, altitude) in enumerate(zip(way, _arc(fight, me, way), strict=True), 1):
            if fight.occupant(square) is None:
                if not (yield from shift(fight, me, square, altitude, (count - behind) * SQUARE_FEET)):
                    return
                behind = count
        if me.altitude:
            yield from plummet(fight, me, me.altitude)
        dc = fight.state.hazards.landing_dc
        stumbles = landing in board.difficult and "prone" not in me.conditions
        if stumbles and (yield from check(fight, me, "acrobatics", dc)) < dc:
            knock_prone(fight, me)

    def _way(self, fight: Fight, me: Creature, closed: int, around: list[Creature]) -> list[Square]:
        """Up to the landing, or as far as it gets."""
        if self.square == me.square:
            return []
        way = list(_flight(fight, me, heading(me.square, self.square), closed, around))
        return way[: way.index(self.square) + 1] if self.square in way else way


def _arc(fight: Fight, me: Creature, way: list[Square]) -> list[int]:
    """The altitude above each square: clear of the ground until the last, from where any drop is a fall."""
    drops = [me.height - fight.board.floor[square] for square in way]
    return [max(drop, SQUARE_FEET) for drop in drops[:-1]] + [drop * (drop > STEP_FEET) for drop in drops[-1:]]


def _longest_jump(me: Creature) -> int:
    """In squares. It clears as many feet as the Strength score, or half from a stand."""
    width = me.scores["str"] + me.leap if me.budget.run >= RUN_UP_FEET else me.scores["str"] // 2
    width = max(width, me.least_leap) * (1 + ("long-leap" in me.budget.marks))
    return min(width // SQUARE_FEET + 1, me.movement_left // SQUARE_FEET)


@kept_with_board(2_000)
def _promising(board: Board, start: Square, height: int, length: int) -> list[Square]:
    """The directions in which there is a drop or difficult ground within so many squares, walls or not."""
    near = board.unmask(board.around(start, length) & _worth_a_jump(board, height))
    headings = {heading(start, square) for square in near}
    return [direction for direction in DIRECTIONS if direction in headings]


@kept_with_board(32)
def _worth_a_jump(board: Board, height: int) -> int:
    return board.mask(board.difficult) | board.mask(s for s, floor in board.floor.items() if floor < height - STEP_FEET)


def _flight(fight: Fight, me: Creature, direction: Square, closed: int, around: list[Creature]) -> Iterator[Square]:
    """The squares of the longest jump that way."""
    square: Square | None = me.square
    for _ in range(_longest_jump(me)):
        square = level_with(fight.board, square, direction, me.height, closed) if square else None
        in_the_way = (c for c in around if c.square == square and c.life is Life.UP and c.side != me.side)
        if square is None or any(abs(other.height - me.height) <= SQUARE_FEET for other in in_the_way):
            return
        yield square
