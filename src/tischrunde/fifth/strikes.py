"""One attack roll, whatever it is made with."""

from collections.abc import Callable
from dataclasses import dataclass

from tischrunde.core.decision import Flow
from tischrunde.core.text import Text
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effect import Deed
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.prompts import choose
from tischrunde.fifth.rolls import COVER_TERMS, Roll, throw
from tischrunde.fifth.senses import sees
from tischrunde.fifth.terms import Life
from tischrunde.fifth.weapon import Weapon
from tischrunde.grid.cover import Cover, cover_between, in_the_way, squares_between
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

    @property
    def critical(self) -> bool:
        return self.hit and (self.hits_are_critical or self.roll.natural == 20)

    def beats(self, ac: int) -> bool:
        return self.roll.natural == 20 or (self.roll.natural != 1 and self.roll.total >= ac + self.cover)


def aim(fight: Fight, strike: Strike, target: Creature | None, preview: bool = False) -> Strike:
    """Add what the situation does to the roll. A preview uses only what the attacker's side knows."""
    attacker, roll = strike.attacker, strike.roll
    around = fight.known_to(attacker) if preview else list(fight.creatures.values())
    # A hider is not told who has found it.
    presumed_unseen = preview and attacker.hiding is not None
    if not strike.melee and not presumed_unseen and any(_harries(fight, enemy, attacker) for enemy in around):
        roll.disadvantage.append("enemy-close")
    if target is None:
        return strike
    strike.target = target
    strike.cover = cover_of(fight, attacker.square, target, around, attacker.altitude)
    if not sees(fight, attacker, target):
        roll.disadvantage.append("unseen-target")
    strike.seen = not presumed_unseen and sees(fight, target, attacker)
    if target.conscious and not strike.seen:
        roll.advantage.append("unseen-attacker")
    for effect in attacker.hooks["attacking"]:
        effect.attacking(fight, attacker, strike)
    for effect in target.hooks["attacked"]:
        if effect.visible or not preview:
            effect.attacked(fight, target, strike)
    return strike


def cover_of(fight: Fight, origin: Square, target: Creature, around: list[Creature], altitude: int = 0) -> Cover:
    cover = cover_between(fight.board, origin, target.square, fight.closed, altitude, target.altitude)
    if not cover and (between := squares_between(origin, target.square)):
        line = (origin, fight.board.floor[origin] + altitude, target.square, target.height)
        screens = (
            other for other in around if other.square in between and other.life is Life.UP and not other.ethereal
        )
        return Cover.HALF if any(in_the_way(*line, other.square, other.height) for other in screens) else cover
    return cover


def roll_strike(fight: Fight, strike: Strike) -> Flow[bool]:
    """Roll against the strike's target, or against an empty square if it has none."""
    attacker, target = strike.attacker, strike.target
    yield from throw(fight, attacker, strike.roll)
    did(fight, attacker, "attack")
    if target is not None:
        fight.fought(attacker, target)
        for effect in target.hooks["was_attacked"]:
            effect.was_attacked(fight, target, attacker)
        if strike.beats(target.ac):
            for effect in target.hooks["struck"]:
                yield from effect.struck(fight, target, strike)
        strike.hit = strike.beats(target.ac)
    fight.tell(
        "attack",
        attacker,
        target,
        secret={"ac": target.ac} if target else None,
        means=strike.roll.purpose,
        melee=strike.melee,
        roll=strike.roll.facts(),
        cover=COVER_TERMS.get(strike.cover),
        hit=strike.hit,
        critical=strike.critical,
    )
    return strike.hit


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
        and enemy.feet_to(shooter) <= 5
        and enemy.able
        and not enemy.ethereal
        and sees(fight, enemy, shooter)
    )
