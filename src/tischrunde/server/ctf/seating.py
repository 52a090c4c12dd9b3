"""Who sits at a match, who plays which character, and how the table likes to play."""

import secrets
from collections.abc import Collection, Mapping
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from tischrunde.bots import DEFAULT_BOT
from tischrunde.core.files import Name, Slug
from tischrunde.ctf.match import Match
from tischrunde.fifth.terms import GAME_MASTER, NPCS, PUBLIC
from tischrunde.server.live import INVITATION, new_token

SPECTATORS = "spectators"
MAX_PLAYERS = 40
_CODE_LETTERS, _CODE_LENGTH = "ABCDEFGHJKMNPQRSTUVWXYZ23456789", 12

Policy = Literal["ask", "always", "never"]
Seconds = Annotated[int, Field(ge=0, le=3600)]


class Player(BaseModel):
    name: Name | None
    """None goes by the team's name."""
    team: str


class Settings(BaseModel):
    clock: Seconds = 0
    """For a creature's decisions in one turn; 0 is no clock."""
    real_dice: bool = False
    master_plays_npcs: bool = False
    spectators_see_all: bool = False
    bot: Slug = DEFAULT_BOT
    """It plays the characters that no person does."""


class OpenDie(BaseModel):
    """An answer that has been accepted, but waits for real dice."""

    answer: dict[str, Any]
    typed: list[tuple[str, int, int, int]] = []
    """Each die's stream, number, sides and face."""
    waived: list[str] = []
    """The creatures whose remaining dice for this answer the table rolls."""


class Seating(BaseModel):
    players: dict[str, Player] = Field(default={}, max_length=MAX_PLAYERS)
    claims: dict[str, str] = {}
    """Each claimed character's seat. A bot plays the others."""
    stand_ins: list[str] = []
    """Claimed characters that a bot plays for now."""
    policies: dict[str, dict[str, Policy]] = {}
    settings: Settings = Settings()
    started: bool = False
    paused: bool = False
    ruling_due: Annotated[int, Field(ge=0)] | None = None
    """If a spell has paused the match, the number of the event that calls on the game master."""
    joined: int = Field(default=0, ge=0, le=100_000)
    rulings: int = 0
    """The number that the next ruling or rewind must carry."""
    open_die: OpenDie | None = None
    rematch: str | None = None
    """The next table's id."""

    def viewer(self, seat: str) -> str:
        """Whose knowledge a seat gets."""
        if seat in self.players:
            return self.players[seat].team
        sees_all = seat == GAME_MASTER or (seat == SPECTATORS and self.settings.spectators_see_all)
        return GAME_MASTER if sees_all else PUBLIC

    def team(self, seat: str) -> str | None:
        return self.players[seat].team if seat in self.players else None

    def release(self, character: str) -> None:
        self.claims.pop(character, None)
        self.policies.pop(character, None)
        self.stand_ins = [other for other in self.stand_ins if other != character]

    def fits(self, teams: list[str]) -> bool:
        numbered = (f"player-{number}" for number in range(1, self.joined + 1))
        seated = all(player.team in teams for player in self.players.values())
        return seated and set(self.claims.values()) <= self.players.keys() <= {*teams, *numbered}

    def deciders(self, creature: str, side: str, at_home: bool) -> set[str]:
        """The seats that answer for a creature while it is on this side. If there is none, a bot does.

        `at_home` is a character on its own team's side.
        """
        if side == NPCS:
            return {GAME_MASTER} if self.settings.master_plays_npcs else set()
        # An undead or a possessed body is the whole team's.
        characters = [creature] if at_home else self.claims
        seats = (self.claims.get(pc) for pc in characters if pc not in self.stand_ins)
        return {seat for seat in seats if seat and self.team(seat) == side}


def one_seat_a_team(match: Match, teams: Collection[str]) -> Seating:
    claims = {pc: team for pc, team in match.characters.items() if team in teams}
    return Seating(players={team: Player(name=None, team=team) for team in teams}, claims=claims, started=bool(teams))


def links_for(seating: Seating, old: Mapping[str, str]) -> dict[str, str]:
    return {seat: old.get(seat) or new_link(seat) for seat in (*seating.players, GAME_MASTER, SPECTATORS, INVITATION)}


def new_link(seat: str) -> str:
    """The invitation can be typed in as a code, and still has 59 bits."""
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH)) if seat == INVITATION else new_token()
