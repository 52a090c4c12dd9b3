"""Counts finished matches into a tally, from their events."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from tischrunde.core.event import digest
from tischrunde.ctf.match import Match
from tischrunde.ctf.summary import summarise
from tischrunde.fifth.terms import NPCS
from tischrunde.grid.squares import Square, feet_between
from tischrunde.lab.job import Fixture
from tischrunde.lab.tally import NO_HQ, Question, Tally

_PLACING = frozenset({"step", "appear", "teleported"})
_APART = "npcs-apart"
"""A side under which a summary gives each NPC a row of its own."""


@dataclass(frozen=True, slots=True)
class Ending:
    hqs: dict[str, int]
    first: str
    winner: str | None


def count_match(tally: Tally, match: Match, fixture: Fixture) -> Ending:
    assert match.result is not None
    tally.matches += 1
    tally.turns += match.turns
    tally.checksum += int(sha256(f"{fixture.number}/{digest(match.events)}".encode()).hexdigest(), 16)
    tally.endings[match.result.reason, match.rounds] += 1
    _count_deeds(tally, match)
    _count_places(tally, match, fixture)

    pcs = match.characters
    first = next(pcs[e.facts["actor"]] for e in match.events if e.kind == "turn" and e.facts["actor"] in pcs)
    tally.began[first] += 1
    return Ending(fixture.hqs, first, match.result.winner)


def count_set(tally: Tally, outcomes: Sequence[Ending]) -> None:
    decided: Counter[Question] = Counter()
    won: Counter[Question] = Counter()
    for outcome in outcomes:
        for team, hq in outcome.hqs.items() if outcome.winner else ():
            questions: list[Question] = [("team", team), ("hq", hq), ("seat", team, hq), ("first", outcome.first, team)]
            decided.update(questions)
            if team == outcome.winner:
                won.update(questions)
    tally.sets.update((question, won[question], count) for question, count in decided.items())


def _count_deeds(tally: Tally, match: Match) -> None:
    cast, pcs = match.cast, match.characters
    apart = {key: (name, _APART if side == NPCS else side, kind) for key, (name, side, kind) in cast.items()}
    for row in summarise(match.events, apart).rows:
        _, side, kind = cast[row.id]
        for column, count in row.counts.items():
            if count:
                tally.deeds[side, row.id if row.id in pcs else kind, column] += count


def _count_places(tally: Tally, match: Match, fixture: Fixture) -> None:
    homes = {pc: fixture.hqs[team] for pc, team in match.characters.items()}
    cast, untaken = match.cast, dict(enumerate(place.at for place in match.scenario.treasures))
    squares: dict[str, Square] = {}
    carriers: dict[str, str] = {}

    def square_of(creature: str) -> Square:
        if creature not in squares:  # It has neither moved nor been seen.
            return Match.new(match.scenario, fixture.seed, hqs=fixture.hqs).full_view().figures[creature].square
        return squares[creature]

    for event in match.events:
        kind, facts = event.kind, event.facts
        if kind in _PLACING:
            mover, square = facts["actor"], facts["square"]
            squares[mover] = square
            if kind == "step" and mover in homes:
                tally.routes[homes[mover], square] += 1
                if carriers and mover in carriers.values():
                    tally.flag_routes[square] += 1
        elif kind == "pushed":
            squares[facts["target"]] = facts["square"]
        elif kind == "attack":
            if facts["target"] in homes and cast[facts["actor"]][1] == NPCS:
                tally.npc_attacks[homes[facts["target"]]] += 1
        elif kind == "down":
            tally.falls[homes[facts["target"]], square_of(facts["target"])] += 1
        elif kind == "flag-taken":
            carriers[facts["flag"]] = facts["actor"]
        elif kind == "flag-dropped":
            carriers.pop(facts["flag"], None)
        elif kind == "treasure":
            at = square_of(facts["actor"])
            *_, index = min((feet_between(place, at), place != at, index) for index, place in untaken.items())
            del untaken[index]
            tally.treasures[index, fixture.hqs.get(cast[facts["actor"]][1], NO_HQ)] += 1
            tally.items[facts["item"]] += 1
