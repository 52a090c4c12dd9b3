"""Whether a creature would rather fight hand to hand or from afar."""

from dataclasses import dataclass
from functools import lru_cache

from tischrunde.bots.situation import Situation
from tischrunde.bots.tactician.menu import SIDE_COSTS, Menu, menu_of
from tischrunde.ctf.rehearsal.reading import chance
from tischrunde.ctf.rehearsal.stage import USUAL_AC
from tischrunde.grid.squares import SQUARE_FEET

LEAST_SHOT_FEET = 30
_FAR_ENOUGH = 0.8
"""Of its melee damage, what a creature must deal from afar to stay there."""


@dataclass(frozen=True, slots=True)
class Stance:
    feet: int
    """The range that it best fights from."""
    melee: float
    """The expected damage of an action that spends nothing."""
    ranged: float


def stance(situation: Situation) -> Stance:
    return stance_with(menu_of(situation, "at-will", fresh=True)[0])


@lru_cache(4096)
def stance_with(menu: Menu) -> Stance:
    melee, ranged = (0.0, SQUARE_FEET), (0.0, 0)
    for entry in menu.blows:
        deed, harm = entry.deed, entry.deed.harm
        if harm and not deed.spends and deed.cost not in SIDE_COSTS:
            odds = 0.55 if harm.bonus is None else chance(USUAL_AC - harm.bonus)
            damage = odds * (harm.damage * entry.times + harm.beset / 2) - entry.price
            if deed.reach or deed.feet < LEAST_SHOT_FEET:
                melee = max(melee, (damage, deed.reach or deed.feet))
            else:
                ranged = max(ranged, (damage, deed.feet))
    return Stance((ranged if ranged[0] and ranged[0] >= _FAR_ENOUGH * melee[0] else melee)[1], melee[0], ranged[0])
