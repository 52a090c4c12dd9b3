"""Whether a scenario is fair, and why not, in plain words."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from math import ceil, log10
from typing import Literal

from tischrunde.core.text import Percent, Text
from tischrunde.ctf.teams import team_name
from tischrunde.grid.squares import square_name
from tischrunde.lab.findings import Findings
from tischrunde.lab.job import MAX_MATCHES
from tischrunde.lab.rates import CONFIDENCE, Rate

TOLERANCE = 0.05
"""A win rate that is this near to an equal share is fair."""
_RISK, _INTERIM_RISK = 0.05, 0.005
"""Of calling an equal scenario unfair. Whoever looks after every set runs the second risk many times."""

Fairness = Literal["fair", "unfair", "unclear"]

_HEADLINES: dict[Fairness, Text] = {
    "fair": Text("This scenario is fair."),
    "unfair": Text("This scenario is not fair."),
    "unclear": Text("Too few matches to tell."),
}


@dataclass(frozen=True, slots=True)
class Verdict:
    fairness: Fairness
    hqs: Fairness
    teams: Fairness
    headline: Text
    reasons: list[Text]
    margin: float | None = None
    """The furthest that an HQ's or a team's interval reaches from its rate."""


@dataclass(frozen=True, slots=True)
class _Standing:
    name: Text
    rate: Rate
    fairness: Fairness


def judge(findings: Findings) -> Verdict:
    """Going first has no say: the dice decide it anew in each match."""
    if not any(findings.wins.values()):
        advice = Text("Every match was a draw. Check the round limit, and whether the teams can reach each other.")
        return Verdict("unclear", "unclear", "unclear", Text("No match had a winner."), [advice])
    hqs = [_standing(findings, hq_name(findings, hq), partial(findings.hq, hq)) for hq in findings.hqs]
    teams = [_standing(findings, team_name(team), partial(findings.team, team)) for team in findings.teams]
    of_hqs, of_teams, fairness = _worst(hqs), _worst(teams), _worst(hqs + teams)
    on_hqs, on_teams = _on_hqs(hqs, findings.fair_share), _on_teams(teams, findings.fair_share)
    reasons = [on_teams, on_hqs] if of_teams == "unfair" != of_hqs else [on_hqs, on_teams]
    reasons += _remarks(findings)
    if fairness == "unclear":
        reasons.append(
            Text("About {count} matches in all will probably settle it.", count=_matches_to_try(findings, hqs + teams))
        )
    margin = max(max(one.rate.high - one.rate.share, one.rate.share - one.rate.low) for one in hqs + teams)
    return Verdict(fairness, of_hqs, of_teams, _HEADLINES[fairness], reasons, margin)


def hq_name(findings: Findings, hq: int) -> Text:
    return Text("HQ {number} ({square})", number=hq + 1, square=square_name(findings.job.scenario.hqs[hq].flag))


def percent(share: float) -> Percent:
    return Percent(Fraction(share))


def _standing(findings: Findings, name: Text, rate_at: Callable[[float], Rate | None]) -> _Standing:
    """Many rates are looked at, so each must pass a stricter test before it is blamed (Bonferroni)."""
    fair, teams = findings.fair_share, len(findings.teams)
    tests = 2 if teams == 2 else 2 * teams
    rate, strict = rate_at(CONFIDENCE), rate_at(1 - (_INTERIM_RISK if findings.interim else _RISK) / tests)
    assert rate is not None and strict is not None
    if fair - TOLERANCE <= rate.low and rate.high <= fair + TOLERANCE:
        return _Standing(name, rate, "fair")
    proven = round(abs(rate.share - fair), 9) > TOLERANCE and not strict.allows(fair)
    return _Standing(name, rate, "unfair" if proven else "unclear")


def _worst(standings: list[_Standing]) -> Fairness:
    found = {standing.fairness for standing in standings}
    return "unfair" if "unfair" in found else "unclear" if "unclear" in found else "fair"


def _on_hqs(standings: list[_Standing], fair: float) -> Text:
    fairness = _worst(standings)
    if fairness == "unfair":
        return Text("The HQs are unequal, whichever team has them. {details}", details=_blame(standings, fair))
    if fairness == "fair":
        return Text("The HQs give equal chances.")
    return Text("Whether the HQs are equal is still open. {details}", details=_doubt(standings, fair))


def _on_teams(standings: list[_Standing], fair: float) -> Text:
    fairness = _worst(standings)
    if fairness == "unfair":
        return Text("The teams are unequal, whichever HQ they have. {details}", details=_blame(standings, fair))
    if fairness == "fair":
        return Text("The teams are evenly matched.")
    return Text("Whether the teams are equal is still open. {details}", details=_doubt(standings, fair))


def _blame(standings: list[_Standing], fair: float) -> Text:
    culprits = sorted((one for one in standings if one.fairness == "unfair"), key=lambda one: -one.rate.share)
    shown = culprits[:1] if len(standings) == 2 else culprits
    rates = [Text("{name} wins {share}", name=one.name, share=percent(one.rate.share)) for one in shown]
    return Text("{rates} of the decided matches, where {fair} would be fair.", rates=rates, fair=percent(fair))


def _doubt(standings: list[_Standing], fair: float) -> Text:
    widest = max(standings, key=lambda one: (round(max(one.rate.high - fair, fair - one.rate.low), 9), one.rate.share))
    low, high = percent(widest.rate.low), percent(widest.rate.high)
    return Text("{name} wins between {low} and {high} of the decided matches.", name=widest.name, low=low, high=high)


def _remarks(findings: Findings) -> Iterator[Text]:
    fair, first = findings.fair_share, findings.going_first()
    if first and first.low > fair:
        yield Text("Going first helps: whoever begins wins {share}.", share=percent(first.share))
    elif first and first.high < fair:
        yield Text("Going first harms: whoever begins wins only {share}.", share=percent(first.share))
    if (draws := findings.reasons["draw"] / findings.tally.matches) >= 0.1:
        yield Text("{share} of the matches are draws.", share=percent(draws))
    if len(set(findings.job.bots)) > 1:
        yield Text("The teams have different bots, so a team’s win rate is also that of its bot.")


def _matches_to_try(findings: Findings, standings: list[_Standing]) -> int:
    """Enough to narrow every margin to half the tolerance, and at least twice as many as now.

    A rate that already stands well apart needs only its own margin halved.
    """
    margin = max(one.rate.high - one.rate.low for one in standings) / 2
    fair, times = findings.fair_share, max((2 * margin / TOLERANCE) ** 2, 2)
    if any(abs(one.rate.share - fair) > 2 * TOLERANCE and not one.rate.allows(fair) for one in standings):
        times = min(times, 4)
    needed = findings.tally.matches * times
    step = int(10 ** int(log10(needed)))
    return min(ceil(needed / step) * step, MAX_MATCHES)
