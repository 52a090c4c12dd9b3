"""tischrunde serve"""

import socket
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from threading import Thread
from typing import Annotated
from urllib.parse import urlsplit

import typer

from tischrunde.cli.common import LanguageOption, help_text, speaking
from tischrunde.core.text import Text, UserError

_LOOPBACK = ("127.0.0.1", "::1")


def serve(
    host: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help=help_text("The address to listen on; by default this computer only.")),
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help=help_text("0 picks a free port."))] = 8765,
    data: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help=help_text("Where tables are kept; by default your data folder.")),
    ] = None,
    lan: Annotated[
        bool, typer.Option("--lan", help=help_text("Let phones and other devices in your network in."))
    ] = False,
    url: Annotated[
        str | None,
        typer.Option(
            "--url", metavar="URL", help=help_text("The address that players use, if a proxy stands in front.")
        ),
    ] = None,
    browser: Annotated[
        bool, typer.Option("--open", help=help_text("Also open the start page in your browser."))
    ] = False,
    lang: LanguageOption = None,
) -> None:
    import webbrowser

    from platformdirs import user_data_path

    from tischrunde.server.data_folder import DataFolder
    from tischrunde.server.serving import run_server
    from tischrunde.server.site import Site

    with speaking(lang) as language:
        url = url and _checked_url(url)
        listener = _listen(host or ("0.0.0.0" if lan else "127.0.0.1"), port)
        bound, port = listener.getsockname()[:2]
        name = _network_address() if ip_address(bound).is_unspecified else bound
        address = url or f"http://{f'[{name}]' if ':' in name else name}:{port}/"
        data = data or user_data_path("tischrunde", appauthor=False)
        site = Site(address, _host_key(data)) if url or lan or bound not in _LOOPBACK else Site()
        folder = DataFolder(data)
        hosts_link = f"{address}?key={site.host_key}" if site.host_key else address
        typer.echo(language.gettext("The table is open at {address} (stop with Ctrl+C).", address=address))
        typer.echo(language.gettext("Tables are kept in {folder}.", folder=str(data)))
        if site.host_key:
            typer.echo(language.gettext("Host key: {key}", key=site.host_key))
            typer.echo(language.gettext("Your link as the host, which you keep to yourself: {link}", link=hosts_link))
        if lan:
            typer.echo(
                language.gettext("Players scan this and type in their table’s code, or scan that table’s own QR code:")
            )
            _print_qr_code(address)
        if lan and not host and name in _LOOPBACK:
            typer.echo(language.gettext("No network was found. Connect to one, or give your address with --host."))
        if browser:
            # With a browser for the terminal, `open` waits for it to end, and it would wait for the server.
            Thread(target=webbrowser.open, args=[hosts_link], daemon=True).start()
        run_server(listener, folder, site, compress=bool(url))


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        problem = Text(
            "Cannot listen on {host}, port {port} ({cause}). If the port is in use, pick another with --port.",
            host=host,
            port=port,
            cause=getattr(error, "strerror", error),
        )
        raise UserError(problem) from None
    # Otherwise an update waits some 40 ms for the acknowledgement of the reply before it.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _checked_url(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and not (parts.query or parts.fragment):
            return url.rstrip("/") + "/"
    raise UserError(Text("--url: write “{found}” like https://example.org/games/.", found=url[:80]))


def _network_address() -> str:
    """This computer's address in a home network, if it has one, rather than that of a container or a VPN."""
    import ifaddr

    virtual = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "tailscale")
    found = [
        (adapter.nice_name.lower().startswith(virtual), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    return min(found)[2] if found else "127.0.0.1"


def _host_key(folder: Path) -> str:
    """It stays the same from one evening to the next. Deleting its file makes a new one."""
    import secrets

    path = folder / "host-key"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)
        if not path.read_bytes().strip():
            path.write_text(secrets.token_urlsafe(18))
        return path.read_text("ascii").strip()
    except (OSError, ValueError) as error:
        raise UserError(
            Text("The folder {folder} cannot be used ({cause}).", folder=str(folder), cause=str(error))
        ) from None


def _print_qr_code(address: str) -> None:
    import segno

    segno.make(address, micro=False).terminal(compact=True, border=2)
