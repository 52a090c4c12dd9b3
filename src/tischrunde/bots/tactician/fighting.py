"""Whom to strike, from where, and where to stand afterwards."""

from collections.abc import Iterator

from tischrunde.bots.tactician.footwork import Reach, way_to
from tischrunde.bots.tactician.missions import Mission, turns_to_score
from tischrunde.bots.tactician.options import options, stance, threat
from tischrunde.bots.tactician.outlook import Outlook
from tischrunde.ctf.flags import KnockFlag
from tischrunde.ctf.views import Figure
from tischrunde.fifth.action import Action
from tischrunde.fifth.terms import NPCS, Cost
from tischrunde.grid.squares import SQUARE_FEET

_OPTIONS_TRIED = 8


def weights_of(outlook: Outlook) -> dict[str, float]:
    """How much harm to each enemy counts."""
    view, weights = outlook.view, {}
    for enemy in outlook.enemies:
        if "asleep" in enemy.conditions:
            weights[enemy.id] = 0.0 if enemy.side == NPCS or _wins_by_waiting(outlook) else 0.5
        else:
            weights[enemy.id] = 0.5 if enemy.side == NPCS else 1.0 if enemy.is_pc else 0.4
    for flag in view.flags.values():
        if flag.carrier in weights:
            weights[flag.carrier] = 4 if turns_to_score(view, flag) <= 2 else 1.5
    return weights


def _wins_by_waiting(outlook: Outlook) -> bool:
    """A sleeper counts as down for the last team standing."""
    view = outlook.view
    return all(
        view.health_of(pc) in ("down", "out") or (pc in view.figures and "asleep" in view.figures[pc].conditions)
        for pc, team in view.pcs.items()
        if team != view.side
    )


def strike(outlook: Outlook, mission: Mission) -> Iterator[Action]:
    """The best that it can do in this turn, or the step to where it can."""
    view, own = outlook.view, outlook.own
    hurried = mission.haste > 5 and not mission.goals & outlook.here
    slack = 0 if hurried or mission.role == "carry" else own.movement
    reach = None
    if outlook.can_act:
        yield from _knock(outlook)
    for option in options(outlook, weights_of(outlook), slack=slack)[:_OPTIONS_TRIED]:
        takes_action = option.cost not in (Cost.BONUS, Cost.FREE) and not own.budget.attacks
        if takes_action and option.worth < mission.haste and not mission.goals & outlook.here:
            continue
        target = view.figures.get(option.target, outlook.me)
        if target is outlook.me or not slack:
            yield option.action
            continue
        places = outlook.near(target, option.feet)
        if not places & outlook.here:
            reach = reach or Reach(outlook, doors=False)
            if places := places & reach.squares:
                yield from reach.go(_safest(outlook, reach, places, target))
                continue
        yield option.action


def _knock(outlook: Outlook) -> Iterator[Action]:
    view = outlook.view
    for flag in view.flags.values():
        hale = flag.carrier and flag.holder != view.side and view.figures[flag.carrier].health != "bloodied"
        if hale and flag.carrier and turns_to_score(view, flag) <= 1:
            yield KnockFlag(flag.carrier)


def _safest(outlook: Outlook, reach: Reach, places: int, target: Figure | None = None) -> int:
    places = places & ~reach.hazards or places
    for enemy in outlook.enemies:
        if enemy is not target or outlook.feet_to(enemy) > SQUARE_FEET:
            places = places & ~outlook.near(enemy, SQUARE_FEET) or places
    return places


def take_position(outlook: Outlook, mission: Mission) -> Iterator[Action]:
    """With enemies about and the action spent: up to them, or out of their reach."""
    reach = Reach(outlook, doors=False)
    places = reach.squares
    if stance(outlook).feet <= 10:
        goals = 0
        for rival in outlook.rivals:
            goals |= outlook.near(rival, SQUARE_FEET)
    else:
        goals = mission.goals
        places = _safest(outlook, reach, places)
        for enemy in outlook.enemies:
            danger = threat(outlook, enemy)
            if danger.damage and danger.feet <= 30:
                places = places & ~outlook.board.around(enemy.square, (danger.speed + danger.reach) // 5) or places
    field = way_to(outlook, goals & outlook.board.walkable)
    yield from reach.go((field and field.nearest(places)) or places)
