"""What needs no plan, and is the same for the tactician, the rusher and the NPCs."""

from collections.abc import Iterator

from tischrunde.bots.situation import Situation
from tischrunde.core.decision import Answer
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.grapple import Escape
from tischrunde.fifth.actions.move import StandUp
from tischrunde.fifth.decisions import Pass
from tischrunde.fifth.prompts import CreatureDecision


def get_loose(situation: Situation) -> Iterator[Action]:
    if "prone" in situation.me.conditions:
        yield StandUp()
    if "grappled" in situation.me.conditions:
        yield from (Escape(enemy.id) for enemy in situation.enemies)


def when_triggered(readied: CreatureDecision) -> Answer:
    """A person may have readied it, and only a blow at the trigger needs no plan."""
    return readied.always() if readied.policy else Pass()
