"""Flaming Sphere, Moonbeam and Gust of Wind, which their caster moves about."""

from collections.abc import Iterator
from typing import Any

from tischrunde.core.decision import Aim, Flow, answer
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.action import Action, Preview
from tischrunde.fifth.content.spells.follow_ups import AtSquare, Ongoing
from tischrunde.fifth.content.spells.snares import ignite_webs
from tischrunde.fifth.content.traits.magic import ChangeForm
from tischrunde.fifth.content.traits.powers import UsePower
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect, Happening
from tischrunde.fifth.effects.lasting import (
    end_all,
    end_effect,
)
from tischrunde.fifth.effects.patterns import Hazard
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.fifth.magic.spell_behaviours import shut_between
from tischrunde.fifth.magic.spellwork import Behaviour, Casting
from tischrunde.fifth.state import closed_mask
from tischrunde.fifth.surroundings.heights import level_with
from tischrunde.fifth.surroundings.lighting import middle_of
from tischrunde.fifth.surroundings.movement import push
from tischrunde.fifth.terms import Cost
from tischrunde.grid.paths import Reach
from tischrunde.grid.relief import STEP_FEET
from tischrunde.grid.squares import SQUARE_FEET, Square, feet_between, heading

_ROLLS_FEET = 30
_LEAPS_FEET = 10
_BEAM_MOVES_FEET = 60
_SHAPE_TRAITS = ("shapechanger", "take-wing")
_OTHER_SHAPECHANGERS = ("doppelganger", "mimic", "succubus", "vampire-vampire", "vampire-bat", "vampire-mist")
_VAPOURS = ("fog-cloud", "stinking-cloud")


@answer("roll-sphere")
class RollSphere(AtSquare):
    hint = Text("Roll it up to {feet}. Pick a creature’s square to ram it.", feet=Feet(_ROLLS_FEET))
    of = "flaming-sphere"
    price = Cost.BONUS

    def choices(self, fight: Fight, me: Creature, aim: Aim) -> list[Any]:
        return list(self._ways(fight, me).costs)[1:]

    def preview(self, fight: Fight, me: Creature) -> Preview:
        rammed = [other.id for other in fight.known_to(me) if _in_the_way(other) and self.square in other.squares]
        return Preview(area=self._ways(fight, me).path_to(self.square), affected=rammed)

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        sphere, casting, trail, rammed = self.effect(me), self.casting(fight, me), [], None
        assert isinstance(sphere, FlamingSphere)
        for square in self._ways(fight, me).path_to(self.square):
            if shut_between(fight.board, sphere.area[0], square, fight.closed):
                break
            if (occupant := fight.occupant(square)) and _in_the_way(occupant):
                rammed = occupant
                break
            sphere.area = (square,)
            trail.append(square)
        fight.changed()
        fight.tell("feature", me, feature=self.of)
        ignite_webs(fight, trail)
        if rammed:
            casting.targets, casting.origin = [rammed], sphere.area[0]
            fight.fought(me, rammed)
            yield from sphere.befalls(fight, casting, rammed, "rammed")

    def _ways(self, fight: Fight, me: Creature) -> Reach:
        board, closed, start = fight.board, closed_mask(fight.knowledge(me).portals), self.effect(me).area[0]
        stops = {square for other in fight.known_to(me) if _in_the_way(other) for square in other.squares} - {start}

        def onward(square: Square) -> Iterator[Square]:
            if square in stops:
                return
            yield from (to for to in board.steps[square] if not shut_between(board, square, to, closed))
            for to, peak in board.climbs[square].items():
                if peak <= board.floor[square] + STEP_FEET:
                    yield to
                    yield from _over_a_pit(fight, square, heading(square, to), closed)

        return Reach(onward, start, _ROLLS_FEET, feet_between, lambda *_: 0)


