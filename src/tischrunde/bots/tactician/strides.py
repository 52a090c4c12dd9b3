"""The ways in which a creature can move further or more safely in this turn."""

from dataclasses import dataclass
from functools import lru_cache

from tischrunde.bots.situation import Situation
from tischrunde.bots.tactician.menu import SIDE_COSTS, Menu, menu_of
from tischrunde.fifth.action import Action
from tischrunde.fifth.terms import Cost


@dataclass(frozen=True, slots=True)
class Stride:
    action: Action
    cost: Cost
    price: float
    feet: int
    disengages: bool


def strides(situation: Situation) -> list[Stride]:
    """Those that leave the action free come first, then the cheapest."""
    return _strides(menu_of(situation, "harmless")[0], situation.own.speed, bool(situation.own.concentration))


@lru_cache(1024)
def _strides(menu: Menu, speed: int, concentrating: bool) -> list[Stride]:
    found = [
        Stride(deed.action, deed.cost, entry.price, speed * bool(deed.gains_feet), deed.disengages)
        for entry in menu.entries
        if (deed := entry.deed).gains_feet or deed.disengages
        if not (entry.first or (deed.concentrates and concentrating))
    ]
    return sorted(found, key=lambda stride: (stride.cost not in SIDE_COSTS, stride.price))
