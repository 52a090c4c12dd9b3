"""The Small Raid: get the one neutral flag home to your own."""

from collections.abc import Iterable

from tischrunde.core.text import Text
from tischrunde.ctf.contest import Contest
from tischrunde.ctf.teams import is_neutral, team_name
from tischrunde.ctf.variants.base import Errand, Variant
from tischrunde.ctf.viewing.views import View


class SmallRaid(Variant):
    label = Text("Small Raid")
    goal = Text("Bring the neutral flag into your HQ.")
    rule = Text("Have the neutral flag and your own in your HQ, lying there or in the hands of your characters.")
    neutral_flags = neutral_flags_to_win = 1

    def winner(self, contest: Contest) -> str | None:
        for team, hq in contest.hqs.items():
            holders = {pc.id for pc in contest.pcs if pc.team == pc.side == team and contest.stands_in(pc, hq)}
            home = [
                f.id for f in contest.state.flags.values() if (f.carrier in holders if f.carrier else f.square in hq)
            ]
            if team in home and _count_neutral(home) >= self.neutral_flags_to_win:
                return team
        return None

    def progress(self, view: View) -> list[tuple[str, Text]]:
        lines = []
        for team, hq in view.hqs.items():
            home = [flag.id for flag in view.flags.values() if flag.square in hq and flag.holder in (None, team)]
            carried = _count_neutral(
                flag.id for flag in view.flags.values() if flag.holder == team and flag.id not in home
            )
            if carried or _count_neutral(home):
                counts = {"home": _count_neutral(home), "needed": self.neutral_flags_to_win, "carried": carried}
                line = Text("{team}: {home} of {needed} at home, {carried} on the way.", team=team_name(team), **counts)
                lines.append((team, line if team in home else Text("{line} Its own flag is missing.", line=line)))
        return lines

    def errands(self, view: View) -> list[Errand]:
        wanted = (flag for flag in view.flags if flag == view.side or is_neutral(flag))
        return [Errand(flag, view.hqs[view.side], hold=False) for flag in wanted]


def _count_neutral(flags: Iterable[str]) -> int:
    return sum(map(is_neutral, flags))
