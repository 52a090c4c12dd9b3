"""Asking for a check or a save. What follows from the outcome is for the game master to say."""

from tischrunde.core.decision import Flow, answer
from tischrunde.core.text import Text
from tischrunde.ctf.contest import Contest
from tischrunde.ctf.rulings.base import TARGET, Ruling, RulingField
from tischrunde.fifth.combat.rolls import Roll, cast_dice, check, prepare_check, prepare_save, save
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.terms import ABILITIES, SKILLS

_DC = RulingField("dc", Text("DC"), "number", least=1, most=40, default=10)
_SECRET = RulingField("secret", Text("Roll in secret"), "flag", default=False)
_ABILITIES_AND_SKILLS = {**ABILITIES, **{skill: label for skill, (_, label) in SKILLS.items()}}


@answer("rule-check")
class AskCheck(Ruling):
    target: str = ""
    skill: str = ""
    """Or a plain ability."""
    dc: int = 10
    secret: bool = False

    label = Text("Ask for a check")
    fields = (TARGET, RulingField("skill", Text("Ability or skill"), "choice", _ABILITIES_AND_SKILLS), _DC, _SECRET)

    def perform(self, contest: Contest) -> Flow[None]:
        roller = contest.creatures[self.target]
        if not self.secret:
            contest.tell("ruling", target=roller, ruling=self.do, skill=self.skill)
            yield from check(contest, roller, self.skill, self.dc)
            return
        contest.tell_only([], "ruling", target=roller.id, ruling=self.do, skill=self.skill, secret=True)
        roll = _behind_the_screen(contest, roller, prepare_check(contest, roller, self.skill))
        contest.tell_only([], "check", actor=roller.id, skill=self.skill, roll=roll.facts(), dc=self.dc)


@answer("rule-save")
class AskSave(Ruling):
    target: str = ""
    ability: str = ""
    dc: int = 10
    secret: bool = False

    label = Text("Ask for a saving throw")
    fields = (TARGET, RulingField("ability", Text("Ability"), "choice", ABILITIES), _DC, _SECRET)

    def perform(self, contest: Contest) -> Flow[None]:
        roller = contest.creatures[self.target]
        if not self.secret:
            contest.tell("ruling", target=roller, ruling=self.do, ability=self.ability)
            yield from save(contest, roller, self.ability, self.dc, "ruling")
            return
        contest.tell_only([], "ruling", target=roller.id, ruling=self.do, ability=self.ability, secret=True)
        roll = _behind_the_screen(contest, roller, prepare_save(contest, roller, self.ability, "ruling"))
        outcome = {"roll": roll.facts(), "dc": self.dc, "success": roll.meets(self.dc)}
        contest.tell_only([], "save", actor=roller.id, ability=self.ability, purpose="ruling", **outcome)


def _behind_the_screen(contest: Contest, roller: Creature, roll: Roll) -> Roll:
    """Standing bonuses count. Nothing is offered or used up, since the roller's own team would notice that."""
    roll.secret = True
    if not roll.fails_by:
        cast_dice(contest, roller, roll)
    return roll
