"""Pages, the visitor's language and cookies. The start page needs these before FastAPI has loaded."""

import mimetypes
from pathlib import Path
from typing import Any

from markupsafe import Markup
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.templating import Jinja2Templates

from tischrunde.server.site import HOST_COOKIE, LOOPBACK, site_of
from tischrunde.words.language import LANGUAGES, Language, language

LANGUAGE_COOKIE = "tischrunde-language"
_COOKIE_SECONDS = 400 * 24 * 3600
PRIVATE = {"Cache-Control": "no-store"}


def wants_page(request: HTTPConnection) -> bool:
    """A browser that is going somewhere says so. A script does not."""
    return "text/html" in request.headers.get("accept", "")


def qr_code(address: str) -> Markup:
    import segno

    code = segno.make(address, error="m", micro=False)
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None))


_templates = Jinja2Templates([Path(__file__).parent / "templates", Path(__file__).parent.parent / "art"])
_templates.env.globals.update(languages=LANGUAGES, qr_code=qr_code)


def static_files() -> StaticFiles:
    # Some Windows systems register .js as plain text, which browsers refuse to run as a module.
    mimetypes.add_type("text/javascript", ".js")
    return StaticFiles(directory=Path(__file__).parent / "static")


def language_of(request: HTTPConnection) -> Language:
    accepted = (entry.strip()[:2].lower() for entry in request.headers.get("accept-language", "").split(","))
    cookies = (request.cookies.get(name) for name in (f"{LANGUAGE_COOKIE}-of-seat", LANGUAGE_COOKIE))
    wishes = (request.query_params.get("lang"), *cookies, *accepted)
    return language(next((wish for wish in wishes if wish and wish in LANGUAGES), "en"))


def render(request: Request, template: str, status: int = 200, **context: Any) -> Response:
    speaker, base = language_of(request), site_of(request).base
    context.update(language=speaker, _=speaker.gettext, say=speaker.sentence, base=base)
    response = _templates.TemplateResponse(request, template, context, status, PRIVATE)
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
    return Response(status_code=303, headers={"Location": site_of(request).base + path, **PRIVATE})


def sign_in(request: Request, key: str) -> Response:
    site = site_of(request)
    if not site.is_key(key.strip()):
        return render(request, "guest.html", 401, wrong_key=True)
    response = see_other(request, "/")
    if site.host_key:
        remember(request, response, HOST_COOKIE, site.host_key)
    return response
