"""The map editor's page. The browser keeps the sketch, and sends it whole, but for its picture, with every request."""

import json
from collections import Counter
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from tischrunde.core.files import MAX_FILE_BYTES, known
from tischrunde.ctf.placing.spreading import spread_npcs, spread_treasures, suggest_treasures
from tischrunde.ctf.scenarios.draft import MAX_NPCS, MAX_TREASURES
from tischrunde.ctf.scenarios.scenario import Scenario
from tischrunde.ctf.scenarios.writing import map_toml
from tischrunde.fifth.bestiary.encounter import suggest_roster
from tischrunde.formats.maps import MAX_MAP_BYTES
from tischrunde.server.ctf.drafts import present_draft
from tischrunde.server.ctf.gallery import gallery_of
from tischrunde.server.maps import sources
from tischrunde.server.maps.checking import draft_of, map_of, present_findings, present_sight
from tischrunde.server.maps.choices import editor_choices
from tischrunde.server.maps.library import file_name, maps_of
from tischrunde.server.maps.sketch import Place, Sketch
from tischrunde.server.web import HOST_ONLY, language_of, render
from tischrunde.server.wishes import Answer, endpoint, read_wish


class _Wish(BaseModel):
    sketch: Sketch
    eye: Place = (0, 0)
    seed: Annotated[int, Field(ge=0, le=2**53)] = 0
    replace: bool = False


def map_editor() -> APIRouter:
    router = APIRouter(prefix="/editor", dependencies=HOST_ONLY)

    @router.get("")
    def page(request: Request) -> Response:
        return render(request, "editor.html", choices=json.dumps(editor_choices(language_of(request))))

    handlers = {
        "check": _check,
        "sight": _sight,
        "spread": _spread,
        "draft": _draft,
        "save": _save,
        "download": _download,
        "list": sources.list_maps,
        "open": sources.open_map,
        "delete": sources.delete_map,
        "generate": sources.generate,
        "import": sources.import_file,
    }
    for name, handler in handlers.items():
        limit = MAX_MAP_BYTES if name == "import" else MAX_FILE_BYTES
        router.post(f"/{name}", name=f"editor_{name}")(endpoint(handler, limit))
    return router


def _check(request: Request, body: bytes) -> Answer:
    return present_findings(read_wish(_Wish, body).sketch, gallery_of(request), language_of(request))


def _sight(request: Request, body: bytes) -> Answer:
    wish = read_wish(_Wish, body)
    return present_sight(wish.sketch, wish.eye)


def _spread(request: Request, body: bytes) -> Answer:
    """The sketch's NPCs and treasures in new places, or the suggested ones where it has none."""
    wish = read_wish(_Wish, body)
    sketch, bare = wish.sketch, wish.sketch.model_copy(update={"npcs": [], "treasures": []})
    scenario = Scenario.fitted(draft_of(bare, gallery_of(request), language_of(request)))
    roster = Counter(known(npc.monster, scenario.monsters) for npc in sketch.npcs[:MAX_NPCS])
    npcs = spread_npcs(scenario, roster or suggest_roster(scenario.levels), wish.seed)
    items = [place.item for place in sketch.treasures[:MAX_TREASURES]] or [None] * suggest_treasures(sketch.teams)
    treasures = spread_treasures(scenario.model_copy(update={"npcs": npcs}), items, wish.seed)
    return {"npcs": [dict(npc) for npc in npcs], "treasures": [dict(place) for place in treasures]}


def _draft(request: Request, body: bytes) -> Answer:
    """For the preparation page and its routes."""
    gallery = gallery_of(request)
    return {"draft": present_draft(draft_of(read_wish(_Wish, body).sketch, gallery, language_of(request)), gallery)}


def _save(request: Request, body: bytes) -> Answer:
    wish = read_wish(_Wish, body)
    game_map = map_of(wish.sketch, gallery_of(request), language_of(request))
    return {"file": maps_of(request).save(game_map, replace=wish.replace).name}


def _download(request: Request, body: bytes) -> Answer:
    game_map = map_of(read_wish(_Wish, body).sketch, gallery_of(request), language_of(request))
    return {"file": file_name(game_map), "content": map_toml(game_map)}
