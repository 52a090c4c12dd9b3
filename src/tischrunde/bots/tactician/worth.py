"""Turns what a rehearsal found into hit points, against one guessed enemy."""

from functools import lru_cache

from tischrunde.bots.tactician.threats import Threat
from tischrunde.ctf.rehearsal.deeds import Harm
from tischrunde.ctf.rehearsal.reading import chance
from tischrunde.fifth.combat.damage import WEAPON_DAMAGE
from tischrunde.fifth.effects.effect import KINDS

_SLOWED = 0.25
"""Of an enemy's damage, what is saved by its not moving at all."""
_FELLED_ROUNDS = 1.5
"""Felling an enemy is worth so many rounds of its damage, beyond its hit points."""


@lru_cache(16384)
def harm_worth(harm: Harm, foe: Threat, allies: float, edge: int = 0, beset: bool = False, times: int = 1) -> float:
    """`allies` is the damage that the actor's friends would deal to it in a round."""
    if foe.creature_type in harm.spares or (harm.only and harm.only != foe.creature_type):
        return 0
    if harm.bonus is None:
        return worth_of_hit(harm, foe, allies)
    edge = max(min(edge + harm.edge, 1), -1)
    odds, rolls = chance(foe.ac - harm.bonus, edge), harm.rolls * times
    any_hit = 1 - (1 - odds) ** rolls
    extra = harm.beset if edge > 0 or (beset and not edge) else 0
    hit = worth_of_hit(harm, foe, allies, times * odds / any_hit, extra)
    return any_hit * hit + (1 - any_hit) * _wound(harm.missed * _share(harm, foe), foe)


def worth_of_hit(harm: Harm, foe: Threat, allies: float, times: float = 1, extra: float = 0) -> float:
    share = _share(harm, foe)
    dealt = (harm.damage * times + extra) * share
    full = _wound(dealt, foe) + _later(harm, foe, allies, dealt)
    if not harm.save:
        return full
    fails = 1 - chance(harm.dc - foe.saves.get(harm.save, 0), harm.save_edge)
    return fails * full + (1 - fails) * _wound((harm.resisted * times + extra) * share, foe)


def _wound(damage: float, foe: Threat) -> float:
    """Over the hit points that it might have. The dice are uncertain too, so felling it grows likelier by degrees."""
    if damage <= 0 or not foe.hp:
        return 0
    total = 0.0
    for hp in (foe.hp - foe.doubt, foe.hp, foe.hp + foe.doubt):
        part = damage / hp
        felled = (min(part, 1) + 2 * min(max(part - 0.5, 0), 1)) / 3
        total += min(damage, hp) + felled * _FELLED_ROUNDS * foe.might
    return total / 3


def _share(harm: Harm, foe: Threat) -> float:
    kinds = (harm.damage_type,) if harm.magical else (harm.damage_type, *WEAPON_DAMAGE)
    return 0 if not foe.immunities.isdisjoint(kinds) else 1 if foe.resistances.isdisjoint(kinds) else 0.5


def _later(harm: Harm, foe: Threat, allies: float, dealt: float) -> float:
    later, left = harm.aftermath, max(foe.hp - dealt, 0)
    if later.kinds and later.kinds <= foe.conditions:
        return 0
    if any(
        not foe.immunities.isdisjoint((kind, *KINDS[kind].conditions, *KINDS[kind].repelled_by)) for kind in later.kinds
    ):
        return 0
    further = later.mine + later.friends * allies + later.bleeding
    # One that is about to fall would not have lasted for all those rounds.
    lasts = min(0.5 + left / (4 * foe.might), 1) * bool(left) if foe.might else 0
    spared = min(later.spared - _SLOWED * later.pace * bool(foe.speed), later.rounds + 1) * foe.damage * lasts
    return spared + min(further, max(left, foe.might))


def takes_hold(pool: float, hp: float) -> float:
    """The chance that what is left of a rolled pool covers a creature's hit points."""
    return min(max(0.5 + (pool - hp) / (hp + 6), 0), 1)
