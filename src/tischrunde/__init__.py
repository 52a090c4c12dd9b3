"""A table for Capture the Flag under the 5e rules, and for Spezial-Schips in Das Schwarze Auge 5.

The names here are the public API, as docs/api.md lists it. Every module below is internal. A name is loaded when it is
first used, so that importing the package costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "Aim", "Answer", "Behaviour", "Board", "Bot", "Casting", "Contest", "Creature", "Decision", "Errand", "Fight",
    "Figure", "Flag", "FlagSighting", "Flow", "Insight", "Offer", "PlayedMatch", "Scenario", "Square", "Text",
    "UserError", "Variant", "View", "aec_env", "load_scenario", "make_bot", "play", "simulate", "team_name",
]  # fmt: skip

_HOMES = {
    "api": ("PlayedMatch", "aec_env", "load_scenario", "play", "simulate"),
    "bots": ("Bot", "make_bot"),
    "core.decision": ("Aim", "Answer", "Flow", "Offer"),
    "core.text": ("Text", "UserError"),
    "ctf.contest": ("Contest",),
    "ctf.scenarios.scenario": ("Scenario",),
    "ctf.state": ("Flag",),
    "ctf.teams": ("team_name",),
    "ctf.variants": ("Errand", "Variant"),
    "ctf.viewing.views": ("Figure", "FlagSighting", "Insight", "View"),
    "fifth.creature": ("Creature",),
    "fifth.fight": ("Fight",),
    "fifth.prompts": ("Decision",),
    "fifth.magic.spellwork": ("Behaviour", "Casting"),
    "grid.board": ("Board",),
    "grid.squares": ("Square",),
}
_KNOWN_INSIDE_AS = {"Decision": "CreatureDecision"}

if TYPE_CHECKING:
    from tischrunde.api import PlayedMatch, aec_env, load_scenario, play, simulate
    from tischrunde.bots import Bot, make_bot
    from tischrunde.core.decision import Aim, Answer, Flow, Offer
    from tischrunde.core.text import Text, UserError
    from tischrunde.ctf.contest import Contest
    from tischrunde.ctf.scenarios.scenario import Scenario
    from tischrunde.ctf.state import Flag
    from tischrunde.ctf.teams import team_name
    from tischrunde.ctf.variants import Errand, Variant
    from tischrunde.ctf.viewing.views import Figure, FlagSighting, Insight, View
    from tischrunde.fifth.creature import Creature
    from tischrunde.fifth.fight import Fight
    from tischrunde.fifth.magic.spellwork import Behaviour, Casting
    from tischrunde.fifth.prompts import CreatureDecision as Decision
    from tischrunde.grid.board import Board
    from tischrunde.grid.squares import Square
else:  # Hidden from type checkers, which would take any name for valid.

    def __getattr__(name: str) -> object:
        if name == "Answer":
            import_module(f"{__name__}.ctf.match")  # The rules bring the kinds that `from_data` knows.
        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"{__name__}.{home}"), _KNOWN_INSIDE_AS.get(name, name))
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
