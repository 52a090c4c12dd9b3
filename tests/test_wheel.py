"""The wheel works by itself: outside the checkout, and without a network. Its dependencies are the installed ones."""

import json
import os
import re
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import httpx2
import pytest
from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parent.parent
PLAY_AND_SERVE = """
import sys
from importlib.metadata import distribution

def refuse_network(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        raise RuntimeError(f"{event} {arguments}")

if sys.platform != "win32":  # There asyncio connects to itself.
    sys.addaudithook(refuse_network)
main = distribution("tischrunde").entry_points["tischrunde"].load()
print(sys.modules["tischrunde"].__file__, flush=True)
for command in ("play example --seed 1 --json", "serve --port 0 --data data"):
    sys.argv[1:] = command.split()
    try:
        main()
    except SystemExit as end:
        assert not end.code
"""


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


def files_in(folder):
    found = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {path for path in found if "__pycache__" not in path.parts and not path.name.startswith(".")}


def test_the_wheel_has_every_file_of_the_package_and_the_licences(unpacked):
    rules = {"words/rules" / page for page in files_in(ROOT / "docs" / "rules")}
    assert files_in(unpacked / "tischrunde") == files_in(ROOT / "src" / "tischrunde") | rules
    assert {path.name for path in unpacked.glob("*.dist-info/licenses/*")} == {"LICENSE", "NOTICE.md"}


def test_the_wheel_plays_the_example_and_serves_the_table(unpacked, tmp_path):
    settings = {**os.environ, "PYTHONPATH": str(unpacked), "PYTHONUTF8": "1"}
    command = [sys.executable, "-c", PLAY_AND_SERVE]
    with subprocess.Popen(command, cwd=tmp_path, env=settings, stdout=subprocess.PIPE, encoding="utf-8") as program:
        try:
            assert Path(program.stdout.readline().strip()).is_relative_to(unpacked)
            assert json.loads(program.stdout.readline())["rounds"] > 0
            visit(re.search(r"http://\S+", program.stdout.readline())[0])
        finally:
            program.kill()


def visit(address):
    with httpx2.Client(base_url=address, trust_env=False, follow_redirects=True, timeout=120) as client:
        start = client.get("?lang=de").text
        seat = client.post("tables", data={"scenario": "example", "team": "red"})
        assert ("gegen Bots" in start, seat.status_code, seat.url.path[:6]) == (True, 200, "/seat/")
        assert {client.get(path).status_code for path in re.findall('"/(static/[^"]+)"', start + seat.text)} == {200}
        assert client.get("words/de.json").json()["Rules"] == "Regeln"
        assert ("10W10" in client.get("rules").text, "Ulisses" in client.get("rules/schips").text) == (True, True)
        draft = tomllib.loads((ROOT / "src/tischrunde/ctf/data/scenarios/example.toml").read_text("utf-8"))
        kit = client.post("prepare/print", json={"draft": draft, "parts": ["rules"]})
        assert (kit.content[:5], b"BitstreamVeraSans" in kit.content) == (b"%PDF-", True)
