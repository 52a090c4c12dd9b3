"""King of the Hill: hold your own flag in the target area for three rounds."""

from tischrunde.core.text import Text
from tischrunde.ctf.contest import Contest
from tischrunde.ctf.state import Flag
from tischrunde.ctf.teams import team_name
from tischrunde.ctf.variants.base import Errand, Variant
from tischrunde.ctf.viewing.views import View
from tischrunde.fifth.creature import Creature


class Hill(Variant):
    label = Text("King of the Hill")
    goal = Text("Hold your flag on the hill for three rounds.")
    rule = Text("Carry your own flag onto the hill and hold it there, without a break, for three further turns.")
    needs_hill = True
    turns_to_hold = 3

    def holds(self, contest: Contest, pc: Creature, flag: Flag) -> bool:
        return flag.id == pc.side and contest.stands_in(pc, contest.hill)

    def progress(self, view: View) -> list[tuple[str, Text]]:
        return [
            (team, Text("{team} holds the hill: {count} of 3 rounds.", team=team_name(team), count=flag.turns_held))
            for team, flag in view.flags.items()
            if flag.turns_held is not None
        ]

    def errands(self, view: View) -> list[Errand]:
        return [Errand(view.side, view.hill)]
