"""A turn as a list of wishes, of which the first legal one is played."""

from collections.abc import Iterator
from functools import partial

from tischrunde.bots.reflexes import get_loose
from tischrunde.bots.tactician.fighting import rearm, strike, strike_from_here
from tischrunde.bots.tactician.flagwork import handle_flags, knock, pass_over
from tischrunde.bots.tactician.footwork import lock_up, march
from tischrunde.bots.tactician.hunting import expects_a_fight, trails
from tischrunde.bots.tactician.missions import mission_of
from tischrunde.bots.tactician.outlook import LONGEST_REACH, PATIENT_ROUNDS, RACING, Mission, Outlook
from tischrunde.bots.tactician.positioning import slip_away, stand_by, take_position
from tischrunde.bots.tactician.stance import stance
from tischrunde.bots.tactician.strides import strides
from tischrunde.bots.travel import leave_lava
from tischrunde.ctf.rules.spoils import TakeTreasure
from tischrunde.fifth.action import Action
from tischrunde.fifth.decisions import Pass
from tischrunde.grid.squares import SQUARE_FEET

_CONTACT_FEET = 60
_WAITING_ROUNDS = 2


def wishes(outlook: Outlook) -> Iterator[Action]:
    view, me, own = outlook.view, outlook.me, outlook.own
    if me.conditions:
        yield from get_loose(outlook)
    if outlook.board.lava:
        yield from leave_lava(outlook)
    if me.is_pc:
        yield from handle_flags(outlook)
    if own.budget.interaction and me.square in view.treasures:
        yield TakeTreasure()
    if outlook.steps or outlook.can_act or any(stride.feet for stride in strides(outlook)):
        yield from _pursue(outlook, mission_of(outlook))
    elif _has_business(outlook):
        yield from strike_from_here(outlook)


def _pursue(outlook: Outlook, mission: Mission) -> Iterator[Action]:
    arrived = mission.goals & outlook.here and not outlook.own.clinging
    holds = arrived and mission.role == "carry"
    if mission.role == "rest" and arrived:
        yield Pass()
    if outlook.board.portals:
        yield from lock_up(outlook, mission)
    if outlook.can_act:
        yield from rearm(outlook)
        if outlook.enemies and outlook.steps and not holds:
            yield from slip_away(outlook)
        if outlook.race.theirs and (arrived or mission.role != "carry"):
            yield from knock(outlook, may_move=mission.role != "carry")
    if busy := _has_business(outlook):
        yield from strike(outlook, mission)
    if _has_fought(outlook, mission):
        if outlook.steps and outlook.rivals and not holds:
            yield from take_position(outlook, mission)
        return
    if mission.role == "fetch":
        yield from pass_over(outlook, mission.goals)
    if not (arrived or _lies_in_wait(outlook, mission)):
        yield from march(outlook, mission, partial(_should_hurry, outlook, mission))
    if outlook.can_act:
        if busy:
            yield from strike_from_here(outlook)
        yield from stand_by(outlook, mission)


def _has_business(outlook: Outlook) -> bool:
    """Someone to fight or to help, a spell that is best cast beforehand, or a shape without hands to leave."""
    own = outlook.own
    if outlook.enemies or outlook.fallen or own.hp < own.max_hp or not (own.free_hands or own.weapons):
        return True
    return outlook.view.round == 1 and not own.budget.answers


def _lies_in_wait(outlook: Outlook, mission: Mission) -> bool:
    """At the start, and where there are NPCs, it lets the other team be the one to cross the map and wake them."""
    view = outlook.view
    if view.round > _WAITING_ROUNDS or mission.haste >= RACING or outlook.here & outlook.home:
        return False
    if not any(not errand.to.isdisjoint(hq) for errand in outlook.race.errands for hq in view.hqs.values()):
        return False  # Only a goal in an HQ makes the other team come.
    has_met_an_npc = any(creature not in view.pcs for creature in (*view.figures, *view.last_seen))
    return has_met_an_npc and mission.role not in ("revive", "treasure") and expects_a_fight(outlook)


def _should_hurry(outlook: Outlook, mission: Mission) -> bool:
    """Whoever dashes into a fight lets the others strike first. But a brawler must catch those who shoot."""
    if mission.haste >= RACING or outlook.view.round > PATIENT_ROUNDS or not expects_a_fight(outlook):
        return True
    if not outlook.rivals or stance(outlook).feet > LONGEST_REACH:
        return False
    rival = outlook.rivals[0]
    return outlook.threat(rival).feet > outlook.own.speed >= outlook.feet_to(rival) - SQUARE_FEET > 0


def _has_fought(outlook: Outlook, mission: Mission) -> bool:
    """Its action went into a fight with another team, which matters more now than its way."""
    if outlook.can_act or outlook.own.budget.dashes or outlook.own.clinging or mission.haste >= RACING:
        return False
    if outlook.rivals:
        return outlook.feet_to(outlook.rivals[0]) <= _CONTACT_FEET
    # It may just have ducked out of their sight.
    return bool(outlook.own.budget.moved and trails(outlook, rounds=0))
