"""The start page, a table's page of links, and a seat's page."""

import secrets
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from babel.dates import format_datetime
from fastapi import APIRouter, Form, HTTPException, Request, Response
from fastapi.templating import Jinja2Templates

from tischrunde.core.text import Text, UserError
from tischrunde.ctf.advice import warnings_for
from tischrunde.ctf.fields import Translated
from tischrunde.ctf.library import shipped
from tischrunde.ctf.scenario import Scenario, load_scenario
from tischrunde.ctf.teams import team_name
from tischrunde.ctf.variants import variants
from tischrunde.server.pictures import present_picture
from tischrunde.server.sheets import kind_name
from tischrunde.server.shelf import Shelf
from tischrunde.server.table import Table
from tischrunde.server.visitors import LANGUAGE_COOKIE, OWNER_COOKIE, language_of, same_origin
from tischrunde.store import Store, TableRecord
from tischrunde.words.language import LANGUAGES
from tischrunde.words.narration import describe_result

_COOKIE_SECONDS = 400 * 24 * 3600
_templates = Jinja2Templates(Path(__file__).parent / "templates")
_templates.env.globals.update(languages=LANGUAGES, team_name=team_name, kind_name=kind_name)


def render(request: Request, template: str, status: int = 200, **context: Any) -> Response:
    language = language_of(request)
    context.update(language=language, _=language.gettext, say=language.sentence)
    response = _templates.TemplateResponse(request, template, context, status, {"Cache-Control": "no-store"})
    if "lang" in request.query_params:
        response.set_cookie(LANGUAGE_COOKIE, language.code, _COOKIE_SECONDS, httponly=True)
    return response


def open_table(
    request: Request, response: Response, store: Store, scenario: Scenario, team: str, seed: int
) -> Response:
    """Sends the visitor to a new table. With a team, bots play all the others. Without, every team gets a link."""
    teams = [entry.id for entry in scenario.teams]
    if team and team not in teams:
        raise HTTPException(404)
    bots = {other: "rusher" for other in teams if team and other != team}
    owner = request.cookies.get(OWNER_COOKIE) or secrets.token_urlsafe(18)
    response.headers["Location"] = _address(Table.open(store, scenario, bots, owner, seed).record)
    response.set_cookie(OWNER_COOKIE, owner, _COOKIE_SECONDS, httponly=True)
    return response


def pages(store: Store, shelf: Shelf, new_seed: Callable[[], int]) -> APIRouter:
    router = APIRouter()

    @router.get("/")
    def start_page(request: Request) -> Response:
        cards, problems = [], []
        for key, path in shelf.files().items():
            try:
                cards.append(_shipped_card(key) if key in shipped("scenarios") else _card(key, load_scenario(path)))
            except UserError as error:
                problems.append(error.text)
        tables = [_listing(request, table) for table in store.tables_of(request.cookies.get(OWNER_COOKIE, ""))]
        return render(request, "start.html", cards=cards, problems=problems, tables=tables)

    @router.post("/tables")
    def play(request: Request, scenario: Annotated[str, Form()], team: Annotated[str, Form()] = "") -> Response:
        if not same_origin(request):
            raise HTTPException(403)
        if scenario not in shelf.files():
            raise HTTPException(404)
        loaded = load_scenario(shelf.files()[scenario])
        return open_table(request, Response(status_code=303), store, loaded, team, new_seed())

    @router.get("/tables/{table_id}")
    def links_page(request: Request, table_id: str) -> Response:
        record = store.table(table_id)
        if record is None:
            raise HTTPException(404)
        links = {team: request.url_for("seat_page", token=token) for team, token in record.seats.items()}
        local = request.url.hostname in ("localhost", "127.0.0.1", "::1")
        return render(request, "links.html", links=links, local=local)

    @router.get("/seat/{token}")
    def seat_page(request: Request, token: str) -> Response:
        seat = store.seat(token)
        if seat is None:
            raise HTTPException(404)
        return render(request, "table.html", team=seat[1])

    return router


def _address(table: TableRecord) -> str:
    return f"/seat/{next(iter(table.seats.values()))}" if len(table.seats) == 1 else f"/tables/{table.id}"


def _card(key: str, scenario: Scenario) -> dict[str, Any]:
    return {
        "key": key,
        "scenario": scenario,
        "variant": variants()[scenario.variant],
        "picture": present_picture(scenario),
        "warnings": warnings_for(scenario),
    }


@cache
def _shipped_card(name: str) -> dict[str, Any]:
    return _card(name, load_scenario(name))


def _listing(request: Request, table: TableRecord) -> dict[str, Any]:
    code, summary = language_of(request).code, table.summary
    running = Text("Round {number}", number=summary["round"])
    return {
        "address": _address(table),
        "name": Translated(**table.setup["scenario"]["name"]).into(code),
        "teams": list(table.seats),
        "when": format_datetime(table.created.astimezone(), "short", locale=code),
        "state": describe_result(summary["winner"], summary["reason"]) if summary["reason"] else running,
    }
