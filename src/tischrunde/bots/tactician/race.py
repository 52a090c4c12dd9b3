"""What a variant wants done with flags, and how near each side is to it."""

from typing import cast

from tischrunde.bots.tactician.ground import squares_to
from tischrunde.bots.travel import mask_of
from tischrunde.ctf.variants import Errand, variants
from tischrunde.ctf.views import FlagSighting, View

NEVER = 99
_DASH_SQUARES = 12


class _InTheShoesOf:
    """What the own team knows, as the view of another: a variant then tells that team's errands."""

    def __init__(self, view: View, side: str) -> None:
        self._view, self.side = view, side

    def __getattr__(self, name: str) -> object:
        return getattr(self._view, name)


class Race:
    __slots__ = ("errands", "kept", "ours", "theirs", "turns")

    def __init__(self, view: View) -> None:
        flags, side = view.flags, view.side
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
        self.ours: list[FlagSighting] = []
        self.theirs: list[FlagSighting] = []
        """Those in the hands of the own side, and of others."""
        self.turns: dict[str, int] = {}
        """For each of them, how many turns its carrier needs if nobody stops it."""
        for flag in flags.values():
            if flag.holder and flag.square:
                (self.ours if flag.holder == side else self.theirs).append(flag)
                self.turns[flag.id] = _turns_to_score(view, flag)

    def soonest(self, flags: list[FlagSighting]) -> int:
        return min([self.turns[flag.id] for flag in flags], default=NEVER)


def _turns_to_score(view: View, flag: FlagSighting) -> int:
    if flag.holder not in view.hqs or flag.square is None:
        return NEVER
    variant = variants()[view.variant]
    errands = variant.errands(view if flag.holder == view.side else cast(View, _InTheShoesOf(view, flag.holder)))
    errand = next((errand for errand in errands if errand.flag == flag.id), None)
    if errand is None or not errand.to or (flag.id == flag.holder and not errand.hold):
        return NEVER
    travel = -(-squares_to(view.board, flag.square, mask_of(view.board, errand.to)) // _DASH_SQUARES)
    # A team whose own flag belongs at home gains nothing while another has it.
    if any(e.flag == flag.holder and not e.hold and view.flags[e.flag].holder not in (None, e.flag) for e in errands):
        return travel + 3
    if not errand.hold:
        return travel
    if flag.turns_held is None:
        return travel + variant.turns_to_hold
    return max(travel, variant.turns_to_hold - flag.turns_held, 1)
