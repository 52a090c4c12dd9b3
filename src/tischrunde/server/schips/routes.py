"""Opening a Schips table, and what its seats fetch beside the socket."""

from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Request, Response
from starlette.concurrency import run_in_threadpool

from tischrunde.core.dice import Formula
from tischrunde.core.files import validated
from tischrunde.core.text import Text
from tischrunde.schips.campaign import Campaign
from tischrunde.schips.optolith import MAX_HERO_BYTES, parse_hero
from tischrunde.schips.state import State
from tischrunde.schips.terms import GAME_MASTER
from tischrunde.server.hall import Hall
from tischrunde.server.schips.log import Log
from tischrunde.server.schips.table import SchipsTable
from tischrunde.server.site import site_of
from tischrunde.server.web import (
    HOST_ONLY,
    download,
    json_response,
    language_of,
    qr_code,
    read_body,
    render,
    see_other,
    upload_name,
)


def schips_routes(hall: Hall) -> APIRouter:
    router = APIRouter()

    @router.post("/schips", dependencies=HOST_ONLY)
    def open_table(request: Request, name: Annotated[str, Form()] = "") -> Response:
        say = language_of(request).say
        state = validated(State, {"name": name.strip() or say(Text("Our campaign"))}, say(Text("Campaign")))
        table = SchipsTable.open(hall.store, Campaign(state.name), hall.new_seed())
        return see_other(request, f"/seat/{table.record.seats[GAME_MASTER]}")

    @router.post("/seat/{token}/optolith")
    async def read_hero(request: Request, token: str) -> Response:
        hall.seat(token, SchipsTable)
        content = await read_body(request, MAX_HERO_BYTES)
        hero = await run_in_threadpool(parse_hero, content, upload_name(request, "hero.json"))
        language, sheet = language_of(request), hero.sheet.model_dump(mode="json")
        for weapon in sheet["weapons"]:
            weapon["damage"] = weapon["damage"] and language.say(Formula.parse(weapon["damage"]))
        return json_response({"sheet": sheet, "warnings": list(map(language.sentence, hero.warnings))})

    def masters_table(token: str) -> str:
        seat = hall.seat(token, SchipsTable)
        if seat.name != GAME_MASTER:
            raise HTTPException(403)
        return seat.table

    @router.get("/seat/{token}/export")
    async def export(token: str) -> Response:
        return await hall.use(masters_table(token), lambda table: download(table.export(), table.campaign.state.name))

    @router.get("/seat/{token}/links/{hero}")
    async def hero_link(request: Request, token: str, hero: str) -> Response:
        seats, state = await hall.use(masters_table(token), lambda table: (table.record.seats, table.campaign.state))
        if hero not in state.heroes:
            raise HTTPException(404)
        site = site_of(request)
        address = site.link(request, f"/seat/{seats[hero]}")
        link = {"name": state.heroes[hero].name, "address": address, "qr": qr_code(address)}
        return json_response({**link, "local": site.is_local(request)})

    @router.get("/seat/{token}/log")
    async def whole_log(request: Request, token: str) -> Response:
        seat = hall.seat(token, SchipsTable)

        def page(table: SchipsTable) -> Response | None:
            state = table.campaign.state
            if seat.name not in (GAME_MASTER, *state.heroes):
                return None
            lines, struck = Log(seat.name, language_of(request)).news(table.campaign)
            return render(request, "schips-log.html", name=state.name, lines=lines, struck=set(struck))

        if response := await hall.use(seat.table, page):
            return response
        raise HTTPException(404)

    return router
