"""How far each team has to go, in squares."""

from collections.abc import Iterable, Sequence

from tischrunde.core.text import Text
from tischrunde.ctf.scenarios.draft import Draft
from tischrunde.ctf.variants import Variant, variants
from tischrunde.grid.board import Board
from tischrunde.grid.keeping import kept_with_board
from tischrunde.grid.masks import Indices
from tischrunde.grid.routes import Tolls, router_for
from tischrunde.grid.squares import Square
from tischrunde.grid.walk_tables import walk_tables

FAIR_PERCENT = 10
_BITS_OF_A_SMALL_BOARD = 4_000


def measure_from(board: Board, start: Square) -> dict[Square, int]:
    """To all that can be walked or climbed to without lava. Doors count as open, and a window as one more square."""
    router = router_for(board, True)
    return router.distances(start, _tolls(board), router.lava)


distances_from = kept_with_board(12)(measure_from)


def table_from(board: Board, start: Square) -> Indices:
    """The same by the index of each square, with -1 for those out of reach."""
    router = router_for(board, True)
    return router.table(start, _tolls(board), router.lava)


def tables_from(board: Board, starts: Sequence[Square]) -> Iterable[Indices]:
    """On a small board, one flood from all the starts is several times faster than one from each."""
    if board.bits > _BITS_OF_A_SMALL_BOARD:
        return (table_from(board, start) for start in starts)
    router = router_for(board, True)
    return walk_tables(
        board.bits, router.every_step(_tolls(board), router.lava), [board.index[start] for start in starts]
    )


def _tolls(board: Board) -> Tolls:
    return [int(portal.is_window) for portal in board.portals]


def flags_to_fetch(variant: Variant) -> int:
    return min(variant.neutral_flags_to_win or variant.neutral_flags, variant.neutral_flags)


def team_walks(scenario: Draft) -> list[int]:
    """From each HQ's flag: to the hill, to the neutral flags that it takes to win, or to the nearest enemy flag."""
    if scenario.hill:
        return [_walk(scenario, hq.flag, scenario.hill) for hq in scenario.hqs]
    if scenario.neutral_flags:
        needed = flags_to_fetch(variants()[scenario.variant])
        return [_walk(scenario, hq.flag, scenario.neutral_flags, needed) for hq in scenario.hqs]
    return walks_to_enemy(scenario)


def goal_of_walks(scenario: Draft) -> Text:
    if scenario.hill:
        return Text("Walk to the hill")
    if scenario.neutral_flags:
        return Text("Walk to the neutral flags needed")
    return Text("Walk to the nearest enemy flag")


def walks_to_enemy(scenario: Draft) -> list[int]:
    flags = [hq.flag for hq in scenario.hqs]
    return [_walk(scenario, start, [flag for flag in flags if flag != start]) for start in flags]


def _walk(scenario: Draft, start: Square, goals: list[Square], needed: int = 1) -> int:
    """The sum to so many of the nearest goals."""
    distances = distances_from(scenario.map.board, start)
    return sum(sorted(distances[goal] for goal in goals if goal in distances)[:needed])


def spread_percent(walks: Sequence[int]) -> int:
    """How much longer the longest walk is than the shortest, rounded up."""
    return -(-100 * (max(walks) - min(walks)) // max(min(walks), 1))
