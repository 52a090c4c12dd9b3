"""Opening a match, what its host can change, and what its seats can look at afterwards."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Request, Response

from tischrunde.core.text import Text, UserError
from tischrunde.ctf.scenarios.scenario import Scenario, load_scenario
from tischrunde.ctf.summary import COLUMNS
from tischrunde.fifth.terms import GAME_MASTER
from tischrunde.server.ctf.arrivals import send_away
from tischrunde.server.ctf.replay import Replay
from tischrunde.server.ctf.requests import Configure, Pause, StandIn, Start, TableRequest
from tischrunde.server.ctf.seating import Settings
from tischrunde.server.ctf.shelf import Shelf
from tischrunde.server.ctf.table import Table
from tischrunde.server.hall import Hall
from tischrunde.server.web import HOST_ONLY, download, json_response, language_of, render, see_other
from tischrunde.words.creatures import emblem_of


def open_table(hall: Hall, scenario: Scenario, team: str) -> str:
    """Gives the path to go to. With a team, bots play all the others at once. Without, the table waits for players."""
    if team and team not in [entry.id for entry in scenario.teams]:
        raise HTTPException(404)
    record = Table.open(hall.store, scenario, [team] if team else [], hall.new_seed()).record
    return f"/seat/{record.seats[team]}" if team else f"/tables/{record.id}"


def match_hosting(hall: Hall, shelf: Shelf) -> APIRouter:
    router = APIRouter(prefix="/tables", dependencies=HOST_ONLY)

    async def change(request: Request, table_id: str, work: Callable[[Table], None]) -> Response:
        await hall.use(hall.record(table_id, Table).id, work)
        return see_other(request, f"/tables/{table_id}")

    def as_master(*wishes: TableRequest) -> Callable[[Table], None]:
        def work(table: Table) -> None:
            for wish in wishes:
                if wish.permits(table, GAME_MASTER):
                    wish.perform(table, GAME_MASTER)

        return work

    @router.post("")
    def play(request: Request, scenario: Annotated[str, Form()], team: Annotated[str, Form()] = "") -> Response:
        if scenario not in shelf.files():
            raise HTTPException(404)
        return see_other(request, open_table(hall, load_scenario(shelf.files()[scenario]), team))

    @router.post("/{table_id}/start")
    async def start(request: Request, table_id: str) -> Response:
        return await change(request, table_id, as_master(Start(), Pause(False)))

    @router.post("/{table_id}/settings")
    async def configure(request: Request, table_id: str, settings: Annotated[Settings, Form()]) -> Response:
        return await change(request, table_id, as_master(Configure(settings)))

    @router.post("/{table_id}/stand-in")
    async def stand_in(
        request: Request, table_id: str, character: Annotated[list[str], Form()], bot: Annotated[bool, Form()]
    ) -> Response:
        return await change(request, table_id, as_master(*(StandIn(pc, bot) for pc in character)))

    @router.post("/{table_id}/remove")
    async def remove(request: Request, table_id: str, seat: Annotated[str, Form()]) -> Response:
        return await change(request, table_id, lambda table: send_away(table, seat))

    @router.post("/{table_id}/rematch")
    async def rematch(request: Request, table_id: str) -> Response:
        record = await hall.use(hall.record(table_id, Table).id, lambda table: table.rematch(hall.new_seed()).record)
        alone = [seat for seat, player in record.seating["players"].items() if player["name"] is None]
        return see_other(request, f"/seat/{record.seats[alone[0]]}" if len(alone) == 1 else f"/tables/{record.id}")

    return router


def match_review(hall: Hall) -> APIRouter:
    router = APIRouter(prefix="/seat/{token}")

    async def review(token: str, work: Callable[[Table, Replay], Response], viewer: str = GAME_MASTER) -> Response:
        seat = hall.seat(token, Table)

        def guarded(table: Table) -> Response:
            if table.match.result is None and seat.name != GAME_MASTER:
                raise UserError(Text("The replay shows every secret, so it opens when the match is over."))
            replay = Replay(table)
            if viewer not in replay.viewers:
                raise UserError(Text("That is not one of the choices."))
            return work(table, replay)

        return await hall.use(seat.table, guarded)

    @router.get("/rematch")
    def next_seat(request: Request, token: str) -> Response:
        """Looked up only now, so that a link which has been revoked meanwhile leads nowhere."""
        seat = hall.seat(token, Table)
        seats = hall.record(hall.record(seat.table).seating.get("rematch") or "").seats
        if seat.name not in seats:
            raise HTTPException(404)
        return see_other(request, f"/seat/{seats[seat.name]}")

    @router.get("/replay")
    async def page(request: Request, token: str) -> Response:
        def show(table: Table, replay: Replay) -> Response:
            listing = table.listing(table.record, language_of(request))
            context = {"summary": replay.summary(), "viewers": replay.viewers, "columns": COLUMNS}
            kinds = {creature: emblem_of(kind) for creature, (_, _, kind) in table.match.cast.items()}
            return render(request, "replay.html", 200, listing=listing, kinds=kinds, token=token, **context)

        return await review(token, show)

    @router.get("/replay/export")
    async def export(request: Request, token: str) -> Response:
        language = language_of(request)
        return await review(
            token, lambda table, _: download(table.export(), table.listing(table.record, language).name)
        )

    @router.get("/replay/{viewer}")
    async def timeline(request: Request, token: str, viewer: str) -> Response:
        return await review(
            token, lambda _, replay: json_response(replay.timeline(viewer, language_of(request))), viewer
        )

    @router.get("/replay/{viewer}/{index}")
    async def frame(request: Request, token: str, viewer: str, index: int) -> Response:
        def show(_: Table, replay: Replay) -> Response:
            return json_response(replay.frame(viewer, min(max(index, 0), replay.length - 1), language_of(request)))

        return await review(token, show, viewer)

    return router
