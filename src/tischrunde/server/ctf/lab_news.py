"""What the preparation page is told of the lab."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from tischrunde.core.text import Text
from tischrunde.ctf.scenarios.scenario import Scenario
from tischrunde.ctf.teams import team_name
from tischrunde.lab import Findings, Rate, judge
from tischrunde.lab.fairer import Outcome, is_worth_searching
from tischrunde.lab.report.wording import CAVEAT, percentage, run_facts
from tischrunde.lab.verdict import TOLERANCE, hq_name
from tischrunde.server.ctf.lab_runs import Run, fingerprint_of, workers
from tischrunde.words.language import Language


def present_prospect(scenario: Scenario) -> dict[str, Any]:
    """`secondsEach` is a first guess at a match's time. The page corrects it by the runs that it has seen."""
    levels = scenario.levels
    work = (len(levels) + len(scenario.npcs) / 3) ** 1.5 * (1 + sum(levels) / len(levels) / 4)
    return {"fingerprint": fingerprint_of(scenario), "secondsEach": 0.004 * work / workers()}


def present_run(run: Run, language: Language) -> dict[str, Any]:
    state = run.state  # Read first, since its thread sets it last.
    news = {
        "id": run.id,
        "state": state,
        "isSearch": run.is_search,
        "done": run.done,
        "total": run.total,
        "secondsEach": run.seconds_each,
        "problem": language.sentence(run.problem) if run.problem and state == "failed" else None,
        "fingerprint": run.fingerprint,
    }
    if state == "done" and run.findings:
        news["verdict"] = _present_verdict(run.findings, language)
        news["search"] = run.outcome and _present_outcome(run.outcome, language)
        news["proposed"] = run.proposed and run.proposed.id
    return news


def _present_verdict(findings: Findings, language: Language) -> dict[str, Any]:
    verdict = judge(findings)
    teams = ((team_name(team), findings.team(team)) for team in findings.teams)
    return {
        "fairness": verdict.fairness,
        "isWorthSearching": is_worth_searching(findings),
        "headline": language.sentence(verdict.headline),
        "reasons": [language.sentence(reason) for reason in verdict.reasons],
        "rates": _hq_rates(findings, language) + _rates(teams, language),
        "fair": [findings.fair_share - TOLERANCE, findings.fair_share + TOLERANCE],
        "matches": findings.job.matches,
        "facts": language.say(run_facts(findings)),
        "caveat": language.say(CAVEAT),
    }


def _present_outcome(outcome: Outcome, language: Language) -> dict[str, Any]:
    trial = outcome.trial
    return {
        "headline": language.sentence(outcome.headline),
        "changes": [language.sentence(change) for change in outcome.changes],
        "remarks": [language.sentence(remark) for remark in outcome.remarks()],
        "before": _hq_rates(trial.before, language) if trial else [],
        "after": _hq_rates(trial.after, language) if trial else [],
    }


def _hq_rates(findings: Findings, language: Language) -> list[dict[str, Any]]:
    return _rates(((hq_name(findings, hq), findings.hq(hq)) for hq in findings.hqs), language)


def _rates(rates: Iterable[tuple[Text, Rate | None]], language: Language) -> list[dict[str, Any]]:
    return [
        {
            "name": language.sentence(name),
            **asdict(rate),
            "words": {part: percentage(language, share) for part, share in asdict(rate).items()},
        }
        for name, rate in rates
        if rate
    ]
