"""The scenarios on the start page."""

from functools import cache
from typing import Any

from tischrunde.core.text import UserError
from tischrunde.ctf.scenarios.advice import warnings_for
from tischrunde.ctf.scenarios.library import shipped
from tischrunde.ctf.scenarios.scenario import Scenario, load_scenario
from tischrunde.ctf.teams import team_name
from tischrunde.ctf.variants import variants
from tischrunde.server.ctf.pictures import present_picture
from tischrunde.server.ctf.shelf import Shelf
from tischrunde.words.creatures import emblem_of, kind_name


def scenario_cards(shelf: Shelf) -> dict[str, Any]:
    cards, problems = [], []
    for key, path in shelf.files().items():
        try:
            cards.append(_shipped_card(key) if key in shipped("scenarios") else _card(key, load_scenario(path)))
        except UserError as error:
            problems.append(error.text)
    return {
        "cards": cards,
        "problems": problems,
        "team_name": team_name,
        "kind_name": kind_name,
        "emblem_of": emblem_of,
    }


def _card(key: str, scenario: Scenario) -> dict[str, Any]:
    return {
        "key": key,
        "scenario": scenario,
        "variant": variants()[scenario.variant],
        "picture": present_picture(scenario),
        "warnings": warnings_for(scenario),
    }


@cache
def _shipped_card(name: str) -> dict[str, Any]:
    return _card(name, load_scenario(name))
