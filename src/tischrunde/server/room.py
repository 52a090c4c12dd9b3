"""A table while it is in use: its connections, and its work, which runs one piece at a time."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from tischrunde.core.decision import RefusedError
from tischrunde.core.files import InvalidError
from tischrunde.core.plugins import PluginError
from tischrunde.core.text import Text, UserError
from tischrunde.fifth.terms import GAME_MASTER
from tischrunde.server.agenda import Agenda
from tischrunde.server.connection import CROWDED, FAILED, GONE, MAX_SOCKETS_A_SEAT, Connection, encode
from tischrunde.server.live import DAMAGED, RULE_FAILED, CodedError, LiveTable, Message, Request
from tischrunde.server.workers import Workers
from tischrunde.store import StorageError

T = TypeVar("T")

_log = logging.getLogger(__name__)


class TroubleError(CodedError):
    """The change failed, and the table is back at what is stored."""

    code = "trouble"


class Room:
    """Methods from `_loaded` on run as jobs of its agenda, one after the other. Only they touch the table."""

    def __init__(
        self, load: Callable[[], LiveTable], troubled: Callable[[Text | None], None], workers: Workers
    ) -> None:
        self._load, self._troubled = load, troubled
        self._table: LiveTable | None = None
        self._connections: list[Connection] = []
        self._mail: list[tuple[Connection, str | int]] = []
        """Messages and close codes. They leave once the job has ended, and so after its commit."""
        self._due: float | None = None
        self._agenda = Agenda(workers, lambda: self._work(self._tick), self._deliver)

    def close(self) -> None:
        self._agenda.close()

    async def join(self, connection: Connection) -> None:
        await self._run(lambda: self._join(connection))

    async def leave(self, connection: Connection) -> None:
        await self._run(lambda: self._leave(connection))

    async def handle(self, connection: Connection, request: Request) -> None:
        # A player's answer runs no bot, and is small beside what the game master can ask for.
        routine = connection.seat != GAME_MASTER
        await self._agenda.run(lambda: self._work(lambda: self._handle(connection, request)), routine)

    async def use(self, work: Callable[[Any], T]) -> T:
        """Lets a page read or change the table. Those connected hear of any change."""
        return await self._run(lambda: self._change(work))

    async def dissolve(self, delete: Callable[[], None]) -> None:
        def dissolve() -> None:
            delete()
            self._mail += [(connection, GONE) for connection in self._connections]
            self._table, self._connections = None, []

        await self._run(dissolve)

    async def _run(self, work: Callable[[], T]) -> T:
        return await self._agenda.run(lambda: self._work(work))

    def _deliver(self) -> float | None:
        mail, due, self._mail, self._due = self._mail, self._due, [], None
        for connection, item in mail:
            connection.send(item)
        return due

    def _loaded(self) -> LiveTable:
        if self._table is None:
            try:
                self._table = self._load()
            except UserError:
                raise
            except Exception:
                _log.exception("A table cannot be loaded")
                raise UserError(DAMAGED) from None
        return self._table

    def _work(self, work: Callable[[], T]) -> T:
        try:
            return work()
        finally:
            self._due = self._table.due() if self._table else None

    def _post(self, connection: Connection, message: Message) -> None:
        self._mail.append((connection, encode(message)))

    def _join(self, connection: Connection) -> None:
        self._greet(self._loaded(), connection)
        self._connections.append(connection)
        for oldest in [other for other in self._connections if other.seat == connection.seat][:-MAX_SOCKETS_A_SEAT]:
            self._dismiss(oldest, CROWDED)
        self._change(lambda table: None)

    def _greet(self, table: LiveTable, connection: Connection) -> None:
        if table.record.seats.get(connection.seat) == connection.token:
            connection.presenter = table.presenter(connection.seat, connection.language)
            self._post(connection, connection.presenter.welcome())

    def _leave(self, connection: Connection) -> None:
        if connection in self._connections:
            self._connections.remove(connection)
            with suppress(UserError):
                self._change(lambda table: None)

    def _dismiss(self, connection: Connection, code: int) -> None:
        self._connections.remove(connection)
        self._mail.append((connection, code))

    def _handle(self, connection: Connection, request: Request) -> None:
        def answer(table: LiveTable) -> None:
            table.handle(connection.seat, request)
            self._post(connection, {"type": "accepted", "number": request.number, "id": request.id})

        if connection not in self._connections:
            return
        try:
            if request.type == "answer":
                self._change(answer)
            else:
                preview = self._guarded(lambda table: connection.presenter.preview(request))
                self._post(connection, {"type": "preview", **preview, "id": request.id})
        except RefusedError as error:
            self._post(connection, {**connection.presenter.refusal(error), "id": request.id})

    def _tick(self) -> None:
        if self._table and self._table.due() == 0:
            with suppress(UserError):
                self._change(_tick_or_fail)

    def _change(self, work: Callable[[Any], T]) -> T:
        def work_and_tell(table: LiveTable) -> T:
            earlier = len(self._mail)
            try:
                with table.store.overlapping():  # The news is worded while the change goes to the disk.
                    result = work(table)
                    self._broadcast(table)
            except StorageError:
                self._mail[earlier:] = [entry for entry in self._mail[earlier:] if isinstance(entry[1], int)]
                raise
            self._troubled(table.trouble)
            return result

        return self._guarded(work_and_tell)

    def _broadcast(self, table: LiveTable) -> None:
        for connection in self._connections[:]:
            if table.record.seats.get(connection.seat) != connection.token:
                self._dismiss(connection, GONE)
        table.present = {connection.seat for connection in self._connections}
        for connection in self._connections:
            try:
                for message in connection.presenter.news():
                    self._post(connection, message)
            except Exception:
                # The change stands, so it is not refused. The others stay, and the game master can rewind.
                _log.exception("A seat cannot be shown the table")
                table.trouble = RULE_FAILED
                self._fail(connection, RULE_FAILED)
                return self._broadcast(table)
        return None

    def _fail(self, connection: Connection, trouble: Text) -> None:
        self._post(connection, {"type": "failed", "reason": connection.language.sentence(trouble)})
        self._dismiss(connection, FAILED)

    def _guarded(self, work: Callable[[LiveTable], T]) -> T:
        table = self._loaded()
        try:
            return work(table)
        except StorageError as error:
            _log.error("An answer cannot be stored: %s", error.__cause__)
            trouble = error.text
        except Exception as error:
            if isinstance(error, UserError) and not isinstance(error, PluginError):
                raise
            _log.exception("A table is paused at its last stored answer")
            trouble = RULE_FAILED
        self._recover(trouble)
        raise TroubleError(trouble)

    def _recover(self, trouble: Text) -> None:
        """The table in memory may be ahead of the stored one, so it is loaded again."""
        self._table = None
        self._troubled(trouble)
        try:
            table = self._loaded()
            for connection in self._connections:
                self._greet(table, connection)
            self._broadcast(table)
        except Exception:
            _log.exception("The table cannot be shown either")
            for connection in self._connections[:]:
                self._fail(connection, trouble)
            self._table = None


def _tick_or_fail(table: LiveTable) -> None:
    try:
        table.tick()
    except (RefusedError, InvalidError) as error:  # It would be refused, or its bot be unknown, again and again.
        raise RuntimeError("the table cannot give its own answer") from error
