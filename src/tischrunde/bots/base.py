"""What every bot is."""

from abc import ABC, abstractmethod

from tischrunde.core.decision import Answer
from tischrunde.ctf.views import View
from tischrunde.fifth.prompts import CreatureDecision


class Bot(ABC):
    def __init__(self, seed: int) -> None:
        self.seed = seed

    @abstractmethod
    def answer(self, view: View, decision: CreatureDecision) -> Answer:
        """A legal answer. `decision.offers()` lists them, and `decision.refusal(answer)` tests one."""
