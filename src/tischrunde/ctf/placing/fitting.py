"""Places the HQs, neutral flags and hill that a map lacks for a scenario's teams and variant."""

from dataclasses import dataclass, replace

import numpy as np

from tischrunde.core.files import InvalidError
from tischrunde.core.text import Text
from tischrunde.ctf.placing.layout import IMPOSSIBLE, Layout, Piece
from tischrunde.ctf.placing.sites import Numbers, Sites, huddle, open_ground, patch, playing_area, sites_of
from tischrunde.ctf.placing.walks import flags_to_fetch
from tischrunde.ctf.scenarios.draft import Draft
from tischrunde.ctf.scenarios.fields import blocks_of, squares_of
from tischrunde.ctf.scenarios.maps import Headquarters, Map
from tischrunde.ctf.variants import variants
from tischrunde.grid.board import Board
from tischrunde.grid.keeping import kept_with_board
from tischrunde.grid.squares import Square

# What speaks against a site, in per mille of unfairness.
_SHUT_IN = 20_000
_ON_A_DOORSTEP = 100_000
"""A door opens for the team whose HQ touches it, so a camp there would take another team's key."""
_BESIDE_LAVA = 200
_MISSING_SQUARE = 50
_DIFFICULT_SQUARE = 10

_OPEN_PART = 3
"""If locked doors cut a map up so that no part has a third of it, every room is as good as another."""

_Plan = tuple[tuple[str, Square, list[Square]], ...]
"""The kind, the site and the squares of each piece that was lacking."""


@dataclass(frozen=True)
class _Task:
    """All that the placing depends on, so that its result can be kept."""

    board: Board
    shut: frozenset[int]
    hqs: tuple[Square | None, ...]
    """The flag of each team's HQ, or None where it is to be placed. So too with `flags`."""
    flags: tuple[Square | None, ...]
    flags_to_win: int
    hill: tuple[Square, ...] | None
    """Empty if it is to be placed, None if the variant has none."""
    reserved: frozenset[Square]
    team_size: int
    cramped: bool = False
    """HQs are then no larger than they must be, and take any shape."""

    @property
    def hq_radius(self) -> int:
        return 1 if self.team_size <= 4 else 2

    @property
    def pieces(self) -> list[tuple[str, Square | None]]:
        """The kind of each, and its square unless it is to be placed."""
        hill = [] if self.hill is None else [("hill", self.hill[0] if self.hill else None)]
        return [*(("hq", at) for at in self.hqs), *(("flag", at) for at in self.flags), *hill]


def fit_map(draft: Draft) -> Map:
    """The draft's map with all that it needs. What it has already stays where it is.

    NPCs and treasures have no say, so that nothing moves when they change. They make way instead.
    """
    task = _task_for(draft)
    if None not in (*task.hqs, *task.flags) and task.hill != ():
        return draft.map
    hqs, flags, hill = list(draft.map.hqs), list(draft.map.neutral_flags), draft.map.hill
    for kind, site, area in _place(task):
        if kind == "hq":
            hqs.append(Headquarters.model_construct(area=blocks_of(area), flag=site))
        elif kind == "flag":
            flags.append(site)
        else:
            hill = blocks_of(area)
    return draft.map.model_copy(update={"hqs": hqs, "neutral_flags": flags, "hill": hill})


def camps_for(draft: Draft, hq: int) -> list[Headquarters]:
    """Where one HQ of a complete map could go instead, from the best place."""
    task = _task_for(draft)
    others = {s for index, other in enumerate(draft.map.hqs) if index != hq for s in squares_of(other.area)}
    reserved = task.reserved.difference(squares_of(draft.hqs[hq].area)) | others
    task = replace(task, hqs=(*task.hqs[:hq], *task.hqs[hq + 1 :], None), reserved=reserved)
    laid = _lay_out(task)
    assert laid is not None
    sites, layout, loose = laid
    drawbacks = loose["hq"].drawbacks
    assert drawbacks is not None
    good = (sites.squares[site] for site in layout.ranking() if drawbacks[site] < _BESIDE_LAVA)
    return [Headquarters.model_construct(area=blocks_of(_area(task, site, "hq")), flag=site) for site in good]


def _shut_portals(game_map: Map) -> frozenset[int]:
    """The indexes of the locked doors and the windows."""
    locked = [door.is_locked for door in game_map.doors]
    return frozenset(index for index, shut in enumerate(locked + [True] * len(game_map.windows)) if shut)


