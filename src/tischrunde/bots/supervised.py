"""Runs someone else's bot, and names it when it fails."""

from hashlib import sha256

from tischrunde.bots.base import Bot
from tischrunde.core.decision import Answer
from tischrunde.core.plugins import PluginError, cause_of
from tischrunde.core.text import Text
from tischrunde.ctf.viewing.views import View, copy_of
from tischrunde.fifth.decisions import Interruption
from tischrunde.fifth.prompts import CreatureDecision

MOST_ANSWERS = 500
"""In one turn. Some actions are free, so a bot that never passes would hold up a match for ever."""


class Supervised(Bot):
    def __init__(self, name: str, kind: type[Bot], seed: int, team: str) -> None:
        # The match's own seed would foretell the dice.
        super().__init__(int.from_bytes(sha256(f"{seed}/{team}".encode()).digest()[:4]))
        self._name = name
        try:
            self._bot = kind(self.seed)
        except Exception as error:
            raise self._failure(cause_of(error)) from error

    def answer(self, view: View, decision: CreatureDecision) -> Answer:
        if decision.topic == "turn" and view.own[decision.creature].budget.answers >= MOST_ANSWERS:
            raise self._failure(Text("It has not ended its turn after {count} answers.", count=MOST_ANSWERS))
        try:
            given = self._bot.answer(copy_of(view), decision)
        except Exception as error:
            raise self._failure(cause_of(error)) from error
        if not isinstance(given, Answer) or isinstance(given, Interruption):
            text = Text(
                "It has given {found}, which is no Answer. Answer.from_data makes one of a dict.",
                found=repr(given)[:200],
            )
            raise self._failure(text)
        if refusal := _refusal(decision, given):
            text = Text(
                "Its answer {answer} for {creature} in round {round} is not legal. {refusal}",
                answer=repr({"do": getattr(given, "do", None), **vars(given)})[:200],
                creature=decision.creature,
                round=view.round,
                refusal=refusal,
            )
            raise self._failure(text)
        return given

    def _failure(self, cause: Text) -> PluginError:
        return PluginError(Text("The bot “{name}” has failed: {cause}", name=self._name, cause=cause))


def _refusal(decision: CreatureDecision, given: Answer) -> Text | None:
    try:
        refusal = decision.refusal(given)
    except Exception as error:  # A field of the wrong type, which an answer from a socket could not have.
        return cause_of(error)
    for offer in decision.offers() if refusal else ():
        if offer.aim and offer.answer == given:
            return Text("It still needs a value for “{field}”, which offer.aimed fills in.", field=offer.aim.field)
    return refusal