def _over_a_pit(fight: Fight, edge: Square, direction: Square, closed: int) -> Iterator[Square]:
    height = fight.board.floor[edge]
    square: Square | None = edge
    for _ in range(_LEAPS_FEET // SQUARE_FEET + 1):
        if square and (square := level_with(fight.board, square, direction, height, closed)):
            yield square
            if fight.board.floor[square] >= height - STEP_FEET:
                return


def _in_the_way(creature: Creature) -> bool:
    return creature.takes_room and not creature.ethereal and creature.altitude <= SQUARE_FEET


class FlamingSphere(Ongoing, Hazard, kind="flaming-sphere"):
    label = Text("Flaming Sphere")
    text = Text("Ending a turn next to it deals fire damage, half on a Dexterity save.")
    moments = ("turn-end",)
    glow = (20, 20)
    follow_ups = (RollSphere(),)

    def holds(self, fight: Fight, creature: Creature) -> bool:
        return creature.takes_room and not creature.ethereal and fight.reaches(creature, self.area[0], 0, SQUARE_FEET)


@answer("move-moonbeam")
class MoveMoonbeam(AtSquare):
    hint = Text("Move the beam up to {feet}.", feet=Feet(_BEAM_MOVES_FEET))
    of = "moonbeam"
    on_later_turns = True

    def choices(self, fight: Fight, me: Creature, aim: Aim) -> list[Any]:
        board = fight.board
        near = board.around(middle_of(self.effect(me).area), _BEAM_MOVES_FEET // SQUARE_FEET)
        return board.unmask(near & board.walkable & fight.lines[me.mind])

    def apply(self, fight: Fight, me: Creature) -> None:
        beam = self.effect(me)
        assert isinstance(beam, Moonbeam)
        fight.tell("feature", me, feature=self.of)
        beam.move_to(fight, self.aimed(fight, me).area)


class Moonbeam(Ongoing, Hazard, kind="moonbeam"):
    label = Text("Moonbeam")
    text = Text("Entering it or starting a turn in it deals radiant damage, half on a Constitution save.")
    feet_high = 40
    glow = (0, 5)
    follow_ups = (MoveMoonbeam(),)

    def befalls(self, fight: Fight, casting: Casting, victim: Creature, moment: str) -> Flow[None]:
        shifty = not victim.conditions.isdisjoint(_SHAPE_TRAITS) or victim.sheet.kind.startswith(_OTHER_SHAPECHANGERS)
        saved = yield from casting.saves(fight, victim, self.kind if shifty else None)
        yield from casting.hurt(fight, victim, (yield from casting.damage(fight)), saved)
        if shifty and not saved and not victim.effect("moonlit"):
            casting.leave_effect(fight, victim, kind="moonlit")


class Moonlit(Effect, kind="moonlit"):
    label = Text("True form")
    text = Text("Cannot change its shape while it is in the Moonbeam.")
    visible = True

    def began(self, fight: Fight, me: Creature) -> None:
        end_all(fight, me, "on-the-wing")
        forms = me.sheet.figures["shapechanger"].names if "shapechanger" in me.conditions else ()
        if own := next((form for form in forms if form.endswith("-human")), None):
            ChangeForm(own).apply(fight, me)

    def forbids(self, fight: Fight, me: Creature, action: Action) -> Text | None:
        shifts = isinstance(action, ChangeForm) or (isinstance(action, UsePower) and action.power in _SHAPE_TRAITS)
        return self.text if shifts else None

    def witness(self, fight: Fight, me: Creature, happening: Happening, actor: Creature) -> Flow[None]:
        beam = fight.creatures[self.source or ""].effect("moonbeam")
        if not (isinstance(beam, Moonbeam) and beam.holds(fight, me)):
            end_effect(fight, me, self)
        yield from ()


class RaiseWind(Behaviour, name="gust-of-wind"):
    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        me = casting.caster
        gust = casting.leave_effect(fight, me, area=(me.square, *casting.area))
        if isinstance(gust, Gust) and casting.square:
            gust.turn_to(fight, me, casting.square)
        yield from ()


@answer("turn-gust")
class TurnGust(AtSquare):
    hint = Text("Point the wind another way.")
    of = "gust-of-wind"
    price = Cost.BONUS

    def apply(self, fight: Fight, me: Creature) -> None:
        gust = self.effect(me)
        assert isinstance(gust, Gust)
        fight.tell("feature", me, feature=self.of)
        gust.turn_to(fight, me, self.square)


class Gust(Ongoing, kind="gust-of-wind"):
    """Its area begins with its caster's square, and its `notes` are how far across and down it points."""

    label = Text("Gust of Wind")
    text = Text("Starting a turn in it takes a Strength save not to be pushed, and moving against it costs double.")
    hazardous = True
    follow_ups = (TurnGust(),)

    @property
    def direction(self) -> Square:
        return tuple(map(int, self.notes))

    def turn_to(self, fight: Fight, me: Creature, square: Square) -> None:
        self.notes = (str(square[0] - me.square[0]), str(square[1] - me.square[1]))
        self._blow(fight, me)

    def toll(self, fight: Fight, mover: Creature, start: Square, end: Square) -> int:
        upwind = feet_between(end, self.area[0]) < feet_between(start, self.area[0])
        return SQUARE_FEET * (upwind and not mover.ethereal)

    def witness(self, fight: Fight, me: Creature, happening: Happening, actor: Creature) -> Flow[None]:
        self._blow(fight, me)
        if happening != "turn-start" or actor is me or not actor.mask & fight.board.mask(self.area):
            return
        if actor.takes_room and not actor.ethereal and abs(actor.height - me.height) <= 2 * SQUARE_FEET:
            casting = Casting.behind(fight, self)
            fight.fought(me, actor)
            if not (yield from casting.saves(fight, actor)):
                across, down = heading((0, 0), self.direction)
                behind = (actor.square[0] - across * actor.span, actor.square[1] - down * actor.span)
                yield from push(fight, actor, behind, casting.spell.push)

    def _blow(self, fight: Fight, me: Creature) -> None:
        line = SPELLS[self.spell].area
        assert line is not None
        towards = (me.square[0] + self.direction[0], me.square[1] + self.direction[1])
        squares = line.squares(fight.board, me.square_towards(towards), towards, fight.closed, me.altitude)
        if (area := (me.square, *squares)) != self.area:
            self.area = area
            fight.changed()
        for cloud in [zone for zone in fight.zones if zone.spell in _VAPOURS]:
            if fight.board.mask(cloud.area) & fight.board.mask(squares):
                end_effect(fight, fight.creatures[cloud.source or ""], cloud)
