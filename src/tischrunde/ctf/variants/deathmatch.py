"""Team Deathmatch: only the last team standing wins. Flags just mark where a team rests."""

from tischrunde.core.text import Text
from tischrunde.ctf.teams import team_name
from tischrunde.ctf.variants.base import Variant
from tischrunde.ctf.viewing.views import View


class Deathmatch(Variant):
    label = Text("Team Deathmatch")
    goal = Text("Be the last team standing.")
    rule = Text("Bring down every character of the other teams. Flags only mark where a team can rest.")

    def progress(self, view: View) -> list[tuple[str, Text]]:
        lines = []
        for team in view.hqs:
            pcs = [pc for pc, its_team in view.pcs.items() if its_team == team]
            down = sum(view.health_of(pc) in ("down", "out") for pc in pcs)
            if 0 < down < len(pcs):
                line = Text("{team}: {down} of {count} seen down.", team=team_name(team), down=down, count=len(pcs))
                lines.append((team, line))
        return lines
