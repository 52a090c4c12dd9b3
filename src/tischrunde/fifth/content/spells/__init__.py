"""Spells: their figures in TOML, and the effects and behaviours that are their own."""
