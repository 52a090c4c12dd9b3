"""Checks, saves and sums of dice, each keeping its arithmetic for the log."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import itemgetter
from typing import TYPE_CHECKING, Literal

from tischrunde.core.decision import Flow
from tischrunde.core.dice import Formula
from tischrunde.core.event import Facts
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.equipment.items import ARMORS
from tischrunde.fifth.equipment.weapon import Weapon
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.fifth.terms import SKILLS
from tischrunde.grid.cover import Cover

if TYPE_CHECKING:
    from tischrunde.fifth.fight import Fight

Part = tuple[str, int, int, tuple[int, ...]]
"""A summand: where it comes from, its value and, if it was rolled, the dice's sides and results."""

_value = itemgetter(1)

COVER_TERMS = {Cover.HALF: "half-cover", Cover.THREE_QUARTERS: "three-quarters-cover"}


@dataclass(slots=True)
class Amount:
    """Damage, healing or any other sum."""

    parts: list[Part] = field(default_factory=list)
    others: dict[str, Amount] = field(default_factory=dict)
    """Damage of other types that comes with it. The `total` leaves these out."""

    @property
    def total(self) -> int:
        return max(sum(map(_value, self.parts)), 0)

    def of(self, damage_type: str) -> Amount:
        """The part that is of a given type, whatever the type of the rest."""
        return self.others.setdefault(damage_type, Amount())

    def add(self, label: str, value: int) -> None:
        if value:
            self.parts.append((label, value, 0, ()))

    def roll(
        self, fight: Fight, roller: Creature, label: str, formula: Formula, times: int = 1, secret: bool = False
    ) -> Amount:
        if formula.count:
            results = tuple(fight.roll(roller, formula.sides, label, secret) for _ in range(formula.count * times))
            self.parts.append((label, sum(results), formula.sides, results))
        self.add(label, formula.bonus)
        return self


@dataclass(slots=True)
class Roll:
    """A d20 roll."""

    kind: Literal["attack", "check", "save"]
    ability: str | None
    purpose: str
    """A skill, weapon, spell or term."""
    against: tuple[str, ...] = ()
    """The conditions and damage type that a save would avoid."""
    secret: bool = False
    parts: list[Part] = field(default_factory=list)
    extra_dice: list[tuple[str, int]] = field(default_factory=list)
    """Sides are negative for a die that is subtracted."""
    advantage: list[str] = field(default_factory=list)
    disadvantage: list[str] = field(default_factory=list)
    fails_by: str | None = None
    sure: bool = False
    """A save that is passed without a roll."""
    dice: list[int] = field(default_factory=list)
    rerolled: bool = False
    natural: int = 0
    proficient: bool = False
    dc: int | None = None
    """Of a save, or of a check that has one."""
    source: Creature | None = None
    """Who calls for a save."""
    magical: bool = False
    """Whether a save is against a spell or other magic."""
    weapon: Weapon | None = None
    melee: bool = False
    """Whether the `weapon` is swung rather than thrown or shot."""
    no_advantage: bool = False

    @property
    def total(self) -> int:
        return self.natural + sum(map(_value, self.parts))

    def add(self, label: str, value: int) -> None:
        if value:
            self.parts.append((label, value, 0, ()))

    def meets(self, dc: int) -> bool:
        return self.fails_by is None and self.total >= dc

    def add_die(self, fight: Fight, roller: Creature, label: str, sides: int) -> None:
        result = fight.roll(roller, abs(sides), label, self.secret)
        self.parts.append((label, result if sides > 0 else -result, abs(sides), (result,)))

    def facts(self) -> Facts:
        return {
            "dice": self.dice,
            "rerolled": self.rerolled,
            "natural": self.natural,
            "parts": self.parts,
            "total": self.total,
            "advantage": self.advantage,
            "disadvantage": self.disadvantage,
            "fails_by": self.fails_by,
        }


