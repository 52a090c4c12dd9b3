"""What every bot is."""

from abc import ABC, abstractmethod

from tischrunde.core.decision import Answer
from tischrunde.ctf.viewing.views import View
from tischrunde.fifth.prompts import CreatureDecision


class Bot(ABC):
    """One object plays one side of one match. A table makes a new one whenever it is loaded."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        """Its only source of chance, so that a seed gives the same match."""

    @abstractmethod
    def answer(self, view: View, decision: CreatureDecision) -> Answer:
        """A legal answer. `decision.offers()` lists them, and `decision.refusal(answer)` tests one.

        Both arguments are for reading, and hold only until this returns.
        """
