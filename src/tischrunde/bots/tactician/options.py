"""What a creature could do now, and what that is worth in expected hit points."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from tischrunde.bots import talents
from tischrunde.bots.situation import Situation
from tischrunde.core.decision import Answer
from tischrunde.ctf.views import Figure, View
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.basic import Dash, Disengage
from tischrunde.fifth.decisions import Pass
from tischrunde.fifth.items import WEAPONS
from tischrunde.fifth.prompts import CreatureDecision
from tischrunde.fifth.terms import Cost
from tischrunde.grid.squares import SQUARE_FEET, Square


@dataclass(slots=True)
class Option:
    action: Action
    worth: float
    cost: Cost
    target: str
    feet: int


@dataclass(frozen=True, slots=True)
class Stride:
    action: Action
    cost: Cost
    price: float
    feet: int = 0
    disengages: bool = False
    teleports: int = 0


@dataclass(frozen=True, slots=True)
class Stance:
    feet: int
    melee: float
    ranged: float


@dataclass(frozen=True, slots=True)
class Threat:
    damage: float
    reach: int
    feet: int
    speed: int
    hp: float
    ac: int


def options(
    situation: Situation, weights: Mapping[str, float] | None = None, *, square: Square | None = None, slack: int = 0
) -> list[Option]:
    found = [
        Option(action, 5 * (weights or {}).get(enemy.id, 1) / (1 + rank / 10), Cost.ATTACK, enemy.id, SQUARE_FEET)
        for enemy in (situation.enemies if situation.can_act else ())
        for rank, action in enumerate(situation.attacks(enemy))
    ]
    return sorted(found, key=lambda option: -option.worth)


def first_legal(found: Iterable[Option], decision: CreatureDecision) -> Option | None:
    return next((option for option in found if decision.refusal(option.action) is None), None)


def strides(situation: Situation) -> list[Stride]:
    speed = situation.own.speed
    found = [Stride(action, Cost.BONUS, 0, speed) for action in talents.hurry(situation)]
    if situation.can_act:
        found += Stride(Dash(), Cost.QUICK_ACTION, 0, speed), Stride(Disengage(), Cost.QUICK_ACTION, 0, 0, True)
    return found


def stance(situation: Situation) -> Stance:
    seen = threat(situation, situation.me)
    return Stance(60 if situation.own.spells else seen.feet, seen.damage, seen.damage)


def reviving_range(situation: Situation) -> int:
    return 0


def threat(situation: Situation, figure: Figure) -> Threat:
    ranges = (WEAPONS[item].range for item in figure.gear if item in WEAPONS)
    return Threat(4, SQUARE_FEET, max((feet[0] for feet in ranges if feet), default=SQUARE_FEET), 30, 10, 14)


def reply(situation: Situation, decision: CreatureDecision, weights: Mapping[str, float] | None = None) -> Answer:
    if decision.topic == "readied":
        return decision.always() if decision.policy else Pass()
    offer = next(offer for offer in decision.offers() if offer.refusal is None)
    return offer.aim.fill(offer.answer, offer.aim.choices[0]) if offer.aim else offer.answer


def warm_up(view: View) -> None:
    """Rehearse for a side ahead of its first decision."""
