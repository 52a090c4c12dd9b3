"""The live side of a table: its connections, and its bots playing in the background."""

import asyncio
import json
import logging
from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, ValidationError

from tischrunde.core.decision import Answer, RefusedError
from tischrunde.core.text import Text
from tischrunde.server.presenter import Message, Presenter
from tischrunde.server.table import Table
from tischrunde.words.language import Language

MAX_BACKLOG = 2_000
"""Messages that a client may leave unread. It is then cut off, and catches up when it reconnects."""

_log = logging.getLogger(__name__)


class Request(BaseModel):
    type: Literal["answer", "preview"]
    number: int
    answer: dict[str, Any]
    id: Annotated[int, Field(ge=0, le=2**53)] = 0
    """Comes back in the preview that answers it."""


class Connection:
    def __init__(self, table: Table, team: str, language: Language) -> None:
        self.team, self.language = team, language
        self.presenter = Presenter(table, team, language)
        self.outbox: asyncio.Queue[str | None] = asyncio.Queue()
        """None asks for the socket to be closed."""

    def send(self, message: Message | None) -> None:
        if message is not None and self.outbox.qsize() <= MAX_BACKLOG:
            full = self.outbox.qsize() == MAX_BACKLOG
            self.outbox.put_nowait(None if full else json.dumps(message, ensure_ascii=False, separators=(",", ":")))

    def tell(self, kind: str, text: Text) -> None:
        self.send({"type": kind, "reason": self.language.sentence(text)})


class Room:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.connections: list[Connection] = []
        self.failed = False
        """The match in memory may be ahead of the stored one, so it must be loaded again."""
        self._lock = asyncio.Lock()
        self._bots: asyncio.Task[None] | None = None

    async def join(self, team: str, language: Language) -> Connection:
        async with self._lock:
            connection = Connection(self.table, team, language)
            connection.send(connection.presenter.welcome())
            connection.send(connection.presenter.update())
            self.connections.append(connection)
        self._wake_bots()
        return connection

    async def leave(self, connection: Connection) -> None:
        self.connections.remove(connection)
        if self._bots and not self.connections:
            await asyncio.shield(self._bots)

    @property
    def idle(self) -> bool:
        return not self.connections and not self._lock.locked() and (self._bots is None or self._bots.done())

    async def handle(self, connection: Connection, raw: str) -> None:
        try:
            request = Request.model_validate_json(raw)
            given = Answer.from_data(request.answer)
            async with self._lock:
                if request.type == "preview":
                    if decision := self.table.decision_of(connection.team, request.number):
                        connection.send({**connection.presenter.preview(decision, given), "id": request.id})
                elif await self._change(lambda: self.table.answer(connection.team, request.number, given)):
                    for other in self.connections:
                        if other.team == connection.team:
                            other.send({"type": "accepted", "number": request.number})
                    self._broadcast()
        except ValidationError:
            connection.tell("refused", Text("The referee does not understand this answer."))
        except RefusedError as refused:
            connection.tell("refused", refused.text)
        self._wake_bots()

    async def _change(self, change: Callable[[], None]) -> bool:
        if self.failed:
            return False
        try:
            await asyncio.to_thread(change)
        except RefusedError:
            raise
        except Exception:
            self._fail()
        return not self.failed

    def _fail(self) -> None:
        _log.exception("The table stopped at its last stored answer")
        self.failed = True
        for connection in self.connections:
            connection.tell("failed", Text("The table has hit an error and stopped. Nothing is lost: reload to go on."))

    def _broadcast(self) -> None:
        for connection in self.connections:
            connection.send(connection.presenter.update())

    def _wake_bots(self) -> None:
        if self._bots is None or self._bots.done():
            self._bots = asyncio.create_task(self._play_bots())

    async def _play_bots(self) -> None:
        while True:
            async with self._lock:
                if self.failed or not self.connections or not self.table.waits_for_bot:
                    return
                try:
                    await asyncio.to_thread(self.table.play_bot)
                except Exception:
                    self._fail()
                else:
                    self._broadcast()
