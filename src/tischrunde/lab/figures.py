"""The findings as plain data, for JSON and CSV, and the tables that the report shares with them."""

from dataclasses import asdict, dataclass
from typing import Any

from tischrunde.core.text import Text
from tischrunde.ctf.match import Match
from tischrunde.ctf.summary import COLUMNS
from tischrunde.fifth.bestiary.monsters import MONSTERS
from tischrunde.fifth.terms import NPCS
from tischrunde.grid.squares import Square, square_name
from tischrunde.lab.findings import Findings
from tischrunde.lab.rates import Rate
from tischrunde.lab.tally import NO_HQ
from tischrunde.lab.verdict import judge
from tischrunde.words.language import Language

_DIGITS = 4


@dataclass(frozen=True, slots=True)
class Record:
    """What a character does in an average match, or all monsters of one kind on one side."""

    id: str
    name: Text
    side: str
    kind: str
    means: dict[str, float]
    """By the columns of a match's summary."""


def records(findings: Findings) -> list[Record]:
    """The characters in the scenario's order, then what rose in the course of a match, then the NPCs."""
    scenario, tally = findings.job.scenario, findings.tally
    match, monsters = Match.new(scenario, 0), scenario.monsters
    placed = {monsters[npc.monster].id: monsters[npc.monster] for npc in scenario.npcs}
    cast = {(side, key): (name, kind) for key, (name, side, kind) in match.cast.items() if key in match.characters}
    others = {(side, key) for side, key, _ in tally.deeds} | {(NPCS, kind) for kind in placed}
    for side, kind in sorted(others - set(cast), key=lambda other: (other[0] == NPCS, other)):
        cast[side, kind] = (placed.get(kind) or MONSTERS[kind]).label, kind
    made = []
    for (side, key), (name, kind) in cast.items():
        means = {column: tally.deeds[side, key, column] / tally.matches for column in COLUMNS}
        made.append(Record(f"{side}/{kind}" if key == kind else key, name, side, kind, means))
    return made


def hq_figures(findings: Findings, hq: int) -> dict[str, float]:
    """What befalls the team of an HQ in an average match."""
    tally = findings.tally
    totals = {
        "falls": sum(count for (home, _), count in tally.falls.items() if home == hq),
        "npc_attacks": tally.npc_attacks[hq],
        "treasures": sum(count for (_, home), count in tally.treasures.items() if home == hq),
    }
    return {name: total / tally.matches for name, total in totals.items()}


def summary_data(findings: Findings, language: Language) -> dict[str, Any]:
    """Only the verdict's sentences and the names depend on the language."""
    job, tally, verdict = findings.job, findings.tally, judge(findings)
    return {
        "matches": tally.matches,
        "wins": findings.wins,
        "draws": findings.reasons["draw"],
        "reasons": findings.reasons,
        "turns": tally.turns,
        "digest": findings.digest,
        "seed": job.seed,
        "scenario": job.scenario.name.into(language.code),
        "variant": job.scenario.variant,
        "verdict": {
            "overall": verdict.fairness,
            "hqs": verdict.hqs,
            "teams": verdict.teams,
            "text": language.say(Text.joined([verdict.headline, *verdict.reasons])),
        },
        "teams": {team: _team_data(findings, team) for team in findings.teams},
        "hqs": [_hq_data(findings, hq) for hq in findings.hqs],
        "going_first": _rate_data(findings.going_first()),
        "rounds": {str(number): count for number, count in findings.rounds.items()},
    }


def full_data(findings: Findings, language: Language) -> dict[str, Any]:
    tally, places = findings.tally, findings.job.scenario.treasures
    return summary_data(findings, language) | {
        "creatures": [
            {"id": one.id, "name": language.say(one.name), "side": one.side, **_rounded(one.means)}
            for one in records(findings)
        ],
        "treasures": [
            {
                "square": square_name(place.at),
                "taken_by_hq": [tally.treasures[index, hq] for hq in findings.hqs],
                "taken_by_npcs": tally.treasures[index, NO_HQ],
            }
            for index, place in enumerate(places)
        ],
        "items": dict(sorted(tally.items.items())),
        "routes": [_by_name({at: n for (home, at), n in tally.routes.items() if home == hq}) for hq in findings.hqs],
        "falls": [_by_name({at: n for (home, at), n in tally.falls.items() if home == hq}) for hq in findings.hqs],
        "flag_routes": _by_name(tally.flag_routes),
    }


def _team_data(findings: Findings, team: str) -> dict[str, Any]:
    return {
        "bot": findings.job.bot_of[team],
        "rate": _rate_data(findings.team(team)),
        "went_first": findings.tally.began[team],
        "rate_going_first": _rate_data(findings.team_after(team, team)),
        "rate_on_even_start": _rate_data(findings.team_on_even_start(team)),
        "rate_by_hq": [_rate_data(findings.team_at(team, hq)) for hq in findings.hqs],
    }


def _hq_data(findings: Findings, hq: int) -> dict[str, Any]:
    return {
        "flag": square_name(findings.job.scenario.hqs[hq].flag),
        "wins": findings.hq_wins[hq],
        "rate": _rate_data(findings.hq(hq)),
        **_rounded(hq_figures(findings, hq)),
    }


def _rate_data(rate: Rate | None) -> dict[str, float] | None:
    return _rounded(asdict(rate)) if rate else None


def _rounded(figures: dict[str, float]) -> dict[str, float]:
    return {name: round(figure, _DIGITS) for name, figure in figures.items()}


def _by_name(counts: dict[Square, int]) -> dict[str, int]:
    return {square_name(square): count for square, count in sorted(counts.items())}
