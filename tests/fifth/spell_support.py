"""Shorthands for the tests of spells."""

from arena import caster


def adept(*spells, **changes):
    """A `caster` with slots up to level 6."""
    return caster(*spells, **{"slots": (4, 3, 3, 3, 1, 1), **changes})


def zone(match, kind, team="red"):
    """The open squares of all zones of a kind that a team knows of."""
    squares = {square for shown, area in match.view(team).zones if shown == kind for square in area}
    return {square for square in squares if match.fight.board.terrain[square].walkable}
