"""How a proposal differs from its original."""

from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum

from tischrunde.core.text import Text
from tischrunde.ctf.scenarios.fields import squares_of
from tischrunde.ctf.scenarios.maps import Headquarters, Map
from tischrunde.ctf.scenarios.scenario import Scenario
from tischrunde.grid.squares import Square, square_name

_FEW = 3
"""So many moves are told one by one."""

_Thing = tuple[str, Square]
_Move = tuple[str, Square, Square]


class Extent(IntEnum):
    """How much of the game master's work a proposal undoes."""

    FEW_MOVES = 0
    MANY_MOVES = 1
    HQ_MOVED = 2
    BUILDING_LEFT = 3


def extent_of(old: Scenario, new: Scenario) -> Extent:
    moved = [(before, after) for before, after in zip(old.hqs, new.hqs, strict=True) if before.area != after.area]
    if moved:
        return Extent.BUILDING_LEFT if any(_leaves_building(old.map, *pair) for pair in moved) else Extent.HQ_MOVED
    few = len(_npc_moves(old, new)) + len(_treasure_moves(old, new)) <= _FEW
    return Extent.FEW_MOVES if few else Extent.MANY_MOVES


def changes(old: Scenario, new: Scenario) -> Iterator[Text]:
    for number, (before, after) in enumerate(zip(old.hqs, new.hqs, strict=True), 1):
        way = {"number": number, "old": square_name(before.flag), "new": square_name(after.flag)}
        if _leaves_building(old.map, before, after):
            yield Text("HQ {number} leaves its building at {old} for a camp at {new}.", **way)
        elif before.area != after.area:
            yield Text("HQ {number} moves from {old} to {new}.", **way)
        elif before.flag != after.flag:
            yield Text("Within HQ {number}, the flag moves from {old} to {new}.", **way)
    npcs, treasures = _npc_moves(old, new), _treasure_moves(old, new)
    if len(npcs) > _FEW:
        yield Text("{count} NPCs get new places.", count=len(npcs))
    else:
        yield from _told(npcs, lambda monster: old.monsters[monster].label)
    if len(treasures) > _FEW:
        yield Text("{count} treasures get new places.", count=len(treasures))
    else:
        yield from _told(treasures, lambda _: Text("lab::Treasure"))


def _told(moves: Sequence[_Move], name_of: Callable[[str], Text]) -> Iterator[Text]:
    for kind, old, new in moves:
        yield Text("{name}: from {old} to {new}.", name=name_of(kind), old=square_name(old), new=square_name(new))


def _npc_moves(old: Scenario, new: Scenario) -> list[_Move]:
    return _moves(*([(npc.monster, npc.at) for npc in scenario.npcs] for scenario in (old, new)))


def _treasure_moves(old: Scenario, new: Scenario) -> list[_Move]:
    return _moves(*([(place.item or "", place.at) for place in scenario.treasures] for scenario in (old, new)))


def _moves(old: list[_Thing], new: list[_Thing]) -> list[_Move]:
    """Both lists hold the same kinds, in any order."""
    left, arrived = [], list(new)
    for thing in old:
        if thing in arrived:
            arrived.remove(thing)
        else:
            left.append(thing)
    return [(kind, start, end) for (kind, start), (_, end) in zip(sorted(left), sorted(arrived), strict=True)]


def _leaves_building(game_map: Map, before: Headquarters, after: Headquarters) -> bool:
    return _is_building(game_map, before) and not _is_building(game_map, after)


def _is_building(game_map: Map, hq: Headquarters) -> bool:
    """It has a roof or a door."""
    board, area = game_map.board, set(squares_of(hq.area))
    return hq.flag in board.roofs or any(not area.isdisjoint(beside) for beside in board.beside[: len(game_map.doors)])
