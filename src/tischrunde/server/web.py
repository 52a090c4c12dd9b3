"""What the routes share: the visitor's language, pages, JSON, uploads and the host's guard."""

import json
import re
import unicodedata
from pathlib import Path
from typing import Any

import segno
from fastapi import Depends, HTTPException, Request, Response
from fastapi.templating import Jinja2Templates
from markupsafe import Markup
from starlette.requests import HTTPConnection

from tischrunde.core.files import too_large
from tischrunde.core.text import UserError
from tischrunde.server.site import LOOPBACK, site_of
from tischrunde.words.language import LANGUAGES, Language, language

LANGUAGE_COOKIE = "tischrunde-language"
_COOKIE_SECONDS = 400 * 24 * 3600
_PRIVATE = {"Cache-Control": "no-store"}


class TooLargeError(UserError):
    pass


def qr_code(address: str) -> Markup:
    code = segno.make(address, error="m", micro=False)
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None))


_templates = Jinja2Templates([Path(__file__).parent / "templates", Path(__file__).parent.parent / "art"])
_templates.env.globals.update(languages=LANGUAGES, qr_code=qr_code)


def language_of(request: HTTPConnection) -> Language:
    accepted = (entry.strip()[:2].lower() for entry in request.headers.get("accept-language", "").split(","))
    cookies = (request.cookies.get(name) for name in (f"{LANGUAGE_COOKIE}-of-seat", LANGUAGE_COOKIE))
    wishes = (request.query_params.get("lang"), *cookies, *accepted)
    return language(next((wish for wish in wishes if wish and wish in LANGUAGES), "en"))


def render(request: Request, template: str, status: int = 200, **context: Any) -> Response:
    speaker, base = language_of(request), site_of(request).base
    context.update(language=speaker, _=speaker.gettext, say=speaker.sentence, base=base)
    response = _templates.TemplateResponse(request, template, context, status, _PRIVATE)
    if "lang" in request.query_params and status == 200:
        if request.url.path.startswith("/seat/"):
            remember(
                request, response, f"{LANGUAGE_COOKIE}-of-seat", speaker.code, f"/seat/{request.path_params['token']}"
            )
        else:
            remember(request, response, LANGUAGE_COOKIE, speaker.code)
    return response


def remember(request: Request, response: Response, name: str, value: str, path: str = "") -> None:
    site = site_of(request)
    secure = (site.address or "").startswith("https:")
    secure = secure and request.url.hostname not in LOOPBACK
    response.set_cookie(name, value, _COOKIE_SECONDS, path=site.base + path or "/", secure=secure, httponly=True)


def see_other(request: Request, path: str) -> Response:
    return Response(status_code=303, headers={"Location": site_of(request).base + path, **_PRIVATE})


def json_response(content: dict[str, Any], status: int = 200) -> Response:
    return Response(json.dumps(content), status, _PRIVATE, "application/json")


def created(request: Request, path: str) -> Response:
    """For a script, which then goes there itself."""
    response = json_response({"address": site_of(request).base + path}, 201)
    response.headers["Location"] = site_of(request).base + path
    return response


def download(content: str, name: str) -> Response:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    file_name = "-".join(re.findall("[a-z0-9]+", plain.lower())) or "table"
    headers = {"Content-Disposition": f'attachment; filename="{file_name}.json"', **_PRIVATE}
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
