"""Shows the start page while the rest of the program loads. So it imports neither a game nor FastAPI."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from anyio import to_thread
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.types import Receive, Scope, Send

from tischrunde.server.rendering import render, sign_in, static_files, wants_page
from tischrunde.server.site import Gate, Site


class Porch:
    """Every other request waits until the application is there, so none meets a half-loaded server."""

    def __init__(self, site: Site, load: Callable[[], Starlette], give_up: Callable[[], None]) -> None:
        """`load` runs in a thread. If it raises, `failure` is set and `give_up` is called."""
        self._site, self._load, self._give_up = site, load, give_up
        self.failure: Exception | None = None
        self._app: Starlette | None = None
        self._settled, self._closing, self._greeted = asyncio.Event(), asyncio.Event(), False
        routes = [Route("/", self._start_page), Mount("/static", static_files())]
        self._early = Starlette(routes=routes, lifespan=self._lifespan)
        self._early.state.site = site
        self._early.add_middleware(Gate, site=site)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or (self._app is None and self._can_answer(scope)):
            return await self._early(scope, receive, send)
        await self._settled.wait()
        if self._app is not None:
            await self._app(scope, receive, send)
        elif scope["type"] == "http":
            await Response(status_code=503)(scope, receive, send)
        else:
            await send({"type": "websocket.close", "code": 1011})
        return None

    def _can_answer(self, scope: Scope) -> bool:
        if scope.get("method") != "GET":
            return False
        path: str = scope["path"].removeprefix(self._site.base)
        from_browser = wants_page(Request(scope))
        return path.startswith("/static/") or (path == "/" and from_browser and not self._greeted)

    async def _start_page(self, request: Request) -> Response:
        if "key" in request.query_params:
            return sign_in(request, request.query_params["key"])
        if not self._site.is_host(request):
            return render(request, "guest.html")
        # The browser asks again at once, and shows this page until that request has its answer.
        self._greeted = True
        response = render(request, "start.html", loading=True, cards=[], tables=[])
        response.headers["Refresh"] = "0"
        return response

    @asynccontextmanager
    async def _lifespan(self, early: Starlette) -> AsyncIterator[None]:
        running = asyncio.create_task(self._run())
        yield
        self._closing.set()
        await running

    async def _run(self) -> None:
        try:
            app = await to_thread.run_sync(self._load)
            async with app.router.lifespan_context(app):
                self._app = app
                self._settled.set()
                await self._closing.wait()
        except Exception as error:
            self.failure = error
            self._settled.set()
            self._give_up()
