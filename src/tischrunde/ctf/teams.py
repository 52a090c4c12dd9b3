"""The six teams that a match can have."""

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


def team_name(side: str) -> Text:
    return Text("The NPCs") if side == NPCS else Text("Team {colour}", colour=TEAMS[side])


def flag_name(flag: str) -> Text:
    return Text("the flag of Team {colour}", colour=TEAMS[flag])
