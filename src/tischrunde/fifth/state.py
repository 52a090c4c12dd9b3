"""Everything about a fight that outlasts a turn, as plain data."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from tischrunde.core.dice import Formula
from tischrunde.fifth.creature import Creature
from tischrunde.grid.squares import Square

PortalLook = Literal["open", "closed", "locked", "broken"]


def closed_mask(looks: Iterable[PortalLook]) -> int:
    return sum(1 << index for index, look in enumerate(looks) if look in ("closed", "locked"))


@dataclass(slots=True)
class PortalState:
    """A door or a window's shutters, with the figures for getting through."""

    ac: int
    hp: int
    force_dc: int
    pick_dc: int = 0
    position: Literal["open", "closed", "broken"] = "closed"
    locked: bool = False
    """Whenever it is closed."""
    keyholder: str | None = None
    """The team for which it is never locked."""
    wardens: list[str] = field(default_factory=list)
    """The team behind each spell that holds it shut for all other teams."""

    @property
    def look(self) -> PortalLook:
        return "locked" if (self.locked or self.wardens) and self.position == "closed" else self.position

    def warded_against(self, side: str) -> bool:
        return any(warden != side for warden in self.wardens)

    def locked_for(self, side: str) -> bool:
        return (self.locked and self.keyholder != side) or self.warded_against(side)

    def harder(self, dc: int) -> int:
        """One of its DCs, with what magic adds."""
        return dc + 10 * bool(self.wardens)


@dataclass(slots=True)
class Dropped:
    item: str
    square: Square
    spent: int = 0
    """Of its charges."""


@dataclass(slots=True)
class Knowledge:
    """What a team, or a single NPC, has found out."""

    portals: list[PortalLook]
    """As last seen."""
    perceived: dict[str, Square] = field(default_factory=dict)
    last_seen: dict[str, tuple[Square, str]] = field(default_factory=dict)
    """Where, and in what health, each creature was when it went out of sight."""
    unseen_for: dict[str, int] = field(default_factory=dict)
    """For a team, how many rounds have begun since then. Creatures without an entry vanished in this one."""


@dataclass(frozen=True, slots=True)
class Hazards:
    """The figures of climbing, falling and lava."""

    climb_dc: int
    landing_dc: int
    fall_damage: Formula
    """For each full 10 ft, up to `fall_most_times`."""
    fall_most_times: int
    lava_damage: tuple[Formula, Formula]
    """Shallow and deep."""


@dataclass(kw_only=True, slots=True)
class FightState:
    teams: list[str]
    creatures: dict[str, Creature]
    portals: list[PortalState]
    hazards: Hazards
    fog: bool = True
    mastered: bool = False
    """Whether a game master is there to decide what the referee cannot."""
    dropped: list[Dropped] = field(default_factory=list)
    minds: dict[str, Knowledge] = field(default_factory=dict)
    active: str | None = None
    turn: int = 0
    """Counts everyone's turns, unknown NPCs' too, so it is never shown."""
