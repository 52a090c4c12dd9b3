"""How a match stands, as far as one viewer knows."""

from tischrunde.core.text import Text
from tischrunde.ctf.teams import team_name
from tischrunde.ctf.variants import Variant
from tischrunde.ctf.viewing.views import View


def progress_of(variant: Variant, view: View) -> list[tuple[str, Text]]:
    """The variant's lines, each with the team that it is about, and one for each team that is seen to be down."""
    figures = view.figures
    standing = {
        team
        for pc, team in view.pcs.items()
        if pc not in view.eliminated and not (pc in figures and figures[pc].health == "down")
    }
    lines = variant.progress(view)
    for team in view.hqs:
        if team not in standing:
            lines.append((team, Text("{team} has nobody left standing.", team=team_name(team))))
    return lines
