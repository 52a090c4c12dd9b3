"""Where a sketch comes from: a map of the library, a draft, an uploaded file or the generator."""

from contextlib import suppress
from typing import Annotated, Any

from fastapi import Request
from pydantic import BaseModel, Field

from tischrunde.core.files import InvalidError, validated
from tischrunde.ctf.scenarios.draft import Draft
from tischrunde.ctf.scenarios.library import load_draft, parse_draft
from tischrunde.ctf.scenarios.lineup import with_teams
from tischrunde.ctf.scenarios.maps import Map
from tischrunde.ctf.scenarios.stocking import with_map
from tischrunde.formats.maps import Grid, import_map
from tischrunde.mapmaking import generate_map
from tischrunde.server.ctf.gallery import gallery_of
from tischrunde.server.maps.checking import plain_draft
from tischrunde.server.maps.library import maps_of
from tischrunde.server.maps.sketch import present_sketch
from tischrunde.server.web import language_of, upload_name
from tischrunde.server.wishes import Answer, read_wish


class _Choice(BaseModel):
    key: str = ""
    """A map of the library, unless there is a `draft`."""
    draft: dict[str, Any] | None = None


class _Recipe(BaseModel):
    seed: Annotated[int, Field(ge=0, le=2**53)]
    teams: int
    style: str | None = None


class _Lining(BaseModel):
    pixels: float | None = None
    left: float = 0
    top: float = 0


def list_maps(request: Request, body: bytes) -> Answer:
    return {"maps": maps_of(request).names(language_of(request).code)}


def delete_map(request: Request, body: bytes) -> Answer:
    maps_of(request).delete(read_wish(_Choice, body).key)
    return list_maps(request, body)


def open_map(request: Request, body: bytes) -> Answer:
    choice = read_wish(_Choice, body)
    if choice.draft is None:
        return _opened(request, plain_draft().model_copy(update={"map": maps_of(request).load(choice.key)}))
    data = choice.draft | {"map": gallery_of(request).attach(choice.draft.get("map"))}
    return _opened(request, parse_draft(data, language_of(request).gettext("Scenario")), with_scenario=True)


def generate(request: Request, body: bytes) -> Answer:
    recipe = read_wish(_Recipe, body)
    return _opened(request, _peopled(generate_map(recipe.seed, recipe.teams, recipe.style), recipe.teams, recipe.seed))


def import_file(request: Request, body: bytes) -> Answer:
    language, source = language_of(request), upload_name(request, "map")
    lining = validated(_Lining, dict(request.query_params), source)
    imported = import_map(body, source, Grid(lining.pixels, offset=(lining.left, lining.top)))
    guesses = [
        {"kind": guess.kind, "text": language.sentence(guess.text), "squares": guess.squares, "lines": guess.lines}
        for guess in imported.guesses
    ]
    return _opened(request, _peopled(imported.map)) | {
        "warnings": [language.sentence(warning) for warning in imported.warnings],
        "guesses": guesses,
        "grid": imported.grid and {"pixels": imported.grid.pixels, "offset": imported.grid.offset},
        "pictureSize": imported.picture_size,
    }


def _peopled(game_map: Map, teams: int = 2, seed: int = 0) -> Draft:
    """With NPCs and treasures, so that it can be played at once. A map that cannot be played opens bare."""
    example = with_teams(load_draft("example"), teams)
    with suppress(InvalidError):
        peopled = with_map(example, game_map, seed, fitting_npcs=True)
        if peopled.map.hqs[: len(game_map.hqs)] == game_map.hqs:
            return peopled
    return example.model_copy(update={"map": game_map, "npcs": [], "treasures": []})


def _opened(request: Request, draft: Draft, *, with_scenario: bool = False) -> Answer:
    picture = gallery_of(request).detach({"picture": draft.map.picture})["picture"]
    return {"sketch": present_sketch(draft, picture, with_scenario=with_scenario)}
