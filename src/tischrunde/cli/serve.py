"""tischrunde serve"""

import socket
import webbrowser
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated

import typer

from tischrunde.cli.common import LanguageOption, help_text, speaking
from tischrunde.core.text import Text, UserError


def serve(
    host: Annotated[
        str, typer.Option(help=help_text("The address to listen on. 0.0.0.0 lets other devices in."))
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help=help_text("0 picks a free port."))] = 8765,
    data: Annotated[
        Path | None, typer.Option(help=help_text("Where tables are kept; by default your data folder."))
    ] = None,
    browser: Annotated[
        bool, typer.Option("--open", help=help_text("Also open the start page in your browser."))
    ] = False,
    lang: LanguageOption = None,
) -> None:
    import uvicorn
    from platformdirs import user_data_path

    from tischrunde.server.app import create_app
    from tischrunde.server.sockets import MAX_MESSAGE_BYTES

    with speaking(lang) as language:
        try:
            listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
        except OSError as error:
            problem = Text(
                "Cannot listen on {host}, port {port} ({cause}). If the port is in use, pick another with --port.",
                host=host,
                port=port,
                cause=error.strerror,
            )
            raise UserError(problem) from None
        bound, port = listener.getsockname()[:2]
        data = data or user_data_path("tischrunde", appauthor=False)
        app = create_app(data, loopback=bound in ("127.0.0.1", "::1"))
        name = "localhost" if ip_address(bound).is_unspecified else f"[{bound}]" if ":" in bound else bound
        address = f"http://{name}:{port}/"
        typer.echo(language.gettext("The table is open at {address} (stop with Ctrl+C).", address=address))
        typer.echo(language.gettext("Matches are kept in {folder}.", folder=str(data)))
        if browser:
            webbrowser.open(address)
        # No access log: the addresses hold the seats' secrets.
        config = uvicorn.Config(app, log_level="warning", access_log=False, ws_max_size=MAX_MESSAGE_BYTES)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])