def prepare(fight: Fight, roller: Creature, roll: Roll, proficiency: int, fixed: int | None = None) -> Roll:
    """Add all that is certain before the dice fall. A `fixed` bonus stands for ability and proficiency."""
    roll.proficient = bool(proficiency)
    if fixed is not None:
        roll.add("to-hit", fixed)
    else:
        if roll.ability:
            roll.add(roll.ability, roller.modifier(roll.ability))
        roll.add("proficiency", proficiency * roller.sheet.proficiency)
    if roller.squeezing and (roll.kind == "attack" or (roll.kind == "save" and roll.ability == "dex")):
        roll.disadvantage.append("squeezing")
    if "untrained-armor" in roller.abilities and roll.ability in ("str", "dex"):
        roll.disadvantage.append("untrained-armor")
    for effect in roller.hooks["rolling"]:
        effect.rolling(fight, roller, roll)
    for watcher, effect in fight.watchers.get("aura", ()):
        effect.aura(fight, watcher, roller, roll)
    return roll


def throw(fight: Fight, roller: Creature, roll: Roll) -> Flow[None]:
    if roll.fails_by:
        return
    for effect in roller.hooks["before_roll"]:
        yield from effect.before_roll(fight, roller, roll)
    cast_dice(fight, roller, roll)
    for effect in roller.hooks["after_roll"]:
        yield from effect.after_roll(fight, roller, roll)
    for watcher, effect in fight.watchers.get("watching_roll", ()):
        yield from effect.watching_roll(fight, watcher, roller, roll)


def cast_dice(fight: Fight, roller: Creature, roll: Roll) -> None:
    """The part of a throw in which nobody has a say."""
    if roll.no_advantage:
        roll.advantage.clear()
    roll.dice = [fight.roll(roller, 20, roll.purpose, roll.secret)]
    if bool(roll.advantage) != bool(roll.disadvantage):
        roll.dice.append(fight.roll(roller, 20, roll.purpose, roll.secret))
    if 1 in roll.dice and "lucky" in roller.abilities:
        roll.dice[roll.dice.index(1)], roll.rerolled = fight.roll(roller, 20, "lucky", roll.secret), True
    roll.natural = max(roll.dice) if roll.advantage else min(roll.dice)
    for label, sides in roll.extra_dice:
        roll.add_die(fight, roller, label, sides)


def prepare_check(fight: Fight, roller: Creature, skill: str) -> Roll:
    """`skill` can also be a plain ability, or "initiative"."""
    ability = SKILLS[skill][0] if skill in SKILLS else "dex" if skill == "initiative" else skill
    roll = prepare(fight, roller, Roll("check", ability, skill), roller.sheet.skills.get(skill, 0))
    if skill == "stealth" and roller.armor and ARMORS[roller.armor].noisy:
        roll.disadvantage.append("noisy-armor")
    return roll


def roll_check(fight: Fight, roller: Creature, skill: str, secret: bool = False) -> Flow[Roll]:
    roll = prepare_check(fight, roller, skill)
    roll.secret = secret
    yield from throw(fight, roller, roll)
    return roll


def check(
    fight: Fight,
    roller: Creature,
    skill: str,
    dc: int | None = None,
    *,
    advantage: Iterable[str] = (),
    disadvantage: Iterable[str] = (),
) -> Flow[int]:
    roll = prepare_check(fight, roller, skill)
    roll.dc = dc
    roll.advantage += advantage
    roll.disadvantage += disadvantage
    yield from throw(fight, roller, roll)
    fight.tell("check", roller, skill=skill, roll=roll.facts(), dc=dc)
    return roll.total


def prepare_save(fight: Fight, roller: Creature, ability: str, purpose: str, against: tuple[str, ...] = ()) -> Roll:
    return prepare(fight, roller, Roll("save", ability, purpose, against), ability in roller.sheet.saves)


def save(
    fight: Fight,
    roller: Creature,
    ability: str,
    dc: int,
    purpose: str,
    *,
    against: tuple[str, ...] = (),
    cover: Cover = Cover.NONE,
    advantage: str | None = None,
    disadvantage: str | None = None,
    source: Creature | None = None,
    magical: bool = False,
) -> Flow[bool]:
    """A save whose `purpose` is a spell is magical in any case."""
    roll = Roll("save", ability, purpose, against, dc=dc, source=source, magical=magical or purpose in SPELLS)
    prepare(fight, roller, roll, ability in roller.sheet.saves)
    if roll.sure:
        return True
    if cover and ability == "dex":
        roll.add(COVER_TERMS[cover], int(cover))
    roll.advantage += filter(None, [advantage])
    roll.disadvantage += filter(None, [disadvantage])
    yield from throw(fight, roller, roll)
    success = roll.meets(dc)
    fight.tell("save", roller, ability=ability, purpose=purpose, roll=roll.facts(), dc=dc, success=success)
    return success
