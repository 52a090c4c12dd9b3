"""Picks any legal answer. It is there to find the corners of the rules."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from tischrunde.bots.base import Bot
from tischrunde.core.decision import Answer, Offer
from tischrunde.core.dice import SeededDice
from tischrunde.ctf.rules.take_back import TakeBack
from tischrunde.ctf.viewing.views import View
from tischrunde.fifth.decisions import TurnDecision
from tischrunde.fifth.prompts import CreatureDecision

T = TypeVar("T")


class RandomBot(Bot):
    def answer(self, view: View, decision: CreatureDecision) -> Answer:
        dice, stream = SeededDice(self.seed), f"bot/{decision.side}/{decision.number}"

        def pick(options: Sequence[T]) -> T:
            return options[dice.roll(len(options), stream, "choice") - 1]

        def drawn(options: list[T]) -> Iterator[T]:
            while options:
                yield options.pop(pick(range(len(options))))

        if isinstance(decision, TurnDecision):
            # A group comes first, so that twenty spells do not crowd out the one way to move.
            actions = [action for action in decision.templates() if action != TakeBack()]
            groups = drawn(sorted({action.group for action in actions}))
            offers: Iterator[Offer] = (
                decision.offer(action) for group in groups for action in drawn([a for a in actions if a.group == group])
            )
        else:
            offers = drawn(decision.offers())
        offer = next(offer for offer in offers if offer.refusal is None)
        if offer.aim is None:
            return offer.answer
        picks = [pick(offer.aim.choices) for _ in range(pick(range(offer.aim.most)) + 1)]
        several = offer.aim.fill(offer.answer, *picks)
        return offer.aim.fill(offer.answer, picks[0]) if decision.refusal(several) else several
