import pytest

from tischrunde.ctf.placing.walks import table_from, tables_from
from tischrunde.ctf.scenarios.library import shipped, shipped_maps
from tischrunde.grid.walk_tables import walk_tables


@pytest.mark.parametrize("name", shipped("maps"))
def test_one_flood_from_many_starts_gives_what_a_flood_from_each_does(name):
    board = shipped_maps()[name].board
    starts = [*board.squares[::13], *sorted(board.lava)[:3], board.squares[0]]
    assert [table.tolist() for table in tables_from(board, starts)] == [table_from(board, s).tolist() for s in starts]


def test_a_flood_waits_for_a_costly_link_and_keeps_to_its_direction():
    links = [(0, 1, 9), (1, 2, 1), (2, 1, 1), (0, 2, 11)]
    assert walk_tables(4, links, [0, 2, 3]).tolist() == [[0, 9, 10, -1], [-1, 1, 0, -1], [-1, -1, -1, 0]]
    assert walk_tables(2, [], [1]).tolist() == [[-1, 0]]
