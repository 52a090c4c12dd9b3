"""Flying higher or lower."""

from tischrunde.core.decision import Flow, answer
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.action import Preview
from tischrunde.fifth.actions.move import preview_move
from tischrunde.fifth.actions.vertical.base import Vertical
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.surroundings.movement import shift
from tischrunde.grid.squares import SQUARE_FEET

MAX_ALTITUDE = 60


@answer("fly")
class Fly(Vertical):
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
