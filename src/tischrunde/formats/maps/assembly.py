"""Makes a playable map of a sketch, and notes what it had to guess."""

from dataclasses import replace
from itertools import groupby
from math import dist
from typing import Any

from tischrunde.core.files import InvalidError, validated
from tischrunde.core.text import Text
from tischrunde.ctf.scenarios.maps import MAX_WALL_LENGTH, MAX_WALLS, Door, Lighting, Map, Window
from tischrunde.formats.maps.lines import bridges, chained, clipped, cut_open, off_centre, widened
from tischrunde.formats.maps.rooms import Rooms, Survey
from tischrunde.formats.maps.sketch import FLOOR, OPEN_AIR, ROCK, Guess, Opening, Sketch
from tischrunde.grid.squares import Square

_WIDE_ENOUGH = 1.5
"""A step between two centres fits through this at any angle."""


def assemble(sketch: Sketch, source: str) -> Map:
    """Adds to the sketch's guesses, and to what it dropped."""
    if sum(dist(*line) for line in (*sketch.walls, *(o.line for o in sketch.openings))) > MAX_WALL_LENGTH:
        raise InvalidError(Text("A map’s walls are at most {limit} squares long in all.", limit=MAX_WALL_LENGTH))
    survey = _mended_survey(sketch)
    rooms = Rooms(survey, sketch.blank)
    doorsteps = [beside & rooms.playable for beside in survey.beside]
    portals = [
        _portal(opening, is_outer=len({square in rooms.indoors for square in beside}) == 2)
        for opening, beside in zip(sketch.openings, doorsteps, strict=True)
    ]
    fields: dict[str, Any] = {
        "terrain": _terrain(sketch, rooms),
        **_light(rooms),
        "picture": sketch.picture,
    }
    kept = [portal for portal, beside in zip(portals, doorsteps, strict=True) if beside]
    useless = [portal.line for portal, beside in zip(portals, doorsteps, strict=True) if not beside]
    while True:
        doors, windows = [p for p in kept if isinstance(p, Door)], [p for p in kept if not isinstance(p, Door)]
        doubled = [line for line in useless if survey.crossings(line) & rooms.playable]
        walled = [line for line in useless if line not in doubled]
        fields |= {"walls": chained([*sketch.walls, *walled]), "doors": doors, "windows": windows}
        # A step passes one door or window only, and which that is can differ on the finished board.
        served = list(zip((*doors, *windows), Map.model_construct(**fields).board.beside, strict=True))
        if all(beside for _, beside in served):
            break
        kept = [portal for portal, beside in served if beside]
        useless += [portal.line for portal, beside in served if not beside]
    if walled:
        places = sketch.places(walled)
        sketch.dropped.append(Text("Doors and windows that lead nowhere became walls: {places}.", places=places))
    if doubled:
        places = sketch.places(doubled)
        sketch.dropped.append(
            Text("Left out, as another door or window is in the same place: {places}.", places=places)
        )
    _note_ground(sketch, survey, rooms)
    if sketch.terrain is None:
        _note_portals(sketch, doors, windows)
    return validated(Map, {"format": Map.FORMAT, "version": Map.VERSION, "name": sketch.name, **fields}, source)


def _mended_survey(sketch: Sketch) -> Survey:
    _mend(sketch)
    survey, wider = Survey(sketch), []
    for number, opening in enumerate(sketch.openings):
        served = survey.beside[number] or number in survey.leading_off
        if not served and dist(*opening.line) < _WIDE_ENOUGH and not survey.crossings(opening.line):
            line = clipped(widened(opening.line, _WIDE_ENOUGH), sketch.width, sketch.height) or opening.line
            sketch.openings[number] = replace(opening, line=line)
            wider.append(line)
    if not wider:
        return survey
    sketch.dropped.append(Text("Widened, so that a step fits through: {places}.", places=sketch.places(wider)))
    _mend(sketch)
    return Survey(sketch)


def _mend(sketch: Sketch) -> None:
    gaps = [opening.line for opening in sketch.openings]
    walls = cut_open(sketch.walls, gaps)
    walls += bridges(walls, gaps)[: max(MAX_WALLS - len(walls) - len(gaps), 0)]
    lines = off_centre([*walls, *gaps], sketch.width, sketch.height)
    sketch.walls = lines[: len(walls)]
    sketch.openings = [replace(o, line=line) for o, line in zip(sketch.openings, lines[len(walls) :], strict=True)]


def _portal(opening: Opening, *, is_outer: bool) -> Window:
    if opening.kind == "window" or (opening.kind == "window-if-outer" and is_outer):
        return Window(line=opening.line, open=opening.open)
    locked = is_outer and not opening.open if opening.locked is None else opening.locked
    kind = "outer" if is_outer else "inner"
    return Door(line=opening.line, open=opening.open, kind=kind, locked=None if locked == is_outer else locked)


def _terrain(sketch: Sketch, rooms: Rooms) -> str:
    def symbol(square: Square) -> str:
        if square not in rooms.playable and square not in rooms.spared:
            return ROCK
        if sketch.terrain is not None:
            return sketch.terrain[square]
        return FLOOR if square in rooms.indoors else OPEN_AIR

    return "\n".join("".join(symbol((x, y)) for x in range(sketch.width)) for y in range(sketch.height))


def _light(rooms: Rooms) -> dict[str, Any]:
    """No sun shines indoors. The rooms get no roofs, which would hide the picture."""
    if not rooms.indoors:
        return {}
    if rooms.indoors == rooms.playable:
        return {"light": "bright"}
    runs = groupby(enumerate(sorted(rooms.indoors)), key=lambda entry: (entry[1][0], entry[1][1] - entry[0]))
    area = [(run[0][1], run[-1][1]) for run in (list(members) for _, members in runs)]
    return {"lights": [Lighting.model_construct(area=area, level="bright")]}


def _note_ground(sketch: Sketch, survey: Survey, rooms: Rooms) -> None:
    if rock := sorted(survey.steps.keys() - rooms.playable - rooms.spared):
        text = Text("Squares that became rock, as they are outside the area played on: {count}.", count=len(rock))
        sketch.guesses.append(Guess("rock", text, rock))
    if rooms.indoors and sketch.terrain is None:
        text = Text("Squares taken to be indoors, as walls enclose them: {count}.", count=len(rooms.indoors))
        sketch.guesses.append(Guess("indoors", text, sorted(rooms.indoors)))


def _note_portals(sketch: Sketch, doors: list[Door], windows: list[Window]) -> None:
    locked, unlocked = ([d.line for d in doors if not d.open and d.is_locked == wanted] for wanted in (True, False))
    ajar, panes, named = [door.line for door in doors if door.open], [window.line for window in windows], sketch.places
    guesses = (
        Guess("locked", Text("Taken for outer doors, and locked: {places}.", places=named(locked)), [], locked),
        Guess("unlocked", Text("Taken for inner doors, not locked: {places}.", places=named(unlocked)), [], unlocked),
        Guess("open", Text("Taken for open doors: {places}.", places=named(ajar)), [], ajar),
        Guess("windows", Text("Taken for windows with open shutters: {places}.", places=named(panes)), [], panes),
    )
    sketch.guesses += [guess for guess in guesses if guess.lines]
