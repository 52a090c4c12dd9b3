"""What the routes share: the visitor's language, pages, JSON, uploads and the host's guard."""

import json
from typing import Any

from fastapi import Depends, HTTPException, Request, Response

from tischrunde.core.files import too_large
from tischrunde.core.text import UserError
from tischrunde.server.folders import stem_for
from tischrunde.server.rendering import PRIVATE, language_of, qr_code, remember, render, see_other
from tischrunde.server.site import site_of

__all__ = [
    "HOST_ONLY", "TooLargeError", "created", "download", "json_response", "language_of", "qr_code", "read_body",
    "remember", "render", "see_other", "upload_name",
]  # fmt: skip


class TooLargeError(UserError):
    pass


def json_response(content: dict[str, Any], status: int = 200) -> Response:
    return Response(json.dumps(content), status, PRIVATE, "application/json")


def created(request: Request, path: str) -> Response:
    """For a script, which then goes there itself."""
    response = json_response({"address": site_of(request).base + path}, 201)
    response.headers["Location"] = site_of(request).base + path
    return response


def download(content: str, name: str) -> Response:
    file_name = stem_for(name, "table")
    headers = {"Content-Disposition": f'attachment; filename="{file_name}.json"', **PRIVATE}
    return Response(content, headers=headers, media_type="application/json")


async def read_body(request: Request, limit: int) -> bytes:
    """Reads no more than the limit."""
    announced, body = request.headers.get("content-length", ""), bytearray()
    if announced.isdecimal() and int(announced) > limit:
        raise TooLargeError(too_large(limit))
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise TooLargeError(too_large(limit))
    return bytes(body)


def upload_name(request: Request, default: str) -> str:
    return request.query_params.get("name", default)[:80]


async def _require_host(request: Request) -> None:
    if not site_of(request).is_host(request):
        raise HTTPException(401)


HOST_ONLY = [Depends(_require_host)]
