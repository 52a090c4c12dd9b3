"""What a draft needs to be played."""

from contextlib import suppress

from tischrunde.core.files import InvalidError
from tischrunde.core.text import Text
from tischrunde.ctf.placing.fitting import fit_map
from tischrunde.ctf.placing.making_way import make_way
from tischrunde.ctf.placing.walks import distances_from
from tischrunde.ctf.scenarios.draft import Draft
from tischrunde.ctf.scenarios.fields import squares_of
from tischrunde.ctf.variants import variants
from tischrunde.grid.squares import square_name


def made_playable(draft: Draft) -> Draft:
    """With what its map lacks. Raises `InvalidError` if that is not enough."""
    game_map = fit_map(draft)
    fitted = make_way(draft, game_map).model_copy(update={"map": game_map})
    require_playable(fitted)
    return fitted


def settled(draft: Draft) -> Draft:
    """With its NPCs and treasures where a match would have them. Its map stays open to other teams and variants."""
    with suppress(InvalidError):
        return make_way(draft, fit_map(draft))
    return draft


def require_playable(draft: Draft) -> None:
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
