"""A match in the host's list, which reads a stored summary instead of loading the match."""

from typing import Any

from tischrunde.core.text import Text
from tischrunde.ctf.match import Match
from tischrunde.ctf.scenarios.fields import Translated
from tischrunde.ctf.variants import variants
from tischrunde.server.live import Listing
from tischrunde.store import TableRecord
from tischrunde.words.language import Language
from tischrunde.words.narration import describe_result


def summary_of(match: Match) -> dict[str, Any]:
    result = match.result
    return {"round": match.rounds, "winner": result and result.winner, "reason": result and result.reason}


def listing_of(record: TableRecord, language: Language) -> Listing:
    summary, name = record.summary, Translated(**record.setup["scenario"]["name"]).into(language.code)
    if summary.get("reason"):
        state = describe_result(summary["winner"], summary["reason"])
    elif record.seating.get("started", True):
        state = Text("Round {number}", number=summary.get("round", 1))
    else:
        state = Text("waiting for players")
    # The list must not load a plug-in, which may be gone or broken.
    variant = variants().shipped.get(record.setup["scenario"].get("variant"))
    return Listing(name, variant.label if variant else "Capture the Flag", state)
