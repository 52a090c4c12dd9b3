"""Capture the Flag: carry an enemy flag home to your own."""

from tischrunde.core.text import Text
from tischrunde.ctf.contest import Contest
from tischrunde.ctf.flags import flags_of
from tischrunde.ctf.teams import flag_name, team_name
from tischrunde.ctf.variants.base import Variant
from tischrunde.ctf.views import View
from tischrunde.fifth.creature import Creature
from tischrunde.grid.squares import SQUARE_FEET, feet_between


class Capture(Variant):
    label = Text("Capture the Flag")
    goal = Text("Bring an enemy flag home to your own.")
    rule = Text("Take an enemy flag and end a later turn with it in your HQ, next to your own flag.")

    def wins(self, contest: Contest, pc: Creature) -> bool:
        held = [contest.state.flags[flag] for flag in flags_of(pc) if flag != pc.side]
        home = bool(held) and contest.at_home(pc)
        for flag in held:
            flag.turns_held = flag.turns_held + 1 if home or not contest.scenario.options.hold_at_home else 0
        return home and any(flag.turns_held > 1 for flag in held)

    def progress(self, view: View) -> list[tuple[str, Text]]:
        lines = []
        for flag in view.flags.values():
            if flag.holder in view.hqs and flag.holder != flag.id and flag.square:
                team, own = flag.holder, view.flags[flag.holder].square
                names = {"team": team_name(team), "flag": flag_name(flag.id)}
                if own and flag.square in view.hqs[team] and feet_between(flag.square, own) <= SQUARE_FEET:
                    lines.append((team, Text("{team} is home with {flag} and about to win!", **names)))
                elif own and own not in view.hqs[team]:
                    lines.append((team, Text("{team} has {flag}, but needs its own flag at home.", **names)))
                else:
                    lines.append((team, Text("{team} has {flag} and wins by carrying it home.", **names)))
        return lines
