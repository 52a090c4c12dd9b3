"""Pins what docs/api.md and docs/protocol.md promise: python tools/promises.py

It adds the lines that tests/promises.txt lacks, and removes none. A line that no longer holds is a broken promise.
"""

import dataclasses
import inspect
import json
import re
import sys
import typing
from collections.abc import Iterator
from functools import cached_property
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, get_args

import typer
from fastapi.testclient import TestClient
from pydantic import BaseModel
from starlette.routing import Match as RouteMatch
from typer.testing import CliRunner

import tischrunde
from tischrunde.cli import app
from tischrunde.core import decision
from tischrunde.core.files import Document
from tischrunde.ctf.match import Match
from tischrunde.ctf.scenarios.draft import Npc
from tischrunde.fifth.characters.character import Character
from tischrunde.fifth.magic.spell import Spell
from tischrunde.server.app import create_app

ROOT = Path(__file__).parent.parent
PAGE, PINNED = ROOT / "docs" / "api.md", ROOT / "tests" / "promises.txt"
PROTOCOL = ROOT / "docs" / "protocol.md"
MISSING = "Listed, but missing: "
_PUBLIC_NAMES = {"CreatureDecision": "Decision", "tuple[int, ...]": "Square", "NoneType": "None"}
_NAMEABLE = {*tischrunde.__all__, *typing.__all__, "None", "Path"}
_FIXTURES = ROOT / "tests" / "fixtures"
_QUICK_RUNS: dict[str, list[str | Path]] = {
    "play": ["duel", "--seed", "1", "--bots", "rusher"],
    "simulate": ["duel", "--seed", "1", "--bots", "rusher", "--matches", "2", "--workers", "1", "--fairer", "OUT.toml"],
    "encounter": ["--levels", "1,1"],
    "content": ["--only", "features"],
    "print": ["duel", "--parts", "initiative", "-o", "OUT.pdf"],
    "character import": [_FIXTURES / "character-v1.toml"],
    "map import": [_FIXTURES / "map-v1.toml"],
    "map generate": ["--seed", "1", "--size", "30", "--style", "cavern"],
    "schips hero": [_FIXTURES / "schips-optolith-hero.json"],
    "schips odds": ["--attributes", "12,13,14", "--skill", "7"],
}
"""For each command with `--json`, arguments with which it shows its keys."""
_RED_SEAT, _RED_BEGINS = {"scenario": "example", "team": "red"}, 1
"""With this seed nobody has to wait for bots."""


def promises(folder: Path) -> list[str]:
    """One line for each fact that holds today about something on the page, or that begins with `MISSING`."""
    parts = (_python(), _spells(), _commands(folder), _routes(folder), _answers(), _files())
    return list(dict.fromkeys(line for part in parts for line in part))


def _fact(line: str, holds: object) -> str:
    return line if holds else MISSING + line


