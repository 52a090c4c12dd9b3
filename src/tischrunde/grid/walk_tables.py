"""The walks from hundreds of squares in one flood, in which each start is a bit of what a square holds."""

from collections.abc import Iterable, Sequence
from itertools import count

import numpy as np
from numpy.typing import NDArray

from tischrunde.grid.masks import Indices


def walk_tables(size: int, links: Iterable[tuple[int, int, int]], starts: Sequence[int]) -> NDArray[np.int32]:
    """A row for each start, with the cost of reaching each index or else -1. A link is (from, to, cost)."""
    sources, memory = _sources(size, links)
    own = np.zeros((size + 1, -(-len(starts) // 64) * 64), np.bool_)
    own[starts, range(len(starts))] = True
    front = np.packbits(own, axis=1).view(np.uint64)
    recent = np.zeros((memory, *front.shape), np.uint64)
    unvisited, digits, last_arrival = ~np.zeros_like(front), list[NDArray[np.uint64]](), 0
    for cost in count():
        if front.any():
            last_arrival = cost
        elif cost - last_arrival >= memory:
            break
        recent[cost % memory] = front
        unvisited ^= front
        if len(digits) < (cost + 1).bit_length():
            digits.append(np.zeros_like(front))
        for place, digit in enumerate(digits):
            if cost + 1 >> place & 1:
                digit |= front
        arriving = recent.reshape(-1, front.shape[1]).take(sources + cost % memory * (size + 1), axis=0, mode="wrap")
        front = np.bitwise_or.reduce(arriving) & unvisited
    tables = np.zeros(own.shape, np.int32)
    for digit in reversed(digits):
        tables <<= 1
        tables |= np.unpackbits(digit.view(np.uint8), axis=1)
    return tables[:size, : len(starts)].T - 1


def _sources(size: int, links: Iterable[tuple[int, int, int]]) -> tuple[Indices, int]:
    """For each index a column of the rows that lead to it, counted from the latest front, and the highest cost.

    Columns are filled up with the index `size`, which nothing reaches.
    """
    rows: list[list[int]] = [[] for _ in range(size + 1)]
    memory = 1
    for start, end, cost in links:
        rows[end].append(start - (cost - 1) * (size + 1))
        memory = max(memory, cost)
    most = max(map(len, rows))
    return np.array([row + [size] * (most - len(row)) for row in rows], np.intp).T.copy(), memory
