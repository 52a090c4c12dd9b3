"""Players that see a view and answer decisions. They keep no memory, so a restored match goes on the same way."""

from collections.abc import Mapping

from tischrunde.bots.base import Bot
from tischrunde.bots.guard import Guard
from tischrunde.bots.random_bot import RandomBot
from tischrunde.bots.rusher import Rusher
from tischrunde.ctf.match import Match
from tischrunde.fifth.terms import NPCS

__all__ = ["BOTS", "Bot", "play_out", "seat_bots"]

BOTS: dict[str, type[Bot]] = {"rusher": Rusher, "random": RandomBot}


def seat_bots(names: Mapping[str, str], seed: int) -> dict[str, Bot]:
    """The named bot for each of these teams, and one for the NPCs."""
    return {NPCS: Guard(seed), **{team: BOTS[name](seed) for team, name in names.items()}}


def play_out(match: Match, bots: Mapping[str, Bot]) -> None:
    """Let bots answer until the match is over, or it is the turn of a side without one."""
    while (decision := match.decision) and decision.side in bots:
        match.answer(bots[decision.side].answer(match.deciders_view(), decision))
