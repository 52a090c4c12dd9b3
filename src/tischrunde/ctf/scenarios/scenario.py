"""A scenario that can be played."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self, TypeVar

from pydantic import model_validator

from tischrunde.core.files import InvalidError, file_error
from tischrunde.core.text import Text
from tischrunde.ctf.placing.fitting import fit_map
from tischrunde.ctf.placing.walks import distances_from
from tischrunde.ctf.scenarios.draft import Draft, variant_named
from tischrunde.ctf.scenarios.fields import squares_of
from tischrunde.ctf.scenarios.levelling import with_level
from tischrunde.ctf.scenarios.library import load_draft
from tischrunde.ctf.scenarios.lineup import with_teams
from tischrunde.ctf.scenarios.maps import Map
from tischrunde.ctf.variants import variants
from tischrunde.fifth.bestiary.encounter import suggest_roster
from tischrunde.grid.squares import square_name

T = TypeVar("T")
P = TypeVar("P")


class Scenario(Draft):
    """A draft whose map has all that its teams and variant need, so it is all that a match needs."""

    @classmethod
    def fitted(cls, draft: Draft) -> Self:
        """Places what the map lacks. Raises `InvalidError` if the result cannot be played."""
        fitted = draft.model_copy(update={"map": fit_map(draft)})
        _require_playable(fitted)
        return cls.model_construct(**dict(fitted))

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        _require_playable(self)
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


def with_fitting_npcs(draft: Draft, seed: int = 0) -> Draft:
    """The suggested roster in place of one that does not fit the teams. A draft without NPCs gets none."""
    # Both build on `Scenario`.
    from tischrunde.ctf.placing.spreading import spread_npcs
    from tischrunde.ctf.scenarios.advice import difficulty_of

    if not draft.npcs or difficulty_of(draft).fits:
        return draft
    empty = Scenario.fitted(draft.model_copy(update={"npcs": []}))
    return draft.model_copy(update={"npcs": spread_npcs(empty, suggest_roster(draft.levels), seed)})


def with_map(draft: Draft, game_map: Map, seed: int = 0, *, fitting_npcs: bool = False) -> Draft:
    """Its NPCs and treasures are spread anew, as many as there is room for. HQs that cannot serve are placed anew."""
    from tischrunde.ctf.placing.spreading import spread_npcs, spread_treasures
    from tischrunde.ctf.scenarios.advice import difficulty_of

    moved = draft.model_copy(update={"map": game_map, "npcs": [], "treasures": []})
    try:
        empty = Scenario.fitted(moved)
    except InvalidError:
        moved = moved.model_copy(update={"map": game_map.model_copy(update={"hqs": []})})
        empty = Scenario.fitted(moved)
    kinds, monsters = [npc.monster for npc in draft.npcs], draft.monsters
    if fitting_npcs and kinds and not difficulty_of(draft).fits:
        kinds = list(Counter(suggest_roster(draft.levels)).elements())
    kinds.sort(key=lambda kind: -monsters[kind].xp)
    treasures = _most_of([place.item for place in draft.treasures], lambda few: spread_treasures(empty, few, seed))
    stocked = empty.model_copy(update={"treasures": treasures})
    npcs = _most_of(kinds, lambda few: spread_npcs(stocked, Counter(few), seed))
    peopled = moved.model_copy(update={"npcs": npcs, "treasures": treasures})
    with suppress(InvalidError):
        if fit_map(peopled) == empty.map:
            return peopled
    # On a cramped map the HQs would give way to what was spread round them.
    return peopled.model_copy(update={"map": empty.map})


def _most_of(things: Sequence[T], spread: Callable[[Sequence[T]], list[P]]) -> list[P]:
    for count in range(len(things), 0, -1):
        with suppress(InvalidError):
            return spread(things[:count])
    return []


def _require_playable(draft: Draft) -> None:
    hqs, board, variant = draft.hqs, draft.map.board, variants()[draft.variant]
    if len(hqs) < len(draft.teams):
        raise InvalidError(
            Text("{teams} teams need as many HQs, but the map has {hqs}.", teams=len(draft.teams), hqs=len(hqs))
        )
    if len(draft.neutral_flags) < variant.neutral_flags or (variant.needs_hill and not draft.hill):
        raise InvalidError(Text("The map lacks the neutral flags or the hill of this variant."))
    taken = board.lava.union(npc.at for npc in draft.npcs)
    for hq in hqs:
        if sum(board.terrain[s].walkable and s not in taken for s in squares_of(hq.area)) <= draft.team_size:
            raise InvalidError(Text("The HQ at {square} is too small for a team.", square=square_name(hq.flag)))
    reached = distances_from(board, hqs[0].flag)
    for flag in (*(hq.flag for hq in hqs), *draft.neutral_flags):
        if flag not in reached:
            raise InvalidError(Text("Nobody can walk to the flag on {square}.", square=square_name(flag)))
    if draft.hill and not any(square in reached for square in draft.hill):
        raise InvalidError(Text("Nobody can walk to the hill at {square}.", square=square_name(draft.hill[0])))
