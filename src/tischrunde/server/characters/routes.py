"""The host's library: its page, and what can be done to a character in it."""

from typing import Any

from fastapi import APIRouter, Request, Response

from tischrunde.core.text import Text
from tischrunde.ctf.scenarios.levelling import with_level
from tischrunde.ctf.scenarios.library import load_draft
from tischrunde.ctf.scenarios.scenario import Scenario
from tischrunde.ctf.scenarios.stocking import with_fitting_npcs
from tischrunde.ctf.scenarios.writing import character_toml
from tischrunde.fifth.characters.character import Character
from tischrunde.server.characters.drafts import as_data
from tischrunde.server.characters.library import Entry, Library, file_stem
from tischrunde.server.characters.sheet import summary_of
from tischrunde.server.ctf.routes import open_table
from tischrunde.server.hall import Hall
from tischrunde.server.web import HOST_ONLY, json_response, language_of, render, see_other
from tischrunde.words.language import Language

_LONGEST_NAME = 80


def library_routes(hall: Hall, library: Library) -> APIRouter:
    router = APIRouter(prefix="/characters", dependencies=HOST_ONLY)

    def listing(language: Language) -> dict[str, Any]:
        entries, problems = library.entries()
        return {
            "characters": [_present(entry, language) for entry in entries],
            "problems": [language.say(problem) for problem in problems],
        }

    @router.get("")
    def library_page(request: Request, saved: str = "") -> Response:
        return render(request, "characters.html", saved=saved, **listing(language_of(request)))

    @router.get("/list")
    def list_characters(request: Request) -> Response:
        return json_response(listing(language_of(request)))

    @router.get("/{key}/download")
    def download_character(key: str) -> Response:
        character = library.get(key)
        headers = {"Content-Disposition": f'attachment; filename="{file_stem(character)}.toml"'}
        return Response(character_toml(character), headers=headers, media_type="application/toml")

    @router.post("/{key}/copy")
    def copy_character(request: Request, key: str) -> Response:
        character = library.get(key)
        mark = language_of(request).say(Text("(copy)"))
        name = f"{character.name[: _LONGEST_NAME - len(mark) - 1]} {mark}"
        return see_other(request, f"/characters?saved={library.save(character.model_copy(update={'name': name}))}")

    @router.post("/{key}/try")
    def try_character(request: Request, key: str) -> Response:
        scenario = _example_with(library.get(key))
        return see_other(request, open_table(hall, scenario, scenario.teams[0].id))

    @router.post("/{key}/accept")
    def accept_character(request: Request, key: str) -> Response:
        library.save(library.get(key), key)
        return see_other(request, "/characters")

    @router.get("/{key}/delete")
    def confirm_character_deletion(request: Request, key: str) -> Response:
        return render(request, "delete-character.html", name=library.get(key).name, key=key)

    @router.post("/{key}/delete")
    def delete_character(request: Request, key: str) -> Response:
        library.delete(key)
        return see_other(request, "/characters")

    return router


def _example_with(character: Character) -> Scenario:
    """At the character's level. It takes the place of one of its class in the first team, or else of the last."""
    draft = with_fitting_npcs(with_level(load_draft("example"), character.level))
    first, *others = draft.teams
    alike = (one for one in first.characters if one.main_class == character.main_class)
    leaving = next(alike, first.characters[-1])
    team = first.model_copy(
        update={"characters": [character, *(one for one in first.characters if one is not leaving)]}
    )
    return Scenario.fitted(draft.model_copy(update={"teams": [team, *others]}))


def _present(entry: Entry, language: Language) -> dict[str, Any]:
    character = entry.character
    return {
        "id": entry.key,
        "handedIn": entry.handed_in,
        **summary_of(character.spawn("", "", (0, 0)), language),
        "character": as_data(character),
    }
