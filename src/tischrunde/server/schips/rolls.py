"""A hero's open roll, its odds, and what a Schip could make of it."""

from tischrunde.core.text import Percent, Text
from tischrunde.schips.choices import damage_due, gift_options
from tischrunde.schips.commands.spending import BLOCK_CHANCE
from tischrunde.schips.effects.base import ELSEWHERE, Sharing
from tischrunde.schips.hero import Hero
from tischrunde.schips.odds import Odds
from tischrunde.schips.offers import Offer, best_of, offers_for
from tischrunde.schips.regeneration import morning_after
from tischrunde.schips.rolls import D20Roll, DamageRoll, NightRoll, SkillRoll
from tischrunde.schips.state import State
from tischrunde.schips.terms import ATTRIBUTES, ENERGIES
from tischrunde.server.live import Message
from tischrunde.words.language import Language
from tischrunde.words.schips_rolls import describe_omen, roll_detail, roll_title, roll_verdict
from tischrunde.words.schips_sheet import pair

_BLOCK_RISK = Text(
    "These odds allow for the risk of {cases} in {total} that the Schip is blocked.",
    cases=BLOCK_CHANCE.numerator,
    total=BLOCK_CHANCE.denominator,
)


def _price(penalty: int) -> Text:
    return Text(
        "The price, whatever the dice show: no gods’ Schips or blessings, and regeneration −{penalty}, until Schips "
        "regenerate regularly.",
        penalty=penalty,
    )


class RollWriter:
    def __init__(self, state: State, language: Language) -> None:
        self._state, self._lore, self._language = state, state.lore, language

    def _say(self, text: Text | str | None) -> str | None:
        return self._language.sentence(text) if text else None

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

    def omen(self, hero: Hero) -> Message | None:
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

    def roll(self, hero: Hero) -> Message | None:
        roll = hero.roll
        if roll is None:
            return None
        judged = roll.qs > 0 if isinstance(roll, SkillRoll) else roll.succeeded if isinstance(roll, D20Roll) else None
        gifts = gift_options(self._state, hero)
        best = best_of(list(gifts.values()))
        return {
            "kind": roll.kind,
            "title": self._say(roll_title(roll)),
            "verdict": self._say(roll_verdict(roll)),
            "succeeded": judged,
            "detail": " · ".join(map(self._language.say, roll_detail(roll))),
            "dice": self._dice(hero),
            "gifts": [
                {"die": die, "odds": self.odds(odds, "skill"), "best": index == best}
                for index, (die, odds) in enumerate(gifts.items())
            ],
            "damage": damage_due(hero),
        }

    def offers(self, hero: Hero) -> list[Message]:
        return [self._offer(hero, offer) for offer in offers_for(self._state, hero)]

    def _offer(self, hero: Hero, offer: Offer) -> Message:
        use, say, kind = offer.use, self._say, hero.roll.kind if hero.roll else ""
        return {
            "use": use.id,
            "name": say(use.label),
            "entity": use.entity,
            "text": " ".join(map(self._language.sentence, self._lore.describe(use))),
            "tellsMaster": use.concerns_master,
            "refusal": say(offer.refusal),
            "payments": [
                {
                    "schips": payment.schips,
                    "refusal": say(payment.refusal),
                    "warning": say(payment.warning),
                    "odds": [self.odds(odds, kind) for odds in payment.odds],
                    "risk": say(_BLOCK_RISK) if payment.odds and payment.special else None,
                    "price": say(_price(payment.penalty)) if payment.penalty else None,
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
