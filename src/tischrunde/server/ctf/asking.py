"""Who is to answer what a match waits for."""

from dataclasses import dataclass

from tischrunde.core.decision import Answer
from tischrunde.ctf.match import Match
from tischrunde.fifth.prompts import CreatureDecision
from tischrunde.server.ctf.dice import Die
from tischrunde.server.ctf.seating import Seating


@dataclass(frozen=True, slots=True)
class Asking:
    awaited: Die | CreatureDecision | None = None
    """What a person must answer next."""
    seats: frozenset[str] = frozenset()
    """Those who can."""
    standing: Answer | None = None
    """The answer that a player has settled on once and for all."""


def who_is_asked(match: Match, seating: Seating, die: Die | None) -> Asking:
    if die:
        return Asking(die, deciders(match, seating, die.creature, die.side))
    decision = match.decision
    if decision is None:
        return Asking()
    policy = seating.policies.get(decision.creature, {}).get(decision.policy or "", "ask")
    if policy != "ask" and match.cast[decision.creature][1] == decision.side:
        return Asking(standing=decision.always() if policy == "always" else decision.never())
    seats = deciders(match, seating, decision.creature, decision.side)
    return Asking(decision if seats else None, seats)


def deciders(match: Match, seating: Seating, creature: str, side: str) -> frozenset[str]:
    return frozenset(seating.deciders(creature, side, match.characters.get(creature) == side))
