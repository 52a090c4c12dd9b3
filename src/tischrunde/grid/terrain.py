"""What a square can be made of."""

from dataclasses import dataclass

from tischrunde.core.text import Text


@dataclass(frozen=True, slots=True)
class Terrain:
    name: str
    symbol: str
    """Stands for it in a map file."""
    label: Text
    walkable: bool = True
    difficult: bool = False
    blocks_sight: bool = False
    gives_cover: bool = False
    indoors: bool = False


TERRAINS = {
    terrain.symbol: terrain
    for terrain in (
        Terrain("grass", ".", Text("Grass")),
        Terrain("road", ":", Text("Road")),
        Terrain("floor", "_", Text("Floor"), indoors=True),
        Terrain("crops", "=", Text("Field (difficult terrain)"), difficult=True),
        Terrain("water", "~", Text("Shallow water (difficult terrain)"), difficult=True),
        Terrain("bush", "*", Text("Bush (difficult terrain, half cover)"), difficult=True, gives_cover=True),
        Terrain("crates", "x", Text("Crates (difficult terrain, half cover)"), difficult=True, gives_cover=True),
        Terrain(
            "furniture",
            "m",
            Text("Table (difficult terrain, half cover)"),
            difficult=True,
            gives_cover=True,
            indoors=True,
        ),
        Terrain("well", "o", Text("Well (impassable, half cover)"), walkable=False, gives_cover=True),
        Terrain("tree", "t", Text("Tree (impassable, blocks sight)"), walkable=False, blocks_sight=True),
        Terrain("rock", "#", Text("Rock (impassable, blocks sight)"), walkable=False, blocks_sight=True),
    )
}
