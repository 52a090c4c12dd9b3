"""Whom to strike, and from where."""

from collections.abc import Iterator

from tischrunde.bots.tactician.appraiser import Option
from tischrunde.bots.tactician.menu import SIDE_COSTS
from tischrunde.bots.tactician.options import options
from tischrunde.bots.tactician.outlook import ATHLETIC, LONGEST_REACH, RACING, URGENT, Mission, Outlook
from tischrunde.bots.tactician.race import ALARM_TURNS
from tischrunde.bots.tactician.reach import Reach
from tischrunde.bots.tactician.stance import stance
from tischrunde.ctf.viewing.views import Figure
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.basic import Wake
from tischrunde.fifth.actions.gear import PickUp
from tischrunde.fifth.actions.grapple import Shove
from tischrunde.fifth.equipment.items import WEAPONS
from tischrunde.fifth.terms import NPCS
from tischrunde.grid.squares import SQUARE_FEET, feet_between

_OPTIONS_TRIED = 12
_HARMLESS_ROUNDS = 2
_TRIFLING = 0.2
"""A share of its hit points."""
_NPC, _OTHERS_NPC, _MINION = 0.4, 0.1, 0.4
_SLEEPER, _SLEEPER_IN_A_FIGHT = 0.7, 0.15
_CARRIER, _ON_A_FLAG, _SCORER = 1.5, 2.5, 4.0
"""How much harm to each counts, where harm to a character counts 1."""


def weights_of(outlook: Outlook) -> dict[str, float]:
    weights, flags = {}, outlook.view.flags
    lying = [flag.square for e in outlook.race.errands if (flag := flags[e.flag]).square and not flag.holder]
    for enemy in outlook.enemies:
        if "asleep" in enemy.conditions:
            weights[enemy.id] = _weight_asleep(outlook, enemy)
        elif enemy.side == NPCS:
            weights[enemy.id] = _OTHERS_NPC if _goes_for_a_rival(outlook, enemy) else _NPC
        else:
            weights[enemy.id] = _MINION if not enemy.is_pc else _ON_A_FLAG if enemy.square in lying else 1.0
    for run in outlook.race.theirs:
        if run.flag.carrier in weights:
            weights[run.flag.carrier] = _SCORER if run.turns <= ALARM_TURNS else _CARRIER
    return weights


def strike(outlook: Outlook, mission: Mission) -> Iterator[Action]:
    """The best that it can do in this turn, or the step to where it can. What is worth less than haste must wait."""
    own, figures = outlook.own, outlook.view.figures
    arrived = mission.goals & outlook.here
    inside = mission.goals if mission.role == "carry" and (arrived or mission.haste >= URGENT) else -1
    slack = own.movement if inside & outlook.here else 0
    least = 0 if arrived or own.budget.attacks else mission.haste
    if outlook.can_act and least < URGENT:
        yield from _use_hands(outlook)
    reach = None
    for option in _worthwhile(outlook, slack):
        target = figures.get(option.target, outlook.me)
        # What a boon is worth comes in later rounds, and a race is over by then.
        boon = least >= RACING and target.side == outlook.me.side and target.health in ("unhurt", "hurt")
        if (boon or option.worth < least) and option.cost not in SIDE_COSTS:
            continue
        places = outlook.near(target, option.feet) if slack and target is not outlook.me else outlook.here
        if not places & outlook.here or (slack and own.budget.disengaged and option.feet > LONGEST_REACH):
            reach = reach or _room_to_fight(outlook, mission, inside)
            places = _least_exposed(outlook, reach, places & reach.squares, target)
            yield from reach.go(places or outlook.here)
        if places & outlook.here:
            yield option.action


def strike_from_here(outlook: Outlook) -> Iterator[Action]:
    return (option.action for option in _worthwhile(outlook, 0))


