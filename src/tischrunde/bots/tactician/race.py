"""What a variant wants done with flags, and how near each side is to it."""

from dataclasses import dataclass
from typing import cast

from tischrunde.bots.tactician.ground import squares_to
from tischrunde.bots.travel import mask_of
from tischrunde.ctf.variants import Errand, variants
from tischrunde.ctf.viewing.views import FlagSighting, View
from tischrunde.grid.squares import Square

NEVER = 99
ALARM_TURNS = 2
"""A carrier that needs no more than this comes before everything else."""
DASH_SQUARES = 12
"""How far a character usually gets in a turn of running."""
_TRIP_TURNS = 3


class _InTheShoesOf:
    """What the own team knows, as the view of another: a variant then tells that team's errands."""

    def __init__(self, view: View, side: str) -> None:
        self._view, self.side = view, side

    def __getattr__(self, name: str) -> object:
        return getattr(self._view, name)


@dataclass(slots=True)
class Run:
    """A flag in someone's hand."""

    flag: FlagSighting
    square: Square
    goals: int = 0
    """Where it is going, if that is known."""
    squares: int = 0
    """To there."""
    turns: int = NEVER
    """How many its carrier needs to win, if nobody stops it."""
    hold: bool = False


class Race:
    __slots__ = ("errands", "kept", "ours", "theirs")

    def __init__(self, view: View) -> None:
        flags = view.flags
        self.errands: list[Errand] = []
        """Those that are still to do."""
        self.kept: list[FlagSighting] = []
        """The flags that lie where they belong."""
        for errand in variants()[view.variant].errands(view):
            flag = flags[errand.flag]
            if errand.hold or flag.holder or flag.square not in errand.to:
                self.errands.append(errand)
            else:
                self.kept.append(flag)
        self.ours: list[Run] = []
        self.theirs: list[Run] = []
        for flag in flags.values():
            if flag.holder and flag.square:
                (self.ours if flag.holder == view.side else self.theirs).append(_run(view, flag, flag.square))


def soonest(runs: list[Run]) -> int:
    return min([run.turns for run in runs]) if runs else NEVER


def errands_of(view: View, team: str) -> list[Errand]:
    return variants()[view.variant].errands(view if team == view.side else cast(View, _InTheShoesOf(view, team)))


def _run(view: View, flag: FlagSighting, square: Square) -> Run:
    team, variant = flag.holder or "", variants()[view.variant]
    errands = errands_of(view, team) if team in view.hqs else []
    errand = next((errand for errand in errands if errand.flag == flag.id), None)
    if errand is None or not errand.to:
        return Run(flag, square)
    goals = mask_of(view.board, errand.to)
    squares = squares_to(view.board, square, goals)
    turns = -(-squares // DASH_SQUARES)
    if errand.hold:
        held = flag.turns_held
        turns = turns + variant.turns_to_hold if held is None else max(turns, variant.turns_to_hold - held, 1)
    # Each further flag that the team needs and has not got takes another trip.
    lacking = gathered = 0
    for other in errands:
        its = view.flags[other.flag]
        secured = its.holder == team or (not its.holder and its.square in other.to)
        lacking += other.flag == team and not other.hold and not secured
        gathered += secured and other.flag != team
    lacking += max(max(variant.neutral_flags_to_win, not errand.hold) - gathered, 0)
    return Run(flag, square, goals, squares, turns + _TRIP_TURNS * lacking, errand.hold)
