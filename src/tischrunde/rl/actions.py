"""The numbers of the actions, which are fixed for a scenario."""

from dataclasses import dataclass

from tischrunde.ctf.viewing.views import View
from tischrunde.grid.squares import Square, feet_between

KINDS = (
    "pass", "choose", "move", "dash", "disengage", "dodge", "hide", "search", "help", "ready", "rest", "stand-up",
    "drop-prone", "climb", "jump", "fly", "attack", "attack-square", "cast", "end-concentration", "grapple", "shove",
    "escape", "release", "stabilise", "wake", "open", "close", "pick-lock", "force", "smash", "draw", "stow", "drop",
    "pick-up", "drink", "give-potion", "pick-up-flag", "drop-flag", "knock-flag", "take-treasure", "loot", "other",
)  # fmt: skip
"""The first actions. What content brings is "other", so that new content moves no number."""
DONE, MORE, FIRST_OPTION = range(len(KINDS), len(KINDS) + 3)
OPTIONS = 32
FIRST_CREATURE = FIRST_OPTION + OPTIONS
STRANGERS = 24
"""Rows for creatures that are no PC. The scenario's number of NPCs is a secret, so it must not shape the spaces."""


@dataclass(frozen=True, slots=True)
class Layout:
    width: int
    height: int
    levels: int
    """2 if the map has roofs."""
    creatures: int

    @property
    def size(self) -> int:
        return FIRST_CREATURE + self.creatures + self.levels * self.height * self.width

    def cell(self, square: Square) -> tuple[int, int]:
        """Its row and column in a picture that has the roofs below the ground."""
        return square[1] + self.height * len(square[2:]), square[0]

    def square_action(self, square: Square) -> int:
        row, column = self.cell(square)
        return FIRST_CREATURE + self.creatures + row * self.width + column

    def rows(self, view: View) -> list[str]:
        """The own PCs, those of the teams after it, and then others: first those perceived, and the nearest first."""
        teams, own = list(view.hqs), [view.figures[creature].square for creature in view.own]
        at = teams.index(view.side)
        pcs = [pc for team in teams[at:] + teams[:at] for pc in view.pcs if view.pcs[pc] == team]

        def rank(creature: str) -> tuple[bool, bool, int, str]:
            figure = view.figures.get(creature)
            square = figure.square if figure else view.last_seen[creature][0]
            feet = min((feet_between(square, other) for other in own), default=0)
            return figure is None, view.health_of(creature) == "out", feet, creature

        others = sorted((creature for creature in {**view.last_seen, **view.figures} if creature not in pcs), key=rank)
        return (pcs + others)[: self.creatures]
