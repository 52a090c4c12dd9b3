"""One hero, for their player and the game master: sheet, pool and open questions."""

from tischrunde.core.dice import Formula
from tischrunde.core.text import Text
from tischrunde.schips.choices import deal_options
from tischrunde.schips.commands import AnswerTemptation, Convert, Dismiss
from tischrunde.schips.commands.night import death_warning
from tischrunde.schips.effects.lasting import describe_boon
from tischrunde.schips.hero import Hero
from tischrunde.schips.regeneration import death_chance
from tischrunde.schips.terms import ATTRIBUTES
from tischrunde.server.live import Message
from tischrunde.server.schips.rolls import RollWriter
from tischrunde.words.schips_rolls import (
    describe_camp,
    describe_request,
)
from tischrunde.words.schips_sheet import describe_pact


class HeroWriter(RollWriter):
    def sheet(self, hero: Hero) -> Message:
        sheet = hero.sheet
        return {
            "data": sheet.model_dump(mode="json"),
            "attributes": {key: sheet.attribute(key) for key in ATTRIBUTES},
            "skills": [
                {
                    "key": skill.key,
                    "name": self._say(skill.label),
                    "group": skill.group,
                    "attributes": skill.attributes,
                    "value": skill.value,
                    "gifted": skill.gifted,
                    "inept": skill.inept,
                }
                for skill in sheet.skills().values()
            ],
            "damage": {w.name: self._language.say(Formula.parse(w.damage)) for w in sheet.weapons if w.damage},
        }

    def hero(self, hero: Hero) -> Message:
        lore, say = self._lore, self._say
        return {
            "id": hero.id,
            "name": hero.name,
            "dead": hero.dead,
            "most": hero.sheet.schips,
            "pool": hero.pool,
            "purse": [{"kind": kind, "refusal": say(lore.unusable(hero, kind))} for kind in hero.purse],
            "energies": {key: [hero.energies[key], *hero.span_of(key)] for key in hero.sheet.energies},
            "conditions": hero.conditions,
            "statuses": hero.statuses,
            "penalty": hero.penalty,
            "lockedOut": hero.locked_out,
            "canBless": hero.can_bless,
            "makel": hero.has_makel,
            "marked": hero.marked,
            "pact": say(describe_pact(hero.sheet, lore)),
            "convert": hero.sheet.patron
            and {"to": hero.sheet.patron, "refusal": say(Convert(hero.id).refusal(self._state))},
            "blocked": bool(hero.blocked),
            "boons": [
                {
                    "source": boon.source,
                    "name": say(lore.use_name(boon.source)),
                    "text": self._language.say(describe_boon(boon)),
                    "own": Dismiss(hero.id, boon.source).permits(self._state, hero.id),
                }
                for boon in hero.boons
            ],
            "requests": [say(describe_request(r.use, r.target, r.note, lore)) for r in hero.requests],
            "roll": self.roll(hero),
            "omen": self.omen(hero),
            "offers": self.offers(hero),
            **self._questions(hero),
        }

    def _questions(self, hero: Hero) -> Message:
        state, say = self._state, self._say
        questions: Message = dict.fromkeys(("substitution", "temptation", "deal", "camp"))
        if hero.substitution:
            questions["substitution"] = hero.substitution.model_dump()
        if hero.temptation:
            refusal = say(AnswerTemptation(hero.id, accept=True).refusal(state))
            questions["temptation"] = {**hero.temptation.model_dump(), "refusal": refusal}
        if hero.deal:
            questions["deal"] = {"kind": hero.deal, "left": hero.room, "options": deal_options(state, hero)}
        if hero.camp:
            questions["camp"] = {
                "text": say(Text("{what}.", what=describe_camp(hero.camp))),
                "steady": [energy for energy in hero.sheet.steady if energy in hero.energies],
                "warning": say(death_warning(hero, death_chance(hero, hero.camp))),
            }
        return questions