def rearm(outlook: Outlook) -> Iterator[Action]:
    """With empty hands, as after a fall: a weapon from the ground that suits it better than those in its pack."""
    own = outlook.own
    stood_up = own.budget.moved == own.speed // 2
    has_begun = own.budget.answers > (1 if stood_up else 0)
    if own.weapons or own.sheet.natural_weapons or not own.budget.interaction or has_begun:
        return
    near = [item for item, square in outlook.view.dropped if feet_between(square, outlook.square) <= SQUARE_FEET]
    if not near or (own.spells and stance(outlook).feet > LONGEST_REACH):
        return
    for weapon in sorted((WEAPONS[item] for item in near if item in WEAPONS), key=outlook.worth, reverse=True):
        trained = weapon.category in own.sheet.training or weapon.id in own.sheet.training
        usable = own.free_hands > ("two-handed" in weapon.properties) and weapon.ammunition in (None, *own.pack)
        alike = (WEAPONS[item] for item in own.pack if item in WEAPONS and WEAPONS[item].reach == weapon.reach)
        if trained and usable and all(outlook.worth(other) < outlook.worth(weapon) for other in alike):
            yield PickUp(weapon.id)


def _room_to_fight(outlook: Outlook, mission: Mission, inside: int) -> Reach:
    """A feeble enemy does not hold it back from a better target, nor does any from a carrier who is about to win."""
    reach = Reach(outlook, inside=inside)
    trifling = reach.toll <= _TRIFLING * outlook.own.hp and not reach.hazards
    shrugs = reach.toll and (trifling or (mission.role == "chase" and mission.haste >= URGENT))
    return Reach(outlook, daring=True, inside=inside) if shrugs else reach


def _worthwhile(outlook: Outlook, slack: int) -> Iterator[Option]:
    figures = outlook.view.figures
    for option in options(outlook, weights_of(outlook), slack=slack)[:_OPTIONS_TRIED]:
        target = figures.get(option.target, outlook.me)
        if not (target.side == NPCS and option.entry.deed.spends and _is_harmless(outlook, target)):
            yield option


def _is_harmless(outlook: Outlook, npc: Figure) -> bool:
    """Not worth a spell slot while other teams are still to be fought."""
    return outlook.threat(npc).damage * _HARMLESS_ROUNDS < outlook.own.hp


def _least_exposed(outlook: Outlook, reach: Reach, places: int, target: Figure) -> int:
    places = places & ~reach.hazards or places
    if clear := places & ~reach.menaced:
        return clear
    for enemy in outlook.enemies:
        if enemy is not target and outlook.feet_to(enemy) <= outlook.own.movement + SQUARE_FEET:
            places = places & ~outlook.near(enemy, SQUARE_FEET) or places
    return places


def _use_hands(outlook: Outlook) -> Iterator[Action]:
    """A shove into lava or off an edge beats any blow, and so does getting a friend back into the fight."""
    for enemy in outlook.enemies:
        peril = outlook.peril_behind(enemy, outlook.doors.shut)
        if peril == "lava" or (peril == "drop" and outlook.own.scores["str"] >= ATHLETIC):
            yield Shove(enemy.id, "away")
    for friend in outlook.friends:
        if "asleep" in friend.conditions:
            yield Wake(friend.id)
            if outlook.steps:
                reach = Reach(outlook)
                yield from reach.go(outlook.near(friend, SQUARE_FEET) & reach.squares or outlook.here)


def _goes_for_a_rival(outlook: Outlook, npc: Figure) -> bool:
    """NPCs attack whoever is nearest, so this one does the team's work."""
    if not outlook.rivals:
        return False
    ours = min([feet_between(npc.square, member.square) for member in (outlook.me, *outlook.friends)])
    return any(feet_between(npc.square, rival.square) < ours for rival in outlook.rivals)


def _weight_asleep(outlook: Outlook, sleeper: Figure) -> float:
    """A sleeper counts as down for the last team standing, and a blow would wake it."""
    view = outlook.view
    awake = [
        pc
        for pc, team in view.pcs.items()
        if team != view.side and view.health_of(pc) not in ("down", "out")
        if pc not in view.figures or "asleep" not in view.figures[pc].conditions
    ]
    if not (awake and sleeper.is_pc):
        return 0
    return _SLEEPER_IN_A_FIGHT if any(pc in view.figures for pc in awake) else _SLEEPER
