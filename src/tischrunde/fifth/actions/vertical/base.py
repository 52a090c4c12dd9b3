"""What climbing, jumping and flying have in common."""

from tischrunde.core.decision import Aim
from tischrunde.core.text import Text
from tischrunde.fifth.action import Action
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.surroundings.footing import believed_footing
from tischrunde.fifth.surroundings.movement import bump
from tischrunde.fifth.terms import Cost
from tischrunde.grid.squares import SQUARE_FEET, Square


class Vertical(Action):
    group = "move"
    price = Cost.MOVEMENT
    needs_body = False


class OwnPower(Vertical):
    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        if me.flies:
            return Text("A flier just moves there.")
        if "prone" in me.conditions or not me.able or fight.grappled_by(me):
            return Text("You must be on your feet and hold nobody.")
        return None

    def choices(self, fight: Fight, me: Creature, aim: Aim) -> list[Square]:
        return [square for square in aim.choices if not no_room(fight, me, square)]


def no_room(fight: Fight, me: Creature, square: Square) -> bool:
    footing = believed_footing(fight, me)
    return square in footing.occupants or footing.nearer_to_fear(me.square, square)


def blocked(fight: Fight, me: Creature, square: Square) -> bool:
    """Whether someone unseen turns out to be there. Finding that out costs a step."""
    occupant = fight.occupant(square)
    if occupant is not None:
        me.budget.moved += SQUARE_FEET
        bump(fight, me, occupant)
    return occupant is not None


def floats(me: Creature) -> bool:
    return me.altitude > 0 and "levitating" in me.abilities
