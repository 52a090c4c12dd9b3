"""What a seat can ask of the table beside answering a decision, and who may."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Annotated, ClassVar

from pydantic import AfterValidator, Field

from tischrunde.bots import BOTS
from tischrunde.core.decision import Answer, RefusedError, answer
from tischrunde.core.dice import Formula
from tischrunde.core.text import Text
from tischrunde.ctf.rulings import Ruling
from tischrunde.fifth.terms import GAME_MASTER
from tischrunde.grid.squares import Square
from tischrunde.server.ctf.chat import MAX_LINE, TABLE
from tischrunde.server.ctf.seating import Policy, Settings
from tischrunde.server.ctf.timeline import turns_of
from tischrunde.server.live import PausedError, Request, StaleError

if TYPE_CHECKING:
    from tischrunde.server.ctf.table import Table

_NOT_YOURS = Text("This seat cannot do that.")


def handle_request(table: "Table", seat: str, request: Request) -> None:
    given = Answer.from_data(request.answer)
    if not isinstance(given, Ruling | TableRequest):
        return table.answer(seat, request.number, given)
    if not (given.permits(table, seat) if isinstance(given, TableRequest) else seat == GAME_MASTER):
        raise RefusedError(_NOT_YOURS)
    if isinstance(given, Ruling | Rewind) and request.number != table.seating.rulings:
        raise StaleError
    if isinstance(given, TableRequest):
        return given.perform(table, seat)
    if refusal := Text("A real die is still to be typed in.") if table.die else table.match.ruling_refusal(given):
        raise RefusedError(refusal)
    return table.rule(given)


class TableRequest(Answer, ABC):
    for_players: ClassVar[bool] = False

    def permits(self, table: "Table", seat: str) -> bool:
        return seat == GAME_MASTER or (self.for_players and seat in table.seating.players)

    @abstractmethod
    def perform(self, table: "Table", seat: str) -> None: ...


@answer("say")
class Say(TableRequest):
    text: Annotated[str, AfterValidator(lambda text: " ".join(text.split())), Field(min_length=1, max_length=MAX_LINE)]
    to: str = TABLE

    def permits(self, table: "Table", seat: str) -> bool:
        return self.to in (TABLE, table.seating.team(seat)) or (seat == GAME_MASTER and self.to in table.match.hqs)

    def perform(self, table: "Table", seat: str) -> None:
        player = table.seating.players.get(seat)
        table.chat.speak(seat, "say", self.to, player=player and player.model_dump(), text=self.text)


@answer("ping")
class Ping(TableRequest):
    """A player's goes to the team, the game master's to everyone."""

    square: Square

    for_players = True

    def perform(self, table: "Table", seat: str) -> None:
        if self.square not in table.scenario.map.board.terrain:
            raise RefusedError(Text("Pick a square of the map."))
        player = table.seating.players.get(seat)
        to = player.team if player else TABLE
        table.chat.speak(seat, "ping", to, player=player and player.model_dump(), square=self.square)


@answer("set-policy")
class SetPolicy(TableRequest):
    creature: str
    key: str
    policy: Policy

    def permits(self, table: "Table", seat: str) -> bool:
        return table.seating.claims.get(self.creature) == seat

    def perform(self, table: "Table", seat: str) -> None:
        asked = table.decision_of(seat)
        if self.key not in (*table.match.policies(self.creature), asked and asked.policy):
            raise RefusedError(Text("That is not one of the choices."))
        with table.reseating() as seating:
            seating.policies.setdefault(self.creature, {})[self.key] = self.policy


@answer("claim")
class Claim(TableRequest):
    """A player takes a free character of their team, or lets one of their own go."""

    creature: str
    mine: bool = True

    def permits(self, table: "Table", seat: str) -> bool:
        team, owner = table.seating.team(seat), table.seating.claims.get(self.creature, seat)
        return team is not None and table.match.characters.get(self.creature) == team and owner == seat

    def perform(self, table: "Table", seat: str) -> None:
        with table.reseating() as seating:
            seating.release(self.creature)
            if self.mine:
                seating.claims[self.creature] = seat


@answer("stand-in")
class StandIn(TableRequest):
    """A bot takes a claimed character over, or hands it back. Teammates can ask for it while its player is away."""

    creature: str
    bot: bool

    def permits(self, table: "Table", seat: str) -> bool:
        owner = table.seating.claims.get(self.creature)
        if owner is None or seat in (owner, GAME_MASTER):
            return owner is not None
        return self.bot and owner not in table.present and table.seating.team(seat) == table.seating.team(owner)

    def perform(self, table: "Table", seat: str) -> None:
        if self.bot != (self.creature in table.seating.stand_ins):
            with table.reseating() as seating:
                (seating.stand_ins.append if self.bot else seating.stand_ins.remove)(self.creature)
            table.chat.notice("bot-took-over" if self.bot else "bot-handed-back", creature=self.creature)


@answer("start-match")
class Start(TableRequest):
    for_players = True

    def perform(self, table: "Table", seat: str) -> None:
        if not table.seating.started:
            with table.reseating() as seating:
                seating.started = True
            table.chat.notice("started")


@answer("pause")
class Pause(TableRequest):
    paused: bool

    def perform(self, table: "Table", seat: str) -> None:
        if self.paused != table.seating.paused:
            call = table.ruling_due
            with table.reseating() as seating:
                seating.paused, seating.ruling_due = self.paused, None
            for audience in call.shown if call else [TABLE]:
                table.chat.notice("paused" if self.paused else "resumed", audience)


@answer("try-again")
class TryAgain(TableRequest):
    """After an error or a full disk."""

    for_players = True

    def perform(self, table: "Table", seat: str) -> None:
        table.trouble = None


@answer("configure")
class Configure(TableRequest):
    settings: Settings

    def perform(self, table: "Table", seat: str) -> None:
        settings = self.settings
        if "bot" not in settings.model_fields_set:  # Only the host's page offers it.
            settings = settings.model_copy(update={"bot": table.seating.settings.bot})
        elif settings.bot not in BOTS:
            raise RefusedError(Text("That is not one of the choices."))
        if settings != table.seating.settings:
            with table.reseating() as seating:
                seating.settings = settings
            table.chat.notice("configured", settings=settings.model_dump())


@answer("rewind")
class Rewind(TableRequest):
    turn: int = -1
    """As its preview lists them."""

    def perform(self, table: "Table", seat: str) -> None:
        turns = turns_of(table.play.events, table.play.marks)
        turn = next((turn for turn in turns if turn.snapshot == self.turn), None)
        if turn is None:
            raise RefusedError(Text("That is not one of the choices."))
        table.rewind(turn)


@answer("die")
class TypeDie(TableRequest):
    creature: str
    roll: int
    face: int | None
    """None lets the table roll."""

    for_players = True

    def perform(self, table: "Table", seat: str) -> None:
        die = table.die_of(seat)
        if die is None or (die.creature, die.number) != (self.creature, self.roll):
            raise StaleError
        if table.halted:
            raise PausedError
        if self.face is not None and not 1 <= self.face <= die.sides:
            raise RefusedError(Text("{dice} cannot show {face}.", dice=Formula(1, die.sides), face=self.face))
        table.roll(self.face)
