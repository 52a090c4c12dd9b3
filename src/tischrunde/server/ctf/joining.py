"""The pages by which people come to a match with its invitation."""

import re
from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Request, Response

from tischrunde.core.text import UserError
from tischrunde.ctf.teams import team_name
from tischrunde.server.ctf.arrivals import join
from tischrunde.server.ctf.roster import present_roster
from tischrunde.server.ctf.table import Table
from tischrunde.server.hall import Hall
from tischrunde.server.live import INVITATION
from tischrunde.server.rendering import wants_page
from tischrunde.server.site import site_of
from tischrunde.server.web import language_of, remember, render, see_other

_SEAT_COOKIE = "tischrunde-seat"


def invited_to(hall: Hall, code: str) -> str:
    """The table's id."""
    seat = hall.store.seat(code)
    if seat is None or seat.name != INVITATION:
        raise HTTPException(404)
    return seat.table


def joining(hall: Hall) -> APIRouter:
    router = APIRouter(prefix="/join")

    def page(request: Request, table: Table, status: int = 200, **more: object) -> Response:
        speaker = language_of(request)
        roster, listing = present_roster(table, speaker), table.listing(table.record, speaker)
        return render(request, "join.html", status, roster=roster, listing=listing, team_name=team_name, **more)

    @router.get("")
    def by_code(request: Request, code: str = "", build: bool = False) -> Response:
        code = re.sub("[^A-Z0-9]", "", code.upper())
        invited_to(hall, code)
        return see_other(request, f"/join/{code}/builder" if build else f"/join/{code}")

    @router.get("/{code}")
    async def invitation(request: Request, code: str) -> Response:
        table_id, token = invited_to(hall, code), request.cookies.get(_SEAT_COOKIE, "")
        # A phone that has lost its tab finds its seat again by the same QR code. The host may be seating several.
        own = token if hall.store.seat(token) else None
        if own and not site_of(request).is_host(request):
            return see_other(request, f"/seat/{own}")
        return await hall.use(table_id, lambda table: page(request, table, own=own))

    @router.post("/{code}")
    async def sit_down(
        request: Request,
        code: str,
        name: Annotated[str, Form()] = "",
        character: Annotated[list[str] | None, Form()] = None,
    ) -> Response:
        def seat(table: Table) -> Response:
            try:
                token = join(table, name, character or [], language_of(request).gettext("Your name"))
            except UserError as error:
                if type(error) is not UserError or not wants_page(request):
                    raise
                return page(request, table, 400, problem=error.text, name=name[:80], picked=character or [])
            response = see_other(request, f"/seat/{token}")
            remember(request, response, _SEAT_COOKIE, token, f"/join/{code}")
            return response

        return await hall.use(invited_to(hall, code), seat)

    return router
