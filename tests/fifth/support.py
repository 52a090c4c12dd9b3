"""Shorthands for the tests of the 5e rules."""

from arena import who
from tischrunde.core.dice import Formula
from tischrunde.fifth.combat.damage import take_damage
from tischrunde.fifth.combat.rolls import Amount, check, save


def row(first, feet, second):
    """A sketch with two creatures so many feet apart."""
    return " ".join([first, *"." * (feet // 5 - 1), second])


def archer(weapon="longbow", **changes):
    return who(**{"weapons": [weapon], "pack": {"arrows": 5, "bolts": 5, "sling-bullets": 5}, **changes})


def edges(match, kind="attack"):
    """The reasons for advantage and for disadvantage on the last roll of a kind."""
    roll = match.last(kind)["roll"]
    return roll["advantage"], roll["disadvantage"]


def hp(match, letters):
    return [match.creature(letter).hp for letter in letters]


def has(match, letter, kind):
    return kind in match.creature(letter).conditions


def knows(match, team, letter):
    return letter in match.view(team).figures


def skip_rounds(match, letter, count):
    for _ in range(count):
        match.next_turn(letter)


def hurt(match, letter, amount, damage_type="slashing", dice=(), **how):
    damage = Amount().roll(match.fight, match.creature(letter), "test", Formula(0, 1, amount))
    _run(match, take_damage(match.fight, match.creature(letter), damage, damage_type, **how), dice)


def roll_save(match, letter, ability, dice, purpose="test", **how):
    """Against DC 10."""
    return _run(match, save(match.fight, match.creature(letter), ability, 10, purpose, **how), dice)


def roll_check(match, letter, skill, dice):
    return _run(match, check(match.fight, match.creature(letter), skill), dice)


def _run(match, flow, dice):
    match.dice.results.extend(dice)
    try:
        decision = next(flow)
    except StopIteration as finished:
        return finished.value
    raise AssertionError(f"{decision.creature} is asked about {decision.topic}")
