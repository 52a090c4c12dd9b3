"""Creatures on the board: their space, their steps and falls, and what they perceive."""
