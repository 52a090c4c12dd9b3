"""A scenario as a picture, before any match."""

from typing import Any

from tischrunde.ctf.scenarios.draft import Draft
from tischrunde.ctf.scenarios.fields import squares_of
from tischrunde.ctf.teams import neutral_flag
from tischrunde.server.ctf.boards import present_board


def present_picture(scenario: Draft) -> dict[str, Any]:
    """Teams get the HQs in the map's order. It shows no NPCs, since players see it too."""
    homes = {team.id: hq for team, hq in zip(scenario.teams, scenario.hqs, strict=False)}
    flags = {team: hq.flag for team, hq in homes.items()}
    flags |= {neutral_flag(number): square for number, square in enumerate(scenario.neutral_flags, 1)}
    return {
        "board": present_board(scenario.map),
        "hqs": {team: squares_of(hq.area) for team, hq in homes.items()},
        "flags": [{"id": flag, "square": square} for flag, square in flags.items()],
        "hill": scenario.hill,
        "treasures": [treasure.at for treasure in scenario.treasures],
    }
