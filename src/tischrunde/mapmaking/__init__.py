"""Makes seeded, fair maps that look like places."""

from tischrunde.mapmaking.generator import MAX_SIZE, MIN_SIZE, STYLES, generate_map, style_for

__all__ = ["MAX_SIZE", "MIN_SIZE", "STYLES", "generate_map", "style_for"]
