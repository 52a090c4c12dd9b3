"""Gives a draft other NPCs and treasures. What its map lacks is placed only to spread them round it."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import TypeVar

from tischrunde.core.files import InvalidError, known
from tischrunde.core.text import Text
from tischrunde.ctf.placing.spreading import spread_npcs, spread_treasures
from tischrunde.ctf.scenarios.draft import MAX_NPCS, MAX_TREASURES, Draft
from tischrunde.ctf.scenarios.lineup import with_teams
from tischrunde.ctf.scenarios.maps import Map
from tischrunde.ctf.scenarios.playable import made_playable
from tischrunde.fifth.bestiary.encounter import Difficulty, rate_encounter, suggest_roster
from tischrunde.fifth.equipment.treasure_tables import treasures_for

T = TypeVar("T")
P = TypeVar("P")


def difficulty_of(draft: Draft) -> Difficulty:
    return rate_encounter(draft.levels, [npc.monster for npc in draft.npcs], draft.monsters)


def suggest_treasure_table(draft: Draft) -> list[str]:
    return treasures_for(sum(draft.levels) // len(draft.levels))


def with_npcs(draft: Draft, roster: Mapping[str, int], seed: int = 0) -> Draft:
    """So many of each monster, in place of its own."""
    _require_at_most(sum(roster.values()), MAX_NPCS)
    monsters, empty = draft.monsters, made_playable(draft.model_copy(update={"npcs": []}))
    npcs = spread_npcs(empty, {known(kind, monsters): count for kind, count in roster.items()}, seed)
    return draft.model_copy(update={"npcs": npcs})


def with_treasures(draft: Draft, items: Sequence[str | None], seed: int = 0) -> Draft:
    """In place of its own. None is rolled when found."""
    _require_at_most(len(items), MAX_TREASURES)
    empty = made_playable(draft.model_copy(update={"treasures": []}))
    return draft.model_copy(update={"treasures": spread_treasures(empty, items, seed)})


def with_fitting_npcs(draft: Draft, seed: int = 0) -> Draft:
    """The suggested roster in place of one that does not fit the teams. A draft without NPCs gets none."""
    return with_npcs(draft, suggest_roster(draft.levels), seed) if _has_unfit_npcs(draft) else draft


def with_teams_and_npcs(draft: Draft, number: int, seed: int = 0) -> Draft:
    """For another number of teams. NPCs that fitted go on fitting, and others are left as they are."""
    changed = with_teams(draft, number)
    if not _has_unfit_npcs(draft):
        with suppress(InvalidError):  # The check will say why so many teams cannot play there.
            return with_fitting_npcs(changed, seed)
    return changed


def with_map(draft: Draft, game_map: Map, seed: int = 0, *, fitting_npcs: bool = False) -> Draft:
    """Its NPCs and treasures are spread anew, as many as there is room for. HQs that cannot serve are placed anew."""
    moved = draft.model_copy(update={"map": game_map, "npcs": [], "treasures": []})
    try:
        empty = made_playable(moved)
    except InvalidError:
        moved = moved.model_copy(update={"map": game_map.model_copy(update={"hqs": []})})
        empty = made_playable(moved)
    kinds, monsters = [npc.monster for npc in draft.npcs], draft.monsters
    if fitting_npcs and _has_unfit_npcs(draft):
        kinds = list(Counter(suggest_roster(draft.levels)).elements())
    kinds.sort(key=lambda kind: -monsters[kind].xp)
    treasures = _most_of([place.item for place in draft.treasures], lambda few: spread_treasures(empty, few, seed))
    stocked = empty.model_copy(update={"treasures": treasures})
    npcs = _most_of(kinds, lambda few: spread_npcs(stocked, Counter(few), seed))
    return moved.model_copy(update={"npcs": npcs, "treasures": treasures})


def _has_unfit_npcs(draft: Draft) -> bool:
    return bool(draft.npcs) and not difficulty_of(draft).fits


def _most_of(things: Sequence[T], spread: Callable[[Sequence[T]], list[P]]) -> list[P]:
    for count in range(len(things), 0, -1):
        with suppress(InvalidError):
            return spread(things[:count])
    return []


def _require_at_most(count: int, limit: int) -> None:
    if count > limit:
        raise InvalidError(Text("This is too much; the limit is {limit}.", limit=limit))
