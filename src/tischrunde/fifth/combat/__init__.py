"""Rolls, attacks, damage, and getting well again."""
