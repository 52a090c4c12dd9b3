"""The findings in a few lines."""

from collections.abc import Iterator, Sequence

from tischrunde.core.text import Text
from tischrunde.lab.fairer import Outcome
from tischrunde.lab.findings import Findings
from tischrunde.lab.rates import Rate
from tischrunde.lab.report.wording import (
    CAVEAT,
    ENDINGS,
    NamedRate,
    decimal,
    hq_rates,
    percentage,
    run_facts,
    team_rates,
)
from tischrunde.lab.verdict import judge
from tischrunde.words.language import Language

_SCALE = 30
"""Characters from 0 to 100%."""


def summary_lines(findings: Findings, language: Language) -> Iterator[str]:
    say, verdict, matches = language.sentence, judge(findings), findings.tally.matches
    yield f"{findings.job.scenario.name.into(language.code)} · {say(run_facts(findings))}"
    yield ""
    yield say(verdict.headline)
    yield from (f"- {say(reason)}" for reason in verdict.reasons)
    yield ""
    rates = [*hq_rates(findings), *team_rates(findings), (Text("Going first"), findings.going_first())]
    if any(rate for _, rate in rates):
        yield say(Text("Wins among the decided matches, with the 95% confidence interval:"))
        yield from _rate_lines(rates, findings.fair_share, language)
        yield ""
    shares = [
        f"{say(ENDINGS[why])}: {percentage(language, count / matches)}" for why, count in findings.reasons.items()
    ]
    yield " · ".join(shares)
    yield say(Text("A match lasts {rounds} rounds on average.", rounds=decimal(language, findings.mean_rounds)))
    yield say(CAVEAT)


def outcome_lines(outcome: Outcome, language: Language) -> Iterator[str]:
    say = language.sentence
    yield say(outcome.headline)
    yield from (f"- {say(change)}" for change in outcome.changes)
    if trial := outcome.trial:
        other = Text("With the proposal") if outcome.proposal else Text("With the best layout that was tried")
        for title, findings in ((Text("As it stands"), trial.before), (other, trial.after)):
            yield f"{say(title)}:"
            yield from _rate_lines(hq_rates(findings), findings.fair_share, language)
    yield from map(say, outcome.remarks())


def _rate_lines(rates: Sequence[NamedRate], fair: float, language: Language) -> Iterator[str]:
    known = [(language.sentence(name), rate) for name, rate in rates if rate]
    width = max((len(name) for name, _ in known), default=0)
    for name, rate in known:
        share, low, high = (percentage(language, part) for part in (rate.share, rate.low, rate.high))
        yield f"  {name:<{width}}  {share:>6}  {_gauge(rate, fair)}  {low} – {high}"


def _gauge(rate: Rate, fair: float) -> str:
    low, high = round(rate.low * _SCALE), round(rate.high * _SCALE)
    marks = ["=" if low <= place <= high else "·" for place in range(_SCALE + 1)]
    marks[round(fair * _SCALE)] = "|"
    marks[round(rate.share * _SCALE)] = "O"
    return "".join(marks)
