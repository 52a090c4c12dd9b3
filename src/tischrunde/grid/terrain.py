"""What a square can be made of."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Terrain:
    name: str
    symbol: str
    """Stands for it in a map file."""
    walkable: bool = True
    difficult: bool = False
    blocks_sight: bool = False
    gives_cover: bool = False
    indoors: bool = False


TERRAINS = {
    terrain.symbol: terrain
    for terrain in (
        Terrain("grass", "."),
        Terrain("road", ":"),
        Terrain("floor", "_", indoors=True),
        Terrain("crops", "=", difficult=True),
        Terrain("water", "~", difficult=True),
        Terrain("bush", "*", difficult=True, gives_cover=True),
        Terrain("crates", "x", difficult=True, gives_cover=True),
        Terrain("furniture", "m", difficult=True, gives_cover=True, indoors=True),
        Terrain("well", "o", walkable=False, gives_cover=True),
        Terrain("tree", "t", walkable=False, blocks_sight=True),
        Terrain("rock", "#", walkable=False, blocks_sight=True),
    )
}
