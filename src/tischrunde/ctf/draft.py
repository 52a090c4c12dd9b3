"""What a scenario file says: a map, teams, NPCs, treasures and options."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, model_validator

from tischrunde.core.files import Document, InvalidError, Section, Slug, known, one_of
from tischrunde.core.text import Text
from tischrunde.ctf.fields import DiceText, SquareField, Title, squares_of
from tischrunde.ctf.maps import Headquarters, Map
from tischrunde.ctf.teams import TEAMS
from tischrunde.ctf.variants import variants
from tischrunde.fifth.character import Character
from tischrunde.fifth.monsters import MONSTERS
from tischrunde.fifth.tables import one_named
from tischrunde.fifth.treasure_tables import DEFAULT_TREASURES, TreasureName
from tischrunde.grid.squares import Square, square_name

MAX_TEAM_SIZE = 12
MAX_NPCS = 150
MAX_TREASURES = 100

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
    climb_dc: Figure = 15
    landing_dc: Figure = 10
    """For a jump into difficult terrain."""
    fall_damage: DiceText = "1d6"
    """For each full 10 ft."""
    fall_most_times: Figure = 20
    shallow_lava_damage: DiceText = "10d10"
    deep_lava_damage: DiceText = "18d10"


class Team(Section):
    id: Annotated[Slug, one_of(TEAMS)]
    characters: Annotated[list[Character], Field(min_length=1, max_length=MAX_TEAM_SIZE)]


class Npc(Section):
    monster: Annotated[Slug, one_named(MONSTERS)]
    at: SquareField


class TreasurePlace(Section):
    at: SquareField
    item: TreasureName | None = None
    """An item or a rarity. Rolled on the treasure table when found, if left out."""


class Draft(Document):
    """It holds its map and characters. The map may still lack HQs, neutral flags or a hill."""

    FORMAT = "tischrunde-scenario"
    VERSION = 1

    name: Title
    map: Map
    variant: Annotated[Slug, AfterValidator(lambda name: known(name, variants()))] = "capture"
    teams: Annotated[list[Team], Field(min_length=2, max_length=len(TEAMS))]
    npcs: Annotated[list[Npc], Field(max_length=MAX_NPCS)] = []
    treasures: Annotated[list[TreasurePlace], Field(max_length=MAX_TREASURES)] = []
    treasure_table: Annotated[list[TreasureName], Field(min_length=1, max_length=100)] = DEFAULT_TREASURES
    options: Options = Options()
    terrain: TerrainRules = TerrainRules()

    @model_validator(mode="after")
    def _stands_on_its_map(self) -> Self:
        if len({team.id for team in self.teams}) < len(self.teams):
            raise InvalidError(Text("Two teams have the same id."))
        taken: set[Square] = set()
        for npc in self.npcs:
            self.map.require_walkable(npc.at)
            if npc.at in taken:
                raise InvalidError(Text("Two NPCs stand on {square}.", square=square_name(npc.at)))
            taken.add(npc.at)
        for treasure in self.treasures:
            self.map.require_walkable(treasure.at)
        return self

    @property
    def levels(self) -> list[int]:
        return [character.level for team in self.teams for character in team.characters]

    @property
    def team_size(self) -> int:
        return max(len(team.characters) for team in self.teams)

    @property
    def hqs(self) -> list[Headquarters]:
        """Those of the map that this scenario uses, as with `neutral_flags` and `hill`."""
        return self.map.hqs[: len(self.teams)]

    @property
    def neutral_flags(self) -> list[Square]:
        return self.map.neutral_flags[: variants()[self.variant].neutral_flags]

    @property
    def hill(self) -> list[Square]:
        return squares_of(self.map.hill) if variants()[self.variant].needs_hill else []

    def to_data(self) -> dict[str, Any]:
        return self.model_dump(mode="json", by_alias=True, exclude_none=True)
