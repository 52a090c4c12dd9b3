"""What the preparation page is told of the lab."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from math import ceil
from typing import Any

from tischrunde.core.text import Text
from tischrunde.ctf.scenarios.scenario import Scenario
from tischrunde.lab import Findings, Verdict, judge
from tischrunde.lab.fairer import Outcome, is_worth_searching
from tischrunde.lab.fairer.search import TIMES_THE_RUN
from tischrunde.lab.report.wording import CAVEAT, NamedRate, hq_rates, percentage, run_facts, team_rates
from tischrunde.lab.verdict import TOLERANCE
from tischrunde.server.ctf.lab_run import MAX_MINUTES, CheckRun, Run, SearchRun, fingerprint_of
from tischrunde.words.language import Language


def present_prospect(scenario: Scenario) -> dict[str, Any]:
    """What the page needs before any run. It has no time, since only a run can measure one."""
    return {"fingerprint": fingerprint_of(scenario), "mostSeconds": 60 * MAX_MINUTES}


def present_run(run: Run, language: Language) -> dict[str, Any]:
    state = run.state  # Read first, since its thread sets it last.
    findings = run.findings
    news: dict[str, Any] = {
        "id": run.id,
        "state": state,
        "isSearch": isinstance(run, SearchRun),
        "done": run.done,
        "total": run.total,
        "problem": language.sentence(run.problem) if run.problem and state in ("done", "failed") else None,
        "fingerprint": run.fingerprint,
    }
    if state == "running":
        news |= {"seconds": run.seconds, "elapsed": run.elapsed, "secondsLeft": run.seconds_left}
        if findings and isinstance(run, CheckRun):
            news["interim"] = _present_interim(findings.as_interim(), language)
    elif state == "done" and findings:
        news["verdict"] = _present_verdict(findings, language)
        news["pace"] = {"toStart": run.pace.seconds_to_start, "each": run.pace.seconds_each}
        news["searchSeconds"] = run.pace.seconds_for(TIMES_THE_RUN * run.search_basis)
        if isinstance(run, SearchRun):
            news["search"] = run.outcome and _present_outcome(run.outcome, language)
            news["proposed"] = run.proposed and run.proposed.id
    return news


def _present_interim(findings: Findings, language: Language) -> dict[str, Any]:
    verdict = judge(findings)
    if verdict.fairness != "unclear":
        headline, reasons = verdict.headline, [*verdict.reasons[:2], Text("That is clear enough: you can stop here.")]
    else:
        headline, reasons = Text("No verdict yet."), list(_suspicions(findings, verdict))
    return _present_standing(findings, verdict, headline, reasons, language)


def _present_verdict(findings: Findings, language: Language) -> dict[str, Any]:
    verdict = judge(findings)
    reasons = [*_suspicions(findings, verdict), *verdict.reasons]
    return _present_standing(findings, verdict, verdict.headline, reasons, language) | {
        "isWorthSearching": is_worth_searching(findings),
        "facts": language.say(run_facts(findings)),
        "caveat": language.say(CAVEAT),
    }


def _suspicions(findings: Findings, verdict: Verdict) -> Iterator[Text]:
    """Among the HQs and among the teams, the best, if a rate stands apart but falls short of proof."""
    for group in (hq_rates(findings), team_rates(findings)) if verdict.fairness == "unclear" else ():
        known = [(name, rate) for name, rate in group if rate]
        if not all(rate.allows(findings.fair_share) for _, rate in known):
            best, _ = max(known, key=lambda one: one[1].share)
            yield Text("{name} is ahead so far, but that may still be chance.", name=best)


def _present_standing(
    findings: Findings, verdict: Verdict, headline: Text, reasons: list[Text], language: Language
) -> dict[str, Any]:
    doubt = verdict.margin and Text(
        "After {count} matches, each share of wins may be off by up to {points} percentage points.",
        count=findings.job.matches,
        points=max(ceil(100 * verdict.margin), 2),
    )
    return {
        "fairness": verdict.fairness,
        "headline": language.sentence(headline),
        "doubt": doubt and language.sentence(doubt),
        "reasons": [language.sentence(reason) for reason in reasons],
        "rates": _rates(hq_rates(findings) + team_rates(findings), language),
        "fair": [findings.fair_share - TOLERANCE, findings.fair_share + TOLERANCE],
        "matches": findings.job.matches,
    }


def _present_outcome(outcome: Outcome, language: Language) -> dict[str, Any]:
    trial = outcome.trial
    return {
        "headline": language.sentence(outcome.headline),
        "changes": [language.sentence(change) for change in outcome.changes],
        "remarks": [language.sentence(remark) for remark in outcome.remarks()],
        "before": _rates(hq_rates(trial.before), language) if trial else [],
        "after": _rates(hq_rates(trial.after), language) if trial else [],
    }


def _rates(rates: Iterable[NamedRate], language: Language) -> list[dict[str, Any]]:
    return [
        {
            "name": language.sentence(name),
            **asdict(rate),
            "words": {part: percentage(language, share) for part, share in asdict(rate).items()},
        }
        for name, rate in rates
        if rate
    ]
