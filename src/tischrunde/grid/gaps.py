"""Cuts the doors and windows out of many walls."""

from collections import defaultdict
from collections.abc import Sequence

from tischrunde.grid.barriers import Segments
from tischrunde.grid.segments import Segment, without_gaps

_MARGIN = 0.01


def gaps_in(walls: Sequence[Segment], gaps: Sequence[Segment]) -> dict[int, list[int]]:
    """For each wall that has any, in order, the gaps that take something from it. Both are given by their index."""
    indexed, found = Segments(walls), defaultdict(list)
    for number, gap in enumerate(gaps):
        for wall in indexed.along(*gap, _MARGIN).tolist():
            if without_gaps(walls[wall], [gap]) != [walls[wall]]:
                found[wall].append(number)
    return dict(sorted(found.items()))


def cut_out(walls: Sequence[Segment], gaps: Sequence[Segment]) -> list[list[Segment]]:
    """The pieces that are left of each wall. Every wall must have some length."""
    pieces = [[wall] for wall in walls]
    for wall, numbers in gaps_in(walls, gaps).items():
        pieces[wall] = without_gaps(walls[wall], (gaps[number] for number in numbers))
    return pieces
