"""What is worth leaving the way for: a fallen friend, a rest, a treasure. And what a fallen character answers."""

from collections.abc import Container

from tischrunde.bots.tactician.aid import reviving_range
from tischrunde.bots.tactician.footwork import way_to
from tischrunde.bots.tactician.ground import beside, field_to
from tischrunde.bots.tactician.outlook import PATIENT_ROUNDS, Mission, Outlook
from tischrunde.ctf.variants import variants
from tischrunde.ctf.viewing.views import View
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.fifth.prompts import Choose
from tischrunde.fifth.terms import Life
from tischrunde.grid.squares import SQUARE_FEET, feet_between

_SAFE_FEET = 30
_TREASURE_FEET = 50
_DETOUR_SQUARES = {"escort": 4, "hunt": 6}


def recovery(outlook: Outlook) -> Mission | None:
    """To a friend whom it can get up or, when it is bloodied, near home and left in peace, to a rest."""
    view, own, board = outlook.view, outlook.own, outlook.board
    living = [friend for friend in outlook.fallen if view.own[friend.id].life is not Life.DEAD]
    if living and (feet := reviving_range(outlook)):
        goals = 0
        for friend in living:
            goals |= outlook.near(friend, feet)
        if goals := goals & board.walkable & ~outlook.taken:
            return Mission("revive", goals, 0)  # A dash would use up the action that it needs there.
    if own.hp * 2 > own.max_hp or outlook.rivals or view.round > PATIENT_ROUNDS or not outlook.me.is_pc:
        return None
    flag = view.flags[view.side]
    if not flag.square or flag.holder or not board.bit[flag.square] & outlook.home:
        return None
    menaced = any(outlook.feet_to(enemy) <= _SAFE_FEET for enemy in outlook.enemies)
    if menaced or feet_between(outlook.square, flag.square) > 2 * own.speed:
        return None
    return Mission("rest", (beside(board, flag.square) | board.bit[flag.square]) & outlook.home)


def detour(outlook: Outlook, mission: Mission, busy: Container[str]) -> Mission | None:
    """To a treasure that lies near the way, if no rival is in sight and no friend with time is nearer to it."""
    view, board = outlook.view, outlook.board
    if outlook.rivals or outlook.race.theirs or view.round > PATIENT_ROUNDS or not outlook.me.is_pc:
        return None
    found, limit = [], _DETOUR_SQUARES[mission.role]
    for square in view.treasures:
        feet, place = feet_between(square, outlook.square), board.bit[square]
        if feet > _TREASURE_FEET or place & outlook.taken:
            continue
        if any(feet_between(square, friend.square) < feet for friend in outlook.friends if friend.id not in busy):
            continue
        there = way_to(outlook, place)
        if there is None or (way := there.distance(outlook.here)) * SQUARE_FEET > _TREASURE_FEET + SQUARE_FEET:
            continue
        direct = way_to(outlook, mission.goals)
        onward = direct and field_to(board, mission.goals, place, direct.tolls, direct.climbing)
        if direct and onward and way + onward.distance(place) - direct.distance(outlook.here) <= limit:
            found.append(square)
    if not found:
        return None
    square = outlook.closest(found, outlook.square)
    return Mission("treasure", board.bit[square], float(feet_between(square, outlook.square) > 2 * SQUARE_FEET))


def when_down(view: View, creature: str) -> Choose:
    """It rolls on even when dead, which opponents cannot tell, unless an undead would fight on and nobody heals."""
    if not variants()[view.variant].concedes:
        return Choose("roll")
    hopes = view.own[creature].life is not Life.DEAD and any(_can_heal(view, friend) for friend in view.own)
    return Choose("roll" if hopes else "concede")


def _can_heal(view: View, creature: str) -> bool:
    own = view.own[creature]
    if not own.hp:
        return False
    slots = any(left for name, (left, _) in own.resources.items() if "slot" in name)
    return slots and any(SPELLS[spell].does == "heal" for spell in own.spells)
