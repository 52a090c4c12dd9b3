"""The JSON of D&D Beyond’s character service."""
