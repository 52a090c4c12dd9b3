"""The preparation page. The browser keeps the draft, and sends it whole with every request."""

import json
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Request, Response
from pydantic import BaseModel, Field

from tischrunde.core.files import MAX_FILE_BYTES, Name, parse_toml
from tischrunde.ctf.scenarios.draft import Draft
from tischrunde.ctf.scenarios.fields import Translated
from tischrunde.ctf.scenarios.levelling import with_level
from tischrunde.ctf.scenarios.library import load_draft, parse_draft
from tischrunde.ctf.scenarios.scenario import Scenario
from tischrunde.ctf.scenarios.stocking import with_fitting_npcs, with_npcs, with_teams_and_npcs, with_treasures
from tischrunde.ctf.scenarios.writing import to_toml
from tischrunde.fifth.equipment.treasure_tables import TreasureName
from tischrunde.server.ctf.drafts import present_check, present_choices, present_draft, read_draft
from tischrunde.server.ctf.gallery import gallery_of
from tischrunde.server.ctf.lab_routes import lab_routes
from tischrunde.server.ctf.routes import open_table
from tischrunde.server.ctf.shelf import Shelf, file_name
from tischrunde.server.hall import Hall
from tischrunde.server.maps.library import maps_of
from tischrunde.server.web import HOST_ONLY, created, language_of, render, upload_name
from tischrunde.server.wishes import Answer, Handler, endpoint, read_wish


class _Wish(BaseModel):
    draft: dict[str, Any]
    map: str | None = None
    """A map of the library to take the place of the draft's."""
    teams: int | None = None
    level: int | None = None
    only: tuple[str, int] | None = None
    """The team and the place in it of the one character that is to have the `level`."""
    npcs: dict[Name, Annotated[int, Field(ge=0)]] | None = None
    """A roster to spread in place of the draft's NPCs."""
    treasures: list[TreasureName | None] | None = None
    """Items to spread in place of the draft's treasures; None is rolled when found."""
    seed: Annotated[int, Field(ge=0, le=2**53)] = 0
    replace: bool = False
    team: str = ""


def preparation(hall: Hall, shelf: Shelf) -> APIRouter:
    router = APIRouter(prefix="/prepare", dependencies=HOST_ONLY)

    @router.get("")
    def page(request: Request, scenario: str = "", source: str = "") -> Response:
        if scenario and scenario not in shelf.files():
            raise HTTPException(404)
        language, draft = language_of(request), load_draft(shelf.files()[scenario or "example"])
        if not scenario:
            name = language.gettext("My scenario")
            draft = draft.model_copy(update={"name": Translated(en=name, de=name), "npcs": [], "treasures": []})
        setup = {
            "origin": "from/editor" if source == "editor" else scenario,
            "draft": present_draft(draft, gallery_of(request)),
            "choices": present_choices(language) | {"maps": maps_of(request).names(language.code)},
        }
        return render(request, "prepare.html", setup=json.dumps(setup))

    def save(request: Request, body: bytes) -> Answer:
        wish, draft = _read(request, body)
        Scenario.fitted(draft)
        return {"file": shelf.save(draft, replace=wish.replace).name}

    def play(request: Request, body: bytes) -> Response:
        wish, draft = _read(request, body)
        return created(request, open_table(hall, Scenario.fitted(draft), wish.team))

    handlers: dict[str, Handler] = {
        "check": _check,
        "upload": _upload,
        "download": _download,
        "save": save,
        "play": play,
    }
    for name, handler in handlers.items():
        router.post(f"/{name}", name=f"prepare_{name}")(endpoint(handler, MAX_FILE_BYTES))
    router.include_router(lab_routes())
    return router


def _check(request: Request, body: bytes) -> Answer:
    wish, draft = _read(request, body)
    if wish.map is not None:
        draft = draft.model_copy(update={"map": maps_of(request).load(wish.map), "npcs": [], "treasures": []})
    if wish.teams is not None:
        draft = with_teams_and_npcs(draft, wish.teams, wish.seed)
    if wish.level is not None and wish.only is not None:
        draft = with_level(draft, wish.level, wish.only)
    elif wish.level is not None:
        draft = with_fitting_npcs(with_level(draft, wish.level), wish.seed)
    if wish.npcs is not None:
        draft = with_npcs(draft, wish.npcs, wish.seed)
    if wish.treasures is not None:
        draft = with_treasures(draft, wish.treasures, wish.seed)
    return present_check(draft, gallery_of(request), language_of(request))


def _upload(request: Request, body: bytes) -> Answer:
    source = upload_name(request, "scenario.toml")
    draft = parse_draft(parse_toml(body, source), source)
    return present_check(draft, gallery_of(request), language_of(request))


def _download(request: Request, body: bytes) -> Answer:
    _, draft = _read(request, body)
    return {"file": file_name(draft), "content": to_toml(draft)}


def _read(request: Request, body: bytes) -> tuple[_Wish, Draft]:
    wish = read_wish(_Wish, body)
    return wish, read_draft(wish.draft, gallery_of(request), language_of(request))
