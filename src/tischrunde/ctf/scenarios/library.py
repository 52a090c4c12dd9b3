"""The shipped files, and how a scenario file finds its map and characters."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

from tischrunde.core.files import Document, InvalidError, file_error, id_of, read_toml, slug
from tischrunde.core.text import Text
from tischrunde.core.vocabulary import Vocabulary, spellings
from tischrunde.ctf.scenarios.draft import MAX_TEAM_SIZE, Draft
from tischrunde.ctf.scenarios.maps import Map
from tischrunde.ctf.teams import TEAMS
from tischrunde.ctf.variants import variants
from tischrunde.fifth.characters.build import MAX_LEVEL
from tischrunde.fifth.characters.character import Character
from tischrunde.fifth.characters.classes import CLASSES
from tischrunde.fifth.characters.completion import complete
from tischrunde.fifth.characters.recipes import improved_gear
from tischrunde.fifth.fields import CLASS_ALIASES

D = TypeVar("D", bound=Document)

LEVEL_MARK = "@"
"""Stands between a ready-made character's name and its level."""

_SHIPPED = Path(__file__).parent.parent / "data"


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

    def with_characters(team: object, place: str) -> object:
        if not isinstance(team, dict):
            return team
        lists = (key for key in team if slug(key) == "characters" and isinstance(team[key], list))
        return team | {
            key: _each(team[key], MAX_TEAM_SIZE, f"{place}.characters", partial(_character, beside, source))
            for key in lists
        }

    resolved = dict(data)
    for key, value in data.items():
        if slug(key) == "map" and isinstance(value, str):
            resolved[key] = _read(Map, _locate(value, "maps", beside, source, "map"))
        elif slug(key) == "teams" and isinstance(value, list):
            resolved[key] = _each(value, len(TEAMS), "teams", with_characters)
    return Draft.parse(resolved, source)


def _each(entries: list[object], limit: int, place: str, resolve: Callable[[object, str], object]) -> list[object]:
    """One beyond the limit is enough to have the list refused, so no more files than that are read."""
    return [resolve(entry, f"{place}[{number}]") for number, entry in enumerate(entries[: limit + 1], 1)]


def _character(beside: Path | None, source: str, entry: object, place: str) -> object:
    if not isinstance(entry, str):
        return entry
    if _is_path(entry):
        return _read(Character, _locate(entry, "characters", beside, source, place))
    name, mark, level = entry.partition(LEVEL_MARK)
    if mark and level.strip() not in map(str, range(1, MAX_LEVEL + 1)):
        raise file_error(source, Text("“{word}” is not a level from 1 to 20.", word=level[:40]), place)
    return ready_made(_locate(name, "characters", beside, source, place).stem, int(level.strip() or 1))


def _is_path(name: str) -> bool:
    return "." in name or "/" in name or "\\" in name


def _read(kind: type[D], path: Path) -> D:
    return kind.parse(read_toml(path), str(path))


def _locate(name: str, folder: str, beside: Path | None, source: str, place: str = "") -> Path:
    if _is_path(name):
        if beside is None:
            refusal = Text(
                "“{name}” is another file. Here a scenario must name shipped maps and characters, or hold its own.",
                name=name[:80],
            )
            raise file_error(source, refusal, place)
        return _in_any_case(beside / name.strip().replace("\\", "/"))
    try:
        return shipped(folder).get(name) or shipped(folder)[id_of(name.strip().lower(), shipped_names(folder))]
    except InvalidError as error:
        raise file_error(source, error.text, place) from None


def _in_any_case(path: Path) -> Path:
    """As Windows and macOS would find it."""
    with suppress(OSError, ValueError):
        if not path.exists():
            return next((other for other in sorted(path.parent.iterdir()) if slug(other.name) == slug(path.name)), path)
    return path


@cache
def shipped_names(folder: str) -> Vocabulary:
    """A character also goes by its class, a map by its title, and a scenario by its title or variant."""
    aliases = {}
    for key, path in shipped(folder).items():
        if folder == "characters":
            job, _, number = key.partition("-")
            names = [f"{name} {number}" for name in (*spellings(CLASSES[job].label), CLASS_ALIASES.get(job, job))]
        else:
            names = list(read_toml(path)["name"].values())
            names += spellings(variants()[key].label) if key in variants() else ["Beispiel"] * (key == "example")
        aliases[key] = ",".join(names)
    return Vocabulary(shipped(folder), aliases)
