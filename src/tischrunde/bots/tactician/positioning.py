"""Where to end a turn in a fight, and what to do with an action that found no target."""

from collections.abc import Iterator

from tischrunde.bots.tactician.footwork import way_to
from tischrunde.bots.tactician.ground import up_to
from tischrunde.bots.tactician.hunting import expects_a_fight, trails
from tischrunde.bots.tactician.outlook import LONGEST_REACH, Mission, Outlook
from tischrunde.bots.tactician.reach import Reach
from tischrunde.bots.tactician.stance import stance
from tischrunde.bots.tactician.strides import strides
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.basic import Dodge, Search
from tischrunde.fifth.actions.ready import Ready
from tischrunde.fifth.equipment.items import WEAPONS
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.fifth.terms import Cost
from tischrunde.grid.squares import SQUARE_FEET, feet_between

_THROW_FEET = 30


def take_position(outlook: Outlook, mission: Mission) -> Iterator[Action]:
    """After the action: a brawler comes near enough to charge, and a shooter keeps its distance."""
    if stance(outlook).feet <= LONGEST_REACH:
        rival, speed = outlook.rivals[0], outlook.own.speed
        if outlook.view.zones or not outlook.near(rival, speed) & outlook.here:
            reach = Reach(outlook)
            places = reach.squares & ~reach.hazards
            if close := places & outlook.near(rival, speed):
                yield from reach.go(close)
            else:
                yield from _towards(outlook, reach, places, up_to(outlook.board, rival.square))
        return
    if outlook.own.budget.run:  # Its choice changes with what it sees, so a second one could take it back again.
        return
    yield from slip_away(outlook)
    reach = Reach(outlook)
    places = reach.squares
    for unsafe in (reach.hazards, reach.menaced, *_danger_zones(outlook)):
        places = places & ~unsafe or places
    yield from _towards(outlook, reach, places, mission.goals)


def slip_away(outlook: Outlook) -> Iterator[Action]:
    """Whoever would rather shoot, and can disengage for a mere bonus action, does so."""
    if outlook.feet_to(outlook.enemies[0]) <= SQUARE_FEET and not outlook.own.budget.disengaged:
        for stride in strides(outlook):
            is_cheap = stride.cost is Cost.BONUS and not stride.price
            if stride.disengages and is_cheap and stance(outlook).feet > LONGEST_REACH:
                yield stride.action


def stand_by(outlook: Outlook, mission: Mission) -> Iterator[Action]:
    """It searches at the end of a trail. Where a fight is near, it readies a shot or dodges."""
    if not outlook.rivals and any(feet_between(trail, outlook.square) <= LONGEST_REACH for trail in trails(outlook)):
        yield Search()
    if outlook.enemies or expects_a_fight(outlook):
        if mission.role != "carry" and stance(outlook).feet > LONGEST_REACH:
            yield from _ready(outlook)
        yield Dodge()


def _ready(outlook: Outlook) -> Iterator[Action]:
    """With a bow or, failing that, a cantrip."""
    own = outlook.own
    shots = [name for name in (*own.weapons, *own.pack) if name in WEAPONS and WEAPONS[name].ammunition]
    spells = [] if own.concentration else [SPELLS[name] for name in own.sheet.spells]
    cantrips = [(s.dice.mean, s.id) for s in spells if s.dice and s.harmful and not s.level and s.range > _THROW_FEET]
    return (Ready(name, "step") for name in (*shots, *(name for _, name in sorted(cantrips, reverse=True))))


def _danger_zones(outlook: Outlook) -> list[int]:
    """Where each enemy that fights hand to hand could strike in its next turn, then what each of the others sees."""
    charges, lines = [], []
    for enemy in outlook.enemies:
        danger = outlook.threat(enemy)
        if danger.damage and danger.feet <= _THROW_FEET:
            charges.append(outlook.board.around(enemy.square, (danger.speed + danger.reach) // SQUARE_FEET))
        elif danger.damage:
            lines.append(outlook.near(enemy, 2 * danger.feet))
    return charges + lines


def _towards(outlook: Outlook, reach: Reach, places: int, goals: int) -> Iterator[Action]:
    if places & (places - 1) and (field := way_to(outlook, goals)):
        places = field.nearest(places) or places
    return reach.go(places or outlook.here)
