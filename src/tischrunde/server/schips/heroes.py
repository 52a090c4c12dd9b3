"""One hero, for their player and the game master: pool, open roll, open questions and offers."""

from tischrunde.core.dice import Formula
from tischrunde.core.text import Percent, Text
from tischrunde.schips.choices import damage_due, deal_options
from tischrunde.schips.commands import AnswerTemptation, Convert, Dismiss, UseGift
from tischrunde.schips.commands.night import death_warning
from tischrunde.schips.commands.spending import BLOCK_CHANCE
from tischrunde.schips.effects.base import ELSEWHERE, Sharing
from tischrunde.schips.effects.lasting import describe_boon
from tischrunde.schips.effects.on_rolls import current_odds
from tischrunde.schips.hero import Hero
from tischrunde.schips.odds import Odds, gift_odds
from tischrunde.schips.offers import Offer, best_of, offers_for
from tischrunde.schips.regeneration import death_chance, morning_after
from tischrunde.schips.rolls import D20Roll, DamageRoll, NightRoll, SkillRoll
from tischrunde.schips.state import State
from tischrunde.schips.terms import ATTRIBUTES, ENERGIES, SURROUNDINGS
from tischrunde.server.live import Message
from tischrunde.words.language import Language
from tischrunde.words.schips_log import describe_omen, describe_request
from tischrunde.words.schips_rolls import roll_detail, roll_title, roll_verdict
from tischrunde.words.schips_sheet import describe_pact, pair

_BLOCK_RISK = Text(
    "These odds allow for the risk of {cases} in {total} that the Schip is blocked.",
    cases=BLOCK_CHANCE.numerator,
    total=BLOCK_CHANCE.denominator,
)


