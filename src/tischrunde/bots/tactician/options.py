"""What a creature could do now, and what that is worth in expected hit points. docs/appraisal.md has the method."""

from collections.abc import Mapping
from operator import attrgetter

from tischrunde.bots.situation import Situation
from tischrunde.bots.tactician.aid import Aid
from tischrunde.bots.tactician.appraiser import Appraiser, Option
from tischrunde.bots.tactician.menu import SIDE_COSTS, Menu, menu_of
from tischrunde.bots.tactician.stance import LEAST_SHOT_FEET, stance_with
from tischrunde.fifth.terms import Cost

_NO_WEIGHTS: Mapping[str, float] = {}
_WORTH = attrgetter("worth")


def options(situation: Situation, weights: Mapping[str, float] | None = None, *, slack: int = 0) -> list[Option]:
    """All that is worth its price, in the order to play it. An option is likely to be legal, but not sure to be.

    `weights` say how much each enemy or friend counts. With `slack` the creature is taken to be able to come so many
    feet nearer to a target.
    """
    menu, marked = menu_of(situation, "all" if situation.enemies else "harmless")
    fights = situation.enemies and (menu.blows or menu.blasts)
    if not (fights or menu.aids or menu.tricks):
        return []
    appraiser = Appraiser(situation, weights or _NO_WEIGHTS, slack)
    if fights:
        appraiser.add_blows(menu, marked)
        appraiser.add_blasts(menu)
    if menu.aids or menu.tricks:
        aid = Aid(appraiser, stance_with(menu).feet if situation.can_act else LEAST_SHOT_FEET)
        aid.add_aids(menu)
        if menu.tricks:
            aid.add_tricks(menu, _further_action(situation, menu, weights))
    return _in_order(appraiser.found)


def _further_action(situation: Situation, menu: Menu, weights: Mapping[str, float] | None) -> float:
    if not any(entry.deed.gains_action for entry in menu.tricks):
        return 0
    fresh, marked = menu_of(situation, "all", fresh=True)
    appraiser = Appraiser(situation, weights or _NO_WEIGHTS, 0)
    appraiser.add_blows(fresh, marked)
    appraiser.add_blasts(fresh)
    return max((option.worth for option in appraiser.found if option.cost not in SIDE_COSTS), default=0)


def _in_order(found: list[Option]) -> list[Option]:
    """The best first, but for what prepares the action and has no better rival for the bonus action."""
    found.sort(key=_WORTH, reverse=True)
    preparing = [option for option in found if option.entry.prepares and option.worth > 0]
    rest = [option for option in found if option.worth > 0 and not option.entry.prepares]
    if not preparing:
        return rest
    main = [option for option in rest if option.cost not in SIDE_COSTS]
    plain = next((option.worth for option in main if not option.entry.great_spell), 0)
    rival = next((option.worth for option in rest if option.cost is Cost.BONUS), 0)
    for option in preparing:
        if main and option.entry.great_spell:  # It leaves the action no spell but a cantrip.
            option.worth -= main[0].worth - plain
    preparing.sort(key=_WORTH, reverse=True)
    first = [option for option in preparing if option.worth > rival]
    return first + rest + [option for option in preparing if 0 < option.worth <= rival]
