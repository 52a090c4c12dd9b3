"""Walking step by step, with all that can interrupt it, and being pushed."""

from collections.abc import Iterable, Mapping

from tischrunde.core.decision import Flow
from tischrunde.core.event import Facts
from tischrunde.core.text import Text
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.bestiary.summoning import nearest_free
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.decisions import Pass, Reaction
from tischrunde.fifth.effects.effect import Onward
from tischrunde.fifth.effects.lasting import announce, end_effect, let_go
from tischrunde.fifth.equipment.items import UNARMED
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.surroundings.footing import Footing
from tischrunde.fifth.surroundings.heights import level_with, settle
from tischrunde.fifth.surroundings.senses import find, sees
from tischrunde.fifth.surroundings.spaces import span_at
from tischrunde.fifth.terms import PUBLIC, Life
from tischrunde.grid.relief import STEP_FEET
from tischrunde.grid.squares import SQUARE_FEET, Square, heading


def walk(fight: Fight, mover: Creature, path: list[Square], wary: bool = True) -> Flow[None]:
    """Follow a path as far as possible. A `wary` mover also stops when a new enemy comes into view."""
    knowledge, moved_before = fight.knowledge(mover), mover.budget.moved
    known, expected = set(knowledge.perceived), knowledge.last_seen.copy()
    budget, last = mover.budget, len(path) - 1
    footing, revision = Footing(fight, mover, believed=False), fight.revision
    last_free = mover.square
    surprise: Facts = {}
    traps = [zone for zone in fight.zones if zone.disguised and mover.mind not in zone.notes] if fight.zones else []

    def onward() -> int | None:
        return _onward_cost(fight, mover, footing, path[index + 1 :], feel=False)

    for index, square in enumerate(path):
        start = mover.square
        if square in footing.occupants and _onward_cost(fight, mover, footing, path[index:], feel=True) is None:
            break
        cost = footing.cost(start, square)
        if cost is None or cost > mover.movement_left:
            break
        if provoked := footing.left_behind(start, square, mover.altitude, mover.altitude):
            yield from _suffer_attacks(fight, mover, provoked)
        if revision != fight.revision:
            footing, revision = Footing(fight, mover, believed=False), fight.revision
            cost = footing.cost(start, square) if mover.square == start else None
            if cost is None or cost > mover.movement_left:
                break
        budget.moved += cost
        budget.run += SQUARE_FEET
        _step(fight, mover, square)
        if square not in footing.occupants:
            for dragged in footing.dragged:
                if not fight.within(mover, dragged, _grip_of(mover)):
                    yield from _slide(fight, dragged, start if fight.occupant(start) is None else last_free, 0)
            last_free = square
        was_prone = "prone" in mover.conditions
        yield from arrive(fight, mover, onward if index < last else None)
        if fight.over or mover.square != square or was_prone != ("prone" in mover.conditions):
            break
        if traps and wary and square == last_free and any(mover.mind in trap.notes for trap in traps):
            surprise = {"trap": True}
            break
        if known.issuperset(knowledge.perceived) or not wary or square != last_free:
            continue
        if spotted := _first_surprise(fight, mover, knowledge.perceived.keys() - known, expected, path[index + 1 :]):
            surprise = {"spotted": spotted}
            break
    if mover.square in footing.occupants and footing.occupants[mover.square].mask & mover.mask:
        _step(fight, mover, nearest_free(fight, last_free, mover))  # Nobody stays in another's square.
    break_stretched_grapples(fight)
    if mover.budget.moved > moved_before:
        secret: Facts = {"feet": mover.budget.moved - moved_before}
        # A possessed body's own team is told the secret, but must not learn what the possessor's team sees.
        if surprise and mover.square != path[-1] and mover.side == mover.team:
            secret |= surprise
        felled = {} if mover.conscious else {"felled": True}
        fight.tell("moved", mover, None, square=mover.square, secret=secret, **felled)
    elif path and knowledge.perceived.keys() == known:
        # Held up by something that it still cannot make out. Trying costs a step, or a bot would try for ever.
        mover.budget.moved += SQUARE_FEET


def _first_surprise(
    fight: Fight, mover: Creature, appeared: set[str], expected: Mapping[str, tuple[Square, str]], ahead: list[Square]
) -> str | None:
    """Someone who is just as last seen is none, unless the way ahead provokes them, of which no preview has warned."""
    for other in map(fight.creatures.__getitem__, sorted(appeared)):
        if other.life is Life.UP and (
            expected.get(other.id) != (other.square, other.health)
            or any(at in ahead for at in other.squares)
            or other in Footing(fight, mover, believed=True).threats(ahead, [mover.altitude] * len(ahead))
        ):
            return other.id
    return None


def shift(fight: Fight, mover: Creature, square: Square, altitude: int, cost: int, clinging: int = 0) -> Flow[bool]:
    """One move that is no walking step: along a wall, through the air. False if something cut it short."""
    place = (mover.square, mover.altitude)
    yield from _suffer_attacks(
        fight, mover, Footing(fight, mover, believed=False).left_behind(mover.square, square, mover.altitude, altitude)
    )
    if place != (mover.square, mover.altitude) or not mover.conscious or cost > mover.movement_left:
        return False
    mover.budget.moved += cost
    mover.clinging = clinging
    _step(fight, mover, square, altitude)
    break_stretched_grapples(fight)
    yield from arrive(fight, mover, None)
    return not fight.over and mover.conscious and (mover.square, mover.altitude) == (square, altitude)


