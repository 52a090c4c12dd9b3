"""A map from a file, whichever program wrote it."""

from tischrunde.formats.maps.plain import Grid
from tischrunde.formats.maps.reading import MAX_MAP_BYTES, ImportedMap, import_map
from tischrunde.formats.maps.sketch import Guess

__all__ = ["MAX_MAP_BYTES", "Grid", "Guess", "ImportedMap", "import_map"]
