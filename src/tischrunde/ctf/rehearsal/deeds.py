"""What a rehearsal finds. Whatever lasts is summed over the rounds for which it can be counted on."""

from dataclasses import dataclass
from typing import Literal

from tischrunde.fifth.action import Action
from tischrunde.fifth.effects.own_effects import OwnEffect
from tischrunde.fifth.terms import Cost
from tischrunde.grid.areas import Area


@dataclass(slots=True, eq=False)
class Aftermath:
    """What the effects that are left change in the rounds that follow."""

    kinds: frozenset[str] = frozenset()
    mine: float = 0
    """Further damage that the actor deals."""
    friends: float = 0
    """Rounds' worth of further damage that a friend deals."""
    spared: float = 0
    """Rounds' worth of an enemy's damage that is not dealt."""
    bleeding: float = 0
    """Damage that the enemy takes without anyone attacking."""
    pace: float = 0
    """Rounds' worth of movement that the target gains."""
    rounds: float = 1
    long: bool = False
    """It outlasts a fight, so it can be done beforehand."""


@dataclass(slots=True, eq=False)
class Harm:
    """What it does to one enemy."""

    damage: float
    aftermath: Aftermath
    resisted: float = 0
    """The damage if the save is made."""
    missed: float = 0
    beset: float = 0
    """The further damage of a hit on someone who has another enemy at hand."""
    damage_type: str = ""
    magical: bool = True
    bonus: float | None = None
    """Of the attack roll, if there is one."""
    edge: int = 0
    """1 for advantage on that roll, and -1 for disadvantage."""
    rolls: int = 1
    """How many attack rolls share the damage."""
    save: str = ""
    dc: int = 0
    save_edge: int = 0
    pool: float = 0
    """It takes only creatures with so many hit points between them."""
    only: str = ""
    """The one creature type that it was seen to work on."""
    spares: tuple[str, ...] = ()


@dataclass(slots=True, eq=False)
class Help:
    """What it does for the actor or for one friend."""

    aftermath: Aftermath
    healing: float = 0
    buffer: float = 0
    """Temporary hit points, or those of another body."""


@dataclass(slots=True, eq=False)
class Deed:
    """Never changed once its rehearsal is over."""

    action: Action
    """Not yet aimed."""
    cost: Cost
    aim: Literal["", "target", "targets", "square"] = ""
    feet: int = 0
    long_feet: int = 0
    """With disadvantage."""
    reach: int = 0
    """Up to here it is a melee attack."""
    most: int = 1
    """Different targets."""
    area: Area | None = None
    beside: bool = False
    """It is aimed at a free square next to its victim."""
    vague: bool = False
    """Later questions say which part of the area it takes."""
    spares_friends: bool = False
    hands: int = 0
    """Free ones that it needs, with that for a weapon which is not yet drawn."""
    spends: tuple[tuple[str, int], ...] = ()
    forfeits: tuple[str, ...] = ()
    """Resources that it uses up but does not need, like a ward that lasts until its bearer attacks."""
    consumes: bool = False
    attacks: int = 1
    """How often it can be done for one action."""
    concentrates: bool = False
    harm: Harm | None = None
    for_me: Help | None = None
    for_friend: Help | None = None
    cures: frozenset[str] = frozenset()
    """Conditions of a friend."""
    escapes: bool = False
    """It ends what an enemy has put on the actor."""
    stabilises: bool = False
    raises: bool = False
    """The dead."""
    gains_action: bool = False
    gains_feet: int = 0
    disengages: bool = False
    hides: bool = False
    teleports: bool = False
    silences: bool = False
    """The actor can cast no spells afterwards."""
    empties_hands: bool = False
    frees_hands: bool = False
    alters: tuple[OwnEffect, ...] = ()
    """The effects that it leaves which change the actor's next spell."""
    marks: tuple[str, ...] = ()
    """What it notes about the turn."""
    asks: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """The chances that come up in it, by policy, each with the options that take it."""
