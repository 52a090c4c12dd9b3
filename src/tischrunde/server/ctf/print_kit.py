"""The print kit of a draft. It holds the game master's secrets, so it is for the host only."""

from pathlib import PurePath
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field, ValidationError
from starlette.concurrency import run_in_threadpool

from tischrunde.core.files import MAX_FILE_BYTES, Name
from tischrunde.core.text import Text, UserError
from tischrunde.ctf.scenarios.library import parse_draft
from tischrunde.ctf.scenarios.scenario import Scenario
from tischrunde.server.ctf.gallery import gallery_of
from tischrunde.server.ctf.shelf import file_name
from tischrunde.server.web import HOST_ONLY, language_of, read_body


class _Wish(BaseModel):
    draft: dict[str, Any]
    paper: Name = "a4"
    parts: Annotated[list[Name], Field(max_length=20)] | None = None


def print_routes() -> APIRouter:
    router = APIRouter(prefix="/prepare/print", dependencies=HOST_ONLY)

    @router.post("")
    async def print_draft(request: Request) -> Response:
        return await run_in_threadpool(_print, request, await read_body(request, MAX_FILE_BYTES))

    return router


def _print(request: Request, body: bytes) -> Response:
    from tischrunde.printing.kit import PARTS, print_kit  # ReportLab is slow to load.

    try:
        wish = _Wish.model_validate_json(body)
    except ValidationError:
        raise UserError(Text("This request is not allowed.")) from None
    language = language_of(request)
    data = wish.draft | {"map": gallery_of(request).attach(wish.draft.get("map"))}
    draft = parse_draft(data, language.gettext("Scenario"))
    kit = print_kit(Scenario.fitted(draft), language, wish.paper, PARTS if wish.parts is None else wish.parts)
    name = PurePath(file_name(draft)).with_suffix(".pdf")
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-store"}
    return Response(kit.pdf, headers=headers, media_type="application/pdf")
