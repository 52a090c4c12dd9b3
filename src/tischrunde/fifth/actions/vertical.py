"""Climbing, jumping and flying higher or lower."""

from collections.abc import Iterator

from tischrunde.core.decision import Aim, Flow, answer
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.action import Action, Preview
from tischrunde.fifth.actions.move import lava_warning, preview_move
from tischrunde.fifth.combat.rolls import check
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.lasting import knock_prone
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.state import closed_mask
from tischrunde.fifth.surroundings.footing import believed_footing
from tischrunde.fifth.surroundings.heights import FALL_FEET, fall_damage, level_with, plummet
from tischrunde.fifth.surroundings.movement import bump, shift
from tischrunde.fifth.terms import Cost, Life
from tischrunde.grid.board import Board
from tischrunde.grid.keeping import kept_with_board
from tischrunde.grid.relief import STEP_FEET
from tischrunde.grid.squares import DIRECTIONS, SQUARE_FEET, Square, heading

RUN_UP_FEET = 10
MAX_ALTITUDE = 60


class _Vertical(Action):
    group = "move"
    price = Cost.MOVEMENT
    needs_body = False


class _OwnPower(_Vertical):
    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        if me.flies:
            return Text("A flier just moves there.")
        if "prone" in me.conditions or not me.able or fight.grappled_by(me):
            return Text("You must be on your feet and hold nobody.")
        return None

    def choices(self, fight: Fight, me: Creature, aim: Aim) -> list[Square]:
        return [square for square in aim.choices if not _no_room(fight, me, square)]


def _no_room(fight: Fight, me: Creature, square: Square) -> bool:
    footing = believed_footing(fight, me)
    return square in footing.occupants or footing.nearer_to_fear(me.square, square)


def _blocked(fight: Fight, me: Creature, square: Square) -> bool:
    """Whether someone unseen turns out to be there. Finding that out costs a step."""
    occupant = fight.occupant(square)
    if occupant is not None:
        me.budget.moved += SQUARE_FEET
        bump(fight, me, occupant)
    return occupant is not None


