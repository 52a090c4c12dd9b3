"""Small scenarios whose matches take a few milliseconds."""

from tischrunde.ctf.scenarios.library import parse_draft
from tischrunde.ctf.scenarios.scenario import Scenario

YARD = {
    "format": "tischrunde-map",
    "version": 1,
    "name": "Yard",
    "terrain": "............\n" * 3,
    "hqs": [{"area": ["A1:B3"], "flag": "A2"}, {"area": ["K1:L3"], "flag": "L2"}],
}


def yard_data(red="barbarian", black="barbarian", **changes):
    teams = [{"id": "red", "characters": [red]}, {"id": "black", "characters": [black]}]
    head = {"format": "tischrunde-scenario", "version": 1, "name": "Yard", "variant": "deathmatch"}
    return {**head, "map": YARD, "teams": teams, **changes}


def yard(*characters, **changes):
    """One against one, with both HQs alike."""
    return Scenario.fitted(parse_draft(yard_data(*characters, **changes), "yard"))
