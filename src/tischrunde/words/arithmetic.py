"""Spells out how a roll or a sum came about."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

from tischrunde.core.dice import Formula
from tischrunde.core.event import Facts
from tischrunde.core.text import Text
from tischrunde.fifth.names import name_of


def explain_roll(roll: Facts) -> Text:
    if roll["fails_by"]:
        return Text("fails automatically: {reason}", reason=name_of(roll["fails_by"]))
    dice = roll["dice"]
    shown = str(dice[0]) if len(dice) == 1 else f"{dice[0]}/{dice[1]} → {roll['natural']}"
    d20 = Text("d20 [{shown}]", shown=shown)
    text = Text("{sum} = {total}", sum=reduce(_add, roll["parts"], d20), total=roll["total"])
    if roll["advantage"]:
        text = Text("{roll}; advantage: {reasons}", roll=text, reasons=[name_of(r) for r in roll["advantage"]])
    if roll["disadvantage"]:
        text = Text("{roll}; disadvantage: {reasons}", roll=text, reasons=[name_of(r) for r in roll["disadvantage"]])
    return Text("{roll}; a 1 was rolled again", roll=text) if roll["rerolled"] else text


def explain_sum(parts: Sequence[Sequence[Any]]) -> Text:
    if not parts:
        return Text("{name}", name=0)
    first = _summand(parts[0]) if parts[0][1] >= 0 else _add(Text("{name}", name=0), parts[0])
    # A spell's or weapon's name is said once, not again for its constant.
    rest = [(None if part[0] == parts[0][0] else part[0], *part[1:]) for part in parts[1:]]
    return Text("{sum} = {total}", sum=reduce(_add, rest, first), total=max(sum(part[1] for part in parts), 0))


def _add(so_far: Text, part: Sequence[Any]) -> Text:
    return Text("{left} {sign} {right}", left=so_far, sign="−" if part[1] < 0 else "+", right=_summand(part))


def _summand(part: Sequence[Any]) -> Text:
    label, value, sides, results = part
    amount = (
        Text("{dice} [{results}]", dice=Formula(len(results), sides), results=list(results)) if sides else abs(value)
    )
    return Text("{amount} {source}", amount=amount, source=name_of(label)) if label else Text("{name}", name=amount)
