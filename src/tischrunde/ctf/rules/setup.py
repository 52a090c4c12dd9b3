"""Turns a scenario into the state before initiative is rolled."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import count

from tischrunde.core.dice import Dice, Formula
from tischrunde.ctf.contest import NPC_RULES, PC_RULES, area_of
from tischrunde.ctf.rules import flags, resting, spoils  # noqa: F401  (they register the features below)
from tischrunde.ctf.scenarios.fields import squares_of
from tischrunde.ctf.scenarios.scenario import Scenario
from tischrunde.ctf.state import Commons, Flag, Intel, MatchState, Treasure
from tischrunde.ctf.teams import neutral_flag
from tischrunde.ctf.variants import variants
from tischrunde.fifth.content.traits.lurking import lie_in_wait
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.state import Hazards, Knowledge, PortalState
from tischrunde.grid.board import Board
from tischrunde.grid.keeping import kept_with_board
from tischrunde.grid.squares import Square

_formula = lru_cache(maxsize=32)(Formula.parse)


def set_up(
    scenario: Scenario, dice: Dice, people: list[str], fixed_hqs: Mapping[str, int] | None = None, watched: bool = False
) -> MatchState:
    teams, game_map, board = [team.id for team in scenario.teams], scenario.map, scenario.map.board
    hqs = _assign_hqs(scenario, dice, fixed_hqs)

    creatures: dict[str, Creature] = {}
    posts = {npc.at for npc in scenario.npcs}
    for entry in scenario.teams:
        hq = game_map.hqs[hqs[entry.id]]
        squares = [square for square in _starting_squares(board, hq.flag, *hq.area) if square not in posts]
        for character, square in zip(entry.characters, squares, strict=False):
            pc = character.spawn(_pc_id(entry.id, character.name, creatures), entry.id, square, PC_RULES)
            creatures[pc.id] = pc
    numbers: Counter[str] = Counter()
    monsters = scenario.monsters
    for npc in scenario.npcs:
        numbers[npc.monster] += 1
        creature = monsters[npc.monster].spawn(numbers[npc.monster], npc.at, NPC_RULES)
        lie_in_wait(creature)
        creatures[creature.id] = creature

    poles, rules = _poles(scenario, hqs), scenario.terrain
    falls, *lava = map(_formula, (rules.fall_damage, rules.shallow_lava_damage, rules.deep_lava_damage))
    return MatchState(
        hazards=Hazards(rules.climb_dc, rules.landing_dc, falls, rules.fall_most_times, (lava[0], lava[1])),
        teams=teams,
        creatures=creatures,
        portals=_portals(scenario, board, hqs),
        fog=scenario.options.fog,
        hqs=hqs,
        flags={flag: Flag(flag, square) for flag, square in poles.items()},
        treasures=[Treasure(treasure.at, treasure.item) for treasure in scenario.treasures],
        intel={team: Intel({flag: (square, None, None) for flag, square in poles.items()}) for team in teams},
        people=people,
        commons=opening_commons(scenario, hqs) if watched or people else None,
    )


def opening_commons(scenario: Scenario, hqs: dict[str, int]) -> Commons:
    looks = [portal.look for portal in _portals(scenario, scenario.map.board, hqs)]
    return Commons(Knowledge(looks), Intel({flag: (at, None, None) for flag, at in _poles(scenario, hqs).items()}))


def _assign_hqs(scenario: Scenario, dice: Dice, fixed: Mapping[str, int] | None) -> dict[str, int]:
    teams = [team.id for team in scenario.teams]
    free = list(range(len(teams)))
    if fixed is not None:
        if set(fixed) != set(teams) or sorted(fixed.values()) != free:
            raise ValueError(f"{fixed} does not give each of {teams} one of the HQs {free}")
        return {team: fixed[team] for team in teams}
    hqs = {}
    for team in teams:
        rolls = scenario.options.assign_hq and len(free) > 1
        hqs[team] = free.pop(dice.roll(len(free), "set-up", "hq") - 1 if rolls else 0)
    return hqs


def _poles(scenario: Scenario, hqs: dict[str, int]) -> dict[str, Square]:
    game_map, wanted = scenario.map, variants()[scenario.variant].neutral_flags
    poles = {team: game_map.hqs[index].flag for team, index in hqs.items()}
    return poles | {neutral_flag(number): square for number, square in enumerate(game_map.neutral_flags[:wanted], 1)}


def _pc_id(team: str, name: str, taken: dict[str, Creature]) -> str:
    stem = _stem(team, name)
    return next(f"{stem}-{n}" for n in count(2) if f"{stem}-{n}" not in taken) if stem in taken else stem


@lru_cache(maxsize=128)
def _stem(team: str, name: str) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    return "-".join((team, *re.findall(r"[a-z]+", plain)[:1]))


@kept_with_board(16)
def _starting_squares(board: Board, flag: Square, *area: tuple[Square, Square]) -> list[Square]:
    """Round the flag and, among equals, towards the middle of the map, so that mirrored HQs start alike."""
    outward_x, outward_y = 2 * flag[0] + 1 - board.width, 2 * flag[1] + 1 - board.height

    def preference(square: Square) -> tuple[int, ...]:
        x, y = square[0] - flag[0], square[1] - flag[1]
        return (
            max(abs(x), abs(y)),
            board.terrain[square].difficult,
            x * outward_x + y * outward_y,
            x * outward_y - y * outward_x,
        )

    return sorted(
        (s for s in squares_of(area) if board.terrain[s].walkable and s != flag and s not in board.lava),
        key=preference,
    )


def _portals(scenario: Scenario, board: Board, hqs: dict[str, int]) -> list[PortalState]:
    rules, game_map = scenario.terrain, scenario.map
    owners = {square: team for team, index in hqs.items() for square in area_of(*game_map.hqs[index].area)}
    portals = []
    for door, beside in zip(game_map.doors, board.beside, strict=False):
        portal = PortalState(rules.door_ac, rules.door_hp, rules.door_force_dc, rules.door_pick_dc)
        portal.locked = door.is_locked
        portal.keyholder = next((owners[square] for square in beside if square in owners), None)
        portals.append(portal)
    portals += [PortalState(rules.window_ac, rules.window_hp, rules.window_force_dc) for _ in game_map.windows]
    for portal, opening in zip(portals, (*game_map.doors, *game_map.windows), strict=True):
        portal.position = "open" if opening.open else "closed"
    return portals
