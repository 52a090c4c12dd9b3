"""The pages that need no host key: the start page and a seat's page."""

from typing import Annotated, Any

from babel.dates import format_datetime
from fastapi import APIRouter, Form, Request, Response

from tischrunde.server.characters.library import Library
from tischrunde.server.ctf.cards import scenario_cards
from tischrunde.server.ctf.shelf import Shelf
from tischrunde.server.hall import Hall
from tischrunde.server.rendering import language_of, render, sign_in
from tischrunde.server.site import site_of
from tischrunde.store import TableRecord

_DATES = {"en": "d MMM y, HH:mm", "de": "d. MMM y, HH:mm"}
"""With the month's name, since English speakers do not agree on the order of day and month."""


def pages(hall: Hall, shelf: Shelf, library: Library) -> APIRouter:
    router = APIRouter()

    @router.get("/")
    def start_page(request: Request, key: str | None = None) -> Response:
        if key is not None:
            return sign_in(request, key)
        if not site_of(request).is_host(request):
            return render(request, "guest.html")
        tables = [_listing(request, hall, record) for record in hall.store.tables()]
        return render(request, "start.html", tables=tables, waiting=library.waiting(), **scenario_cards(shelf))

    @router.post("/")
    def key_form(request: Request, key: Annotated[str, Form()] = "") -> Response:
        return sign_in(request, key)

    @router.get("/seat/{token}")
    def seat_page(request: Request, token: str) -> Response:
        seat = hall.seat(token)
        hosted = seat.table if site_of(request).is_host(request) else None
        return render(request, hall.game(seat.game).SEAT_PAGE, seat=seat.name, hosted=hosted)

    return router


def _listing(request: Request, hall: Hall, record: TableRecord) -> dict[str, Any]:
    language = language_of(request)
    listing = hall.listing(record, language)
    when = format_datetime(record.created.astimezone(), _DATES[language.code], locale=language.code)
    return {"id": record.id, "listing": listing, "when": when, "trouble": hall.troubles.get(record.id)}
