"""Decisions, events, dice and the driver. Knows no game."""
