"""The maps that a server offers: the shipped ones, and those in its data folder."""

from functools import lru_cache
from pathlib import Path

from fastapi import HTTPException, Request
from pydantic import BaseModel

from tischrunde.core.files import entry_of, read_toml, validated
from tischrunde.core.text import Text, UserError
from tischrunde.ctf.scenarios.fields import Title, Translated
from tischrunde.ctf.scenarios.library import shipped_maps
from tischrunde.ctf.scenarios.maps import Map
from tischrunde.ctf.scenarios.writing import map_toml
from tischrunde.server.ctf.shelf import NameTakenError
from tischrunde.server.folders import stem_for, toml_files, write_whole

MOST_SAVED = 100
OWN = "own/"


class MapLibrary:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def names(self, code: str) -> dict[str, str]:
        """The host's own come first. A file that cannot be read goes by its file name, and opening it says why."""
        own = {key: _title(path) for key, path in self._own().items()}
        titles = own | {key: game_map.name for key, game_map in shipped_maps().items()}
        return {key: title.into(code) if title else key.removeprefix(OWN) for key, title in titles.items()}

    def load(self, key: str) -> Map:
        if key in shipped_maps():
            return shipped_maps()[key]
        path = self._path(key)
        return Map.parse(read_toml(path), path.name)

    def save(self, game_map: Map, *, replace: bool) -> Path:
        wanted, own, content = file_name(game_map), list(self._own().values()), map_toml(game_map)
        path = next((path for path in own if path.name.casefold() == wanted), self._folder / wanted)
        if path not in own and len(own) >= MOST_SAVED:
            raise UserError(Text("The folder already holds {count} maps. Remove some first.", count=len(own)))
        try:
            if path in own and not replace and path.read_bytes() != content.encode():
                raise NameTakenError(Text("A different map is already saved as {file}.", file=path.name))
            write_whole(path, content)
        except OSError as error:
            raise UserError(Text("The map cannot be saved ({cause}).", cause=error.strerror)) from None
        return path

    def delete(self, key: str) -> None:
        try:
            self._path(key).unlink()
        except OSError as error:
            raise UserError(Text("The map cannot be deleted ({cause}).", cause=error.strerror)) from None

    def _own(self) -> dict[str, Path]:
        return {OWN + path.name: path for path in toml_files(self._folder)}

    def _path(self, key: str) -> Path:
        path = self._own().get(key)
        if path is None:
            raise HTTPException(404)
        return path


def maps_of(request: Request) -> MapLibrary:
    library: MapLibrary = request.app.state.maps
    return library


def file_name(game_map: Map) -> str:
    return f"{stem_for(game_map.name.en, 'map')}.toml"


class _Named(BaseModel):
    name: Title


def _title(path: Path) -> Translated | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return _read_title(path, (status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=2 * MOST_SAVED)
def _read_title(path: Path, _stamp: tuple[int, int]) -> Translated | None:
    """Builds no board, which would take seconds for a shelf of large maps."""
    try:
        return validated(_Named, {"name": entry_of(read_toml(path), "name")}, path.name).name
    except UserError:
        return None
