"""A map as the editor holds it: with its NPCs and treasures, square by square, and perhaps not valid at the moment."""

from collections.abc import Iterable
from functools import cached_property
from itertools import groupby, pairwise
from math import dist
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from tischrunde.core.files import InvalidError, Name
from tischrunde.core.text import Text
from tischrunde.ctf.scenarios import maps
from tischrunde.ctf.scenarios.draft import Draft
from tischrunde.ctf.scenarios.fields import Title, blocks_of, squares_of
from tischrunde.ctf.scenarios.maps import MAX_SIDE, Corner, Height, Map
from tischrunde.ctf.teams import TEAMS
from tischrunde.fifth.equipment.treasure_tables import TreasureName
from tischrunde.grid.board import Light
from tischrunde.grid.squares import square_name
from tischrunde.grid.terrain import TERRAINS

_Index = Annotated[int, Field(ge=0, lt=MAX_SIDE)]
Place = tuple[_Index, _Index] | tuple[_Index, _Index, Literal[1]]
GROUND_HEIGHTS = "0123456789"
_Line = tuple[Corner, Corner]
_Rows = Annotated[list[Annotated[str, Field(max_length=MAX_SIDE)]], Field(min_length=1, max_length=MAX_SIDE)]


class _Part(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)


class _Wall(_Part):
    line: _Line
    height: Height | None = None
    """Only a wall that stands free has one."""


class _Portal(_Part):
    line: _Line
    kind: Literal["outer", "inner", "window"]
    locked: bool = False
    open: bool = False


class _Roof(_Part):
    area: Annotated[list[Place], Field(min_length=1)]
    height: Annotated[Height, Field(ge=2)]


class _Lighting(_Part):
    area: list[Place]
    level: Light


class _Hq(_Part):
    area: list[Place]
    flag: Place


class _Npc(_Part):
    monster: Name
    at: Place


class _Treasure(_Part):
    at: Place
    item: TreasureName | None = None


class Sketch(_Part):
    name: Title
    terrain: _Rows
    heights: _Rows
    light: Light = "day"
    picture: str | None = None
    """Its name in the gallery."""
    walls: list[_Wall] = []
    portals: list[_Portal] = []
    roofs: list[_Roof] = []
    lights: list[_Lighting] = []
    hqs: list[_Hq] = []
    hill: list[Place] = []
    flags: list[Place] = []
    npcs: list[_Npc] = []
    treasures: list[_Treasure] = []
    teams: Annotated[int, Field(ge=2, le=len(TEAMS))] = 2
    variant: str = "capture"
    scenario: dict[str, Any] | None = None
    """The rest of the draft that the map came with, if any: its name, characters, stat blocks and options."""

    @model_validator(mode="after")
    def _has_a_board(self) -> Self:
        """What the editor never gets wrong, and the limits that keep building the board quick."""
        width, height = len(self.terrain[0]), len(self.terrain)
        areas = [part.area for parts in (self.roofs, self.lights) for part in parts]
        if not (
            width
            and list(map(len, (*self.terrain, *self.heights))) == [width] * height * 2
            and set("".join(self.terrain)) <= set(TERRAINS)
            and set("".join(self.heights)) <= set(GROUND_HEIGHTS)
            and all(square[0] < width and square[1] < height for area in areas for square in area)
            and all(portal.line[0] != portal.line[1] for portal in self.portals)
        ):
            raise InvalidError(Text("This request is not allowed."))
        if len(self.walls) > maps.MAX_WALLS:
            raise InvalidError(Text("A map has at most {limit} wall segments.", limit=maps.MAX_WALLS))
        if max(len(self.doors), len(self.windows)) > maps.MAX_PORTALS:
            raise InvalidError(Text("A map has at most {limit} doors and as many windows.", limit=maps.MAX_PORTALS))
        if sum(dist(*part.line) for parts in (self.walls, self.portals) for part in parts) > maps.MAX_WALL_LENGTH:
            raise InvalidError(
                Text("A map’s walls are at most {limit} squares long in all.", limit=maps.MAX_WALL_LENGTH)
            )
        return self

    @property
    def doors(self) -> list[_Portal]:
        return [portal for portal in self.portals if portal.kind != "window"]

    @property
    def windows(self) -> list[_Portal]:
        return [portal for portal in self.portals if portal.kind == "window"]

    @cached_property
    def loose_map(self) -> Map:
        """Not validated, so that it has a board even while a door leads nowhere. It has no picture."""
        heights = "\n".join(self.heights)
        lines = [
            (height, line)
            for height, walls in groupby(self.walls, lambda wall: wall.height)
            for line in _joined(wall.line for wall in walls)
        ]
        return Map.model_construct(
            format=Map.FORMAT,
            version=1,
            name=self.name,
            terrain="\n".join(self.terrain),
            heights=heights.replace("0", ".") if heights.strip("0\n") else None,
            walls=[line for height, line in lines if height is None],
            free_walls=[maps.FreeWall(line=line, height=height) for height, line in lines if height],
            roofs=[maps.Roof.model_construct(area=blocks_of(roof.area), height=roof.height) for roof in self.roofs],
            light=self.light,
            lights=[
                maps.Lighting.model_construct(area=blocks_of(p.area), level=p.level) for p in self.lights if p.area
            ],
            doors=[_door(portal) for portal in self.doors],
            windows=[maps.Window(line=portal.line, open=portal.open) for portal in self.windows],
            hqs=[maps.Headquarters.model_construct(area=blocks_of(hq.area), flag=hq.flag) for hq in self.hqs],
            hill=blocks_of(self.hill),
            neutral_flags=self.flags,
        )

    def pieces(self) -> dict[str, Any]:
        """The NPCs and treasures, as in a scenario file."""
        return {
            "npcs": [{"monster": npc.monster, "at": square_name(npc.at)} for npc in self.npcs],
            "treasures": [{"item": place.item, "at": square_name(place.at)} for place in self.treasures],
        }


