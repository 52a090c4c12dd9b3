from heapq import heappop, heappush
from itertools import product
from random import Random

import pytest

from tischrunde.grid.paths import Reach


@pytest.mark.parametrize("seed", range(30))
def test_reach_gives_the_costs_order_and_paths_of_a_search_that_skips_nothing(seed):
    random, squares = Random(seed), list(product(range(8), repeat=2))
    around = {a: [b for b in squares if max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1] for a in squares}
    steps = [(a, b) for a in squares for b in around[a]]
    costs = {step: random.choice((5, 5, 5, 5, 10, 15, None)) for step in steps}
    risks = {step: random.choice((0, 0, 0, 1, 10)) for step in steps}
    queue, found = [(0, 0, 0, (3, 3), (3, 3), [])], {}
    while queue:
        spent, risked, slants, square, _, path = heappop(queue)
        if spent <= 20 and square not in found:
            found[square] = (spent, path)
            for to in (to for to in around[square] if costs[square, to]):
                slant = to[0] != square[0] and to[1] != square[1]
                way = (spent + costs[square, to], risked + risks[square, to], slants + slant, to, square)
                heappush(queue, (*way, [*path, to]))
    reach = Reach(around.get, (3, 3), 20, lambda *step: costs[step], lambda *step: risks[step])
    assert [(square, (cost, reach.path_to(square))) for square, cost in reach.costs.items()] == list(found.items())
