"""What a creature has left of its turn."""

from dataclasses import dataclass, fields
from operator import attrgetter

from tischrunde.fifth.terms import Cost

# Looking a member of an enum up is slow.
_ACTION, _QUICK_ACTION, _ATTACK, _BONUS = Cost.ACTION, Cost.QUICK_ACTION, Cost.ATTACK, Cost.BONUS
_REACTION, _OBJECT, _MOVEMENT, _FREE = Cost.REACTION, Cost.OBJECT, Cost.MOVEMENT, Cost.FREE

_QUICK_ATTACK = "quick-attack"
"""Marks a turn whose quick action went into an attack. An attack that is left over can then stand in for it."""


@dataclass(slots=True)
class Budget:
    action: bool = False
    quick_action: bool = False
    bonus: bool = False
    interaction: bool = False
    attacks: int = 0
    """Left over from an Attack action."""
    moved: int = 0
    run: int = 0
    """Feet walked since it last did anything else."""
    dashes: int = 0
    disengaged: bool = False
    light_attack: str | None = None
    """The light weapon that the Attack action used, or "" if it was thrown."""
    last_weapon: str | None = None
    cast_bonus_spell: bool = False
    cast_other_spell: bool = False
    """Any but a cantrip of one action."""
    answers: int = 0
    acted: bool = False
    """Whether an action or bonus action was taken."""
    swings: tuple[str, ...] = ()
    """The weapon of each attack of this turn's Attack actions."""
    attacked: bool = False
    """Whether the Attack action was taken."""
    marks: tuple[str, ...] = ()
    """Whatever features note about this turn."""
    thrown: tuple[str, ...] = ()
    """Weapons that have left the hand, and whose effects must still see the attack through."""

    def copy(self) -> "Budget":
        return Budget(*_ALL_FIELDS(self))

    def values(self) -> object:
        return _ALL_FIELDS(self)

    def purse(self, cost: Cost) -> Cost | None:
        """Which part of the turn would pay a cost, or None if none can."""
        if cost is _MOVEMENT or cost is _FREE:
            return cost
        if cost is _BONUS:
            return cost if self.bonus else None
        if (cost is _ATTACK and self.attacks) or (cost is _OBJECT and self.interaction):
            return cost
        if cost is _REACTION:
            return None
        if self.quick_action and cost is not _ACTION:
            return _QUICK_ACTION
        if self.action:
            return _ACTION
        return cost if cost is _QUICK_ACTION and self.attacks and _QUICK_ATTACK in self.marks else None

    def pay(self, cost: Cost, attacks_per_action: int = 1) -> None:
        if cost is _MOVEMENT:
            return
        purse = self.purse(cost)
        self.attacked |= cost is _ATTACK
        if purse is _ATTACK:
            self.attacks -= 1
        elif purse is _OBJECT:
            self.interaction = False
        elif purse is _BONUS:
            self.bonus, self.acted = False, True
        elif purse is _QUICK_ACTION and self.quick_action:
            self.quick_action, self.acted = False, True
            self.marks += (_QUICK_ATTACK,) * (cost is _ATTACK)
        elif purse is _QUICK_ACTION:
            self.attacks -= 1
            self.marks = tuple(mark for mark in self.marks if mark != _QUICK_ATTACK)
        elif purse is _ACTION:
            self.action, self.acted = False, True
            if cost is _ATTACK:
                self.attacks = attacks_per_action - 1


_ALL_FIELDS = attrgetter(*(field.name for field in fields(Budget)))
