"""The bonuses that a character sheet lists, without what effects add to a roll."""

from tischrunde.ctf.viewing.views import Insight
from tischrunde.fifth.terms import SKILLS, modifier


def save_bonus(own: Insight, ability: str) -> int:
    return modifier(own.scores[ability]) + own.sheet.proficiency * (ability in own.sheet.saves)


def skill_bonus(own: Insight, skill: str) -> int:
    return modifier(own.scores[SKILLS[skill][0]]) + own.sheet.proficiency * own.sheet.skills.get(skill, 0)
