"""Where a sketch comes from: a map of the library, a draft, an uploaded file or the generator."""

from typing import Any, TypeVar

from fastapi import Request
from pydantic import BaseModel, ValidationError

from tischrunde.core.files import explain
from tischrunde.core.text import Text, UserError
from tischrunde.ctf.draft import Draft
from tischrunde.ctf.lineup import with_teams
from tischrunde.ctf.maps import Map
from tischrunde.server.ctf.gallery import gallery_of
from tischrunde.server.maps.checking import plain_draft
from tischrunde.server.maps.sketch import present_sketch

W = TypeVar("W", bound=BaseModel)


def read_wish(model: type[W], body: bytes) -> W:
    try:
        return model.model_validate_json(body)
    except ValidationError as error:
        is_worded = error.errors()[0]["type"] == "value_error"
        raise UserError(explain(error)[0] if is_worded else Text("This request is not allowed.")) from None


def on_plain_draft(game_map: Map, teams: int = 2) -> Draft:
    return with_teams(plain_draft().model_copy(update={"map": game_map}), teams)


def opened(request: Request, draft: Draft, *, with_scenario: bool = False) -> dict[str, Any]:
    picture = gallery_of(request).detach({"picture": draft.map.picture})["picture"]
    return {"sketch": present_sketch(draft, picture, with_scenario=with_scenario)}
