"""One attack roll, whatever it is made with."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter

from tischrunde.core.decision import Flow
from tischrunde.core.text import Text
from tischrunde.fifth.combat.damage import take_damage
from tischrunde.fifth.combat.rolls import COVER_TERMS, Amount, Roll, throw
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Deed
from tischrunde.fifth.equipment.weapon import Weapon
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.prompts import choose
from tischrunde.fifth.surroundings.senses import cover_by_walls, sees
from tischrunde.fifth.terms import Life
from tischrunde.grid.cover import Cover, in_the_way, squares_between
from tischrunde.grid.squares import Square


@dataclass(slots=True)
class Strike:
    attacker: Creature
    roll: Roll
    feet: int
    melee: bool
    weapon: Weapon | None = None
    target: Creature | None = None
    cover: Cover = Cover.NONE
    seen: bool = True
    """Whether the target sees the attacker."""
    hits_are_critical: bool = False
    hit: bool = False
    occasion: str = ""
    """Such as "off-hand", "opportunity", or the feature that gives this attack."""
    critical_from: int = 20
    never_critical: bool = False
    guard: int = 0
    """Adds to the target's AC against this attack alone."""
    foiled: bool = False
    """It misses whatever the roll."""
    sure: bool = False
    """It hits whatever the roll."""

    @property
    def critical(self) -> bool:
        return (
            self.hit and not self.never_critical and (self.hits_are_critical or self.roll.natural >= self.critical_from)
        )

    def beats(self, ac: int) -> bool:
        roll = self.roll
        enough = roll.natural >= self.critical_from or (
            roll.natural != 1 and roll.total >= ac + self.cover + self.guard
        )
        return self.sure or (enough and not self.foiled)


def aim(fight: Fight, strike: Strike, target: Creature | None, preview: bool = False) -> Strike:
    """Add what the situation does to the roll. A preview uses only what the attacker's side knows."""
    attacker, roll = strike.attacker, strike.roll
    around = fight.known_to(attacker) if preview else fight.everyone
    # A hider is not told who has found it.
    presumed_unseen = preview and attacker.hiding is not None
    if not strike.melee and not presumed_unseen and any(_harries(fight, enemy, attacker) for enemy in around):
        roll.disadvantage.append("enemy-close")
    if target is None:
        return strike
    strike.target = target
    strike.cover = cover_of(fight, attacker.square_towards(target.square), target, around, attacker.altitude)
    if not sees(fight, attacker, target):
        roll.disadvantage.append("unseen-target")
    strike.seen = not presumed_unseen and sees(fight, target, attacker)
    if target.conscious and not strike.seen:
        roll.advantage.append("unseen-attacker")
    if target.squeezing:
        roll.advantage.append("squeezing")
    for effect in attacker.hooks["attacking"]:
        effect.attacking(fight, attacker, strike)
    for effect in target.hooks["attacked"]:
        if effect.visible or not preview:
            effect.attacked(fight, target, strike)
    return strike


def cover_of(fight: Fight, origin: Square, target: Creature, around: list[Creature], altitude: int = 0) -> Cover:
    cover, nearest = cover_by_walls(fight, origin, altitude, target), target.square_towards(origin)
    if not cover and nearest not in fight.board.steps[origin] and (between := squares_between(origin, nearest)):
        if between.isdisjoint(map(attrgetter("square"), around)) and not fight.giants:
            return cover
        line = (origin, fight.board.floor[origin] + altitude, nearest, target.height)
        standing = (other for other in around if other.life is Life.UP and other is not target and not other.ethereal)
        screens = ((at, c.height) for c in standing for at in c.squares if at in between and origin not in c.squares)
        return Cover.HALF if any(in_the_way(*line, *screen) for screen in screens) else cover
    return cover


def roll_strike(fight: Fight, strike: Strike) -> Flow[bool]:
    """Roll against the strike's target, or against an empty square if it has none."""
    attacker, target = strike.attacker, strike.target
    for watcher, effect in fight.watchers.get("watching_strike", ()) if target else ():
        yield from effect.watching_strike(fight, watcher, strike)
    yield from throw(fight, attacker, strike.roll)
    did(fight, attacker, "attack")
    if target is not None:
        fight.fought(attacker, target)
        for effect in target.hooks["was_attacked"]:
            effect.was_attacked(fight, target, attacker)
        for watcher, effect in fight.watchers.get("watching_hit", ()):
            if strike.beats(target.ac):
                yield from effect.watching_hit(fight, watcher, strike)
        for effect in target.hooks["facing"]:
            yield from effect.facing(fight, target, strike)
        for effect in target.hooks["struck"]:
            if strike.beats(target.ac):
                yield from effect.struck(fight, target, strike)
        for effect in attacker.hooks["falling_short"]:
            if not strike.beats(target.ac):
                yield from effect.falling_short(fight, attacker, strike)
        strike.hit = strike.beats(target.ac)
    fight.tell(
        "attack",
        attacker,
        target,
        secret={"ac": target.ac + strike.guard} if target else None,
        means=strike.roll.purpose,
        melee=strike.melee,
        roll=strike.roll.facts(),
        cover=COVER_TERMS.get(strike.cover),
        hit=strike.hit,
        critical=strike.critical,
    )
    return strike.hit


def land(fight: Fight, strike: Strike, damage: Amount, damage_type: str) -> Flow[int]:
    """Deal the damage of a hit on a creature. Gives what it took."""
    me, target, weapon = strike.attacker, strike.target, strike.weapon
    assert target is not None
    for effect in me.hooks["hitting"]:
        yield from effect.hitting(fight, me, strike, damage)
    taken = yield from take_damage(
        fight,
        target,
        damage,
        damage_type,
        magical=weapon is None or weapon.magical,
        critical=strike.critical,
        by_weapon=weapon is not None,
        source=me,
        strike=strike,
        cause=strike.roll.purpose,
    )
    for effect in me.hooks["landed"]:
        yield from effect.landed(fight, me, strike, taken)
    return taken


def conclude(fight: Fight, strike: Strike) -> Flow[None]:
    """After every attack on a creature, hit or miss."""
    if strike.target:
        for effect in strike.target.hooks["attack_ended"]:
            yield from effect.attack_ended(fight, strike.target, strike)


def settle_target(
    fight: Fight, attacker: Creature, target: Creature, allowed: Callable[[Creature], bool]
) -> Flow[Creature | None]:
    """A ward can turn an attack or harmful spell away. Its maker then picks another `allowed` target, or loses it."""
    barred: list[Creature] = []
    while True:
        for effect in target.hooks["targeted"]:
            if not (yield from effect.targeted(fight, target, attacker)):
                break
        else:
            return target
        barred.append(target)
        others = {c.id: c.label for c in fight.known_to(attacker) if c not in barred and allowed(c)}
        question = Text("{name} is warded. Pick another target?", name=target.label)
        picked = (
            (yield from choose(fight, attacker, "new-target", question, {**others, "": Text("No")})) if others else ""
        )
        if not picked:
            fight.tell("warded", attacker, target)
            return None
        target = fight.creatures[picked]


def did(fight: Fight, creature: Creature, deed: Deed) -> None:
    for effect in creature.hooks["did"]:
        effect.did(fight, creature, deed)


def _harries(fight: Fight, enemy: Creature, shooter: Creature) -> bool:
    return (
        enemy.side != shooter.side
        and enemy.able
        and enemy.feet_to(shooter) <= 5
        and not enemy.ethereal
        and sees(fight, enemy, shooter)
    )
