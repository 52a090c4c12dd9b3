"""Serves the maps' pictures apart from all else, under a hash of their content, so that a browser fetches each once."""

import re
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response

from tischrunde.core.files import read_file
from tischrunde.core.text import Text, UserError
from tischrunde.ctf.scenarios.map_picture import MAX_PICTURE_BYTES, Picture, parse_picture, verified
from tischrunde.server.ctf.shown import show, shown_as

MOST_KEPT = 100
_NAME = re.compile(r"[0-9a-f]{32}\.(jpeg|webp)")
_FOR_EVER = {"Cache-Control": "private, max-age=31536000, immutable"}


class Gallery:
    """Keeps the pictures of unsaved maps, which browsers know by name only, across a restart."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def find(self, name: str) -> Picture | None:
        if not _NAME.fullmatch(name):
            return None
        try:
            picture = shown_as(name) or verified(read_file(self._folder / name, MAX_PICTURE_BYTES))
        except UserError:
            return None
        return picture if picture.name == name else None

    def detach(self, map_data: Any) -> Any:
        """A dumped map for a browser, with the name of its picture in place of the content."""
        if not isinstance(map_data, dict) or not map_data.get("picture"):
            return map_data
        picture = parse_picture(map_data["picture"])
        self._keep(picture)
        return {**map_data, "picture": show(picture)}

    def attach(self, map_data: Any) -> Any:
        """Undoes `detach`. A map whose picture is gone still opens."""
        name = map_data.get("picture") if isinstance(map_data, dict) else None
        return {**map_data, "picture": self.find(name)} if isinstance(name, str) and _NAME.fullmatch(name) else map_data

    def _keep(self, picture: Picture) -> None:
        path, unfinished = self._folder / picture.name, self._folder / f"{secrets.token_hex(8)}.part"
        try:
            if path.exists():
                path.touch()
                return
            self._folder.mkdir(parents=True, exist_ok=True)
            unfinished.write_bytes(picture.content)
            unfinished.replace(path)
        except OSError as error:
            raise UserError(Text("The picture cannot be saved ({cause}).", cause=error.strerror)) from None
        with suppress(OSError):
            kept = (path for path in self._folder.iterdir() if _NAME.fullmatch(path.name))
            for old in sorted(kept, key=lambda path: path.stat().st_mtime_ns)[:-MOST_KEPT]:
                old.unlink()


def gallery_of(request: Request) -> Gallery:
    gallery: Gallery = request.app.state.gallery
    return gallery


def map_pictures() -> APIRouter:
    router = APIRouter()

    @router.get("/map-pictures/{name}")
    def picture(request: Request, name: str) -> Response:
        """Open to all, since nobody knows a name who has not been shown the map."""
        found = gallery_of(request).find(name)
        if found is None:
            raise HTTPException(404)
        return Response(found.content, headers=_FOR_EVER, media_type=f"image/{found.kind}")

    return router
