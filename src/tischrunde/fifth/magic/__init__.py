"""Spells: their figures, aiming and casting them, and what they do."""
