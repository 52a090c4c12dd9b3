"""The six teams that a match can have."""

from functools import cache

from tischrunde.core.text import Text
from tischrunde.fifth.terms import NPCS

TEAMS = {
    "red": Text("Red"),
    "black": Text("Black"),
    "blue": Text("Blue"),
    "yellow": Text("Yellow"),
    "green": Text("Green"),
    "white": Text("White"),
}


@cache
def team_name(side: str) -> Text:
    return Text("The NPCs") if side == NPCS else Text("Team {colour}", colour=TEAMS[side])


def neutral_flag(number: int) -> str:
    return f"neutral-{number}"


def is_neutral(flag: str) -> bool:
    return flag not in TEAMS


@cache
def flag_name(flag: str) -> Text:
    if is_neutral(flag):
        return Text("the neutral flag {number}", number=flag.removeprefix("neutral-"))
    return Text("the flag of Team {colour}", colour=TEAMS[flag])
