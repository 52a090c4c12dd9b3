"""Moves NPCs and treasures off the HQs, neutral flags and hill that were placed for a draft."""

from collections.abc import Iterable, Iterator, Set

from tischrunde.ctf.placing.walks import table_from
from tischrunde.ctf.scenarios.draft import Draft
from tischrunde.ctf.scenarios.maps import Map
from tischrunde.grid.board import Board
from tischrunde.grid.squares import Square, block


def make_way(draft: Draft, fitted_map: Map) -> Draft:
    """Each goes to the nearest free square, and an NPC where no team starts next to it. Without one, it stays."""
    if fitted_map is draft.map:
        return draft
    board, fitted = fitted_map.board, draft.model_copy(update={"map": fitted_map})
    marked = _marked(fitted)
    placed = marked - _marked(draft)

    # NPCs make way for treasures too, so that a treasure's place does not depend on them.
    treasures = list(draft.treasures)
    for index, treasure in enumerate(treasures):
        if treasure.at in placed:
            at = _nearest(board, treasure.at, 1, marked.union(other.at for other in treasures))
            treasures[index] = treasure.model_copy(update={"at": at or treasure.at})
    stocked = {treasure.at for treasure in treasures}
    placed |= stocked.difference(treasure.at for treasure in draft.treasures)

    npcs, monsters = list(draft.npcs), draft.monsters
    spans = [monsters[npc.monster].size.span for npc in npcs]
    spaces = [_space(board, npc.at, span) for npc, span in zip(npcs, spans, strict=True)]
    in_the_way, near_home = placed | _with_rim(placed.intersection(fitted.hq_squares)), _with_rim(fitted.hq_squares)
    for index, (npc, span) in enumerate(zip(npcs, spans, strict=True)):
        if not in_the_way.isdisjoint(spaces[index]):
            taken = marked.union(stocked, *spaces[:index], *spaces[index + 1 :])
            at = _nearest(board, npc.at, span, taken | near_home) or _nearest(board, npc.at, span, taken) or npc.at
            npcs[index], spaces[index] = npc.model_copy(update={"at": at}), _space(board, at, span)
    return draft.model_copy(update={"npcs": npcs, "treasures": treasures})


def _marked(draft: Draft) -> set[Square]:
    return {*draft.hq_squares, *draft.hill, *draft.neutral_flags}


def _with_rim(squares: Iterable[Square]) -> set[Square]:
    return {near for x, y, *level in squares for near in block((x - 1, y - 1, *level), 3)}


def _space(board: Board, corner: Square, span: int) -> list[Square]:
    return block(corner, board.room(corner, span))


def _nearest(board: Board, start: Square, span: int, taken: Set[Square]) -> Square | None:
    """A large creature is not made to squeeze more than it does."""
    room = board.room(start, span)
    roomy = (square for square in _by_walk(board, start) if board.room(square, span) >= room)
    return next((square for square in roomy if taken.isdisjoint(_space(board, square, span))), None)


def _by_walk(board: Board, start: Square) -> Iterator[Square]:
    """The ground that can be walked to, from the nearest."""
    walks = table_from(board, start)[: board.width * board.height]
    order = walks.argsort(kind="stable")
    return map(board.by_index.__getitem__, order[walks[order] >= 0].tolist())
