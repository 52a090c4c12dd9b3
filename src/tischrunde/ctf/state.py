"""What Capture the Flag adds to the state of a fight."""

from dataclasses import dataclass, field
from typing import Literal

from tischrunde.fifth.state import FightState, Knowledge
from tischrunde.grid.squares import Square

FlagNews = tuple[Square | None, str | None, int | None]
"""A flag's square, the side that holds it, and for how many turns if that counts."""


@dataclass(slots=True)
class Flag:
    id: str
    """That of its team, or of a neutral flag."""
    square: Square
    """Also while it is carried."""
    carrier: str | None = None
    held_since: int | None = None
    """The turn in which a hold began that counts towards a win."""
    turns_held: int = 0
    """How many of its carrier's turns have ended since that one."""


@dataclass(slots=True)
class Treasure:
    square: Square
    item: str | None
    taken: bool = False


@dataclass(slots=True)
class Duel:
    """A PC has fought an NPC since the start of its last turn."""

    pc: str
    npc: str
    spoiled: bool = False
    joined: bool = False
    """Another PC was already fighting that NPC."""


@dataclass(slots=True)
class Intel:
    """What a team knows of the match, beyond what it knows of the fight."""

    flags: dict[str, FlagNews] = field(default_factory=dict)
    emptied: list[int] = field(default_factory=list)
    """The treasure places that it has seen empty."""
    turn: str | None = None
    """The last creature whose turn it saw begin."""


@dataclass(slots=True)
class Commons:
    """What spectators know, in the shape of what a team knows."""

    knowledge: Knowledge
    intel: Intel


@dataclass(frozen=True, slots=True)
class Result:
    winner: str | None
    reason: Literal["objective", "last_standing", "draw"]


@dataclass(kw_only=True, slots=True)
class MatchState(FightState):
    hqs: dict[str, int]
    """Each team's index in the map's HQs."""
    flags: dict[str, Flag]
    treasures: list[Treasure]
    intel: dict[str, Intel]
    people: list[str]
    """The teams that people play."""
    order: list[str] = field(default_factory=list)
    initiative: dict[str, int] = field(default_factory=dict)
    position: int = -1
    round: int = 0
    turns_played: int = 0
    """By conscious creatures."""
    duels: list[Duel] = field(default_factory=list)
    result: Result | None = None
    asked: dict[str, int] = field(default_factory=dict)
    rolled: dict[str, int] = field(default_factory=dict)
    commons: Commons | None = None
    """Kept only in a match that someone might watch, since it takes time."""
