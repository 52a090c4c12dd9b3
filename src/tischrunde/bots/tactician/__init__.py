"""The default bot. It plays the objective as a team, and values its options by what their effects do."""

from collections.abc import Iterator

from tischrunde.bots.base import Bot
from tischrunde.bots.tactician import flagwork
from tischrunde.bots.tactician.fighting import strike, take_position, weights_of
from tischrunde.bots.tactician.footwork import march
from tischrunde.bots.tactician.missions import mission_of, open_errands
from tischrunde.bots.tactician.options import options, reply
from tischrunde.bots.tactician.outlook import Outlook
from tischrunde.bots.travel import leave_lava
from tischrunde.core.decision import Answer
from tischrunde.ctf.spoils import TakeTreasure
from tischrunde.ctf.variants import variants
from tischrunde.ctf.views import View
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.basic import Dodge
from tischrunde.fifth.actions.grapple import Escape
from tischrunde.fifth.actions.move import StandUp
from tischrunde.fifth.decisions import Pass
from tischrunde.fifth.prompts import Choose, CreatureDecision

_MOST_ANSWERS = 40


class Tactician(Bot):
    def answer(self, view: View, decision: CreatureDecision) -> Answer:
        if decision.topic == "down":
            return Choose("concede" if variants()[view.variant].concedes else "roll")
        outlook = Outlook(view, decision.creature, self.seed)
        if decision.topic in flagwork.TOPICS:
            return flagwork.answer_about_flags(outlook, decision)
        if decision.topic != "turn":
            return reply(outlook, decision, weights_of(outlook))
        if outlook.own.budget.answers >= _MOST_ANSWERS:
            return Pass()
        return next((wish for wish in _wishes(outlook) if decision.refusal(wish) is None), Pass())


def _wishes(outlook: Outlook) -> Iterator[Action]:
    view, me, own = outlook.view, outlook.me, outlook.own
    if "prone" in me.conditions:
        yield StandUp()
    if "grappled" in me.conditions:
        yield from (Escape(enemy.id) for enemy in outlook.enemies)
    yield from leave_lava(outlook)
    errands = open_errands(view)
    if me.is_pc:
        yield from flagwork.handle_flags(outlook, errands)
    if me.square in view.treasures and own.budget.interaction:
        yield TakeTreasure()
    mission = mission_of(outlook, errands)
    arrived = mission.goals & outlook.here and not own.clinging
    if mission.role == "rest" and arrived:
        yield Pass()
    if outlook.can_act:
        yield from outlook.rearm()
    if outlook.enemies or outlook.fallen or own.hp * 2 <= own.max_hp:
        yield from strike(outlook, mission)
    contact = outlook.rivals and outlook.feet_to(outlook.rivals[0]) <= 60
    if contact and not outlook.can_act and mission.haste < 2 and mission.role != "carry" and not own.budget.dashes:
        if outlook.steps:
            yield from take_position(outlook, mission)
        return
    if mission.role == "fetch":
        yield from flagwork.pass_over(outlook, mission.goals)
    if not arrived:
        yield from march(outlook, mission.goals, mission.haste, daring=mission.haste > 5)
    if outlook.can_act and outlook.enemies:
        yield from (option.action for option in options(outlook, weights_of(outlook)))
        yield Dodge()