def push(fight: Fight, creature: Creature, origin: Square, feet: int) -> Flow[None]:
    """Straight away from the origin, until something is in the way, and over any edge. It provokes nothing."""
    direction, start, board = heading(origin, creature.square_towards(origin)), creature.square, fight.board
    for _ in range(feet // SQUARE_FEET):
        square = level_with(board, creature.square, direction, creature.height, fight.closed)
        if square is None or fight.occupant(square) not in (None, creature):
            break
        if creature.span > 1 and span_at(fight, creature, square) < creature.span:
            break
        drop = creature.height - board.floor[square]
        yield from _slide(fight, creature, square, max(drop, 0) if creature.altitude or drop > STEP_FEET else 0)
    if creature.square != start:
        fight.tell("pushed", target=creature, square=creature.square)
        yield from settle(fight)
        break_stretched_grapples(fight)


def relocate(
    fight: Fight,
    creature: Creature,
    square: Square,
    altitude: int,
    kind: str,
    also: Iterable[str] = (),
    **facts: object,
) -> None:
    """Put a creature somewhere without a way there, and tell of it in an event of this kind.

    Those who lose sight of it, and the viewers in `also`, are told as well, but not where it is now.
    """
    viewers = {*also, *(team for team in fight.members if creature.id in fight.state.minds[team].perceived)}
    if creature.id in fight.in_the_open:
        viewers.add(PUBLIC)
    fight.revision += 1
    fight.place(creature, square, altitude)
    fight.tell(kind, creature, None, secret=None, square=square, **facts)
    for viewer in sorted(viewers):
        fight.events[-1].shown.setdefault(viewer, {"actor": creature.id, "target": None, "square": None, **facts})


def teleport(fight: Fight, creature: Creature, square: Square) -> Flow[None]:
    """To that square, or the nearest free one. What it holds on to stays behind."""
    let_go(fight, creature, forced=False)
    creature.clinging = 0
    relocate(fight, creature, nearest_free(fight, square, creature), 0, "teleported")
    break_stretched_grapples(fight)
    yield from arrive(fight, creature, None)


def bump(fight: Fight, mover: Creature, occupant: Creature) -> None:
    """Running into someone ends their hiding from the mover."""
    find(mover, occupant)
    fight.look()
    fight.tell("bump", mover, occupant)


def _onward_cost(fight: Fight, mover: Creature, footing: Footing, path: list[Square], feel: bool) -> int | None:
    """The cost of getting to the path's next free square. With `feel`, running into someone unseen reveals them."""
    total, start = 0, mover.square
    for square in path:
        occupant = footing.occupants.get(square)
        if feel and occupant is not None and mover.mind in fight.members and not fight.find(mover, occupant.id):
            bump(fight, mover, occupant)
            return None
        cost = footing.cost(start, square)
        if cost is None:
            if feel and occupant is not None:
                find(mover, occupant)
            return None
        total, start = total + cost, square
        if occupant is None:
            return total if total <= mover.movement_left else None
    return None


def _step(fight: Fight, creature: Creature, square: Square, altitude: int | None = None) -> None:
    fight.place(creature, square, altitude)
    fight.tell_step(creature)


def _slide(fight: Fight, creature: Creature, square: Square, altitude: int) -> Flow[None]:
    if fight.occupant(square) in (None, creature):
        fight.revision += 1
        creature.clinging = 0
        _step(fight, creature, square, altitude)
        yield from arrive(fight, creature, None)


def arrive(fight: Fight, creature: Creature, onward: Onward) -> Flow[None]:
    for effect in creature.hooks["stepped"]:
        yield from effect.stepped(fight, creature, onward)
    if fight.witnesses:
        yield from announce(fight, "step", creature)


def _suffer_attacks(fight: Fight, mover: Creature, provoked: list[tuple[Creature, int]]) -> Flow[None]:
    start = mover.square
    for enemy, reach in provoked:
        if mover.conscious and mover.square == start:
            yield from _opportunity_attack(fight, enemy, mover, reach)


def _opportunity_attack(fight: Fight, enemy: Creature, mover: Creature, reach: int) -> Flow[None]:
    if not enemy.can_react or not sees(fight, enemy, mover):
        return
    at_hand = dict.fromkeys((*enemy.weapons, *enemy.natural_weapons, UNARMED.id))
    weapons = [weapon for weapon in at_hand if enemy.weapon(weapon).reach == reach]
    attacks: list[Action] = [Attack(weapon=weapon, target=mover.id) for weapon in weapons]
    question = Text("{mover} is leaving the reach of {name}. Attack?", mover=mover.label, name=enemy.label)
    reaction = Reaction(fight, enemy, "opportunity-attack", question, attacks, aimed=True)
    usual = next((attack for attack in attacks if reaction.refusal(attack) is None), None)
    if usual is None:
        return
    reaction.allow_policy("opportunity-attack", usual, Pass())
    if attack := (yield from reaction.ask()):
        fight.tell("opportunity", enemy, mover)
        assert isinstance(attack, Attack)
        yield from attack.make(fight, enemy, "opportunity")


def break_stretched_grapples(fight: Fight) -> None:
    for creature in fight.everyone:
        if "grappled" in creature.conditions:
            for effect in [effect for effect in creature.effects if effect.kind == "grappled"]:
                grappler = fight.creatures[effect.source or ""]
                if not fight.within(grappler, creature, _grip_of(grappler)) or grappler.ethereal != creature.ethereal:
                    end_effect(fight, creature, effect)


def _grip_of(grappler: Creature) -> int:
    return max((grappler.weapon(weapon).reach for weapon in grappler.natural_weapons), default=0) or SQUARE_FEET