def rows(heading: str, page: Path = PAGE) -> list[list[list[str]]]:
    """The code in each cell of each table row under a heading."""
    section = re.search(rf"^## {heading}\n(.*?)(?=^## |\Z)", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    assert section, f"{page.name} has no section {heading}"
    lines = (line for line in section[1].splitlines() if line.startswith("| `"))
    return [[re.findall("`(.*?)`", cell) for cell in line.split("|")[1:-1]] for line in lines]


def python_names() -> Iterator[tuple[str, str, str | None]]:
    """A name, its member or "", and the parameters as the page writes them."""
    for row in rows("Python"):
        owner = ""
        for code in row[0]:
            found = re.fullmatch(r"(\w*)(?:\.(\w+))?(?:\((.*)\))?", code)
            assert found, code
            owner = found[1] or owner
            yield owner, found[2] or "", found[3]


def _python() -> Iterator[str]:
    match = Match.new(tischrunde.load_scenario("duel"), 1).start()
    contest, view = match._contest, match.view("red")
    samples = (contest, contest.board, contest.pcs[0], match.decision, view, tischrunde.make_bot("rusher", 1))
    for name, member, parameters in python_names():
        thing = getattr(tischrunde, name, None)
        yield _fact(f"python {name}", thing)
        if thing is None:
            continue
        if member:
            sample = next((one for one in samples if isinstance(one, thing)), None)
            yield from _member(f"python {name}.{member}", thing, member, parameters, sample)
        elif parameters is not None:
            yield from signature(f"python {name}", thing, parameters)
    yield f"python Bot must have: {', '.join(sorted(tischrunde.Bot.__abstractmethods__))}"
    environment = import_module("tischrunde.rl.env").MatchEnv
    for member, parameters in (("columns", None), ("legal_actions", ""), ("view", "agent")):
        yield from _member(f"python aec_env().{member}", environment, member, parameters, None)


def _member(title: str, kind: type, name: str, parameters: str | None, sample: object) -> Iterator[str]:
    """A field may become a property, so both read alike."""
    found = inspect.getattr_static(kind, name, None)
    annotation = next((notes[name] for notes in map(inspect.get_annotations, kind.__mro__) if name in notes), None)
    if isinstance(found, property | cached_property):
        annotation = inspect.signature(found.fget if isinstance(found, property) else found.func).return_annotation
    elif inspect.isroutine(found):
        yield from signature(title, getattr(kind, name), parameters or "")
    yield _fact(title, found is not None or annotation is not None or hasattr(sample, name))
    if annotation is not None:
        yield f"{title}: {_type(annotation)}"


def signature(title: str, function: Any, written: str) -> Iterator[str]:
    """Of the parameters that the page has `written`. A further one with a default adds a line and changes none."""
    declared = inspect.signature(function)
    parameters = [parameter for parameter in declared.parameters.values() if parameter.name != "self"]
    listed = re.findall(r"\w+", written)
    names = [parameter.name for parameter in parameters]
    if written.endswith("/"):  # They are passed by position, so the page may call them what it likes.
        names[: len(listed)] = listed
    yield from (f"{MISSING}{title}() {name}" for name in listed if name not in names)
    for number, (name, parameter) in enumerate(zip(names, parameters, strict=True), 1):
        place = f"parameter {number}" if parameter.kind < parameter.VAR_POSITIONAL else parameter.kind.description
        default = "" if parameter.default is parameter.empty else f" = {parameter.default!r}"
        if name in listed:
            yield f"{title}() {place} {name}: {_type(parameter.annotation)}{default}"
    required = [name for name, one in zip(names, parameters, strict=True) if one.default is one.empty]
    yield f"{title}({', '.join(required)}) -> {_type(declared.return_annotation)}"


def _type(annotation: object) -> str:
    """In public names, and the same whether or not it was written as a string. An internal class reads `...`."""
    text = annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)
    text = re.sub(r"(?:\w+\.)+(?=\w)|~", "", text).replace("Generator[Decision, Any, ", "Flow[")
    for inside, outside in _PUBLIC_NAMES.items():
        text = text.replace(inside, outside)
    return re.sub(r"\b[A-Z]\w*", lambda name: name[0] if name[0] in _NAMEABLE else "...", text)


def _spells() -> Iterator[str]:
    fields = {field.name: field for field in dataclasses.fields(Spell)}
    for key in (key for row in rows("Spells") for key in row[0]):
        if key in fields:
            yield f"spell {key}{_default(fields[key].default)}"
        else:
            yield _fact(f"spell {key}", key == "translations")  # It is taken out before the figures are read.
    yield f"spell requires: {', '.join(key for key, field in fields.items() if field.default is dataclasses.MISSING)}"


def _default(value: object) -> str:
    return f" = {json.dumps(value)}" if value is None or isinstance(value, str | int | float) else ""


def _commands(folder: Path) -> Iterator[str]:
    yield _fact("command --version", CliRunner().invoke(app, ["--version"]).stdout.startswith("tischrunde "))
    for [usage], options, keys in rows("Command line"):
        words = [word for word in usage.split() if word.islower()]
        name, command = " ".join(words), typer.main.get_command(app)
        for word in words:
            command = command and command.commands.get(word)
        yield _fact(f"command {name}", command)
        if command is None:
            continue
        yield f"command {name} requires: {', '.join(p.opts[0] for p in command.params if p.required)}".rstrip()
        known = {option: parameter for parameter in command.params for option in parameter.opts}
        for option in (*options, "--lang", *["--json"] * bool(keys)):
            value = f" VALUE{_default(known[option].default)}" if option in known and not known[option].is_flag else ""
            yield _fact(f"command {name} {option}{value}", option in known)
        if keys:
            arguments = [str(folder / word if str(word).startswith("OUT") else word) for word in _QUICK_RUNS[name]]
            result = CliRunner().invoke(app, [*words, *arguments, "--json"], catch_exceptions=False)
            assert result.exit_code == 0, result.output
            yield from (_fact(f"command {name} prints {key}", _has(json.loads(result.stdout), key)) for key in keys)


def _has(data: Any, path: str) -> bool | None:
    """None where the path ends early in a null. Of the entries of a `*`, some must have it, and none lack it."""
    key, _, rest = path.partition(".")
    if data is None:
        return None
    if key == "*":
        found = {_has(part, rest) for part in (data.values() if isinstance(data, dict) else data)}
        return found - {None} == {True}
    return isinstance(data, dict) and key in data and (not rest or _has(data[key], rest))


