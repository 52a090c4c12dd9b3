"""Players that see a view and answer decisions. They keep no memory, so a restored match goes on the same way.

Another package adds a bot by naming its class in the entry point group `tischrunde.bots`.
"""

from collections.abc import Mapping
from inspect import isabstract

from tischrunde.bots.base import Bot
from tischrunde.bots.guard import Guard
from tischrunde.bots.random_bot import RandomBot
from tischrunde.bots.rusher import Rusher
from tischrunde.bots.supervised import Supervised
from tischrunde.bots.tactician import Tactician
from tischrunde.core.files import known, slug
from tischrunde.core.plugins import Registry
from tischrunde.core.text import Text, UserError
from tischrunde.ctf.match import Match
from tischrunde.fifth.terms import NPCS

__all__ = ["BOTS", "DEFAULT_BOT", "Bot", "make_bot", "play_out", "seat_bots"]

DEFAULT_BOT = "tactician"
_SHIPPED: dict[str, type[Bot]] = {
    "tactician": Tactician,
    "rusher": Rusher,
    "random": RandomBot,
}


def _bot_class(name: str, found: object) -> type[Bot]:
    if isinstance(found, type) and issubclass(found, Bot) and not isabstract(found):
        return found
    raise UserError(Text("A bot must be a subclass of tischrunde.Bot with the method answer."))


BOTS = Registry("tischrunde.bots", _SHIPPED, _bot_class)


def make_bot(name: str, seed: int) -> Bot:
    """A shipped or installed bot, such as one to which another leaves some decisions."""
    return BOTS[known(str(slug(name)), BOTS)](seed)


def seat_bots(names: Mapping[str, str | type[Bot]], seed: int) -> dict[str, Bot]:
    """A bot for each of these teams, by name or class, and one for the NPCs."""
    return {NPCS: Guard(seed), **{team: _seated(bot, seed, team) for team, bot in names.items()}}


def _seated(bot: str | type[Bot], seed: int, team: str) -> Bot:
    if not isinstance(bot, str):
        return Supervised(_bot_class("", bot).__name__, bot, seed, team)
    name = known(str(slug(bot)), BOTS)
    return BOTS[name](seed) if name in BOTS.shipped else Supervised(name, BOTS[name], seed, team)


def play_out(match: Match, bots: Mapping[str, Bot]) -> None:
    """Let bots answer until the match is over, or it is the turn of a side without one."""
    while (decision := match.decision) and decision.side in bots:
        match.answer(bots[decision.side].answer(match.deciders_view(), decision))
