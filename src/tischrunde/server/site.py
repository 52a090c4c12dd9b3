"""Where the server is reached and by whom, and the checks that every request passes."""

import re
import secrets
import socket
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HOST_COOKIE = "tischrunde-host"
MAX_FORM_BYTES = 65_536
_UPLOADS = re.compile(r"/tables/import|/(prepare|editor)/\w+|(/join/\w+)?/builder/[\w-]+|/seat/[^/]+/optolith")
"""These routes have limits of their own."""
LOOPBACK = ("localhost", "127.0.0.1", "::1")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_WRONG_HOST = (
    "This server does not answer under this name. Start it with --url and the address that you use.\n"
    "Unter diesem Namen antwortet der Server nicht. Starte ihn mit --url und der Adresse, die du benutzt.\n"
)


@dataclass(frozen=True, slots=True)
class Site:
    address: str | None = None
    """Under which other devices reach the server, with any subpath."""
    host_key: str | None = None
    """None where only this computer reaches the server, so that every visitor is the host."""

    @property
    def base(self) -> str:
        return urlsplit(self.address or "").path.rstrip("/")

    def link(self, request: HTTPConnection, path: str) -> str:
        """To pass on to someone else."""
        return (self.address or f"http://{request.url.netloc}").rstrip("/") + path

    def is_local(self, request: HTTPConnection) -> bool:
        return urlsplit(self.link(request, "/")).hostname in LOOPBACK

    def is_key(self, given: str) -> bool:
        return self.host_key is None or secrets.compare_digest(given.encode(errors="replace"), self.host_key.encode())

    def is_host(self, request: HTTPConnection) -> bool:
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        return self.is_key(request.cookies.get(HOST_COOKIE, "")) or self.is_key(bearer)

    def answers_to(self, host: str) -> bool:
        """Another site's name that resolves to this machine must not reach the tables. A bare address is no name."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        if name in LOOPBACK or self.host_key is None:
            return name in LOOPBACK
        machine = socket.gethostname().lower().partition(".")[0]
        own = (urlsplit(self.address or "").hostname, machine, f"{machine}.local", f"{machine}.fritz.box")
        return name in own or _is_address(name)

    def trusts(self, origin: str | None, host: str) -> bool:
        """Keeps other sites' pages from acting at a table. Programs send no Origin."""
        public = urlsplit(self.address or "")
        return origin in (None, f"http://{host}", f"https://{host}", f"{public.scheme}://{public.netloc}".lower())


def site_of(request: HTTPConnection) -> Site:
    site: Site = request.app.state.site
    return site


def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True


def _is_small(headers: Headers) -> bool:
    length = headers.get("content-length", "0")
    return "transfer-encoding" not in headers and length.isdecimal() and int(length) <= MAX_FORM_BYTES


class Gate:
    """Checks Host, Origin and size, sets the security headers, and takes the subpath off if the proxy has not."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        headers, base = Headers(scope=scope), self._site.base
        host, reads = headers.get("host", ""), scope.get("method") in ("GET", "HEAD")
        known = self._site.answers_to(host)
        if known and (reads or self._site.trusts(headers.get("origin"), host)):
            if base and f"{scope['path']}/".startswith(f"{base}/"):
                scope = {**scope, "path": scope["path"].removeprefix(base) or "/"}
            too_large = PlainTextResponse(f"A form needs a Content-Length of at most {MAX_FORM_BYTES}.", 413)
            fits = reads or _UPLOADS.fullmatch(scope["path"]) or _is_small(headers)
            await (self._app if fits else too_large)(scope, receive, send_guarded)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            refusal = PlainTextResponse("Forbidden", 403) if known else PlainTextResponse(_WRONG_HOST, 400)
            await refusal(scope, receive, send_guarded)
        return None
