"""Places the flags on a finished landscape, so that every team has as far to go in every variant."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial

from tischrunde.ctf.walks import FAIR_PERCENT, measure_from, spread_percent
from tischrunde.grid.board import Board
from tischrunde.grid.squares import Square
from tischrunde.mapmaking.luck import Luck
from tischrunde.mapmaking.shapes import Box, gap
from tischrunde.mapmaking.sketch import Sketch

_OUTER_FLAGS = 4
_FLAGS_TO_WIN = 3
_Walks = Callable[[Square], dict[Square, int]]


@dataclass(frozen=True, slots=True)
class Goals:
    flags: list[Square]
    """One for each HQ."""
    hill: Box
    neutral_flags: list[Square]


def place_goals(sketch: Sketch, luck: Luck, board: Board, hqs: list[Box]) -> Goals | None:
    """None if this landscape allows no fair places."""
    walks: _Walks = cache(partial(measure_from, board))
    hill, reached = Box.round(sketch.middle, 1), walks(sketch.middle)
    if any(square not in reached for hq in hqs for square in hq.squares):
        return None
    if sketch.turns > 1:
        flags = sketch.twins(max(hqs[0].grown(-1).squares, key=reached.__getitem__))
    else:
        flags = _fair_flags(sketch, hqs, hill, walks)
    outer = _outer_flags(sketch, luck, board, hqs, [walks(flag) for flag in flags]) if flags else []
    return Goals(flags, hill, [sketch.middle, *outer]) if outer else None


def _fair_flags(sketch: Sketch, hqs: list[Box], hill: Box, walks: _Walks) -> list[Square]:
    """Tries each length of the walk to the middle, and moves one flag at a time until the enemies are as near too."""
    to_middle, to_rim = walks(sketch.middle), [walks(square) for square in hill.rim]

    def unfairness(moving: int, flags: list[Square]) -> tuple[int, int]:
        """Between plain squares a walk is as long both ways, so none is measured from the flag that is moving."""
        to_enemy = [min(walks(a)[b] if b == flags[moving] else walks(b)[a] for b in flags if b != a) for a in flags]
        to_hill = [min(walk[flag] for walk in to_rim) for flag in flags]
        worst = max(spread_percent(to_enemy), spread_percent(to_hill))
        return worst, sum(abs(a - b) for a in to_enemy for b in to_enemy)

    places = [sorted((s for s in hq.squares if sketch.terrain[s] in "_,"), key=partial(gap, hq.middle)) for hq in hqs]
    for shortest in sorted({to_middle[square] for square in places[0]}, reverse=True):
        longest = shortest + (shortest - 1) * FAIR_PERCENT // 100
        choices = [[square for square in squares if shortest <= to_middle[square] <= longest] for squares in places]
        if not all(choices):
            continue
        flags = [squares[0] for squares in choices]
        for team in list(range(len(hqs))) * 2:
            moves = ([*flags[:team], square, *flags[team + 1 :]] for square in choices[team])
            flags = min(moves, key=partial(unfairness, team))
            if unfairness(team, flags)[0] <= FAIR_PERCENT:
                return flags
    return []


def _outer_flags(
    sketch: Sketch, luck: Luck, board: Board, hqs: list[Box], walks: list[dict[Square, int]]
) -> list[Square]:
    """In the open, far from each other and from the HQs."""
    near = walks[0][sketch.middle] // 2 + 1
    places = [
        square
        for square in sketch.share
        if sketch.terrain[square] in ".:,"
        and square not in board.roofs
        and sketch.from_border(square) > 1
        and all(walk.get(square, 0) > near for walk in walks)
        and all(gap(square, hq.middle) > 5 for hq in hqs)
    ]

    def drawback(picked: Sequence[Square]) -> tuple[int, int]:
        flags = [sketch.middle, *(twin for square in picked for twin in sketch.twins(square))]
        spread = spread_percent([sum(sorted(walk[flag] for flag in flags)[:_FLAGS_TO_WIN]) for walk in walks])
        apart = min(gap(a, b) for n, a in enumerate(flags) for b in flags[:n])
        return max(spread, FAIR_PERCENT), -min(apart, sketch.height // 3)

    count = _OUTER_FLAGS // sketch.turns
    if len(places) < count:
        return []
    picked = luck.some(places, count)
    for number in list(range(count)) * 2:
        choices = [picked[number], *luck.some(places, 30)]
        picked = min(([*picked[:number], square, *picked[number + 1 :]] for square in choices), key=drawback)
    spread, closeness = drawback(picked)
    fits = spread <= FAIR_PERCENT and closeness < -3
    return [twin for square in picked for twin in sketch.twins(square)] if fits else []
