"""Runs a game's turns and holds the one decision that it is waiting for."""

from collections.abc import Callable

from tischrunde.core.decision import Answer, Decision, Flow, RefusedError
from tischrunde.core.text import Text


class Driver:
    """Between two turns no generator is alive, so the game's state is then a complete snapshot."""

    def __init__(self, next_turn: Callable[[], Flow[None] | None], asked: dict[str, int]) -> None:
        """`next_turn` gives None once the game is over. `asked` counts decisions and belongs to the state."""
        self._next_turn = next_turn
        self._asked = asked
        self._turn: Flow[None] | None = None
        self.pending: Decision | None = None

    def start(self) -> None:
        self._turn = self._next_turn()
        self._resume(None)

    def answer(self, given: Answer) -> None:
        refusal = self.pending.refusal(given) if self.pending else Text("The match is over.")
        if refusal is not None:
            raise RefusedError(refusal)
        self._resume(given)

    def _resume(self, given: Answer | None) -> None:
        self.pending = None
        while self._turn is not None:
            try:
                decision = self._turn.send(given)
            except StopIteration:
                self._turn, given = self._next_turn(), None
            else:
                decision.number = self._asked[decision.side] = self._asked.get(decision.side, 0) + 1
                self.pending = decision
                return
        self._next_turn = _no_more_turns  # The game refers to its driver. Without this cycle, it is freed at once.


def _no_more_turns() -> None:
    return None