class HeroWriter:
    def __init__(self, state: State, language: Language) -> None:
        self._state, self._lore, self._language = state, state.lore, language

    def _say(self, text: Text | str | None) -> str | None:
        return self._language.sentence(text) if text else None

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
            "energies": {key: [hero.energies[key], most] for key, most in hero.sheet.energies.items()},
            "conditions": hero.conditions,
            "statuses": hero.statuses,
            "penalty": hero.penalty,
            "lockedOut": hero.locked_out,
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
            "roll": self._roll(hero),
            "omen": self._omen(hero),
            "offers": [self._offer(hero, offer) for offer in offers_for(self._state, hero)],
            **self._questions(hero),
        }

    def odds(self, odds: Odds, kind: str) -> Message:
        say, mean = self._language.say, round(float(odds.mean), 2)
        if kind in ("damage", "night"):
            summary = Text("{mean} points on average", mean=mean)
        elif kind == "skill" and odds.success:
            summary = Text("{chance} success, QL {mean} on average", chance=Percent(odds.success), mean=mean)
        else:
            summary = Text("{chance} success", chance=Percent(odds.success))
        chances = [1 - odds.success, *odds.qs] if kind == "skill" else []
        bars = [{"chance": float(chance), "text": say(Percent(chance))} for chance in chances]
        return {"summary": say(summary), "bars": bars}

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
            modifier = [pair(Text("Modifier"), format(hero.camp.modifier, "+"))] * bool(hero.camp.modifier)
            questions["camp"] = {
                "text": say(Text("{what}.", what=[SURROUNDINGS[hero.camp.surroundings], *modifier])),
                "steady": [energy for energy in hero.sheet.steady if energy in hero.energies],
                "warning": say(death_warning(hero, death_chance(hero, hero.camp))),
            }
        return questions

    def _omen(self, hero: Hero) -> Message | None:
        if hero.omen is None:
            return None
        text = describe_omen(hero.omen, self._lore.is_demon(hero.omen.entity), self._lore)
        return {**hero.omen.model_dump(), "use": self._say(self._lore.use_name(hero.omen.use)), "text": self._say(text)}

    def _dice(self, hero: Hero) -> list[Message]:
        say = self._language.say
        match hero.roll:
            case SkillRoll() as roll:
                skill = hero.sheet.skills().get(roll.skill)
                names = [ATTRIBUTES[key] for key in skill.attributes] if skill else ["≤"] * 3
                return [
                    {"sides": 20, "face": face, "label": say(pair(name, target)), "over": max(face - target, 0)}
                    for face, target, name in zip(roll.dice, roll.targets, names, strict=True)
                ]
            case D20Roll() as roll:
                return [{"sides": 20, "face": roll.die, "label": f"≤ {roll.target}", "over": 0}]
            case DamageRoll() as roll:
                return [{"sides": roll.sides, "face": face, "label": "", "over": 0} for face in roll.dice]
            case NightRoll() as roll:
                results = morning_after(hero, roll.camp, roll.dice).results
                labels = {key: say(pair(ENERGIES[key], format(result, "+"))) for key, result in results.items()}
                return [{"sides": 6, "face": face, "label": labels[key], "over": 0} for key, face in roll.dice.items()]
        return []

    def _roll(self, hero: Hero) -> Message | None:
        roll = hero.roll
        if roll is None:
            return None
        judged = roll.qs > 0 if isinstance(roll, SkillRoll) else roll.succeeded if isinstance(roll, D20Roll) else None
        dice = [die for die in range(3) if UseGift(hero.id, die).refusal(self._state) is None]
        gifts = [gift_odds(roll, die) for die in dice] if isinstance(roll, SkillRoll) else []
        now = current_odds(hero)
        return {
            "kind": roll.kind,
            "title": self._say(roll_title(roll)),
            "verdict": self._say(roll_verdict(roll)),
            "succeeded": judged,
            "detail": " · ".join(map(self._language.say, roll_detail(roll))),
            "dice": self._dice(hero),
            "odds": now and self.odds(now, roll.kind),
            "gifts": [
                {"die": die, "odds": self.odds(odds, "skill"), "best": index == best_of(gifts)}
                for index, (die, odds) in enumerate(zip(dice, gifts, strict=True))
            ],
            "damage": damage_due(hero),
        }

    def _offer(self, hero: Hero, offer: Offer) -> Message:
        use, say, kind = offer.use, self._say, hero.roll.kind if hero.roll else ""
        return {
            "use": use.id,
            "name": say(use.label),
            "entity": use.entity,
            "text": " ".join(map(self._language.sentence, self._lore.describe(use))),
            "onRoll": use.effect.scope == "roll",
            "tellsMaster": use.effect.narrated or bool(use.text) or use.effect.on == "other",
            "refusal": say(offer.refusal),
            "payments": [
                {
                    "schips": payment.schips,
                    "refusal": say(payment.refusal),
                    "warning": say(payment.warning),
                    "odds": [self.odds(odds, kind) for odds in payment.odds],
                    "risk": say(_BLOCK_RISK) if payment.odds and payment.main in self._lore.entities else None,
                    "best": payment.best,
                }
                for payment in offer.payments
            ],
            "aims": [self._aim(hero, target, dice) for target, dice in offer.aims],
            "shares": self._sharing(offer.shares),
            "shed": self._sharing(offer.shed),
        }

    def _aim(self, hero: Hero, target: str, dice: tuple[int, ...]) -> Message:
        state = self._state
        aimed = state.heroes.get(target) if target else hero
        fighter = state.fight.fighter(target) if state.fight else None
        name = self._say(Text("someone else")) if target == ELSEWHERE else target and (aimed or fighter or hero).name
        shown = self._dice(aimed) if aimed and dice else []
        return {"target": target, "dice": dice, "name": name, "faces": [shown[index] for index in dice]}

    def _sharing(self, sharing: Sharing | None) -> Message | None:
        if sharing is None:
            return None
        slots = [{"key": key, "name": self._say(label), "most": most} for key, (label, most) in sharing.slots.items()]
        return {"total": sharing.total, "slots": slots}
