"""Puts the web application together."""

import mimetypes
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.middleware.trustedhost import TrustedHostMiddleware

from tischrunde.core.text import Text, UserError
from tischrunde.server.pages import pages, render
from tischrunde.server.preparation import preparation
from tischrunde.server.rules import rules_page
from tischrunde.server.shelf import Shelf
from tischrunde.server.sockets import seat_sockets
from tischrunde.store import Store
from tischrunde.words.language import LANGUAGES, language

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def create_app(
    data: Path, *, loopback: bool = True, new_seed: Callable[[], int] = lambda: secrets.randbits(128)
) -> FastAPI:
    store = Store(data / "tischrunde.sqlite3")

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        store.close()

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    shelf = Shelf(data / "scenarios")
    app.include_router(pages(store, shelf, new_seed))
    app.include_router(preparation(store, shelf, new_seed))
    app.include_router(rules_page())
    app.include_router(seat_sockets(store))
    # Some Windows systems register .js as plain text, which browsers refuse to run as a module.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    if loopback:  # Another site's name that resolves to this machine must not reach the tables.
        app.add_middleware(TrustedHostMiddleware, allowed_hosts=["localhost", "127.0.0.1", "[::1]"])

    @app.get("/healthz")
    def health() -> dict[str, str]:
        return {"status": "ok"}

    @app.get("/words/{code}.json")
    def words(code: str) -> dict[str, str]:
        if code not in LANGUAGES:
            raise HTTPException(404)
        return language(code).catalogue

    @app.middleware("http")
    async def add_headers(request: Request, call_next: Callable[[Request], Awaitable[Response]]) -> Response:
        response = await call_next(request)
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-cache")
        return response

    @app.exception_handler(HTTPException)
    def http_error(request: Request, error: HTTPException) -> Response:
        missing = Text("There is no such page or table. Check that the link is complete.")
        text = missing if error.status_code == 404 else Text("This request is not allowed.")
        return render(request, "error.html", error.status_code, problem=text)

    @app.exception_handler(UserError)
    def user_error(request: Request, error: UserError) -> Response:
        return render(request, "error.html", 400, problem=error.text)

    return app
