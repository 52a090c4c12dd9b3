"""What a variant can say. All but the three texts is optional."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tischrunde.core.text import Text
from tischrunde.grid.squares import Square

if TYPE_CHECKING:
    from tischrunde.ctf.contest import Contest
    from tischrunde.ctf.state import Flag
    from tischrunde.ctf.viewing.views import View
    from tischrunde.fifth.creature import Creature


@dataclass(frozen=True, slots=True)
class Errand:
    """Tells bots that a flag should get to one of some squares."""

    flag: str
    to: frozenset[Square]
    hold: bool = True
    """Whether it must stay in a PC's hand there. Otherwise it is put down."""


class Variant:
    """One object serves all matches, so it keeps no state of its own."""

    label: Text
    goal: Text
    """One short line, always in sight."""
    rule: Text
    """The whole condition for winning."""
    translations: Mapping[str, Mapping[str, str]] = {}
    """A plug-in's, by language and English text."""
    neutral_flags: int = 0
    neutral_flags_to_win: int = 0
    """If not all are needed. It decides nothing, but tells bots and the placing how many count."""
    needs_hill: bool = False
    turns_to_hold: int = 1
    concedes: bool = False
    """Whether bots do better to take a PC out of the game once it is no longer dying."""

    def holds(self, contest: Contest, pc: Creature, flag: Flag) -> bool:
        """Whether a PC with this flag in hand is where it counts. Asked after every change.

        Its team wins when that has been so, without a break, until the end of `turns_to_hold` further turns of the PC.
        """
        return False

    def wins(self, contest: Contest, pc: Creature, flag: Flag) -> bool:
        """A last condition, asked when a flag has been held long enough."""
        return True

    def winner(self, contest: Contest) -> str | None:
        """A team that wins at once. Asked after every change."""
        return None

    def eliminated(self, contest: Contest, pc: Creature) -> None:
        """A PC has been taken out of the game."""

    def stand_in(self, level: int) -> str | None:
        """The monster that fights on for an eliminated PC of this level."""
        return None

    def progress(self, view: View) -> list[tuple[str, Text]]:
        """Lines for the page, each with the team that it is about, from what one team knows."""
        return []

    def errands(self, view: View) -> list[Errand]:
        """What this view's team should do with flags. Without errands, bots look for a fight."""
        return []
