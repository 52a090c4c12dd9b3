"""What the editor is told about a sketch: its flaws and where they are, the scenario check, and what can be seen."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from math import floor
from typing import Any

from tischrunde.core.text import Text, UserError
from tischrunde.ctf.scenarios.draft import Draft
from tischrunde.ctf.scenarios.fields import parse_square, squares_of
from tischrunde.ctf.scenarios.library import load_draft, parse_draft
from tischrunde.ctf.scenarios.lineup import with_teams
from tischrunde.ctf.scenarios.maps import Map
from tischrunde.ctf.scenarios.scenario import Scenario
from tischrunde.grid.segments import Segment
from tischrunde.grid.squares import Square, square_name
from tischrunde.server.ctf.gallery import Gallery
from tischrunde.server.ctf.verdicts import present_verdict
from tischrunde.server.maps.sketch import Sketch
from tischrunde.words.language import Language

_MOST_FLAWS = 50


@dataclass(frozen=True)
class Flaw:
    text: Text
    squares: list[Square] = field(default_factory=list)
    lines: list[Segment] = field(default_factory=list)


@cache
def plain_draft() -> Draft:
    """The teams and options for a map that comes without a scenario."""
    return load_draft("example").model_copy(update={"npcs": [], "treasures": []})


def map_of(sketch: Sketch, gallery: Gallery, language: Language) -> Map:
    if flaw := next(_map_flaws(sketch), None):
        raise UserError(flaw.text)
    data = sketch.loose_map.model_dump(mode="json") | {"picture": sketch.picture and gallery.find(sketch.picture)}
    return Map.parse(data, language.gettext("Map"))


def draft_of(sketch: Sketch, gallery: Gallery, language: Language) -> Draft:
    rest = sketch.scenario or plain_draft().model_dump(mode="json", by_alias=True, exclude={"map", "name"})
    data = {"name": sketch.name, **rest, **sketch.pieces(), "variant": sketch.variant}
    draft = parse_draft(data | {"map": map_of(sketch, gallery, language)}, language.gettext("Scenario"))
    return with_teams(draft, sketch.teams)


def present_findings(sketch: Sketch, gallery: Gallery, language: Language) -> dict[str, Any]:
    """A sketch with flaws has no verdict."""
    if flaws := [*_map_flaws(sketch), *_piece_flaws(sketch)][:_MOST_FLAWS]:
        found = [{"text": language.sentence(f.text), "squares": f.squares, "lines": f.lines} for f in flaws]
        return {"flaws": found, "verdict": None}
    draft = draft_of(sketch, gallery, language)
    verdict = present_verdict(draft, language)
    return {
        "flaws": [],
        "verdict": verdict.shown,
        "teams": [{"id": team.id} for team in draft.teams],
        "marked": [square for text in verdict.findings for square in _named_in(text)],
        "placed": verdict.scenario and _placed(draft, verdict.scenario),
    }


def present_sight(sketch: Sketch, eye: Square) -> dict[str, Any]:
    """The squares that no clear line leads to, with doors and shutters as they are at the start."""
    game_map = sketch.loose_map
    game_map.require_on_map(eye)
    board, portals = game_map.board, (*game_map.doors, *game_map.windows)
    if board.terrain[eye].blocks_sight:
        raise UserError(Text("Nobody can stand on {square}.", square=square_name(eye)))
    closed = sum(1 << index for index, portal in enumerate(portals) if not portal.open)
    seen = {square[:2] for square in board.unmask(board.sight.clear_from(eye, closed)) if not square[2:] or eye[2:]}
    return {"rows": ["".join(".#"[(x, y) not in seen] for x in range(board.width)) for y in range(board.height)]}


def _map_flaws(sketch: Sketch) -> Iterator[Flaw]:
    board = sketch.loose_map.board
    for portal, beside in zip(board.portals, board.beside, strict=True):
        if not beside:
            (x1, y1), (x2, y2) = portal.segment
            at = square_name((min(floor((x1 + x2) / 2), board.width - 1), min(floor((y1 + y2) / 2), board.height - 1)))
            text = (
                Text("The window at {square} needs free squares of about one height on both sides.", square=at)
                if portal.is_window
                else Text("The door at {square} needs free squares of about one height on both sides.", square=at)
            )
            yield Flaw(text, lines=[portal.segment])
    for area in (sketch.hill, *(hq.area for hq in sketch.hqs)):
        if off := [square for square in area if square not in board.terrain]:
            yield Flaw(_off_the_board(off[0]), list(off))
    yield from _without_footing(sketch, [*(hq.flag for hq in sketch.hqs), *sketch.flags])


def _piece_flaws(sketch: Sketch) -> Iterator[Flaw]:
    yield from _without_footing(sketch, [*(npc.at for npc in sketch.npcs), *(place.at for place in sketch.treasures)])
    for square, count in Counter(npc.at for npc in sketch.npcs).items():
        if count > 1:
            yield Flaw(Text("Two NPCs stand on {square}.", square=square_name(square)), [square])


def _without_footing(sketch: Sketch, squares: list[Square]) -> Iterator[Flaw]:
    for square in squares:
        try:
            sketch.loose_map.require_walkable(square)
        except UserError as error:
            yield Flaw(error.text if square in sketch.loose_map.board.terrain else _off_the_board(square), [square])


def _off_the_board(square: Square) -> Text:
    if square[2:]:
        return Text("Something lies on the roof of {square}, but there is none.", square=square_name(square[:2]))
    return Text("{square} is outside the map.", square=square_name(square))


def _named_in(text: Text) -> list[Square]:
    names = text.values.get("square") or text.values.get("squares") or []
    return [parse_square(name) for name in (names if isinstance(names, list) else [names])]


def _placed(draft: Draft, scenario: Scenario) -> dict[str, Any]:
    """What the map lacks, where a match would put it."""
    return {
        "hqs": [{"area": squares_of(hq.area), "flag": hq.flag} for hq in scenario.hqs[len(draft.hqs) :]],
        "flags": scenario.neutral_flags[len(draft.neutral_flags) :],
        "hill": [] if draft.hill else scenario.hill,
    }
