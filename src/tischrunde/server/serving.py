"""Runs the web server on a socket, until it is interrupted."""

import socket
from contextlib import suppress

import uvicorn
from starlette.applications import Starlette

from tischrunde.core.process import loading_for_good
from tischrunde.server.data_folder import DataFolder
from tischrunde.server.porch import Porch
from tischrunde.server.site import Site

_MOST_READ_BYTES = 262_144
"""A socket's message that is this far past its limit is not even read."""


def run_server(listener: socket.socket, folder: DataFolder, site: Site, *, compress: bool) -> None:
    """Compression costs more time than it saves in a home network."""

    def load() -> Starlette:
        with loading_for_good():
            from tischrunde.server.app import create_app
            from tischrunde.server.workers import keep_pauses_short

            app = create_app(folder, site=site)
        keep_pauses_short()
        return app

    def stop() -> None:
        server.should_exit = True

    porch = Porch(site, load, give_up=stop)
    # No access log: the addresses hold the seats' secrets.
    config = uvicorn.Config(
        porch,
        log_level="warning",
        access_log=False,
        ws_max_size=_MOST_READ_BYTES,
        ws_per_message_deflate=compress,
        timeout_graceful_shutdown=5,
    )
    server = uvicorn.Server(config)
    with suppress(KeyboardInterrupt):
        server.run([listener])
    if porch.failure:
        raise porch.failure
