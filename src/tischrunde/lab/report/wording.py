"""What the report, the terminal and the preparation page say alike."""

from tischrunde.core.text import Text
from tischrunde.ctf.teams import team_name
from tischrunde.lab.findings import Findings
from tischrunde.lab.rates import Rate
from tischrunde.lab.verdict import hq_name, percent
from tischrunde.words.language import Language

NamedRate = tuple[Text, Rate | None]

ENDINGS = {
    "objective": Text("lab::Objective reached"),
    "last_standing": Text("lab::Last team standing"),
    "draw": Text("lab::Draw"),
}
CAVEAT = Text("This measures bots, not people. Your players will have ideas and make mistakes that bots do not.")


def run_facts(findings: Findings) -> Text:
    job = findings.job
    bots = list(job.bot_of.values())
    named = bots if len(set(bots)) > 1 else bots[0]
    return Text("Matches: {count} · Bots: {bots} · Seed: {seed}", count=job.matches, bots=named, seed=job.seed)


def hq_rates(findings: Findings) -> list[NamedRate]:
    return [(hq_name(findings, hq), findings.hq(hq)) for hq in findings.hqs]


def team_rates(findings: Findings) -> list[NamedRate]:
    return [(team_name(team), findings.team(team)) for team in findings.teams]


def percentage(language: Language, share: float) -> str:
    return language.say(percent(share))


def decimal(language: Language, figure: float) -> str:
    """With as many places as tell something, and a dash for what never happened."""
    if not figure:
        return "–"
    digits = "<0.01" if figure < 0.005 else f"{figure:.{2 if figure < 1 else 1}f}"
    return digits.replace(".", "," if language.code == "de" else ".")
