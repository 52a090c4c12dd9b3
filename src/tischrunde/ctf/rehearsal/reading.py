"""Reads odds and averages off the events of a rehearsal."""

from collections.abc import Iterable, Sequence

from tischrunde.core.event import Event, Facts
from tischrunde.ctf.rehearsal.kit import FOE, ME
from tischrunde.ctf.rehearsal.stage import OPEN_AC, SURE_BONUS, USUAL_AC, USUAL_BONUS
from tischrunde.fifth.combat.rolls import Part

FAILS_A_SAVE = 0.55


def chance(needed: float, edge: int = 0) -> float:
    """That a d20 shows at least so much."""
    single = min(max((21 - needed) / 20, 0.05), 0.95)
    return single if not edge else 1 - (1 - single) ** 2 if edge > 0 else single**2


def facts_of(events: Iterable[Event], kind: str, **wanted: object) -> list[Facts]:
    return [e.facts for e in events if e.kind == kind and all(e.facts.get(k) == v for k, v in wanted.items())]


def _average(parts: Iterable[Part]) -> float:
    """Loaded dice round up."""
    total = 0.0
    for _, value, sides, results in parts:
        excess = sum(results) - len(results) * (sides + 1) / 2
        total += value - excess if value > 0 else value + excess
    return total


def amount_in(facts: Facts) -> float:
    """Of damage or healing, had the dice shown their true average."""
    rolled = sum(part[1] for part in facts["parts"])
    return float(facts["amount"] * _average(facts["parts"]) / rolled) if rolled > 0 else 0


def total(events: Iterable[Event], kind: str, target: str) -> float:
    return sum(map(amount_in, facts_of(events, kind, target=target)))


def bonus_in(roll: Facts) -> float:
    return _average(roll["parts"])


def edge_in(roll: Facts) -> int:
    """An archer in a real fight would not stand where the rehearsal puts it."""
    return bool(roll["advantage"]) - any(reason != "enemy-close" for reason in roll["disadvantage"])


def expected_damage(events: Sequence[Event], victim: str) -> float:
    """With each blow weighed by the chance that it would have had between usual creatures."""
    expected, hits, fails = 0.0, 1.0, 1.0
    for event in events:
        facts = event.facts
        if event.kind == "attack" and facts["target"] == victim:
            bonus = bonus_in(facts["roll"]) + (0 if facts["actor"] == ME else USUAL_BONUS - SURE_BONUS)
            ac = facts["ac"] + (USUAL_AC - OPEN_AC if victim == FOE else 0)
            hits, fails = chance(ac - bonus, edge_in(facts["roll"])), 1
        elif event.kind == "save" and facts["actor"] == victim == FOE:
            fails = (1 + FAILS_A_SAVE) / 2
        elif event.kind == "damage" and facts["target"] == victim:
            expected += hits * fails * amount_in(facts)
    return expected
