"""What a search has shown, and what it has not."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import hypot
from typing import Any, Literal

from tischrunde.core.text import Text
from tischrunde.lab.fairer.changes import changes
from tischrunde.lab.figures import summary_data
from tischrunde.lab.findings import Findings
from tischrunde.lab.rates import Rate
from tischrunde.lab.verdict import judge
from tischrunde.words.language import Language

Result = Literal["fairer", "unconfirmed", "no_candidates", "teams", "fair", "unclear"]

_HEADLINES: dict[Result, Text] = {
    "fairer": Text("Fairer places were found, and confirmed in fresh matches."),
    "unconfirmed": Text("No fairer places were confirmed."),
    "no_candidates": Text("The map has no other sensible places for HQs, NPCs and treasures."),
    "teams": Text("The unfairness lies in the teams. Other places would not mend it: change the characters."),
    "fair": Text("The HQs give equal chances, so nothing needs to move."),
    "unclear": Text("No HQ has been shown to have an advantage, so there was no search."),
}


def is_worth_searching(findings: Findings) -> bool:
    """It takes less proof than a verdict does, since the trial catches a false alarm."""
    fair, rates = findings.fair_share, map(findings.hq, findings.hqs)
    return judge(findings).hqs != "fair" and any(rate and not rate.allows(fair) for rate in rates)


@dataclass(frozen=True)
class Trial:
    """The original and the best candidate on the same seeds, which had no part in choosing it."""

    candidates: int
    before: Findings
    after: Findings

    def confirms(self, earlier: Findings) -> bool:
        """Whether every HQ is now clearly nearer to an equal share than the one that was worst `earlier` is.

        The margins of the two rates add as squares.
        """
        fair, shares = earlier.fair_share, [wins / sum(earlier.hq_wins) for wins in earlier.hq_wins]
        worst = max(earlier.hqs, key=lambda hq: abs(shares[hq] - fair))
        old, new = self.before.hq(worst), [self.after.hq(hq) for hq in earlier.hqs]
        if old is None:
            return False
        gap, above, below = old.share - fair, old.high - old.share, old.share - old.low
        gap, doubt = (gap, below) if shares[worst] > fair else (-gap, above)

        def is_nearer(rate: Rate | None) -> bool:
            return rate is not None and (
                gap - (rate.share - fair) > hypot(doubt, rate.high - rate.share)
                and gap - (fair - rate.share) > hypot(doubt, rate.share - rate.low)
            )

        return all(map(is_nearer, new))


@dataclass(frozen=True)
class Outcome:
    original: Findings
    trial: Trial | None = None

    @property
    def result(self) -> Result:
        if self.trial:
            return "fairer" if self.trial.confirms(self.original) else "unconfirmed"
        if is_worth_searching(self.original):
            return "no_candidates"
        verdict = judge(self.original)
        return "teams" if verdict.teams == "unfair" else "fair" if verdict.hqs == "fair" else "unclear"

    @property
    def proposal(self) -> Findings | None:
        """The fresh matches of the scenario that is proposed, if one was confirmed."""
        return self.trial.after if self.trial and self.result == "fairer" else None

    @property
    def headline(self) -> Text:
        return _HEADLINES[self.result]

    @property
    def changes(self) -> list[Text]:
        proposal = self.proposal
        return list(changes(self.original.job.scenario, proposal.job.scenario)) if proposal else []

    def remarks(self) -> Iterator[Text]:
        if self.trial is None:
            return
        yield Text(
            "Layouts tried: {count}. The best one and the original then played {matches} new matches each.",
            count=self.trial.candidates,
            matches=self.trial.after.job.matches,
        )
        verdict = judge(self.proposal or self.original)
        if not self.proposal:
            yield Text(
                "It did not do clearly better. More matches may show a difference, or the map itself must change."
            )
        elif verdict.hqs == "fair":
            yield Text("With the proposal, the HQs give equal chances.")
        elif verdict.hqs == "unfair":
            yield Text(
                "The HQs are still unequal, but less so. A search that starts from the proposal may get further."
            )
        else:
            yield Text("Whether the HQs are now quite equal would take more matches to tell.")
        if verdict.teams == "unfair":
            yield Text("The teams are unequal too, which other places do not mend.")


def outcome_data(outcome: Outcome, language: Language) -> dict[str, Any]:
    trial = outcome.trial
    return {
        "result": outcome.result,
        "text": language.say(Text.joined([outcome.headline, *outcome.remarks()])),
        "changes": [language.sentence(change) for change in outcome.changes],
        "candidates": trial.candidates if trial else 0,
        "before": summary_data(trial.before, language) if trial else None,
        "after": summary_data(trial.after, language) if trial else None,
    }
