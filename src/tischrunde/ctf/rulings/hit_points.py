"""Damage and healing, as a number or as dice."""

import re
from dataclasses import dataclass

from tischrunde.core.decision import Flow, answer
from tischrunde.core.dice import Formula
from tischrunde.core.text import Text
from tischrunde.ctf.contest import Contest
from tischrunde.ctf.rulings.base import TARGET, Ruling, RulingField
from tischrunde.fifth.combat.damage import take_damage
from tischrunde.fifth.combat.health import heal
from tischrunde.fifth.combat.rolls import Amount
from tischrunde.fifth.terms import DAMAGE_TYPES, GAME_MASTER

MOST_POINTS, MOST_DICE, MOST_SIDES = 999, 40, 100

_AMOUNT = RulingField("amount", Text("Number or dice"), "text")
# Those of `DAMAGE_TYPES` are worded to follow "takes", which does not suit a list in every language.
_TYPES = {
    "acid": Text("Acid"),
    "bludgeoning": Text("Bludgeoning"),
    "cold": Text("Cold"),
    "fire": Text("Fire"),
    "force": Text("Force"),
    "lightning": Text("Lightning"),
    "necrotic": Text("Necrotic"),
    "piercing": Text("Piercing"),
    "poison": Text("Poison"),
    "psychic": Text("Psychic"),
    "radiant": Text("Radiant"),
    "slashing": Text("Slashing"),
    "thunder": Text("Thunder"),
}


@dataclass(frozen=True)
class _WithAmount(Ruling):
    target: str = ""
    amount: int | str = ""

    def unfit(self, contest: Contest) -> Text | None:
        if _formula(self.amount) is not None:
            return None
        return Text(
            "Give a number from 1 to {most}, or up to {dice} dice, like {example}.",
            most=MOST_POINTS,
            dice=MOST_DICE,
            example=Formula(2, 6, 3),
        )

    def _roll(self, contest: Contest) -> Amount:
        """On the game master's own stream, which shifts no creature's rolls."""
        formula, amount = _formula(self.amount), Amount()
        assert formula is not None
        if results := tuple(contest.dice.roll(formula.sides, GAME_MASTER, "ruling") for _ in range(formula.count)):
            amount.parts.append(("ruling", sum(results), formula.sides, results))
        amount.add("ruling", formula.bonus)
        return amount


@answer("rule-damage")
class DealDamage(_WithAmount):
    type: str = ""
    magical: bool = False

    label = Text("Deal damage")
    fields = (
        TARGET,
        _AMOUNT,
        RulingField("type", Text("Damage type"), "choice", {kind: _TYPES[kind] for kind in DAMAGE_TYPES}),
        RulingField("magical", Text("Magical"), "flag", default=False),
    )

    def perform(self, contest: Contest) -> Flow[None]:
        target = contest.creatures[self.target]
        contest.tell("ruling", target=target, ruling=self.do)
        yield from take_damage(contest, target, self._roll(contest), self.type, magical=self.magical)


@answer("rule-heal")
class Heal(_WithAmount):
    label = Text("Heal")
    fields = (TARGET, _AMOUNT)

    def apply(self, contest: Contest) -> None:
        target = contest.creatures[self.target]
        contest.tell("ruling", target=target, ruling=self.do)
        heal(contest, target, self._roll(contest))


def _formula(amount: int | str) -> Formula | None:
    written = str(amount).strip()
    if re.fullmatch(r"[0-9]{1,4}", written):
        return Formula(0, 1, int(written)) if 1 <= int(written) <= MOST_POINTS else None
    try:
        formula = Formula.parse(written)
    except ValueError:
        return None
    fits = 1 <= formula.count <= MOST_DICE and formula.sides <= MOST_SIDES and abs(formula.bonus) <= MOST_POINTS
    return formula if fits else None
