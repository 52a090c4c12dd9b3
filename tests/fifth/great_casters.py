"""Who casts and who suffers in the tests of the spells of level 3 and up."""

from arena import caster, who

FAIL, PASS = 2, 19
"""Rolls on a save against DC 13."""


def mage(*spells, **changes):
    return caster(*spells, **{"slots": (2,) * 9, **changes})


def tough(**changes):
    return who(max_hp=200, **changes)
