"""What a side knows. Seats and bots get nothing else."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from typing import TypeVar

from tischrunde.ctf.state import Result
from tischrunde.fifth.budget import Budget
from tischrunde.fifth.effects.own_effects import OwnEffect
from tischrunde.fifth.sheet import Sheet
from tischrunde.fifth.state import PortalLook
from tischrunde.fifth.terms import Life, Size
from tischrunde.grid.board import Board
from tischrunde.grid.squares import Square

T = TypeVar("T")


@dataclass(slots=True)
class Figure:
    """A creature as anyone who perceives it knows it."""

    id: str
    side: str
    kind: str
    is_pc: bool
    square: Square
    altitude: int
    height: int
    size: Size
    health: str
    """unhurt, hurt, bloodied, down or out."""
    conditions: list[str]
    gear: list[str]
    span: int
    squares: list[Square]
    title: str
    """A user's own words for its kind."""


@dataclass(slots=True)
class Insight:
    """What only its own side knows of a creature."""

    sheet: Sheet
    hp: int
    max_hp: int
    temp_hp: int
    ac: int
    speed: int
    scores: dict[str, int]
    life: Life
    death_saves: tuple[int, int]
    budget: Budget
    movement: int
    reaction: bool
    free_hands: int
    flies: bool
    clinging: bool
    weapons: list[str]
    pack: dict[str, int]
    resources: Mapping[str, tuple[int, int]]
    """What is left, and the maximum."""
    concentration: str | None
    spells: Sequence[str]
    """Those of its sheet, and those that features and items give it."""
    worn: tuple[str | None, str | None]
    """Its shield and armour."""
    senses: dict[str, int]
    defences: tuple[set[str], set[str], set[str]]
    """Its resistances, immunities and vulnerabilities."""
    effects: tuple[OwnEffect, ...]


@dataclass(slots=True)
class FlagSighting:
    id: str
    square: Square | None
    holder: str | None
    """A side."""
    carrier: str | None
    """Only if perceived."""
    turns_held: int | None
    """None unless it is being held in a way that counts towards a win."""


@dataclass(slots=True)
class View:
    side: str
    board: Board
    hqs: dict[str, frozenset[Square]]
    hill: frozenset[Square]
    variant: str
    round: int
    turn: str | None
    order: list[str]
    pcs: dict[str, str]
    """Each with its team."""
    eliminated: list[str]
    sight: int
    """A mask of the board."""
    figures: dict[str, Figure]
    own: Mapping[str, Insight]
    last_seen: dict[str, tuple[Square, str]]
    unseen_for: dict[str, int]
    """How many rounds have begun since each was last seen, if any."""
    portals: list[PortalLook]
    flags: dict[str, FlagSighting]
    treasures: list[Square]
    """The places not known to be empty."""
    dropped: list[tuple[str, Square]]
    zones: list[tuple[str, tuple[Square, ...]]]
    result: Result | None

    def sees(self, square: Square) -> bool:
        """Like `portal_state`, for other people's bots, to which masks and indexes are not promised."""
        return bool(self.sight & self.board.bit.get(square, 0))

    def portal_state(self, portal: str) -> PortalLook:
        return self.portals[self.board.portal_index[portal]]

    def health_of(self, creature: str) -> str | None:
        """Now, or as last seen."""
        if creature in self.eliminated:
            return "out"
        if creature in self.figures:
            return self.figures[creature].health
        return self.last_seen[creature][1] if creature in self.last_seen else None


def copy_of(view: View) -> View:
    """With lists and dicts of its own, so that someone else's bot can keep it, or change it by mistake."""
    plain = _copied(view, View)
    plain.figures = {key: _copied(figure, Figure) for key, figure in view.figures.items()}
    plain.flags = {key: copy(flag) for key, flag in view.flags.items()}
    plain.own = {key: _copied(insight, Insight) for key, insight in view.own.items()}
    return plain


def _copied(record: T, kind: Callable[..., T]) -> T:
    parts = (getattr(record, name) for name in kind.__match_args__)  # type: ignore[attr-defined]
    return kind(*(dict(p) if isinstance(p, Mapping) else copy(p) if isinstance(p, list | Budget) else p for p in parts))
