"""Damage on its way to a creature: what changes it, and what follows from it."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import compress
from typing import TYPE_CHECKING, TypedDict, Unpack

from tischrunde.core.decision import Flow
from tischrunde.fifth.combat.health import fail_death_saves, fall, tallies
from tischrunde.fifth.combat.rolls import Amount, save
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.lasting import end_concentration
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.terms import Life

if TYPE_CHECKING:
    from tischrunde.fifth.combat.strikes import Strike

WEAPON_DAMAGE = ("nonmagical-weapons", "nonsilvered-weapons", "nonadamantine-weapons")
"""What resists or shrugs off the bludgeoning, piercing and slashing of attacks without magic, or without that metal."""


class Circumstances(TypedDict, total=False):
    """The fields of `Blow` that its dealer gives."""

    magical: bool
    critical: bool
    by_weapon: bool
    source: Creature | None
    strike: Strike | None
    cause: str
    deadly: bool
    sparing: bool
    irresistible: bool


@dataclass(slots=True)
class Blow:
    """Damage on its way to one creature. The `damage` may be shared with other targets, so hooks leave it alone."""

    damage: Amount
    damage_type: str
    magical: bool = False
    critical: bool = False
    by_weapon: bool = False
    source: Creature | None = None
    strike: Strike | None = None
    cause: str = ""
    """A spell, a feature, "fall" or "lava"."""
    deadly: bool = False
    """It kills whom it brings to 0 hit points."""
    sparing: bool = False
    """It cannot take the last hit point."""
    irresistible: bool = False
    """No resistance or immunity helps."""
    resisted: list[str] = field(default_factory=list)
    """Damage types that the target resists in this blow alone."""
    halved_by: list[str] = field(default_factory=list)
    reductions: list[tuple[str, int]] = field(default_factory=list)
    """Each with the feature that makes it. They come before any halving."""
    taken: dict[str, int] = field(default_factory=dict)
    """By type, once it has been dealt."""
    remainder: int = 0
    """What halving has rounded off so far. It goes to the next type, so that the whole is rounded only once."""

    @property
    def amount(self) -> int:
        return sum(self.taken.values())

    @property
    def rolled(self) -> int:
        return self.damage.total + sum(other.total for other in self.damage.others.values())

    def rolled_of(self, damage_type: str) -> int:
        other = self.damage.others.get(damage_type)
        return self.damage.total * (damage_type == self.damage_type) + (other.total if other else 0)


def take_blast(
    fight: Fight,
    target: Creature,
    damage: Amount,
    damage_type: str,
    ability: str,
    saved: bool,
    **circumstances: Unpack[Circumstances],
) -> Flow[int]:
    """Damage that a save with this ability halves."""
    blow = Blow(damage, damage_type, **circumstances)
    if ability == "dex" and "evasion" in target.abilities:
        if saved:
            fight.tell("feature", target, feature="evasion")
            return 0
        blow.halved_by.append("evasion")
    elif saved:
        blow.halved_by.append("halved")
    return (yield from _deal(fight, target, blow))


def take_damage(
    fight: Fight, target: Creature, damage: Amount, damage_type: str, **circumstances: Unpack[Circumstances]
) -> Flow[int]:
    """Gives the damage taken, after resistance and the like."""
    return _deal(fight, target, Blow(damage, damage_type, **circumstances))


def _deal(fight: Fight, target: Creature, blow: Blow) -> Flow[int]:
    if not target.takes_room:
        return 0
    for watcher, effect in fight.watchers.get("watching_blow", ()):
        yield from effect.watching_blow(fight, watcher, target, blow)
    for effect in target.hooks["incoming"]:
        yield from effect.incoming(fight, target, blow)
    was_down, beyond_zero = target.life is not Life.UP, _wound(fight, target, blow)
    if not (amount := blow.amount):
        return 0
    if not target.hp and not was_down:
        for effect in target.hooks["form_fails"]:
            effect.form_fails(fight, target)
        target.hp, beyond_zero = max(target.hp - beyond_zero, 0), beyond_zero - target.hp
    if not target.hp and not was_down:
        outright = blow.deadly or (target.is_pc and beyond_zero >= target.max_hp)
        if not outright and (yield from _survives(fight, target, blow)):
            target.hp = 1
        else:
            fall(fight, target, outright)
    if target.concentration is not None:
        yield from _keep_concentration(fight, target, max(10, amount // 2))
    for effect in target.hooks["damaged"]:
        yield from effect.damaged(fight, target, blow)
    if blow.source and not target.hp and not was_down:
        for effect in blow.source.hooks["felled"]:
            yield from effect.felled(fight, blow.source, target, blow)
    return amount


def _wound(fight: Fight, target: Creature, blow: Blow) -> int:
    """Take the hit points and tell of it, type by type. Gives the damage beyond 0 hit points."""
    by_type = {blow.damage_type: list(blow.damage.parts)}
    for damage_type, other in blow.damage.others.items():
        by_type.setdefault(damage_type, []).extend(other.parts)
    was_down, beyond_zero, reductions = target.life is not Life.UP, 0, dict(blow.reductions)
    for damage_type, parts in by_type.items():
        if not parts:  # A hit that only holds or entangles.
            continue
        for feature, left in reductions.items():
            if cut := min(left, Amount(parts).total):
                parts.append((feature, -cut, 0, ()))
                reductions[feature] -= cut
        amount, changes = _after_resistance(fight, target, blow, damage_type, Amount(parts).total)
        absorbed = min(amount, target.temp_hp)
        target.temp_hp -= absorbed
        beyond_zero += max(amount - absorbed - target.hp, 0)
        target.hp = max(target.hp - amount + absorbed, min(target.hp, int(blow.sparing)))
        if was_down and amount:
            failures = 0 if blow.amount else 2 if blow.critical else 1
            fail_death_saves(target, 3 if beyond_zero >= target.max_hp or blow.deadly else failures)
        blow.taken[damage_type] = amount
        secret = {"hp": target.hp, "absorbed": absorbed, **(tallies(target) if was_down else {})}
        fight.tell("damage", None, target, secret=secret, parts=parts, type=damage_type, amount=amount, changes=changes)
        if blow.source and blow.strike is None and blow.source.id != fight.state.active:
            # No event nearby names the maker of a zone or aura. No team is told.
            fight.events[-1].facts = {**fight.events[-1].facts, "by": blow.source.id}
    return beyond_zero


def _after_resistance(
    fight: Fight, target: Creature, blow: Blow, damage_type: str, rolled: int
) -> tuple[int, list[str]]:
    kinds = [damage_type]
    if blow.irresistible:
        kinds = []
    elif not blow.magical and (damage_type == blow.damage_type or not _is_added_by_magic(blow, damage_type)):
        kinds.append("nonmagical")
        if blow.by_weapon and damage_type in ("bludgeoning", "piercing", "slashing"):
            weapon = blow.strike and blow.strike.weapon
            kinds += compress(
                WEAPON_DAMAGE, (True, not (weapon and weapon.silvered), not (weapon and weapon.adamantine))
            )
    if not target.immunities.isdisjoint(kinds) or (damage_type == "thunder" and fight.silenced(target)):
        return 0, ["immune"]
    amount, changes = rolled, list(blow.halved_by)
    if changes:
        amount, blow.remainder = divmod(rolled + blow.remainder, 2 ** len(changes))
    if not target.resistances.isdisjoint(kinds) or (kinds and damage_type in blow.resisted):
        amount, changes = amount // 2, [*changes, "resistant"]
    if damage_type in target.vulnerabilities:
        amount, changes = amount * 2, [*changes, "vulnerable"]
    return amount, changes


def _is_added_by_magic(blow: Blow, damage_type: str) -> bool:
    """A further type of damage in a hit is magical, like that of a smite, unless it is the weapon's own, like venom."""
    weapon = blow.strike.weapon if blow.strike else None
    return weapon is not None and all(own != damage_type for _, own in weapon.extra_damage)


def reduce_to_zero(fight: Fight, creature: Creature, cause: str) -> Flow[None]:
    """Without damage. What saves a creature from dropping to 0 hit points still does."""
    if creature.life is not Life.UP:
        return
    creature.hp = 0
    for effect in creature.hooks["form_fails"]:
        effect.form_fails(fight, creature)
    if creature.hp:
        return
    if (yield from _survives(fight, creature, Blow(Amount(), "", cause=cause))):
        creature.hp = 1
    else:
        fall(fight, creature)


def _survives(fight: Fight, creature: Creature, blow: Blow) -> Flow[bool]:
    for effect in creature.hooks["survives"]:
        if (yield from effect.survives(fight, creature, blow)):
            return True
    return False


def _keep_concentration(fight: Fight, caster: Creature, dc: int) -> Flow[None]:
    if not (yield from save(fight, caster, "con", dc, "concentration")):
        end_concentration(fight, caster)
