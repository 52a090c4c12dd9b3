"""Says which entries of the content a test exercises, so that `test_honesty` can find one that no test does."""

from collections import defaultdict

COVERED = defaultdict(set)


def covers(table, *keys):
    """`table` is "spells", "features", "monsters" or "items"."""
    COVERED[table].update(keys)
    return lambda test: test
