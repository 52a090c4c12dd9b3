"""What a hero could do with a Schip now, what it would buy, and why the rest is not possible."""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations

from tischrunde.core.text import Text
from tischrunde.schips.commands.restrictions import (
    after_demon_die,
    aims,
    costs_of,
    demon_warning,
    payment_refusal,
    shedding,
    use_refusal,
)
from tischrunde.schips.commands.spending import BLOCK_CHANCE
from tischrunde.schips.effects.base import Sharing
from tischrunde.schips.effects.on_rolls import current_odds
from tischrunde.schips.hero import Hero
from tischrunde.schips.lore import Lore, Use
from tischrunde.schips.odds import Odds
from tischrunde.schips.state import State


@dataclass(slots=True)
class Payment:
    schips: tuple[str, ...]
    """The main one first."""
    refusal: Text | None
    warning: Text | None = None
    special: bool = False
    """The two special dice are rolled, so it can be blocked."""
    penalty: int | None = None
    """The regeneration penalty afterwards, if it raises that."""
    odds: list[Odds] = field(default_factory=list)
    """Of the hero's open roll, for each of the offer's aims; with the risk of a block counted in."""

    @property
    def main(self) -> str:
        """Empty for a free use."""
        return self.schips[0] if self.schips else ""

    @property
    def best(self) -> int:
        """The aim that succeeds most often and then has the highest mean."""
        return best_of(self.odds)


@dataclass(slots=True)
class Offer:
    use: Use
    refusal: Text | None
    payments: list[Payment] = field(default_factory=list)
    aims: list[tuple[str, tuple[int, ...]]] = field(default_factory=list)
    """The possible `target` and `dice` of `Spend`."""
    shares: Sharing | None = None
    shed: Sharing | None = None


def _merit(odds: Odds) -> tuple[Fraction, Fraction]:
    return odds.success, odds.mean


def best_of(odds: list[Odds]) -> int:
    return max(range(len(odds)), key=lambda index: _merit(odds[index]), default=0)


def offers_for(state: State, hero: Hero) -> list[Offer]:
    """The special uses of the Schips held, the regular uses, and the hero's fate abilities; the most useful first."""
    lore = state.lore
    uses = [use for use in lore.uses.values() if use.entity in hero.pool]
    uses += [use for use in lore.uses.values() if use.costs and (use.regular or use.id in hero.sheet.abilities)]
    warning = demon_warning(hero) if any(map(lore.is_demon, hero.pool)) else None
    now = current_odds(hero)
    offers = [_offer(state, lore, hero, use, warning) for use in uses]
    return sorted(offers, key=lambda offer: _usefulness(offer, now), reverse=True)


def _usefulness(offer: Offer, now: Odds | None) -> tuple[int, Fraction | int, Fraction | int]:
    """What improves the open roll leads, and what is likely to spoil it comes after all that does not concern it."""
    best = max((_merit(odds) for payment in offer.payments for odds in payment.odds), default=None)
    if best is None or now is None:
        return 2 if offer.use.effect.scope == "roll" else 1, 1, 0
    return 2 if best > _merit(now) else 0, *best


def _offer(state: State, lore: Lore, hero: Hero, use: Use, warning: Text | None) -> Offer:
    if refusal := use_refusal(state, lore, hero, use):
        return Offer(use, refusal)
    payments = [Payment(pay, payment_refusal(lore, hero, use, pay)) for pay in _ways_to_pay(lore, hero, use)]
    if all(payment.refusal for payment in payments):
        return Offer(use, payments[0].refusal if payments else Text("{name} has too few Schips.", name=hero.name))
    offer = Offer(use, None, payments, aims(state, lore, hero, use), use.effect.sharing(state, hero))
    offer.shed = shedding(lore, hero, use)
    mains = {payment.main for payment in payments if payment.refusal is None}
    bought = {main: _bought(lore, hero, offer, main) for main in mains}
    for payment in payments:
        if payment.refusal is None:
            payment.special, payment.odds = payment.main in lore.entities, bought[payment.main]
            if lore.is_demon(payment.main):
                payment.warning, payment.penalty = warning, after_demon_die(hero).penalty
    return offer


def _ways_to_pay(lore: Lore, hero: Hero, use: Use) -> list[tuple[str, ...]]:
    ways: list[tuple[str, ...]] = []
    for cost in costs_of(lore, hero, use):
        for schips in combinations(sorted(hero.purse, key=lambda kind: (kind in lore.entities, kind)), cost):
            mains = [index for index, kind in enumerate(schips) if kind in lore.entities]
            ways += [(schips[main], *schips[:main], *schips[main + 1 :]) for main in mains] or [schips]
    return [way for way in dict.fromkeys(ways) if not use.entity or way[:1] in ((), (use.entity,))]


def _bought(lore: Lore, hero: Hero, offer: Offer, main: str) -> list[Odds]:
    entity, effect = lore.entities.get(main), offer.use.effect
    if effect.scope != "roll":
        return []
    hero = after_demon_die(hero) if lore.is_demon(main) else hero
    without, bought = current_odds(hero), []
    for _, dice in offer.aims:
        odds = effect.odds(hero, dice, repeated=False)
        if odds is None or without is None:
            return []
        if entity and entity.repeats_from and offer.use.repeatable:
            odds = odds.mixed(effect.odds(hero, dice, repeated=True) or odds, Fraction(7 - entity.repeats_from, 6))
        bought.append(odds.mixed(without, BLOCK_CHANCE) if entity else odds)
    return bought
