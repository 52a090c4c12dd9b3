"""The WebSocket of a seat. A table is in memory only while someone is connected to it."""

import asyncio
import time
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from tischrunde.core.text import UserError
from tischrunde.server.room import Connection, Room
from tischrunde.server.table import Table
from tischrunde.server.visitors import language_of, same_origin
from tischrunde.store import Store

MAX_MESSAGE_BYTES = 16_384
MAX_MESSAGES_A_SECOND = 100
_REFUSED = 1008


def seat_sockets(store: Store) -> APIRouter:
    router, rooms, loading = APIRouter(), dict[str, Room](), asyncio.Lock()

    def load(table_id: str) -> Room:
        record = store.table(table_id)
        assert record is not None
        return Room(Table(store, record).resume())

    @router.websocket("/seat/{token}/socket")
    async def seat_socket(socket: WebSocket, token: str) -> None:
        seat, language = store.seat(token), language_of(socket)
        if seat is None or not same_origin(socket):
            await socket.close(_REFUSED)
            return
        table_id, team = seat
        await socket.accept()
        async with loading:
            if table_id not in rooms or rooms[table_id].failed:
                try:
                    rooms[table_id] = await asyncio.to_thread(load, table_id)
                except UserError as error:
                    await socket.send_json({"type": "failed", "reason": language.sentence(error.text)})
                    return
            room = rooms[table_id]
            connection = await room.join(team, language)
        sender = asyncio.create_task(_send_all(socket, connection))
        try:
            await _receive_all(socket, room, connection)
        finally:
            sender.cancel()
            await room.leave(connection)
            if room.idle and not loading.locked() and rooms.get(table_id) is room:
                del rooms[table_id]

    return router


async def _send_all(socket: WebSocket, connection: Connection) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        while (message := await connection.outbox.get()) is not None:
            await socket.send_text(message)
        await socket.close()


async def _receive_all(socket: WebSocket, room: Room, connection: Connection) -> None:
    """A client that sends too fast is slowed down, not refused, so that it loses nothing."""
    second, count = time.monotonic(), 0
    while (message := await socket.receive())["type"] == "websocket.receive":
        await room.handle(connection, message.get("text") or "")
        count += 1
        if count == MAX_MESSAGES_A_SECOND:
            await asyncio.sleep(max(second + 1 - time.monotonic(), 0))
            second, count = time.monotonic(), 0
