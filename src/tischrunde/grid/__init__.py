"""Squares, walls, paths, sight, cover and areas. Knows no creature."""
