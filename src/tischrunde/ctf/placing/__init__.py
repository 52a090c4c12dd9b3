"""Finds fair places on a map for HQs, flags, the hill, NPCs and treasures."""
