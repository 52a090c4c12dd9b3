"""What a variant has to say."""

from abc import ABC, abstractmethod

from tischrunde.core.text import Text
from tischrunde.ctf.contest import Contest
from tischrunde.ctf.views import View
from tischrunde.fifth.creature import Creature


class Variant(ABC):
    label: Text
    goal: Text
    """One short line, always in sight."""
    rule: Text
    """The whole condition for winning."""

    @abstractmethod
    def wins(self, contest: Contest, pc: Creature) -> bool:
        """Called once at the end of each PC's turn: whether its team has now reached the objective."""

    @abstractmethod
    def progress(self, view: View) -> list[tuple[str, Text]]:
        """Which teams are close to winning and how, from what one team knows."""
