"""The shipped files, and how a scenario file finds its map and characters."""

from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from tischrunde.core.files import Document, InvalidError, file_error, known, read_toml, slug
from tischrunde.core.text import Text
from tischrunde.ctf.draft import Draft
from tischrunde.ctf.maps import Map
from tischrunde.fifth.build import MAX_LEVEL
from tischrunde.fifth.character import Character
from tischrunde.fifth.completion import complete
from tischrunde.fifth.recipes import improved_gear

D = TypeVar("D", bound=Document)

LEVEL_MARK = "@"
"""Stands between a ready-made character's name and its level."""

_SHIPPED = Path(__file__).parent / "data"


@cache
def shipped(folder: str) -> dict[str, Path]:
    return {path.stem: path for path in sorted((_SHIPPED / folder).glob("*.toml"))}


@cache
def shipped_maps() -> dict[str, Map]:
    return {name: _read(Map, path) for name, path in shipped("maps").items()}


def shipped_characters() -> dict[str, Character]:
    return {name: ready_made(name) for name in sorted(shipped("characters"))}


@cache
def ready_made(name: str, level: int = 1) -> Character:
    """A shipped character, grown by its class's recipe."""
    if level == 1:
        return _read(Character, shipped("characters")[name])
    grown = complete(ready_made(name).model_copy(update={"level": level}), ruled_spells=False)
    return grown.model_copy(update={"gear": improved_gear(grown)})


def ready_name(character: Character) -> str | None:
    """Which ready-made character it is, whatever it is called."""
    for name in shipped("characters"):
        if name.partition("-")[0] == character.character_class and ready_made(name).race == character.race:
            model = ready_made(name, character.level)
            if character.model_copy(update={"name": model.name}) == model:
                return name
    return None


def load_draft(name_or_path: str | Path) -> Draft:
    """A file, or the name of a shipped scenario. It names its map and characters in the same way, or holds them."""
    path = _locate(str(name_or_path), "scenarios", Path(), str(name_or_path))
    return parse_draft(read_toml(path), str(path), path.parent)


def parse_draft(data: dict[str, Any], source: str, beside: Path | None = None) -> Draft:
    """Paths are relative to `beside`. Without it they are refused, so that a visitor cannot have a file opened."""

    def with_characters(team: object) -> object:
        if not isinstance(team, dict):
            return team
        lists = (key for key in team if slug(key) == "characters" and isinstance(team[key], list))
        return team | {key: [_character(entry, beside, source) for entry in team[key]] for key in lists}

    resolved = dict(data)
    for key, value in data.items():
        if slug(key) == "map" and isinstance(value, str):
            resolved[key] = _read(Map, _locate(value, "maps", beside, source))
        elif slug(key) == "teams" and isinstance(value, list):
            resolved[key] = [with_characters(team) for team in value]
    return Draft.parse(resolved, source)


def _character(entry: object, beside: Path | None, source: str) -> object:
    if not isinstance(entry, str):
        return entry
    if _is_path(entry):
        return _read(Character, _locate(entry, "characters", beside, source))
    name, mark, level = entry.partition(LEVEL_MARK)
    if mark and level.strip() not in map(str, range(1, MAX_LEVEL + 1)):
        raise file_error(source, Text("“{word}” is not a level from 1 to 20.", word=level[:40]))
    return ready_made(_locate(name, "characters", beside, source).stem, int(level or 1))


def _is_path(name: str) -> bool:
    return "." in name or "/" in name or "\\" in name


def _read(kind: type[D], path: Path) -> D:
    return kind.parse(read_toml(path), str(path))


def _locate(name: str, folder: str, beside: Path | None, source: str) -> Path:
    if _is_path(name):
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
