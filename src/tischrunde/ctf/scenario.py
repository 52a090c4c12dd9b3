"""The scenario file: a map, teams, NPCs, treasures and options."""

from pathlib import Path
from typing import Annotated, Any, Self, TypeVar

from pydantic import Field, model_validator

from tischrunde.core.files import Document, InvalidError, Section, Slug, file_error, known, one_of, read_toml, slug
from tischrunde.core.text import Text
from tischrunde.ctf.fields import SquareField, Title, squares_of
from tischrunde.ctf.maps import Map
from tischrunde.ctf.teams import TEAMS
from tischrunde.ctf.variants import VARIANTS
from tischrunde.fifth.character import Character, ItemName
from tischrunde.fifth.items import POTIONS
from tischrunde.fifth.monsters import MONSTERS
from tischrunde.grid.routes import router_for
from tischrunde.grid.squares import Square, square_name

D = TypeVar("D", bound=Document)

_SHIPPED = Path(__file__).parent / "data"

Figure = Annotated[int, Field(ge=1, le=999)]


class Options(Section):
    fog: bool = True
    flags_visible: bool = True
    assign_hq: bool = True
    """Dice decide who gets which HQ. Otherwise teams get them in the map's order."""
    hold_at_home: bool = False
    round_limit: Annotated[int, Field(ge=1, le=10_000)] | None = None


class TerrainRules(Section):
    door_pick_dc: Figure = 10
    door_force_dc: Figure = 15
    door_ac: Figure = 15
    door_hp: Figure = 15
    window_force_dc: Figure = 15
    window_ac: Figure = 15
    window_hp: Figure = 10


class Team(Section):
    id: Annotated[Slug, one_of(TEAMS)]
    characters: Annotated[list[Character], Field(min_length=1, max_length=12)]


class Npc(Section):
    monster: Annotated[Slug, one_of(MONSTERS)]
    at: SquareField


class TreasurePlace(Section):
    at: SquareField
    item: ItemName | None = None
    """Rolled on the treasure table when found, if left out."""


class Scenario(Document):
    """It holds its map and characters, so it is all that a match needs."""

    FORMAT = "tischrunde-scenario"
    VERSION = 1

    name: Title
    map: Map
    variant: Annotated[Slug, one_of(VARIANTS)] = "capture"
    teams: Annotated[list[Team], Field(min_length=2, max_length=len(TEAMS))]
    npcs: Annotated[list[Npc], Field(max_length=150)] = []
    treasures: Annotated[list[TreasurePlace], Field(max_length=100)] = []
    treasure_table: Annotated[list[ItemName], Field(min_length=1, max_length=100)] = list(POTIONS)
    options: Options = Options()
    terrain: TerrainRules = TerrainRules()

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        hqs, board = self.map.hqs, self.map.board
        if len({team.id for team in self.teams}) < len(self.teams):
            raise InvalidError(Text("Two teams have the same id."))
        if len(hqs) < len(self.teams):
            raise InvalidError(
                Text("{teams} teams need as many HQs, but the map has {hqs}.", teams=len(self.teams), hqs=len(hqs))
            )
        taken: set[Square] = set()
        for npc in self.npcs:
            self.map.require_walkable(npc.at)
            if npc.at in taken:
                raise InvalidError(Text("Two NPCs stand on {square}.", square=square_name(npc.at)))
            taken.add(npc.at)
        for treasure in self.treasures:
            self.map.require_walkable(treasure.at)
        for hq in hqs:
            room = [square for square in squares_of(hq.area) if board.terrain[square].walkable and square not in taken]
            if len(room) <= max(len(team.characters) for team in self.teams):
                raise InvalidError(Text("The HQ at {square} is too small for a team.", square=square_name(hq.flag)))
            if router_for(board).route(hqs[0].flag, board.bit[hq.flag], [0] * len(board.portals)) is None:
                raise InvalidError(Text("Nobody can walk to the flag on {square}.", square=square_name(hq.flag)))
        return self

    def to_data(self) -> dict[str, Any]:
        return self.model_dump(mode="json", by_alias=True, exclude_none=True)


def shipped(folder: str) -> dict[str, Path]:
    return {path.stem: path for path in sorted((_SHIPPED / folder).glob("*.toml"))}


def load_scenario(name_or_path: str | Path) -> Scenario:
    """A file, or the name of a shipped scenario. It names its map and characters in the same way, or holds them."""
    path = _locate(str(name_or_path), "scenarios", Path(), str(name_or_path))
    data = read_toml(path)
    for key, value in data.items():
        if slug(key) == "map":
            data[key] = _resolve(value, Map, "maps", path)
        elif slug(key) == "teams" and isinstance(value, list):
            for team in (team for team in value if isinstance(team, dict)):
                for field in (field for field in team if slug(field) == "characters" and isinstance(team[field], list)):
                    team[field] = [_resolve(entry, Character, "characters", path) for entry in team[field]]
    return Scenario.parse(data, str(path))


def _resolve(entry: object, kind: type[D], folder: str, scenario: Path) -> object:
    if not isinstance(entry, str):
        return entry
    path = _locate(entry, folder, scenario.parent, str(scenario))
    return kind.parse(read_toml(path), str(path))


def _locate(name: str, folder: str, base: Path, source: str) -> Path:
    if "." in name or "/" in name or "\\" in name:
        return base / name.replace("\\", "/")
    try:
        return shipped(folder)[known(str(slug(name)), shipped(folder))]
    except InvalidError as error:
        raise file_error(source, error.text) from None
