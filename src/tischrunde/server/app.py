"""Puts the web application together."""

import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from tischrunde.core.text import Text, UserError
from tischrunde.server.characters.builder import guest_builder, host_builder
from tischrunde.server.characters.library import Library
from tischrunde.server.characters.routes import library_routes
from tischrunde.server.ctf.gallery import Gallery, map_pictures
from tischrunde.server.ctf.joining import joining
from tischrunde.server.ctf.preparation import preparation
from tischrunde.server.ctf.print_kit import print_routes
from tischrunde.server.ctf.routes import match_hosting, match_review
from tischrunde.server.ctf.shelf import NameTakenError, Shelf
from tischrunde.server.ctf.stat_block_form import stat_block_form
from tischrunde.server.ctf.table import Table
from tischrunde.server.data_folder import DataFolder
from tischrunde.server.hall import Hall
from tischrunde.server.hosting import hosting
from tischrunde.server.maps.library import MapLibrary
from tischrunde.server.maps.routes import map_editor
from tischrunde.server.pages import pages
from tischrunde.server.rendering import language_of, render, static_files, wants_page
from tischrunde.server.rules import rules_pages
from tischrunde.server.schips.routes import schips_routes
from tischrunde.server.schips.table import SchipsTable
from tischrunde.server.site import Gate, Site
from tischrunde.server.sockets import seat_sockets
from tischrunde.server.web import TooLargeError, json_response
from tischrunde.store import StorageError
from tischrunde.words.language import LANGUAGES, language

_NOT_ALLOWED = Text("This request is not allowed.")
_PROBLEMS = {
    401: Text("Only the host can do this. The server’s window shows the host’s link."),
    404: Text("There is no such page or table. Check that the link is complete."),
}
_STATUSES = {NameTakenError: 409, TooLargeError: 413, StorageError: 507}


def create_app(
    data: Path | DataFolder, *, site: Site | None = None, new_seed: Callable[[], int] = lambda: secrets.randbits(128)
) -> FastAPI:
    """The application closes the folder when it stops."""
    folder = data if isinstance(data, DataFolder) else DataFolder(data)
    data, store = folder.path, folder.store

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        folder.close()

    app = FastAPI(lifespan=lifespan, openapi_url=None, redirect_slashes=False)
    hall, shelf = Hall(store, (Table, SchipsTable), new_seed), Shelf(data / "scenarios")
    library = Library(data / "characters")
    app.state.site, app.state.hall, app.state.library = site or Site(), hall, library
    app.state.gallery = Gallery(data / "pictures")
    app.state.maps = MapLibrary(data / "maps")
    app.add_middleware(Gate, site=app.state.site)
    for router in (
        pages(hall, shelf, library),
        hosting(hall),
        match_hosting(hall, shelf),
        match_review(hall),
        map_pictures(),
        joining(hall),
        preparation(hall, shelf),
        map_editor(),
        stat_block_form(),
        print_routes(),
        library_routes(hall, library),
        host_builder(library),
        guest_builder(hall, library),
        schips_routes(hall),
        rules_pages(),
        seat_sockets(hall),
    ):
        app.include_router(router)
    app.mount("/static", static_files())

    @app.get("/healthz")
    def health() -> dict[str, str]:
        return {"status": "ok"}

    @app.get("/words/{code}.json")
    def words(code: str) -> dict[str, str]:
        if code not in LANGUAGES:
            raise HTTPException(404)
        return language(code).catalogue

    @app.exception_handler(HTTPException)
    def http_error(request: Request, error: HTTPException) -> Response:
        return _problem(request, _PROBLEMS.get(error.status_code, _NOT_ALLOWED), error.status_code)

    @app.exception_handler(RequestValidationError)
    def invalid_request(request: Request, error: RequestValidationError) -> Response:
        return _problem(request, _NOT_ALLOWED, 400)

    @app.exception_handler(UserError)
    def user_error(request: Request, error: UserError) -> Response:
        return _problem(request, error.text, _STATUSES.get(type(error), 400))

    return app


def _problem(request: Request, text: Text, status: int) -> Response:
    """A page for a person, and JSON for a script."""
    if wants_page(request):
        return render(request, "error.html", status, problem=text)
    return json_response({"problem": language_of(request).say(text)}, status)
