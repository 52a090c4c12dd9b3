"""Builds views, from an allow-list."""

from collections.abc import Callable
from dataclasses import fields
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from tischrunde.ctf.contest import Contest
from tischrunde.ctf.figures import LiveInsight, figures_of, insight_of
from tischrunde.ctf.state import Intel
from tischrunde.ctf.views import Figure, FlagSighting, View
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effect import Effect
from tischrunde.fifth.senses import known_zones
from tischrunde.fifth.state import Knowledge
from tischrunde.fifth.terms import NPCS, Life
from tischrunde.grid.squares import Square

if TYPE_CHECKING:
    from functools import cached_property as when_asked
else:

    class when_asked:  # noqa: N801
        """`cached_property` without the lock that makes it slow in Python 3.11."""

        def __init__(self, work_out: Callable[[Any], Any]) -> None:
            self._work_out, self._name = work_out, work_out.__name__

        def __get__(self, instance: object, owner: type) -> Any:
            value = instance.__dict__[self._name] = self._work_out(instance)
            return value


_UNMET = ((), "out")
_carrier, _square = attrgetter("carrier"), attrgetter("square")
_all_fields = attrgetter(*(field.name for field in fields(View)))


def _read(path: str) -> Any:
    return property(attrgetter(path))


class _Glance(View):
    """Works each part out when it is first read, and copies nothing. So it holds only until the next answer."""

    hqs, hill, variant, pcs = map(
        _read, ("_contest.hqs", "_contest.hill", "_contest.scenario.variant", "_contest.teams_of_pcs")
    )
    round, result = _read("_contest.state.round"), _read("_contest.state.result")
    last_seen, unseen_for, portals = map(_read, ("_knowledge.last_seen", "_knowledge.unseen_for", "_knowledge.portals"))

    def __init__(
        self, contest: Contest, mind: str, knowledge: Knowledge, intel: Intel | None, sight: int, zones: list[Effect]
    ) -> None:
        """Only a single NPC has no `intel`."""
        self._contest, self._knowledge, self._intel, self._zones = contest, knowledge, intel, zones
        self.board, self.sight = contest.board, sight
        self.side, self.turn = (mind, intel.turn) if intel else (NPCS, mind)

    @when_asked
    def figures(self) -> dict[str, Figure]:  # type: ignore[override]
        return figures_of(self._contest, self._knowledge.perceived, self.side)

    @when_asked
    def flags(self) -> dict[str, FlagSighting]:  # type: ignore[override]
        contest, intel, flags = self._contest, self._intel, {}
        if (
            intel
            and (kept := contest.sightings.get(self.side))
            and kept[0] == intel.flags
            and not _any_carried(contest)
        ):
            return kept[1]
        for flag in contest.state.flags.values():
            carrier = flag.carrier if flag.carrier in self._knowledge.perceived else None
            if intel:
                square, holder, turns = intel.flags[flag.id]
            else:
                square = flag.square if self.sight & self.board.bit[flag.square] else None
                holder, turns = carrier and contest.creatures[carrier].side, None
            flags[flag.id] = FlagSighting(flag.id, square, holder, carrier, turns)
        if intel and not _any_carried(contest):
            contest.sightings[self.side] = (intel.flags.copy(), flags)
        return flags

    @when_asked
    def treasures(self) -> list[Square]:  # type: ignore[override]
        treasures = list(map(_square, self._contest.state.treasures))
        for index in sorted(self._intel.emptied, reverse=True) if self._intel and self._intel.emptied else ():
            del treasures[index]
        return treasures

    @when_asked
    def order(self) -> list[str]:  # type: ignore[override]
        figures, last_seen, pcs = self.figures, self.last_seen, self.pcs
        return [
            known
            for known in self._contest.state.order
            if known in pcs or (figures[known].health if known in figures else last_seen.get(known, _UNMET)[1]) != "out"
        ]

    @when_asked
    def eliminated(self) -> list[str]:  # type: ignore[override]
        return [pc.id for pc in self._contest.pcs if pc.life is Life.OUT]

    @when_asked
    def dropped(self) -> list[tuple[str, Square]]:  # type: ignore[override]
        sight, bit = self.sight, self.board.bit
        return [(thing.item, thing.square) for thing in self._contest.state.dropped if sight & bit[thing.square]]

    @when_asked
    def zones(self) -> list[tuple[str, tuple[Square, ...]]]:  # type: ignore[override]
        return [(zone.kind, zone.area) for zone in self._zones]


def _any_carried(contest: Contest) -> bool:
    return any(map(_carrier, contest.state.flags.values()))


def glance_of(contest: Contest, mind: str) -> View:
    """For a team, or for one NPC that has just looked around. It holds only until the next answer."""
    state = contest.state
    zones = known_zones(contest, mind) if contest.zones else []
    glance = _Glance(contest, mind, state.minds[mind], state.intel.get(mind), contest.sight[mind], zones)
    if mind not in contest.confidences:
        contest.confidences[mind] = {member.id: LiveInsight(member) for member in _members(contest, mind)}
    glance.own = contest.confidences[mind]
    return glance


def view_of(contest: Contest, team: str) -> View:
    state, zones = contest.state, known_zones(contest, team)
    return build_view(
        contest, team, state.minds[team], state.intel.get(team), contest.sight[team], _members(contest, team), zones
    )


def build_view(
    contest: Contest,
    mind: str,
    knowledge: Knowledge,
    intel: Intel | None,
    sight: int,
    members: list[Creature],
    zones: list[Effect],
) -> View:
    """From what a viewer knows. It stays as it is when the match goes on."""
    glance = _Glance(contest, mind, knowledge, intel, sight, zones)
    glance.own = {member.id: insight_of(contest, member) for member in members}
    view = View(*_all_fields(glance))
    view.pcs, view.portals = view.pcs.copy(), view.portals.copy()
    view.last_seen, view.unseen_for = view.last_seen.copy(), view.unseen_for.copy()
    return view


def _members(contest: Contest, mind: str) -> list[Creature]:
    return [creature for creature in contest.everyone if creature.mind == mind and creature.host is None]
