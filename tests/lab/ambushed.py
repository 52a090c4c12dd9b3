"""Scenarios in which the places are rigged, and the teams are alike."""

from lab.rigged import YARD

FIELD = YARD | {
    "terrain": f"{'.' * 20}\n" * 7,
    "hqs": [{"area": ["A3:B5"], "flag": "A4"}, {"area": ["S3:T5"], "flag": "T4"}],
}
AMBUSH = {
    "map": FIELD,
    "npcs": [{"monster": "bandit", "at": "C4"}, {"monster": "bandit", "at": "C3"}],
    "treasures": [{"at": "P1", "item": "potion-of-healing"}],
}
"""Two bandits wait at the gate of HQ 1."""
HILL_AT_THE_GATE = {"map": FIELD | {"hill": ["Q4"]}, "variant": "hill"}
