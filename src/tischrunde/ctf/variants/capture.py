"""Capture the Flag: carry an enemy flag home to your own."""

from functools import lru_cache

from tischrunde.core.text import Text
from tischrunde.ctf.contest import Contest
from tischrunde.ctf.state import Flag
from tischrunde.ctf.teams import flag_name, team_name
from tischrunde.ctf.variants.base import Errand, Variant
from tischrunde.ctf.viewing.views import View
from tischrunde.fifth.creature import Creature
from tischrunde.grid.board import Board
from tischrunde.grid.squares import SQUARE_FEET, Square


class Capture(Variant):
    label = Text("Capture the Flag")
    goal = Text("Bring an enemy flag home to your own.")
    rule = Text("Take an enemy flag and end a later turn with it in your HQ, next to your own flag.")

    def holds(self, contest: Contest, pc: Creature, flag: Flag) -> bool:
        if flag.held_since is not None and (contest.state.active != pc.id or flag.held_since < contest.state.turn):
            return True
        at_home_if_need_be = contest.at_home(pc) or not contest.scenario.options.hold_at_home
        return flag.id != pc.side and contest.state.active == pc.id and at_home_if_need_be

    def wins(self, contest: Contest, pc: Creature, flag: Flag) -> bool:
        return contest.at_home(pc)

    def progress(self, view: View) -> list[tuple[str, Text]]:
        lines = []
        for flag in view.flags.values():
            if flag.holder in view.hqs and flag.holder != flag.id:
                team, own = flag.holder, view.flags[flag.holder].square
                names = {"team": team_name(team), "flag": flag_name(flag.id)}
                if flag.square in _by_the_flag(view, team):
                    lines.append((team, Text("{team} is home with {flag} and about to win!", **names)))
                elif own and own not in view.hqs[team]:
                    lines.append((team, Text("{team} has {flag}, but needs its own flag at home.", **names)))
                else:
                    lines.append((team, Text("{team} has {flag} and wins by carrying it home.", **names)))
        return lines

    def errands(self, view: View) -> list[Errand]:
        home = view.hqs[view.side]
        goal = _by_the_flag(view, view.side) or home
        return [Errand(flag, home, hold=False) if flag == view.side else Errand(flag, goal) for flag in view.flags]


def _by_the_flag(view: View, team: str) -> frozenset[Square]:
    own = view.flags[team].square
    return _next_to(view.board, view.hqs[team], own) if own else frozenset()


@lru_cache(maxsize=1_000)
def _next_to(board: Board, hq: frozenset[Square], flag: Square) -> frozenset[Square]:
    return frozenset(square for square in hq if board.feet(square, flag) <= SQUARE_FEET)
