"""The print kit of a draft. It holds the game master's secrets, so it is for the host only."""

from pathlib import PurePath
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from tischrunde.core.files import MAX_FILE_BYTES, Name
from tischrunde.ctf.scenarios.library import parse_draft
from tischrunde.ctf.scenarios.scenario import Scenario
from tischrunde.server.ctf.gallery import gallery_of
from tischrunde.server.ctf.shelf import file_name
from tischrunde.server.web import HOST_ONLY, language_of
from tischrunde.server.wishes import endpoint, read_wish


class _Wish(BaseModel):
    draft: dict[str, Any]
    paper: Name = "a4"
    parts: Annotated[list[Name], Field(max_length=20)] | None = None


def print_routes() -> APIRouter:
    router = APIRouter(prefix="/prepare/print", dependencies=HOST_ONLY)
    router.post("", name="print_draft")(endpoint(_print, MAX_FILE_BYTES))
    return router


def _print(request: Request, body: bytes) -> Response:
    from tischrunde.printing.kit import PARTS, print_kit  # ReportLab is slow to load.

    wish, language = read_wish(_Wish, body), language_of(request)
    data = wish.draft | {"map": gallery_of(request).attach(wish.draft.get("map"))}
    draft = parse_draft(data, language.gettext("Scenario"))
    kit = print_kit(Scenario.fitted(draft), language, wish.paper, PARTS if wish.parts is None else wish.parts)
    name = PurePath(file_name(draft)).with_suffix(".pdf")
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-store"}
    return Response(kit.pdf, headers=headers, media_type="application/pdf")
