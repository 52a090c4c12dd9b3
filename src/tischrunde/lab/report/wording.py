"""What the page and the terminal say alike."""

from tischrunde.core.text import Text
from tischrunde.lab.findings import Findings
from tischrunde.lab.verdict import percent
from tischrunde.words.language import Language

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


def percentage(language: Language, share: float) -> str:
    return language.say(percent(share))


def decimal(language: Language, figure: float) -> str:
    """With as many places as tell something, and a dash for what never happened."""
    if not figure:
        return "–"
    digits = "<0.01" if figure < 0.005 else f"{figure:.{2 if figure < 1 else 1}f}"
    return digits.replace(".", "," if language.code == "de" else ".")
