"""A real server process on loopback, and the requests that set tables on it."""

import re
import subprocess
import sys
from pathlib import Path
from runpy import run_path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

choose = run_path(str(Path(__file__).parent.parent / "examples" / "play_seat.py"))["choose"]
_open = build_opener(ProxyHandler({})).open


class Server:
    def __init__(self, data: Path, *options: str) -> None:
        command = [sys.executable, "-m", "tischrunde", "serve", "--port", "0", "--data", str(data), "--lang", "en"]
        self.process = subprocess.Popen([*command, *options], stdout=subprocess.PIPE, text=True)
        self.address = re.search(r"http://[^/]+", self.process.stdout.readline())[0]
        self.request("/healthz")  # It is answered once the whole program has loaded.

    def kill(self) -> None:
        self.process.kill()
        self.process.communicate()

    def request(self, path: str, form: dict | None = None) -> tuple[str, str]:
        """Gives the path that it ended at, and the page."""
        with _open(self.address + path, None if form is None else urlencode(form, doseq=True).encode(), 60) as reply:
            return reply.url.removeprefix(self.address), reply.read().decode()

    def socket(self, seat: str, language: str = "en") -> str:
        return f"ws{self.address.removeprefix('http')}{seat}/socket?lang={language}"

    def open_match(self) -> tuple[str, list[str]]:
        """Of `example`. Gives the host's path and the seats: six players, the game master and the spectators."""
        table, page = self.request("/tables", {"scenario": "example"})
        invitation, onlookers = re.search(r'href="(/join/\w+)"', page)[1], re.findall(r'href="(/seat/[\w-]+)"', page)
        characters = re.findall(r'name="character" value="([^"]+)"', self.request(invitation)[1])
        players = [self.request(invitation, {"name": pc, "character": pc})[0] for pc in characters]
        return table, [*players, *onlookers]
