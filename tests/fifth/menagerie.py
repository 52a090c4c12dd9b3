"""Shorthands for the tests of monsters."""

from arena import who
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.bestiary.monsters import MONSTERS
from tischrunde.fifth.terms import Size

STURDY = who(max_hp=200)


def monster(kind, **changes):
    """At most Medium, so that it fits into a sketch of one row."""
    return who(monster=kind, **{"size": min(MONSTERS[kind].size, Size.MEDIUM), **changes})


def hit(match, weapon, *dice, target="R"):
    """N attacks with one of its own weapons, and rolls 19."""
    match.act("N", Attack(target, f"{match.creature('N').sheet.kind}-{weapon}"), dice=[19, *dice])


def lost(match, letter):
    return match.creature(letter).max_hp - match.creature(letter).hp


class LoadedDice:
    """N's d20 shows 19, and every other die 1: N hits, and its victims fail their saves."""

    def roll(self, sides, stream, label):
        return 19 if (sides, stream) == (20, "N") else 1
