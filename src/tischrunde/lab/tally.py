"""What is kept of the matches that have been played."""

from collections import Counter
from dataclasses import dataclass, field, fields

from tischrunde.grid.squares import Square

NO_HQ = -1
"""That of the NPCs."""

Question = tuple[str | int, ...]
"""Whose wins are counted: ("team", team), ("hq", hq), ("seat", team, hq), or ("first", team that began, team)."""


@dataclass(slots=True)
class Tally:
    """Sums of whole numbers. So tallies add up to the same in any order, and do not grow with the matches.

    The order of a counter's keys does depend on which worker was quicker.
    """

    matches: int = 0
    turns: int = 0
    checksum: int = 0
    """The sum of a hash of each match's number and digest."""
    sets: Counter[tuple[Question, int, int]] = field(default_factory=Counter)
    """How many sets had so many wins in so many decided matches."""
    endings: Counter[tuple[str, int]] = field(default_factory=Counter)
    """By reason and round."""
    began: Counter[str] = field(default_factory=Counter)
    """By the team that went first."""
    deeds: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    """By side, a character's id or a monster's kind, and the column of a match's summary."""
    routes: Counter[tuple[int, Square]] = field(default_factory=Counter)
    """Steps onto a square, by the HQ of the team."""
    flag_routes: Counter[Square] = field(default_factory=Counter)
    falls: Counter[tuple[int, Square]] = field(default_factory=Counter)
    """Where characters went down, by the HQ of their team."""
    npc_attacks: Counter[int] = field(default_factory=Counter)
    """By the HQ of the team that was attacked."""
    treasures: Counter[tuple[int, int]] = field(default_factory=Counter)
    """By the index in the scenario, and the HQ of the team that took it."""
    items: Counter[str] = field(default_factory=Counter)
    """What the treasures were."""
    cpu_seconds: float = field(default=0.0, compare=False)

    def copy(self) -> "Tally":
        twin = Tally()
        twin.add(self)
        return twin

    def add(self, other: "Tally") -> None:
        for name in (part.name for part in fields(self)):
            mine, theirs = getattr(self, name), getattr(other, name)
            if isinstance(mine, Counter):
                mine.update(theirs)
            else:
                setattr(self, name, mine + theirs)
