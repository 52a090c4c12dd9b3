"""Where to end a turn in a fight, and what to do with an action that found no target."""

from collections.abc import Iterator

from tischrunde.bots.tactician.footwork import Reach, way_to
from tischrunde.bots.tactician.ground import up_to
from tischrunde.bots.tactician.hunting import trails
from tischrunde.bots.tactician.options import stance, strides
from tischrunde.bots.tactician.outlook import Mission, Outlook
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.basic import Dodge, Search
from tischrunde.fifth.terms import Cost
from tischrunde.grid.squares import SQUARE_FEET, feet_between

_LONGEST_REACH = 10
_THROW_FEET = 30


def take_position(outlook: Outlook, mission: Mission) -> Iterator[Action]:
    """After the action: a brawler closes in, and whoever fights from afar keeps its distance."""
    board = outlook.board
    if stance(outlook).feet <= _LONGEST_REACH:
        if outlook.feet_to(outlook.rivals[0]) > SQUARE_FEET or outlook.view.zones:
            reach = Reach(outlook)
            quarry = outlook.closest([rival.square for rival in outlook.rivals], outlook.square)
            yield from _towards(outlook, reach, reach.squares & ~reach.hazards, up_to(board, quarry))
        return
    reach = Reach(outlook)
    if reach.toll:
        yield from (s.action for s in strides(outlook) if s.disengages and s.cost is Cost.BONUS and not s.price)
    places = reach.squares
    for unsafe in (reach.hazards, reach.menaced, *_danger_zones(outlook)):
        places = places & ~unsafe or places
    yield from _towards(outlook, reach, places, mission.goals)


def stand_by(outlook: Outlook) -> Iterator[Action]:
    if outlook.enemies:
        yield Dodge()
    elif any(feet_between(trail, outlook.square) <= _THROW_FEET for trail in trails(outlook)):
        yield Search()


def _danger_zones(outlook: Outlook) -> Iterator[int]:
    """Where each enemy that fights hand to hand could strike in its next turn."""
    for enemy in outlook.enemies:
        danger = outlook.threat(enemy)
        if danger.damage and danger.feet <= _THROW_FEET:
            yield outlook.board.around(enemy.square, (danger.speed + danger.reach) // SQUARE_FEET)


def _towards(outlook: Outlook, reach: Reach, places: int, goals: int) -> Iterator[Action]:
    if places & (places - 1) and (field := way_to(outlook, goals)):
        places = field.nearest(places) or places
    return reach.go(places or outlook.here)
