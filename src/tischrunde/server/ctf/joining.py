"""People come to a match by its invitation, and the host can send them away again."""

import re
from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Request, Response

from tischrunde.core.files import validated
from tischrunde.core.text import Text, UserError
from tischrunde.ctf.teams import team_name
from tischrunde.fifth.terms import GAME_MASTER
from tischrunde.server.ctf.requests import Start
from tischrunde.server.ctf.roster import present_roster, seat_name
from tischrunde.server.ctf.seating import MAX_PLAYERS, Player
from tischrunde.server.ctf.table import Table
from tischrunde.server.hall import Hall
from tischrunde.server.live import INVITATION
from tischrunde.server.site import site_of
from tischrunde.server.web import language_of, remember, render, see_other
from tischrunde.words.language import LANGUAGES, language

_SEAT_COOKIE = "tischrunde-seat"


def join(table: Table, name: str, characters: list[str], source: str = "") -> str:
    """Gives the new seat's token. Once every character is claimed, the match starts."""
    teams = {table.match.characters.get(pc) for pc in characters}
    if len(teams) != 1 or None in teams:
        raise UserError(Text("Pick at least one character, and all from the same team."))
    if not table.seating.claims.keys().isdisjoint(characters):
        raise UserError(Text("Someone has just taken one of these characters. Pick another."))
    if len(table.seating.players) >= MAX_PLAYERS:
        raise UserError(Text("A table seats at most {most} players.", most=MAX_PLAYERS))
    name = " ".join(name.split())
    player = validated(Player, {"name": name, "team": teams.pop()}, source)
    taken = {language(code).say(seat_name(table, seat)).casefold() for seat in table.record.seats for code in LANGUAGES}
    if name.casefold() in taken:
        raise UserError(Text("The name “{word}” is taken.", word=name))
    with table.reseating() as seating:
        seating.joined += 1
        seat = f"player-{seating.joined}"
        seating.players[seat] = player
        seating.claims |= dict.fromkeys(characters, seat)
    table.chat.notice("joined", player=player.model_dump())
    if table.seating.claims.keys() == table.match.characters.keys():
        Start().perform(table, GAME_MASTER)
    return table.record.seats[seat]


def send_away(table: Table, seat: str) -> None:
    """Their link stops working, and their characters are free again."""
    if seat not in table.seating.players:
        raise UserError(Text("There is no such seat."))
    with table.reseating() as seating:
        player = seating.players.pop(seat)
        for pc in [pc for pc, owner in seating.claims.items() if owner == seat]:
            seating.release(pc)
    table.chat.notice("left", player=player.model_dump())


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
                if type(error) is not UserError:
                    raise
                return page(request, table, 400, problem=error.text, name=name[:80], picked=character or [])
            response = see_other(request, f"/seat/{token}")
            remember(request, response, _SEAT_COOKIE, token, f"/join/{code}")
            return response

        return await hall.use(invited_to(hall, code), seat)

    return router
