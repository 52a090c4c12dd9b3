"""Gives a scenario more or fewer teams."""

from collections import Counter
from itertools import chain, count, cycle, islice

from tischrunde.core.files import InvalidError
from tischrunde.core.text import Text
from tischrunde.ctf.scenarios.draft import Draft, Team
from tischrunde.ctf.scenarios.library import ready_made
from tischrunde.ctf.teams import TEAMS

SPARE_NAMES = (
    "Tamsin", "Corvin", "Ysolde", "Darrow", "Maelis", "Fenwick", "Orla", "Kestrel", "Ivo", "Runa", "Thorne", "Elowen",
    "Jorik", "Nessa", "Quill", "Halvar", "Wren", "Zora", "Ulric", "Vesna", "Emrys", "Sunniva", "Bram", "Calla",
    "Doran", "Edda", "Falk", "Gwyn", "Hesper", "Ilka", "Jessamy", "Korrin", "Lorcan", "Mirel", "Norwin", "Odile",
    "Perrin", "Rasmus", "Sable", "Torvi", "Una", "Varek", "Willa", "Yorath", "Alwin", "Brisa", "Cedrin", "Dagny",
)  # fmt: skip

# Any three in a row have someone for the front line and someone who heals.
_MIX = (
    "paladin", "wizard", "bard", "barbarian", "sorcerer", "cleric", "fighter", "warlock", "druid", "monk", "ranger",
    "cleric-2", "barbarian-2", "rogue", "bard-2",
)  # fmt: skip


def with_teams(draft: Draft, number: int) -> Draft:
    """Drops the last teams, or adds ready-made ones of the scenario's level and team size."""
    if not 2 <= number <= len(TEAMS):
        raise InvalidError(Text("A match has 2 to {most} teams.", most=len(TEAMS)))
    teams = draft.teams[:number]
    used = {character.name for team in teams for character in team.characters}
    numbered = (f"{name} {lap}" for lap in count(2) for name in SPARE_NAMES)
    names = (name for name in chain(SPARE_NAMES, numbered) if name not in used)
    level = Counter(draft.levels).most_common(1)[0][0]
    colours = [colour for colour in TEAMS if all(team.id != colour for team in teams)]
    for colour, first in zip(colours[: number - len(teams)], (0, 3, 6, 9), strict=False):
        kinds = islice(cycle(_MIX), first, first + draft.team_size)
        made = [ready_made(kind, level).model_copy(update={"name": next(names)}) for kind in kinds]
        teams.append(Team(id=colour, characters=made))
    return draft.model_copy(update={"teams": teams})