def _routes(folder: Path) -> Iterator[str]:
    site = create_app(folder / "data", new_seed=lambda: _RED_BEGINS)
    with TestClient(site, base_url="http://localhost", follow_redirects=False) as client:
        for route in (route for row in rows("Routes") for route in row[0]):
            method, path = route.split()
            scope = {"type": "websocket" if method == "WS" else "http", "method": method, "path": path, "headers": []}
            yield _fact(f"route {route}", any(one.matches(dict(scope))[0] is RouteMatch.FULL for one in site.routes))
        say = {"do": "say", "text": "Hello"}
        yield from _messages("Capture the Flag", client, client.post("/tables", data=_RED_SEAT), say, "chat")
        hero = {"do": "add-hero", "sheet": {"name": "Alrik"}}
        yield from _messages("Spezial-Schips", client, client.post("/schips"), hero, "update")
        yield from _replay(client)


def _replay(client: TestClient) -> Iterator[str]:
    page = client.post("/tables", data={"scenario": "duel"}, follow_redirects=True)
    client.post(f"{page.url.path}/start")
    seats = re.findall(r'href="(/seat/[^/"]+)"', page.text)
    address = next(url for seat in seats if client.get(url := f"{seat}/replay/public").is_success)
    for suffix, key in (("", "frames.*.label"), ("", "frames.*.events"), ("/0", "view.figures")):
        yield _fact(f"replay{suffix and '/N'} has {key}", _has(client.get(address + suffix).json(), key))


def _messages(game: str, client: TestClient, opened: Any, answer: dict[str, Any], last_type: str) -> Iterator[str]:
    """From the last message of each type, once the seat has been asked and has given one answer."""
    latest: dict[str, Any] = {}
    with client.websocket_connect(f"ws://localhost{opened.headers['location']}/socket") as socket:

        def receive() -> dict[str, Any]:
            message: dict[str, Any] = socket.receive_json()
            assert message["type"] not in ("refused", "failed"), message
            latest[message["type"]] = message
            return message

        while "update" not in latest or latest["update"].get("decision", True) is None:
            receive()
        socket.send_json({"type": "answer", "number": 0, "answer": answer})
        while receive()["type"] != last_type:
            pass
    yield f"message {game}: game {latest['welcome']['game']}, protocol {latest['welcome']['protocol']}"
    for [path], keys, _ in rows(f"Messages of {game}", PROTOCOL):
        yield from (_fact(f"message {game}: {path}.{key}", _has(latest, f"{path}.{key}")) for key in keys)


def _answers() -> Iterator[str]:
    """They travel in the protocol and lie in stored matches."""
    import_module("tischrunde.fifth.content")
    for name, kind in sorted(decision._ANSWERS.items()):
        yield f"answer {name}"
        yield from (f"answer {name} {field.name}" for field in dataclasses.fields(kind))


def _files() -> Iterator[str]:
    models = {model.FORMAT: model for model in _subclasses(Document)} | {Character.FORMAT: Character}
    for formats, _, _ in rows("Files"):
        for name in formats:
            yield from (f"file {name} version {version}" for version in range(1, models[name].VERSION + 1))
            if name not in ("tischrunde-match", "tischrunde-schips"):  # Frozen files in tests/fixtures pin exports.
                yield from _keys(f"file {name} ", models[name])
    yield from _keys("file tischrunde-scenario npcs.", Npc)


def _subclasses(kind: type) -> list[Any]:
    return [found for child in kind.__subclasses__() for found in (child, *_subclasses(child))]


def _keys(prefix: str, model: type[BaseModel]) -> Iterator[str]:
    fields = {field.alias or name: field for name, field in model.model_fields.items()}
    yield f"{prefix}* requires: {', '.join(key for key, field in fields.items() if field.is_required())}".rstrip()
    for key, field in fields.items():
        yield f"{prefix}{key}{_default(field.default)}"
        for part in _parts(field.annotation):
            if inspect.isclass(part) and issubclass(part, BaseModel) and not issubclass(part, Document):
                yield from _keys(f"{prefix}{key}.", part)


def _parts(annotation: object) -> list[Any]:
    return [annotation, *(part for argument in get_args(annotation) for part in _parts(argument))]


def faults(pinned: list[str], held: list[str]) -> list[str]:
    broken = [f"No longer holds: {line}" for line in pinned if line not in held]
    return broken + [line for line in held if line.startswith(MISSING)]


def main() -> None:
    pinned = PINNED.read_text("utf-8").splitlines() if PINNED.exists() else []
    with TemporaryDirectory() as folder:
        held = promises(Path(folder))
    lines = dict.fromkeys(line for line in (*held, *pinned) if not line.startswith(MISSING))
    PINNED.write_text("".join(f"{line}\n" for line in lines), "utf-8", newline="\n")
    print(f"{len(lines) - len(pinned)} lines are new.")
    sys.exit("\n".join(faults(pinned, held)) or None)


if __name__ == "__main__":
    main()
