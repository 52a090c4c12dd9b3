"""Other places for a scenario's HQs, NPCs and treasures. No match is played to find them."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, combinations, islice, zip_longest

from tischrunde.core.files import InvalidError
from tischrunde.ctf.placing.fitting import camps_for
from tischrunde.ctf.placing.spreading import spread_npcs, spread_treasures
from tischrunde.ctf.placing.walks import distances_from
from tischrunde.ctf.scenarios.advice import warnings_for
from tischrunde.ctf.scenarios.fields import squares_of
from tischrunde.ctf.scenarios.maps import Headquarters
from tischrunde.ctf.scenarios.scenario import Scenario
from tischrunde.grid.squares import SQUARE_FEET, Square, feet_between
from tischrunde.lab.fairer.shifting import Shift
from tischrunde.lab.findings import Findings

_SPREADS = 4
_CAMPS = 8
_KEPT_DISTANCE = 0.75
"""Of the walk between the two nearest HQs."""
_CAMP_SPACING = 3
"""Squares between the camps that are tried, and between a camp and the nearest NPC or treasure."""


def candidates(findings: Findings) -> Iterator[Scenario]:
    """Each is playable and draws no new warning. The kinds of change take turns, so the first few are a good mix."""
    scenario, wins = findings.job.scenario, findings.hq_wins
    strong, weak = wins.index(max(wins)), wins.index(min(wins))
    kinds = (
        _shifts(findings, strong, weak),
        _spreads(scenario),
        _moved_flags(scenario, strong, weak),
        _spare_hqs(scenario, strong, weak),
        _camps(scenario, strong),
        _camps(scenario, weak),
    )
    seen, warned = {_places(scenario)}, _warnings(scenario)
    least_walk = _KEPT_DISTANCE * _walk_between_hqs(scenario)

    def is_worth_playing(candidate: Scenario) -> bool:
        if (places := _places(candidate)) in seen:
            return False
        seen.add(places)
        try:
            Scenario.fitted(candidate)
        except InvalidError:
            return False
        return _warnings(candidate) <= warned and _walk_between_hqs(candidate) >= least_walk

    shifts, *others = (filter(is_worth_playing, kind) for kind in kinds)
    return filter(None, chain.from_iterable(zip_longest(shifts, shifts, *others)))


def _shifts(findings: Findings, strong: int, weak: int) -> Iterator[Scenario]:
    """NPCs leave the weak HQ's side and treasures come to it, in doses, one of which should about even it out."""
    scenario, traffic = findings.job.scenario, Counter[Square]()
    for (_, square), steps in findings.tally.routes.items():
        traffic[square] += steps
    npcs, treasures = len(scenario.npcs), len(scenario.treasures)
    few, half = max(npcs // 5, 2), max(npcs // 3, 3)
    doses = (
        (1, 0, True),
        (half, treasures, False),
        (few, 1, True),
        (1, 1, False),
        (half, 2, True),
        (0, treasures, True),
        (npcs, 0, False),
        (few, 0, False),
        (npcs, treasures, True),
        (0, 1, True),
    )
    for npc_count, treasure_count, across in doses:
        eased = Shift(scenario, weak, strong, traffic).npcs(npc_count, across=across)
        yield Shift(eased, strong, weak, traffic).treasures(treasure_count, across=across)


def _spreads(scenario: Scenario) -> Iterator[Scenario]:
    return chain.from_iterable(_spread(scenario, seed) for seed in range(_SPREADS))


def _spread(scenario: Scenario, seed: int) -> Iterator[Scenario]:
    """Nothing if there is no room."""
    with suppress(InvalidError):
        empty = scenario.model_copy(update={"npcs": [], "treasures": []})
        treasures = spread_treasures(empty, [place.item for place in scenario.treasures], seed)
        stocked = empty.model_copy(update={"treasures": treasures})
        npcs = spread_npcs(stocked, Counter(npc.monster for npc in scenario.npcs), seed)
        yield stocked.model_copy(update={"npcs": npcs})


def _moved_flags(scenario: Scenario, strong: int, weak: int) -> Iterator[Scenario]:
    """Within their HQs: the strong one's to the front and the weak one's to the back, and the other way round."""
    taken = {*_stocked(scenario), *scenario.neutral_flags}
    for forward, back in ((strong, weak), (weak, strong)):
        moved = scenario
        for hq, enemy, pick in ((forward, back, min), (back, forward, max)):
            walk, home = distances_from(scenario.map.board, scenario.hqs[enemy].flag), scenario.hqs[hq]
            free = [square for square in squares_of(home.area) if square in walk and square not in taken]
            flag = pick(
                sorted(free, key=lambda square: feet_between(square, home.flag)),
                key=walk.__getitem__,
                default=home.flag,
            )
            moved = _with_hqs(moved, {hq: home.model_copy(update={"flag": flag})})
        yield moved


def _spare_hqs(scenario: Scenario, strong: int, weak: int) -> Iterator[Scenario]:
    """Those that the map has for further teams."""
    hqs = scenario.map.hqs
    for spare in range(len(scenario.teams), len(hqs)):
        for hq in (strong, weak):
            yield from _settled(_with_hqs(scenario, {hq: hqs[spare], spare: hqs[hq]}), hq)


def _camps(scenario: Scenario, hq: int) -> Iterator[Scenario]:
    """In turn the nearest site and the best one, of those that are far enough from the other HQs."""
    home, least_walk = scenario.hqs[hq].flag, _KEPT_DISTANCE * _walk_between_hqs(scenario)
    walks = [distances_from(scenario.map.board, other.flag) for other in scenario.hqs if other.flag != home]
    best = [camp for camp in camps_for(scenario, hq) if all(walk.get(camp.flag, 0) >= least_walk for walk in walks)]
    nearest = sorted(best[: len(best) // 2 + 1], key=lambda camp: feet_between(camp.flag, home))
    for camp in islice(_spaced(chain.from_iterable(zip(nearest, best, strict=False)), home), _CAMPS):
        yield from _settled(_with_hqs(scenario, {hq: camp}), hq)


def _spaced(camps: Iterator[Headquarters], home: Square) -> Iterator[Headquarters]:
    tried = [home]
    for camp in camps:
        if all(feet_between(camp.flag, other) >= _CAMP_SPACING * SQUARE_FEET for other in tried):
            tried.append(camp.flag)
            yield camp


def _settled(scenario: Scenario, hq: int) -> Iterator[Scenario]:
    """NPCs and treasures stay, unless the HQ has moved too near to one."""
    places, area = _stocked(scenario), squares_of(scenario.hqs[hq].area)
    is_clear = all(feet_between(at, square) >= _CAMP_SPACING * SQUARE_FEET for at in places for square in area)
    return iter([scenario]) if is_clear else _spread(scenario, 0)


def _stocked(scenario: Scenario) -> list[Square]:
    return [npc.at for npc in scenario.npcs] + [place.at for place in scenario.treasures]


def _with_hqs(scenario: Scenario, changed: dict[int, Headquarters]) -> Scenario:
    hqs = [changed.get(index, hq) for index, hq in enumerate(scenario.map.hqs)]
    return scenario.model_copy(update={"map": scenario.map.model_copy(update={"hqs": hqs})})


def _places(scenario: Scenario) -> tuple[object, ...]:
    npcs, treasures = ((npc.monster, npc.at) for npc in scenario.npcs), ((t.item, t.at) for t in scenario.treasures)
    return tuple((hq.flag, *hq.area) for hq in scenario.hqs), frozenset(npcs), frozenset(treasures)


def _warnings(scenario: Scenario) -> set[str]:
    return {warning.template for warning in warnings_for(scenario)}


def _walk_between_hqs(scenario: Scenario) -> int:
    board = scenario.map.board
    return min(distances_from(board, one.flag).get(other.flag, 0) for one, other in combinations(scenario.hqs, 2))
