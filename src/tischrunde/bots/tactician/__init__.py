"""The default bot. It plays the objective as a team, and values its options by what their effects do."""

from tischrunde.bots.base import Bot
from tischrunde.bots.tactician import flagwork
from tischrunde.bots.tactician.asides import when_down
from tischrunde.bots.tactician.fighting import weights_of
from tischrunde.bots.tactician.knowledge import warm_up
from tischrunde.bots.tactician.outlook import Outlook
from tischrunde.bots.tactician.replies import reply
from tischrunde.bots.tactician.turn import wishes
from tischrunde.core.decision import Answer
from tischrunde.ctf.viewing.views import View
from tischrunde.fifth.decisions import Pass
from tischrunde.fifth.prompts import CreatureDecision

_MOST_ANSWERS = 40
"""Far more than a turn needs. A wish that achieves nothing must not hold up a table."""


class Tactician(Bot):
    def answer(self, view: View, decision: CreatureDecision) -> Answer:
        if decision.topic == "down":
            return when_down(view, decision.creature)
        outlook = Outlook(view, decision.creature, self.seed)
        if decision.topic in flagwork.TOPICS:
            return flagwork.answer_about_flags(outlook, decision)
        if decision.topic != "turn":
            return reply(outlook, decision, weights_of(outlook))
        warm_up(outlook)
        if outlook.own.budget.answers < _MOST_ANSWERS:
            for wish in wishes(outlook):
                if decision.refusal(wish) is None:
                    return wish
        return Pass()
