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
    lava: int = 0
    """1 for shallow, 2 for deep."""


TERRAINS = {
    terrain.symbol: terrain
    for terrain in (
        Terrain("grass", ".", Text("Grass")),
        Terrain("road", ":", Text("Road")),
        Terrain("stone", ",", Text("Stone floor")),
        Terrain("stairs", "/", Text("Stairs")),
        Terrain("lava", "!", Text("Shallow lava (difficult terrain, burns)"), difficult=True, lava=1),
        Terrain("deep-lava", "@", Text("Deep lava (difficult terrain, burns)"), difficult=True, lava=2),
        Terrain("rubble", "%", Text("Rubble (difficult terrain, half cover)"), difficult=True, gives_cover=True),
        Terrain("pillar", "i", Text("Pillar (impassable, blocks sight)"), walkable=False, blocks_sight=True),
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
ROOF = Terrain("roof", "^", Text("Roof"))
