"""A scenario that can be played."""

from pathlib import Path
from typing import Self

from pydantic import model_validator

from tischrunde.core.files import InvalidError, file_error
from tischrunde.ctf.scenarios.draft import Draft, variant_named
from tischrunde.ctf.scenarios.levelling import with_level
from tischrunde.ctf.scenarios.library import load_draft
from tischrunde.ctf.scenarios.lineup import with_teams
from tischrunde.ctf.scenarios.maps import Map
from tischrunde.ctf.scenarios.playable import made_playable, require_playable
from tischrunde.ctf.scenarios.stocking import with_fitting_npcs, with_map


class Scenario(Draft):
    """A draft whose map has all that its teams and variant need, so it is all that a match needs."""

    @classmethod
    def fitted(cls, draft: Draft) -> Self:
        """Places what the map lacks. Raises `InvalidError` if the result cannot be played."""
        return cls.model_construct(**dict(made_playable(draft)))

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        require_playable(self)
        return self


def load_scenario(
    name_or_path: str | Path,
    *,
    variant: str | None = None,
    teams: int | None = None,
    level: int | None = None,
    game_map: Map | None = None,
) -> Scenario:
    """A file, or the name of a shipped scenario, if wanted with another variant, number of teams, level or map."""
    draft = load_draft(name_or_path)
    if variant is not None:
        draft = draft.model_copy(update={"variant": variant_named(variant.lower())})
    if teams is not None:
        draft = with_teams(draft, teams)
    levelled = draft if level is None else with_level(draft, level)
    try:
        if game_map is not None:
            return Scenario.fitted(with_map(levelled, game_map, fitting_npcs=levelled is not draft))
        return Scenario.fitted(draft if levelled is draft else with_fitting_npcs(levelled))
    except InvalidError as error:
        raise file_error(str(name_or_path), error.text) from None