def _task_for(draft: Draft) -> _Task:
    variant, hqs, flags = variants()[draft.variant], [hq.flag for hq in draft.hqs], draft.neutral_flags
    return _Task(
        board=draft.map.board,
        shut=_shut_portals(draft.map),
        hqs=(*hqs, *[None] * (len(draft.teams) - len(hqs))),
        flags=(*flags, *[None] * (variant.neutral_flags - len(flags))),
        flags_to_win=flags_to_fetch(variant),
        hill=tuple(draft.hill) if variant.needs_hill else None,
        reserved=frozenset((*flags, *draft.hill, *draft.hq_squares)),
        team_size=draft.team_size,
    )


def _place(task: _Task) -> _Plan:
    plan = _search(task.board, task) or _search(task.board, replace(task, cramped=True))
    if plan is None:
        raise InvalidError(Text("The map has no room for the HQs, neutral flags or hill that this scenario needs."))
    return plan


@kept_with_board(64)
def _search(board: Board, task: _Task) -> _Plan | None:
    laid = _lay_out(task)
    if laid is None or (plan := laid[1].best()) is None:
        return None
    placed = ((kind, laid[0].squares[site]) for (kind, at), site in zip(task.pieces, plan, strict=True) if not at)
    return tuple((kind, site, _area(task, site, kind)) for kind, site in placed)


def _lay_out(task: _Task) -> tuple[Sites, Layout, dict[str, Piece]] | None:
    """With the piece that stands for whatever is to be placed of each kind."""
    board = task.board
    given = tuple(filter(None, (*task.hqs, *task.flags, *(task.hill or ())[:1])))
    area = playing_area(board, next(iter(given), None))
    in_the_open = open_ground(board, task.shut, area)
    origin = task.hqs[0] or min(board.unmask(in_the_open), default=None)
    if origin is None:
        return None
    if _OPEN_PART * in_the_open.bit_count() < (area & (1 << board.width * board.height) - 1).bit_count():
        in_the_open = area
    sites = sites_of(board, origin, given)
    loose = {kind: _loose_piece(task, sites, kind, len(given), in_the_open) for kind in dict(task.pieces)}
    pieces = [Piece(given.index(at)) if at else loose[kind] for kind, at in task.pieces]
    teams, hill = len(task.hqs), None if task.hill is None else (pieces[-1], _walks_to_hill(sites, task.hill))
    return sites, Layout(sites, pieces[:teams], pieces[teams:][: len(task.flags)], task.flags_to_win, hill), loose


def _walks_to_hill(sites: Sites, hill: tuple[Square, ...]) -> Numbers:
    return np.broadcast_to(sites.walk_to(hill)[:, None], sites.walk.shape) if hill else sites.walk_to_patch


def _loose_piece(task: _Task, sites: Sites, kind: str, given: int, in_the_open: int) -> Piece:
    board, radius, lava = task.board, _radius(task, kind), task.board.mask(task.board.lava)
    doorsteps = {square for door in task.shut if not board.portals[door].is_window for square in board.beside[door]}
    drawbacks = np.full(len(sites.squares), IMPOSSIBLE, np.int64)
    areas = [_area(task, site, kind) for site in sites.squares]
    for index, (site, area) in enumerate(zip(sites.squares[given:], areas[given:], strict=True), given):
        too_small = kind == "hq" and len(area) <= task.team_size
        if not too_small and task.reserved.isdisjoint(area):
            drawbacks[index] = (
                _SHUT_IN * (not board.bit[site] & in_the_open)
                + _ON_A_DOORSTEP * (kind == "hq" and not doorsteps.isdisjoint(area))
                + _BESIDE_LAVA * (kind == "hq" and bool(board.around(site, radius) & lava))
                + _MISSING_SQUARE * ((2 * radius + 1) ** 2 - len(area)) // max(radius, 1) ** 2
                + _DIFFICULT_SQUARE * sum(square in board.difficult for square in (site, site, site, *area))
            )
    return Piece(None, radius, drawbacks, [board.mask(area) for area in areas] if task.cramped else None)


def _area(task: _Task, site: Square, kind: str) -> list[Square]:
    if task.cramped and kind == "hq":
        return huddle(task.board, site, task.team_size + 1, task.reserved)
    return patch(task.board, site, _radius(task, kind))


def _radius(task: _Task, kind: str) -> int:
    return {"hq": task.hq_radius, "flag": 0, "hill": 1}[kind]