def present_sketch(draft: Draft, picture: str | None, *, with_scenario: bool) -> dict[str, Any]:
    game_map = draft.map
    rows = game_map.terrain.split("\n")
    lit = {square: part.level for part in game_map.lights for square in squares_of(part.area)}
    rest = draft.model_dump(mode="json", by_alias=True, exclude={"map", "npcs", "treasures", "variant"})
    return {
        "name": game_map.name.model_dump(),
        "terrain": rows,
        "heights": game_map.heights.replace(".", "0").split("\n") if game_map.heights else ["0" * len(r) for r in rows],
        "light": game_map.light,
        "picture": picture,
        "walls": [
            *({"line": piece} for line in game_map.walls for piece in pairwise(line)),
            *({"line": piece, "height": wall.height} for wall in game_map.free_walls for piece in pairwise(wall.line)),
        ],
        "portals": [
            *({"line": d.line, "kind": d.kind, "locked": d.is_locked, "open": d.open} for d in game_map.doors),
            *({"line": w.line, "kind": "window", "locked": False, "open": w.open} for w in game_map.windows),
        ],
        "roofs": [{"area": [s[:2] for s in squares_of(roof.area)], "height": roof.height} for roof in game_map.roofs],
        "lights": [
            {"area": [s for s in lit if lit[s] == level], "level": level} for level in sorted(set(lit.values()))
        ],
        "hqs": [{"area": squares_of(hq.area), "flag": hq.flag} for hq in game_map.hqs],
        "hill": squares_of(game_map.hill),
        "flags": game_map.neutral_flags,
        "npcs": [{"monster": npc.monster, "at": npc.at} for npc in draft.npcs],
        "treasures": [{"at": place.at, "item": place.item} for place in draft.treasures],
        "teams": len(draft.teams),
        "variant": draft.variant,
        "scenario": rest if with_scenario else None,
    }


def _door(portal: _Portal) -> maps.Door:
    door = maps.Door(line=portal.line, kind=portal.kind, open=portal.open)
    return door if door.is_locked == portal.locked else door.model_copy(update={"locked": portal.locked})


def _joined(segments: Iterable[_Line]) -> list[list[Corner]]:
    lines: list[list[Corner]] = []
    for start, end in segments:
        if lines and lines[-1][-1] == start:
            lines[-1].append(end)
        else:
            lines.append([start, end])
    return lines
