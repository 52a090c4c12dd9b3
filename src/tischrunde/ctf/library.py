"""The shipped files, and how a scenario file finds its map and characters."""

from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from tischrunde.core.files import Document, InvalidError, file_error, known, read_toml, slug
from tischrunde.core.text import Text
from tischrunde.ctf.draft import Draft
from tischrunde.ctf.maps import Map
from tischrunde.fifth.character import Character

D = TypeVar("D", bound=Document)

_SHIPPED = Path(__file__).parent / "data"


def shipped(folder: str) -> dict[str, Path]:
    return {path.stem: path for path in sorted((_SHIPPED / folder).glob("*.toml"))}


@cache
def shipped_maps() -> dict[str, Map]:
    return {name: _read(Map, path) for name, path in shipped("maps").items()}


@cache
def shipped_characters() -> dict[str, Character]:
    return {name: _read(Character, path) for name, path in shipped("characters").items()}


def load_draft(name_or_path: str | Path) -> Draft:
    """A file, or the name of a shipped scenario. It names its map and characters in the same way, or holds them."""
    path = _locate(str(name_or_path), "scenarios", Path(), str(name_or_path))
    return parse_draft(read_toml(path), str(path), path.parent)


def parse_draft(data: dict[str, Any], source: str, beside: Path | None = None) -> Draft:
    """Paths are relative to `beside`. Without it they are refused, so that a visitor cannot have a file opened."""

    def resolve(entry: object, kind: type[Document], folder: str) -> object:
        return _read(kind, _locate(entry, folder, beside, source)) if isinstance(entry, str) else entry

    def with_characters(team: object) -> object:
        if not isinstance(team, dict):
            return team
        lists = (key for key in team if slug(key) == "characters" and isinstance(team[key], list))
        return team | {key: [resolve(entry, Character, "characters") for entry in team[key]] for key in lists}

    resolved = dict(data)
    for key, value in data.items():
        if slug(key) == "map":
            resolved[key] = resolve(value, Map, "maps")
        elif slug(key) == "teams" and isinstance(value, list):
            resolved[key] = [with_characters(team) for team in value]
    return Draft.parse(resolved, source)


def _read(kind: type[D], path: Path) -> D:
    return kind.parse(read_toml(path), str(path))


def _locate(name: str, folder: str, beside: Path | None, source: str) -> Path:
    if "." in name or "/" in name or "\\" in name:
        if beside is None:
            refusal = Text(
                "“{name}” is another file. Here a scenario must name shipped maps and characters, or hold its own.",
                name=name[:80],
            )
            raise file_error(source, refusal)
        return beside / name.replace("\\", "/")
    try:
        return shipped(folder)[known(str(slug(name))[:80], shipped(folder))]
    except InvalidError as error:
        raise file_error(source, error.text) from None
