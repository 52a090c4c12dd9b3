"""The class features that simply add to a fight or a run. Those that are asked about need nothing here."""

from collections.abc import Iterator

from tischrunde.bots.situation import Situation
from tischrunde.ctf.viewing.views import Figure, Insight
from tischrunde.fifth.action import Action
from tischrunde.fifth.content.features.barbarian import EnterRage
from tischrunde.fifth.content.features.fighter import CatchBreath, Surge
from tischrunde.fifth.content.features.ki import Flurry
from tischrunde.fifth.content.features.manoeuvres import QuickDeed
from tischrunde.fifth.content.features.monk import MartialStrike
from tischrunde.grid.squares import SQUARE_FEET


def may_follow_up(own: Insight) -> bool:
    """Whether a turn can go on without movement and action."""
    features = own.sheet.features
    return "cunning-action" in features or (
        own.budget.attacked and ("martial-arts" in features or "action-surge" in features)
    )


def before_blows(situation: Situation, enemy: Figure) -> Iterator[Action]:
    if "rage" in situation.own.resources and situation.feet_to(enemy) <= SQUARE_FEET:
        yield EnterRage()


def after_blows(situation: Situation) -> Iterator[Action]:
    own = situation.own
    enemy = situation.enemies[0] if situation.enemies else None
    if enemy and situation.feet_to(enemy) <= SQUARE_FEET:
        if "martial-arts" in own.sheet.features:
            yield from (Flurry(enemy.id), MartialStrike(enemy.id))
        if "action-surge" in own.resources and not situation.can_act:
            yield Surge()


def recover(situation: Situation) -> Iterator[Action]:
    if "second-wind" in situation.own.resources:
        yield CatchBreath()


def hurry(situation: Situation) -> Iterator[Action]:
    if "cunning-action" in situation.own.sheet.features and situation.own.speed and not situation.own.movement:
        yield QuickDeed("cunning-action", "dash")
