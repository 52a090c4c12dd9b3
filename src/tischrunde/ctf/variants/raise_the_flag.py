"""Raise the Flag: hold your own flag in an enemy HQ."""

from tischrunde.core.text import Text
from tischrunde.ctf.contest import Contest
from tischrunde.ctf.state import Flag
from tischrunde.ctf.teams import team_name
from tischrunde.ctf.variants.base import Errand, Variant
from tischrunde.ctf.viewing.views import View
from tischrunde.fifth.creature import Creature


class Raise(Variant):
    label = Text("Raise the Flag")
    goal = Text("Raise your flag in an enemy HQ.")
    rule = Text("Carry your own flag into an enemy HQ and hold it there until the end of your next turn.")

    def holds(self, contest: Contest, pc: Creature, flag: Flag) -> bool:
        return flag.id == pc.side and any(
            contest.stands_in(pc, hq) for team, hq in contest.hqs.items() if team != pc.side
        )

    def progress(self, view: View) -> list[tuple[str, Text]]:
        lines = []
        for flag in view.flags.values():
            if flag.turns_held is not None:
                lines.append(
                    (flag.id, Text("{team} has raised its flag and is about to win!", team=team_name(flag.id)))
                )
            elif flag.holder == flag.id:
                lines.append((flag.id, Text("{team} is on the way with its flag.", team=team_name(flag.id))))
        return lines

    def errands(self, view: View) -> list[Errand]:
        return [Errand(view.side, frozenset().union(*(hq for team, hq in view.hqs.items() if team != view.side)))]
