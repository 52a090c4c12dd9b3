"""All tables of a server. One is in memory only while someone uses it."""

import gc
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from fastapi import HTTPException

from tischrunde.core.text import Text, UserError
from tischrunde.server.live import DAMAGED, INVITATION, TOO_NEW, Listing, LiveTable
from tischrunde.server.room import Room
from tischrunde.server.workers import Workers
from tischrunde.store import Seat, Store, TableRecord
from tischrunde.words.language import Language

T = TypeVar("T")

_ROOMS_A_COLLECTION = 50
"""Only a full collection frees the table of a closed room, and a server seldom makes one by itself."""


class Hall:
    def __init__(self, store: Store, games: Sequence[type[LiveTable]], new_seed: Callable[[], int]) -> None:
        self.store, self.new_seed = store, new_seed
        self.games = {game.GAME: game for game in games}
        self.troubles: dict[str, Text] = {}
        """Kept in memory, since the disk may be the trouble."""
        self._rooms: dict[str, Room] = {}
        self._workers = Workers()
        self._users: Counter[str] = Counter()
        self._closed = 0

    def record(self, table_id: str, game: type[LiveTable] | None = None) -> TableRecord:
        record = self.store.table(table_id)
        if record is None or (game and record.game != game.GAME):
            raise HTTPException(404)
        return record

    def seat(self, token: str, game: type[LiveTable] | None = None) -> Seat:
        seat = self.store.seat(token)
        if seat is None or seat.name == INVITATION or (game and seat.game != game.GAME):
            raise HTTPException(404)
        return seat

    def game(self, name: str) -> type[LiveTable]:
        if name not in self.games:
            raise UserError(TOO_NEW)
        return self.games[name]

    def listing(self, record: TableRecord, language: Language) -> Listing:
        """Also of a table that cannot be opened, so that it spoils no list and can be deleted."""
        game = self.games.get(record.game)
        if game is None or record.version > game.VERSION:
            return Listing(record.game, "", TOO_NEW)
        try:
            return game.listing(record, language)
        except (LookupError, TypeError, ValueError):
            return Listing(record.game, "", DAMAGED)

    @contextmanager
    def room(self, table_id: str) -> Iterator[Room]:
        if table_id not in self._rooms:
            self._rooms[table_id] = Room(
                lambda: self._load(table_id), lambda text: self._note(table_id, text), self._workers
            )
        self._users[table_id] += 1
        try:
            yield self._rooms[table_id]
        finally:
            self._users[table_id] -= 1
            if not self._users[table_id]:
                del self._users[table_id]
                self._rooms.pop(table_id).close()
                self._closed += 1
                if not self._closed % _ROOMS_A_COLLECTION:
                    gc.collect()

    async def use(self, table_id: str, work: Callable[[Any], T]) -> T:
        with self.room(table_id) as room:
            return await room.use(work)

    async def delete(self, table_id: str) -> None:
        with self.room(table_id) as room:
            await room.dissolve(lambda: self.store.delete(table_id))
        self._note(table_id, None)

    def _load(self, table_id: str) -> LiveTable:
        record = self.store.table(table_id)
        if record is None:
            raise UserError(Text("There is no such page or table. Check that the link is complete."))
        table = self.game(record.game)(self.store, record).resume()
        table.trouble = self.troubles.get(table_id) or table.trouble
        return table

    def _note(self, table_id: str, trouble: Text | None) -> None:
        if trouble:
            self.troubles[table_id] = trouble
        else:
            self.troubles.pop(table_id, None)
