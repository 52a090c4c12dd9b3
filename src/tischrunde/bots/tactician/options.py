"""What a creature could do now, and what that is worth in expected hit points. docs/appraisal.md has the method."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter

from tischrunde.bots.situation import Situation
from tischrunde.bots.tactician.aid import Aid
from tischrunde.bots.tactician.appraiser import Appraiser, Option
from tischrunde.bots.tactician.knowledge import warm_up
from tischrunde.bots.tactician.menu import Menu, menu_of
from tischrunde.bots.tactician.replies import reply
from tischrunde.bots.tactician.threats import Threat, threat
from tischrunde.ctf.rehearsal.reading import chance
from tischrunde.ctf.rehearsal.stage import USUAL_AC
from tischrunde.fifth.action import Action
from tischrunde.fifth.prompts import CreatureDecision
from tischrunde.fifth.terms import Cost
from tischrunde.grid.squares import SQUARE_FEET, Square

__all__ = [
    "Option", "Stance", "Stride", "Threat", "first_legal", "options", "reply", "reviving_range", "stance", "strides",
    "threat", "warm_up",
]  # fmt: skip

_SIDE_COSTS = (Cost.BONUS, Cost.FREE)
_NO_WEIGHTS: Mapping[str, float] = {}
_WORTH = attrgetter("worth")
_LEAST_SHOT_FEET = 30
_FAR_ENOUGH = 0.8
"""Of its melee damage, what a creature must deal from afar to stay there."""


@dataclass(frozen=True, slots=True)
class Stride:
    """A way to move further or more safely in this turn."""

    action: Action
    cost: Cost
    price: float
    feet: int = 0
    disengages: bool = False
    teleports: int = 0
    """Its range. The action's `square` is left to fill in."""


@dataclass(frozen=True, slots=True)
class Stance:
    feet: int
    """The range that it best fights from."""
    melee: float
    """The expected damage of an action that spends nothing."""
    ranged: float


def options(
    situation: Situation, weights: Mapping[str, float] | None = None, *, square: Square | None = None, slack: int = 0
) -> list[Option]:
    """All that is worth its price, in the order to play it. An option is likely to be legal, but not sure to be.

    `weights` say how much each enemy or friend counts. With `square` the creature is taken to stand there, and with
    `slack` to be able to come so many feet nearer to a target.
    """
    menu, marked = menu_of(situation, "all" if situation.enemies else "harmless")
    fights = situation.enemies and (menu.blows or menu.blasts)
    if not (fights or menu.aids or menu.tricks):
        return []
    appraiser = Appraiser(situation, weights or _NO_WEIGHTS, square, slack)
    if fights:
        appraiser.add_blows(menu, marked)
        appraiser.add_blasts(menu)
    if menu.aids or menu.tricks:
        aid = Aid(appraiser, _stance(menu).feet if situation.can_act else _LEAST_SHOT_FEET)
        aid.add_aids(menu)
        if menu.tricks:
            aid.add_tricks(menu, _further_action(situation, menu, weights, square))
    return _in_order(appraiser.found)


def _further_action(
    situation: Situation, menu: Menu, weights: Mapping[str, float] | None, square: Square | None
) -> float:
    if not any(entry.deed.gains_action for entry in menu.tricks):
        return 0
    fresh, marked = menu_of(situation, "all", fresh=True)
    appraiser = Appraiser(situation, weights or _NO_WEIGHTS, square, 0)
    appraiser.add_blows(fresh, marked)
    appraiser.add_blasts(fresh)
    return max((option.worth for option in appraiser.found if option.cost not in _SIDE_COSTS), default=0)


def _in_order(found: list[Option]) -> list[Option]:
    """The best first, but for what prepares the action and has no better rival for the bonus action."""
    found.sort(key=_WORTH, reverse=True)
    preparing = [option for option in found if option.entry.prepares and option.worth > 0]
    rest = [option for option in found if option.worth > 0 and not option.entry.prepares]
    if not preparing:
        return rest
    main = [option for option in rest if option.cost not in _SIDE_COSTS]
    plain = next((option.worth for option in main if not option.entry.great_spell), 0)
    rival = next((option.worth for option in rest if option.cost is Cost.BONUS), 0)
    for option in preparing:
        if main and option.entry.great_spell:  # It leaves the action no spell but a cantrip.
            option.worth -= main[0].worth - plain
    preparing.sort(key=_WORTH, reverse=True)
    first = [option for option in preparing if option.worth > rival]
    return first + rest + [option for option in preparing if 0 < option.worth <= rival]


def first_legal(found: Iterable[Option], decision: CreatureDecision) -> Option | None:
    return next((option for option in found if decision.refusal(option.action) is None), None)


def strides(situation: Situation) -> list[Stride]:
    """Those that leave the action free come first, then the cheapest."""
    return _strides(menu_of(situation, "harmless")[0], situation.own.speed, bool(situation.own.concentration))


@lru_cache(1024)
def _strides(menu: Menu, speed: int, concentrating: bool) -> list[Stride]:
    found = [
        Stride(
            deed.action,
            deed.cost,
            entry.price,
            speed * bool(deed.gains_feet),
            deed.disengages,
            deed.feet * deed.teleports,
        )
        for entry in menu.entries
        if (deed := entry.deed).gains_feet or deed.disengages or deed.teleports
        if not (entry.first or (deed.concentrates and concentrating))
    ]
    return sorted(found, key=lambda stride: (stride.cost not in _SIDE_COSTS, stride.price))


def stance(situation: Situation) -> Stance:
    return _stance(menu_of(situation, "at-will", fresh=True)[0])


@lru_cache(4096)
def _stance(menu: Menu) -> Stance:
    melee, ranged = (0.0, SQUARE_FEET), (0.0, 0)
    for entry in menu.blows:
        deed, harm = entry.deed, entry.deed.harm
        if harm and not deed.spends and deed.cost not in _SIDE_COSTS:
            odds = 0.55 if harm.bonus is None else chance(USUAL_AC - harm.bonus)
            damage = odds * (harm.damage * entry.times + harm.beset / 2) - entry.price
            if deed.reach or deed.feet < _LEAST_SHOT_FEET:
                melee = max(melee, (damage, deed.reach or deed.feet))
            else:
                ranged = max(ranged, (damage, deed.feet))
    return Stance((ranged if ranged[0] and ranged[0] >= _FAR_ENOUGH * melee[0] else melee)[1], melee[0], ranged[0])


def reviving_range(situation: Situation) -> int:
    """From how far it could get a fallen friend up in this turn, or 0 if it cannot."""
    healers = (entry.deed for entry in menu_of(situation, "harmless")[0].aids)
    return max((deed.feet for deed in healers if deed.for_friend and deed.for_friend.healing), default=0)
