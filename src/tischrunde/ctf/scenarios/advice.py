"""Where a scenario departs from the rulebook's advice. It can still be played."""

from collections import Counter
from collections.abc import Iterator
from math import isqrt

from tischrunde.core.text import Feet, Text
from tischrunde.ctf.placing.walks import FAIR_PERCENT, distances_from, spread_percent, team_walks, walks_to_enemy
from tischrunde.ctf.scenarios.scenario import Scenario
from tischrunde.ctf.scenarios.stocking import difficulty_of
from tischrunde.ctf.teams import team_name
from tischrunde.fifth.bestiary.encounter import Difficulty
from tischrunde.grid.squares import SQUARE_FEET, feet_between, square_name

_BUNCH = 3
_BUNCH_SQUARES = 2
_USUAL_MOVE_FEET = 30
_SECLUDED_PERCENT = 50
"""Of three bots' teams, one that is so much further from its nearest enemy wins more than half of the matches."""


def warnings_for(scenario: Scenario) -> list[Text]:
    warnings = list(_about_teams(scenario))
    if scenario.npcs:
        warnings += roster_warnings(difficulty_of(scenario))
    for about in (_about_bunches, _about_treasures, _about_walks, _about_seclusion, _about_huddle):
        warnings += about(scenario)
    return warnings


def reminders_for(scenario: Scenario) -> list[Text]:
    """Only for whoever is still preparing it."""
    return [Text("There are no NPCs and no treasures yet.")] if _is_bare(scenario) else []


def describe_difficulty(rating: Difficulty) -> Text:
    return Text("{base} XP, adjusted for their number {adjusted} XP.", base=rating.base_xp, adjusted=rating.adjusted_xp)


def roster_warnings(rating: Difficulty) -> list[Text]:
    warnings = []
    if rating.count > rating.count_limit:
        warnings.append(Text("There are more than twice as many NPCs as characters."))
    if not rating.xp_fits:
        figures = {"xp": rating.adjusted_xp, "low": rating.thresholds["medium"], "high": rating.thresholds["deadly"]}
        warnings.append(Text("The NPCs are worth {xp} XP; between {low} and {high} would fit.", **figures))
    return warnings


def _is_bare(scenario: Scenario) -> bool:
    """In a finished scenario, teams alone on a map are a choice and no oversight."""
    return not (scenario.npcs or scenario.treasures)


def _about_teams(scenario: Scenario) -> Iterator[Text]:
    for team in scenario.teams:
        if len(team.characters) < 3:
            yield Text("{team} has fewer than three characters.", team=team_name(team.id))
    if len({len(team.characters) for team in scenario.teams}) > 1:
        yield Text("The teams are not all of the same size.")
    if len(set(scenario.levels)) > 1:
        yield Text("The characters are not all of the same level.")
    for character in (character for team in scenario.teams for character in team.characters):
        if character.not_enforced:
            yield Text("{name} has options that are not enforced; the sheet lists them.", name=character.name)


def _about_bunches(scenario: Scenario) -> Iterator[Text]:
    places = [npc.at for npc in scenario.npcs]
    if len(places) < _BUNCH:
        return
    walks = [distances_from(scenario.map.board, hq.flag) for hq in scenario.hqs]
    # On a crowded map even a perfect spread puts NPCs close together.
    close = min(_BUNCH_SQUARES, isqrt(len(walks[0]) // len(places)) // 3) * SQUARE_FEET
    middle = max(places, key=lambda place: sum(feet_between(place, other) <= close for other in places))
    if sum(feet_between(middle, other) <= close for other in places) >= _BUNCH:
        yield Text("The NPCs are bunched round {square}; spread them evenly.", square=square_name(middle))
        return
    nearest: Counter[int] = Counter()
    for place in filter(walks[0].__contains__, places):
        first, second, *_ = sorted((walk[place], index) for index, walk in enumerate(walks))
        nearest[first[1]] += first[0] < second[0]
    for index, count in nearest.items():
        if count > _BUNCH and 4 * count > 3 * len(places):
            yield Text("Most NPCs are nearest to the HQ at {square}.", square=square_name(scenario.hqs[index].flag))


def _about_treasures(scenario: Scenario) -> Iterator[Text]:
    if len(scenario.treasures) < 3 and not _is_bare(scenario):
        yield Text("There are fewer than three treasures.")
    reached = distances_from(scenario.map.board, scenario.hqs[0].flag)
    if cut_off := [square_name(treasure.at) for treasure in scenario.treasures if treasure.at not in reached]:
        yield Text("Nobody can walk to the treasure on {squares}.", squares=cut_off)


def _about_walks(scenario: Scenario) -> Iterator[Text]:
    walks = team_walks(scenario)
    if spread_percent(walks) > FAIR_PERCENT:
        shortest, longest = (Feet(walk * SQUARE_FEET) for walk in (min(walks), max(walks)))
        yield Text("The teams’ walks are unequal: from {shortest} to {longest}.", shortest=shortest, longest=longest)


def _about_seclusion(scenario: Scenario) -> Iterator[Text]:
    """Without a hill or neutral flags, these are the teams' walks."""
    walks = walks_to_enemy(scenario)
    if (scenario.hill or scenario.neutral_flags) and spread_percent(walks) > _SECLUDED_PERCENT:
        square = square_name(scenario.hqs[walks.index(max(walks))].flag)
        yield Text("The HQ at {square} is at an advantage, since other teams meet much earlier.", square=square)


def _about_huddle(scenario: Scenario) -> Iterator[Text]:
    """On a map that is one chain of rooms, the only equal places for three HQs are side by side."""
    if len(scenario.hqs) > 2 and (nearest := min(walks_to_enemy(scenario)) * SQUARE_FEET) < _USUAL_MOVE_FEET:
        yield Text(
            "HQs lie only {feet} apart, so the fight begins at once. Try fewer teams, or a map with more ways across.",
            feet=Feet(nearest),
        )