@answer("climb")
class Climb(_OwnPower):
    """Up, over or down to a neighbouring square, as far as movement allows. The own square means back down."""

    square: Square = (-1, -1)

    label = Text("Climb")
    hint = Text("Costs double movement, and an Athletics check halfway. You can hang on until your next turn.")

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        tired = me.movement_left < _climbing_cost(me)
        return super().unavailable(fight, me) or (Text("No movement is left.") if tired else None)

    def candidates(self, fight: Fight, me: Creature) -> Aim:
        """Whoever hangs on a wall keeps to it, so that its check halfway cannot be got round."""
        board = fight.board
        onward = [square for square, peak in board.climbs[me.square].items() if me.clinging in (0, peak)]
        if _floats(me):
            onward = [at for at in onward if board.climbs[me.square][at] + STEP_FEET >= me.height < board.ceiling(at)]
        return Aim("square", [*onward, *([me.square] if me.clinging else [])])

    def misaimed(self, fight: Fight, me: Creature) -> Text | None:
        if self.square not in self.candidates(fight, me).choices or _no_room(fight, me, self.square):
            return Text("Pick a free square right beyond a wall or ledge.")
        return None

    def preview(self, fight: Fight, me: Creature) -> Preview:
        board, peak = fight.board, self._peak(fight, me)
        up, down = peak - me.height, peak - board.floor[self.square]
        cost = (up + down) // SQUARE_FEET * _climbing_cost(me) + self._crossing_cost(fight, me)
        preview = preview_move(fight, me, [self.square], min(cost, me.movement_left))
        for face in (peak - board.floor[me.square] if up else 0, down):
            if face > STEP_FEET and _can_slip(me):
                risk = Text(
                    "Athletics against DC {dc}, or fall {feet}.", dc=fight.state.hazards.climb_dc, feet=Feet(face // 2)
                )
                preview.warnings.append(risk)
        if cost > me.movement_left:
            preview.warnings.append(Text("The whole climb costs {cost}, so you stop on the wall.", cost=Feet(cost)))
        return preview

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        me.budget.run = 0
        fight.tell("climb", me)
        yield from self._climb(fight, me)
        me.clinging *= me.altitude > 0

    def _climb(self, fight: Fight, me: Creature) -> Flow[None]:
        goal, peak, crossing = self.square, self._peak(fight, me), self._crossing_cost(fight, me)
        if goal != me.square:
            me.clinging = peak
            if not (yield from _scale(fight, me, peak)) or _blocked(fight, me, goal):
                return
            altitude = peak - fight.board.floor[goal]
            if not (yield from shift(fight, me, goal, altitude, crossing, clinging=peak)):
                return
        if (yield from _scale(fight, me, fight.board.floor[goal])):
            fight.tell("moved", me, square=goal)

    def _peak(self, fight: Fight, me: Creature) -> int:
        return max(fight.board.climbs[me.square].get(self.square, 0), me.height)

    def _crossing_cost(self, fight: Fight, me: Creature) -> int:
        """Getting over the top is part of the way up, but stepping over an edge is a step."""
        return SQUARE_FEET * (self._peak(fight, me) == fight.board.floor[me.square])


def _floats(me: Creature) -> bool:
    return me.altitude > 0 and "levitating" in me.abilities


def _can_slip(me: Creature) -> bool:
    return me.abilities.isdisjoint(("spider-climb", "levitating"))


def _climbing_cost(me: Creature) -> int:
    return SQUARE_FEET * (1 if "climber" in me.abilities else 2)


def _scale(fight: Fight, me: Creature, height: int) -> Flow[bool]:
    """Along the face that the creature is at. True if it gets to that height."""
    foot, top = fight.board.floor[me.square], me.clinging
    while me.height != height:
        onward = me.height + (SQUARE_FEET if height > me.height else -SQUARE_FEET)
        if me.movement_left < _climbing_cost(me):
            fight.tell("clings", me, feet=me.altitude)
            return False
        before, after = 2 * me.height - foot - top, 2 * onward - foot - top
        if before and before * after <= 0 and top - foot > STEP_FEET and _can_slip(me):
            dc = fight.state.hazards.climb_dc
            if (yield from check(fight, me, "athletics", dc, advantage=me.abilities & {"sure-grip"})) < dc:
                me.budget.moved += _climbing_cost(me)
                yield from plummet(fight, me, (top - foot) // 2)
                return False
        if not (
            yield from shift(fight, me, me.square, onward - foot, _climbing_cost(me), clinging=top * (onward > foot))
        ):
            return False
    return True


@answer("jump")
class Jump(_OwnPower):
    """In a straight line over gaps and lava, or off an edge. The own square means letting go of a wall."""

    square: Square = (-1, -1)

    label = Text("Jump")
    hint = Text("Leap down, or across. A run-up of two squares doubles the width.")

    def candidates(self, fight: Fight, me: Creature) -> Aim:
        if me.clinging or _floats(me):
            return Aim("square", [] if _floats(me) else [me.square])
        board, landings = fight.board, []
        for direction in _promising(board, me.square, me.height, _longest_jump(me)):
            worth_it, closed = False, closed_mask(fight.knowledge(me).portals)
            for square in _flight(fight, me, direction, closed, fight.known_to(me)):
                if worth_it or board.floor[square] < me.height - STEP_FEET:
                    landings.append(square)
                worth_it = worth_it or square in board.difficult or board.floor[square] < me.height - STEP_FEET
        return Aim("square", landings)

    def misaimed(self, fight: Fight, me: Creature) -> Text | None:
        if self.square not in self.candidates(fight, me).choices or _no_room(fight, me, self.square):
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
            if self.square not in way and not _blocked(fight, me, self.square):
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


def fall_warning(fight: Fight, feet: int) -> Text:
    return Text("A fall of {feet}: {dice} damage, and prone.", feet=Feet(feet), dice=fall_damage(fight, feet))


def warn_of_push(fight: Fight, me: Creature, target: Creature) -> list[Text]:
    """What lies one square behind a target."""
    closed = closed_mask(fight.knowledge(me).portals)
    behind = level_with(fight.board, target.square, heading(me.square, target.square), target.height, closed)
    if behind is None or target.flies:
        return []
    drop = target.height - fight.board.floor[behind]
    return [*([fall_warning(fight, drop)] if drop >= FALL_FEET else []), *lava_warning(fight, [behind])]


@answer("fly")
class Fly(_Vertical):
    """Changes the distance from the ground, which a flier then keeps as it moves."""

    altitude: int = 0

    label = Text("Fly higher or lower")

    def variant(self, fight: Fight, me: Creature) -> Text:
        return Text("{name}", name=Feet(self.altitude)) if self.altitude else Text("To the ground")

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        if not me.flies or fight.grappled_by(me):
            return Text("{name} cannot fly now.", name=me.label)
        if self.altitude not in altitudes_within(fight, me, me.movement_left):
            return Text("That height is out of reach.")
        return None

    def preview(self, fight: Fight, me: Creature) -> Preview:
        return preview_move(fight, me, [me.square], abs(self.altitude - me.altitude), [self.altitude])

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        return rise_or_sink(fight, me, self.altitude)


def rise_or_sink(fight: Fight, me: Creature, altitude: int) -> Flow[None]:
    while me.altitude != altitude:
        onward = me.altitude + (SQUARE_FEET if altitude > me.altitude else -SQUARE_FEET)
        if not (yield from shift(fight, me, me.square, onward, SQUARE_FEET)):
            break
    fight.tell("hovers", me, feet=me.altitude)


def altitudes_within(fight: Fight, me: Creature, feet: int) -> list[int]:
    room = fight.board.ceiling(me.square) - fight.board.floor[me.square]
    levels = range(0, MAX_ALTITUDE + 1, SQUARE_FEET)
    return [level for level in levels if 0 < abs(level - me.altitude) <= feet and level < room]


def templates(fight: Fight, me: Creature) -> Iterator[Action]:
    if me.flies:
        yield from map(Fly, altitudes_within(fight, me, me.movement_left))
    else:
        yield from (action for action in (Climb(), Jump()) if action.candidates(fight, me).choices)
