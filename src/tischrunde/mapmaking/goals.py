"""Places the flags on a finished landscape, so that every team has as far to go in every variant."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from tischrunde.ctf.placing.sites import Numbers
from tischrunde.ctf.placing.walks import FAIR_PERCENT, measure_from, spread_percent
from tischrunde.grid.board import Board
from tischrunde.grid.squares import Square
from tischrunde.mapmaking.luck import Luck
from tischrunde.mapmaking.shapes import Box, gap
from tischrunde.mapmaking.sketch import Sketch

_OUTER_FLAGS = 4
_FLAGS_TO_WIN = 3
_LEAST_GAP = 4
_RESTARTS = 12
_Walks = Callable[[Square], dict[Square, int]]


@dataclass(frozen=True, slots=True)
class Goals:
    flags: list[Square]
    """One for each HQ."""
    hill: Box
    neutral_flags: list[Square]


def place_goals(sketch: Sketch, luck: Luck, board: Board, hqs: list[Box]) -> Goals | None:
    """None if a part of this landscape is cut off, or it allows no fair places."""
    walks: _Walks = cache(partial(measure_from, board))
    hill, reached = Box.round(sketch.middle, 1), walks(sketch.middle)
    wanted = (square for area in (hill, *hqs) for square in area.squares)
    dry = (square for square in sketch.terrain if board.terrain[square].walkable and square not in board.lava)
    if any(square not in reached for square in (*wanted, *dry)):
        return None
    if sketch.turns > 1:
        flags = _twin_flags(sketch, board, sorted(hqs[0].grown(-1).squares, key=reached.__getitem__, reverse=True))
    else:
        flags = _fair_flags(sketch, hqs, hill, walks)
    outer = _outer_flags(sketch, luck, board, hqs, [walks(flag) for flag in flags]) if flags else []
    return Goals(flags, hill, [sketch.middle, *outer]) if outer else None


def _twin_flags(sketch: Sketch, board: Board, places: list[Square]) -> list[Square]:
    """On the first of the places from which no other flag is seen."""
    all_closed = (1 << len(board.portals)) - 1
    for flag, *others in map(sketch.twins, places):
        if not board.sight.clear_from(flag, all_closed) & board.mask(others):
            return [flag, *others]
    return []


def _fair_flags(sketch: Sketch, hqs: list[Box], hill: Box, walks: _Walks) -> list[Square]:
    """Tries each length of the walk to the middle, and moves one flag at a time until the enemies are as near too."""
    to_middle, to_rim = walks(sketch.middle), [walks(square) for square in hill.rim]

    def unfairness(moving: int, flags: list[Square]) -> tuple[bool, int]:
        """Between plain squares a walk is as long both ways, so none is measured from the flag that is moving."""
        to_enemy = [min(walks(a)[b] if b == flags[moving] else walks(b)[a] for b in flags if b != a) for a in flags]
        to_hill = [min(walk[flag] for walk in to_rim) for flag in flags]
        worst = max(spread_percent(to_enemy), spread_percent(to_hill))
        return worst > FAIR_PERCENT, sum(
            (a - b) ** 2 for lengths in (to_enemy, to_hill) for a in lengths for b in lengths
        )

    places = [sorted((s for s in hq.squares if sketch.terrain[s] in "_,"), key=partial(gap, hq.middle)) for hq in hqs]
    for shortest in sorted({to_middle[square] for square in places[0]}, reverse=True):
        longest = shortest + (shortest - 1) * FAIR_PERCENT // 100
        choices = [[square for square in squares if shortest <= to_middle[square] <= longest] for squares in places]
        if not all(choices):
            continue
        flags = [squares[0] for squares in choices]
        for team in list(range(len(hqs))) * 3:
            moves = ([*flags[:team], square, *flags[team + 1 :]] for square in choices[team])
            flags = min(moves, key=partial(unfairness, team))
            if not unfairness(team, flags)[0]:
                return flags
    return []


def _outer_flags(
    sketch: Sketch, luck: Luck, board: Board, hqs: list[Box], walks: list[dict[Square, int]]
) -> list[Square]:
    """In the open, far from each other and from the HQs. One at a time moves to its best place."""
    near, yards = walks[0][sketch.middle] // 2, {square for hq in hqs for square in hq.grown(2).squares}
    places = [
        square
        for square in sketch.share
        if sketch.terrain[square] in ".:,"
        and square not in board.roofs
        and square not in yards
        and sketch.from_border(square) > 1
        and all(walk.get(square, 0) > near for walk in walks)
    ]
    count = _OUTER_FLAGS // sketch.turns
    if len(places) < count:
        return []
    twins = [sketch.twins(square) for square in (*places, sketch.middle)]
    squares, lengths = np.array(twins), np.array([[[walk[s] for walk in walks] for s in group] for group in twins])
    wanted_gap = sketch.height // luck.between(3, 4)
    for _ in range(_RESTARTS):
        plan = [*luck.some(range(len(places)), count), len(places)]
        for number in list(range(count)) * 3:
            plans = np.tile(plan, (len(places), 1))
            plans[:, number] = np.arange(len(places))
            unfair, apart = _rate(squares[plans], lengths[plans])
            costs = 2 * unfair + 20 * np.maximum(_LEAST_GAP - apart, 0) - np.minimum(apart, wanted_gap)
            plan[number] = best = int(luck.pick(np.flatnonzero(costs == costs.min()).tolist()))
        if not unfair[best] and apart[best] >= _LEAST_GAP:
            return [twin for index in plan[:count] for twin in twins[index]]
    return []


def _rate(squares: Numbers, lengths: Numbers) -> tuple[Numbers, Numbers]:
    """For each plan, by how many percent it misses fairness, and the least gap between its flags."""
    plans, count = len(squares), 1 + _OUTER_FLAGS
    # The middle comes last, and is its own twin.
    squares, lengths = (table.reshape(plans, -1, table.shape[-1])[:, :count] for table in (squares, lengths))
    totals = np.sort(lengths, axis=1)[:, :_FLAGS_TO_WIN].sum(axis=1)
    shortest = totals.min(axis=1)
    spread = -(-100 * (totals.max(axis=1) - shortest) // shortest)
    first, second = np.triu_indices(count, 1)
    return np.maximum(spread - FAIR_PERCENT, 0), np.abs(squares[:, first] - squares[:, second]).max(axis=2).min(axis=1)
