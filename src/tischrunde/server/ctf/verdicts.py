"""The scenario check, as the preparation page and the map editor show it."""

from dataclasses import dataclass
from typing import Any

from tischrunde.core.text import Feet, Text, UserError
from tischrunde.ctf.placing.walks import goal_of_walks, team_walks
from tischrunde.ctf.scenarios.advice import describe_difficulty, reminders_for, warnings_for
from tischrunde.ctf.scenarios.draft import Draft
from tischrunde.ctf.scenarios.scenario import Scenario
from tischrunde.ctf.scenarios.stocking import difficulty_of
from tischrunde.grid.squares import SQUARE_FEET
from tischrunde.server.ctf.stock import present_monsters
from tischrunde.words.language import Language


@dataclass(frozen=True)
class Verdict:
    scenario: Scenario | None
    """None if the draft cannot be played."""
    findings: list[Text]
    """The refusal, or the warnings."""
    shown: dict[str, Any]


def present_verdict(draft: Draft, language: Language) -> Verdict:
    rating, monsters, board = difficulty_of(draft), draft.monsters, draft.map.board
    shown: dict[str, Any] = {
        "npcs": [npc.at for npc in draft.npcs],
        "spans": [board.room(npc.at, monsters[npc.monster].size.span) for npc in draft.npcs],
        "ownMonsters": present_monsters({block.key: monsters[block.key] for block in draft.stat_blocks}, language),
        "rating": {
            "text": language.say(describe_difficulty(rating)),
            "xp": rating.adjusted_xp,
            "thresholds": rating.thresholds,
            "fits": rating.fits,
        },
    }
    try:
        scenario = Scenario.fitted(draft)
    except UserError as error:
        refused: dict[str, Any] = {"refusal": language.sentence(error.text), "warnings": [], "walks": None}
        return Verdict(None, [error.text], shown | refused)
    warnings = warnings_for(scenario) + reminders_for(scenario)
    lengths = [language.say(Feet(walk * SQUARE_FEET)) for walk in team_walks(scenario)]
    shown |= {
        "refusal": None,
        "warnings": [language.sentence(warning) for warning in warnings],
        "walks": {"goal": language.say(goal_of_walks(scenario)), "lengths": lengths},
    }
    return Verdict(scenario, warnings, shown)
