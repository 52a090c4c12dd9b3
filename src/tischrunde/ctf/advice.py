"""Where a scenario departs from the rulebook's advice. It can still be played."""

from tischrunde.core.text import Text
from tischrunde.ctf.scenario import Scenario
from tischrunde.ctf.teams import team_name
from tischrunde.fifth.monsters import rate_encounter


def warnings_for(scenario: Scenario) -> list[Text]:
    levels = [character.level for team in scenario.teams for character in team.characters]
    warnings = [
        Text("{team} has fewer than three characters.", team=team_name(team.id))
        for team in scenario.teams
        if len(team.characters) < 3
    ]
    if len(set(levels)) > 1:
        warnings.append(Text("The characters are not all of the same level."))
    if max(levels) > 1:
        warnings.append(Text("Class features above level 1 are not enforced."))
    if len(scenario.npcs) > 2 * len(levels):
        warnings.append(Text("There are more than twice as many NPCs as characters."))
    if scenario.npcs:
        rating = rate_encounter(levels, [npc.monster for npc in scenario.npcs])
        low, high = rating.thresholds["medium"], rating.thresholds["deadly"]
        if not low < rating.adjusted_xp < high:
            text = Text(
                "The NPCs are worth {xp} XP; between {low} and {high} would fit.",
                xp=rating.adjusted_xp,
                low=low,
                high=high,
            )
            warnings.append(text)
    if len(scenario.treasures) < 3:
        warnings.append(Text("There are fewer than three treasures."))
    return warnings
