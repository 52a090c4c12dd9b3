"""What the rusher and the NPCs share: each turn is a list of wishes, and the first legal one is played."""

from abc import abstractmethod
from collections.abc import Iterator
from itertools import chain

from tischrunde.bots.base import Bot
from tischrunde.bots.reflexes import get_loose, when_triggered
from tischrunde.bots.situation import Situation, can_act
from tischrunde.bots.talents import may_follow_up
from tischrunde.bots.travel import leave_lava
from tischrunde.core.decision import Answer
from tischrunde.ctf.viewing.views import View
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.plights import Plight, Rescue
from tischrunde.fifth.decisions import Pass
from tischrunde.fifth.effects.effect import KINDS
from tischrunde.fifth.prompts import Choose, CreatureDecision, Prompt

_PASS = Pass()
_MOST_ANSWERS = 60
"""Far more than a turn needs. A wish that achieves nothing must not hold up a table."""


class Fighter(Bot):
    def answer(self, view: View, decision: CreatureDecision) -> Answer:
        if decision.topic != "turn":
            return self.reply(Situation(view, decision.creature, self.seed), decision)
        own = view.own[decision.creature]
        if not (own.movement or can_act(own) or may_follow_up(own)) or own.budget.answers >= _MOST_ANSWERS:
            return _PASS
        situation = Situation(view, decision.creature, self.seed)
        wishes = self.wishes(situation)
        if situation.me.conditions or view.board.lava:
            wishes = chain(_get_free(situation), wishes)
        for wish in wishes:
            if decision.refusal(wish) is None:
                return wish
        return _PASS

    @abstractmethod
    def wishes(self, situation: Situation) -> Iterator[Action]: ...

    def reply(self, situation: Situation, decision: CreatureDecision) -> Answer:
        """Takes the first thing on offer: it rolls, reacts and spends dice. Flags are picked up on purpose only."""
        if decision.topic == "pass-flag":
            return Choose("no")
        if decision.topic == "readied":
            return when_triggered(decision)
        if isinstance(decision, Prompt) and decision.options:
            return Choose(next(iter(decision.options)))
        if decision.topic == "opportunity-attack":
            return decision.always()
        offer = next(offer for offer in decision.offers() if offer.refusal is None)
        return offer.aim.fill(offer.answer, offer.aim.choices[0]) if offer.aim else offer.answer


def _get_free(situation: Situation) -> Iterator[Action]:
    yield from get_loose(situation)
    for kind in situation.me.conditions:
        if issubclass(KINDS[kind], Plight):
            yield Rescue(situation.me.id, kind)
    yield from leave_lava(situation)
