"""What a scenario file says: a map, teams, NPCs, treasures and options."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    Field,
    TypeAdapter,
    ValidationInfo,
    field_serializer,
    field_validator,
    model_validator,
)

from tischrunde.core.files import Document, InvalidError, Name, Section, Slug, id_of, one_of, slug
from tischrunde.core.notation import DiceText
from tischrunde.core.text import Text
from tischrunde.core.vocabulary import Vocabulary
from tischrunde.ctf.scenarios.fields import SquareField, Title, squares_of
from tischrunde.ctf.scenarios.maps import Headquarters, Map
from tischrunde.ctf.scenarios.stat_blocks import StatBlock
from tischrunde.ctf.teams import TEAMS
from tischrunde.ctf.variants import variants
from tischrunde.fifth.bestiary.monsters import MONSTERS, Monster
from tischrunde.fifth.characters.character import Character
from tischrunde.fifth.equipment.treasure_tables import DEFAULT_TREASURES, TreasureName
from tischrunde.fifth.tables import Table, joined
from tischrunde.grid.squares import Square, square_name

MAX_TEAM_SIZE = 12
MAX_NPCS = 150
MAX_TREASURES = 100
MAX_STAT_BLOCKS = 30

Figure = Annotated[int, Field(ge=1, le=999)]
_MONSTERS = Vocabulary(MONSTERS)


def variant_named(word: str) -> str:
    return id_of(word, Vocabulary(variants(), {"hill": "Hügel, König des Hügels"}))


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
    monster: Annotated[Name, AfterValidator(slug)]
    at: SquareField

    @field_validator("monster")
    @classmethod
    def _is_known(cls, word: str, info: ValidationInfo) -> str:
        """The context holds the monsters of a scenario that has stat blocks of its own."""
        return id_of(word, info.context or _MONSTERS)


_NPCS = TypeAdapter[list[Npc]](Annotated[list[Npc], Field(max_length=MAX_NPCS)])


def _with_own(blocks: list[StatBlock]) -> Mapping[str, Monster]:
    return joined(Table({block.key: partial(block.monster, f"own-{n}") for n, block in enumerate(blocks, 1)}), MONSTERS)


class TreasurePlace(Section):
    at: SquareField
    item: TreasureName | None = None
    """An item or a rarity. Rolled on the treasure table when found, if left out."""


class Draft(Document):
    """It holds its map and characters. The map may still lack HQs, neutral flags or a hill."""

    FORMAT = "tischrunde-scenario"
    VERSION = 2

    name: Title
    map: Map
    variant: Annotated[Slug, AfterValidator(variant_named)] = "capture"
    teams: Annotated[list[Team], Field(min_length=2, max_length=len(TEAMS))]
    stat_blocks: Annotated[list[StatBlock], Field(max_length=MAX_STAT_BLOCKS)] = []
    npcs: list[Npc] = []
    treasures: Annotated[list[TreasurePlace], Field(max_length=MAX_TREASURES)] = []
    treasure_table: Annotated[list[TreasureName], Field(min_length=1, max_length=100)] = DEFAULT_TREASURES
    options: Options = Options()
    terrain: TerrainRules = TerrainRules()

    @field_validator("stat_blocks")
    @classmethod
    def _have_different_names(cls, blocks: list[StatBlock]) -> list[StatBlock]:
        if len({block.key for block in blocks}) < len(blocks):
            raise InvalidError(Text("Two stat blocks have the same name."))
        return blocks

    @field_validator("npcs", mode="before")
    @classmethod
    def _know_the_stat_blocks(cls, npcs: object, info: ValidationInfo) -> list[Npc]:
        blocks = info.data.get("stat_blocks")
        return _NPCS.validate_python(npcs, context=Vocabulary(_with_own(blocks)) if blocks else None)

    @field_serializer("version")
    def _least_version(self, version: int) -> int:
        return max(version, 2) if self.stat_blocks else version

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
    def monsters(self) -> Mapping[str, Monster]:
        """Its own stat blocks, and the SRD's."""
        return _with_own(self.stat_blocks) if self.stat_blocks else MONSTERS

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
    def hq_squares(self) -> list[Square]:
        return squares_of(block for hq in self.hqs for block in hq.area)

    @property
    def neutral_flags(self) -> list[Square]:
        return self.map.neutral_flags[: variants()[self.variant].neutral_flags]

    @property
    def hill(self) -> list[Square]:
        return squares_of(self.map.hill) if variants()[self.variant].needs_hill else []

    def to_data(self) -> dict[str, Any]:
        return self.model_dump(mode="json", by_alias=True, exclude_none=True)
