"""The builder page. The browser keeps the draft, and sends it whole with every request.

The host has it at /builder, and a guest below a table's invitation.
"""

from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Request, Response
from pydantic import BaseModel, Field

from tischrunde.core.text import Text, UserError
from tischrunde.ctf.scenarios.levelling import at_level
from tischrunde.ctf.scenarios.writing import character_toml
from tischrunde.fifth.characters.build import MAX_LEVEL
from tischrunde.fifth.characters.character import Character
from tischrunde.formats.characters import MAX_IMPORT_BYTES, import_character
from tischrunde.server.characters.choices import present_choices
from tischrunde.server.characters.drafts import Draft, draft_of, new_draft, resolve
from tischrunde.server.characters.library import Library, file_stem
from tischrunde.server.characters.view import present_check
from tischrunde.server.ctf.joining import invited_to
from tischrunde.server.hall import Hall
from tischrunde.server.site import site_of
from tischrunde.server.web import HOST_ONLY, created, json_response, language_of, render, upload_name
from tischrunde.server.wishes import endpoint, read_wish

MAX_DRAFT_BYTES = 1_000_000


class _Wish(BaseModel):
    draft: Draft
    key: Annotated[str, Field(max_length=255)] = ""
    """Of the library's character that this one replaces."""


def host_builder(library: Library) -> APIRouter:
    router = _with_tools(APIRouter(prefix="/builder", dependencies=HOST_ONLY))

    @router.get("")
    def builder_page(request: Request, character: str = "", up: bool = False) -> Response:
        if not character:
            return _page(request, "/builder", new_draft())
        saved = library.get(character)
        levelled = draft_of(at_level(saved, saved.level + 1)).model_dump() if up and saved.level < MAX_LEVEL else None
        return _page(request, "/builder", draft_of(saved), key=character, levelled=levelled)

    def save(request: Request, body: bytes) -> Response:
        key = library.save(_finished(body), read_wish(_Wish, body).key)
        return created(request, f"/characters?{urlencode({'saved': key})}")

    router.post("/save", name="save_character")(endpoint(save, MAX_DRAFT_BYTES))
    return router


def guest_builder(hall: Hall, library: Library) -> APIRouter:
    def require_invitation(code: str) -> None:
        invited_to(hall, code)

    router = _with_tools(APIRouter(prefix="/join/{code}/builder", dependencies=[Depends(require_invitation)]))

    @router.get("")
    def guest_builder_page(request: Request, code: str) -> Response:
        return _page(request, f"/join/{code}/builder", new_draft(), back=f"/join/{code}")

    def hand_in(request: Request, body: bytes) -> Response:
        table_id = invited_to(hall, request.path_params["code"])
        receipt = library.hand_in(_finished(body), table_id, read_wish(_Wish, body).draft.receipt)
        return json_response({"receipt": receipt}, 201)

    router.post("/hand-in", name="hand_in_character")(endpoint(hand_in, MAX_DRAFT_BYTES))
    return router


def _with_tools(router: APIRouter) -> APIRouter:
    """Those that store nothing."""

    @router.get("/choices")
    def builder_choices(request: Request) -> Response:
        return json_response(present_choices(language_of(request)))

    router.post("/check", name="check_character")(endpoint(_check, MAX_DRAFT_BYTES))
    router.post("/download", name="download_draft")(endpoint(_download, MAX_DRAFT_BYTES))
    router.post("/import", name="import_character")(endpoint(_import, MAX_IMPORT_BYTES))
    return router


def _page(request: Request, path: str, draft: Draft, back: str = "", **more: object) -> Response:
    base = site_of(request).base
    setup = {"address": base + path, "back": back and base + back, "key": "", "draft": draft.model_dump(), **more}
    return render(request, "builder.html", setup=setup)


def _check(request: Request, body: bytes) -> Response:
    return json_response(present_check(resolve(read_wish(_Wish, body).draft), language_of(request)))


def _download(request: Request, body: bytes) -> Response:
    character = _finished(body)
    return json_response({"file": f"{file_stem(character)}.toml", "content": character_toml(character)})


def _import(request: Request, body: bytes) -> Response:
    imported = import_character(body, upload_name(request, "character.json"))
    warnings = [language_of(request).sentence(warning) for warning in imported.warnings]
    return json_response({"draft": {**draft_of(imported.character).model_dump(), "warnings": warnings}})


def _finished(body: bytes) -> Character:
    outcome = resolve(read_wish(_Wish, body).draft).outcome
    if isinstance(outcome, Text):
        raise UserError(outcome)
    return outcome
