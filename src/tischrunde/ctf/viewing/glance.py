"""Builds views, from an allow-list."""

from dataclasses import fields
from operator import attrgetter

from tischrunde.ctf.contest import Contest
from tischrunde.ctf.state import FlagNews, Intel
from tischrunde.ctf.viewing.figures import LiveInsights, figures_of, insight_of
from tischrunde.ctf.viewing.views import FlagSighting, View
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.state import Knowledge
from tischrunde.fifth.surroundings.senses import known_zones
from tischrunde.fifth.terms import NPCS, Life
from tischrunde.grid.squares import Square

_UNMET = ((), "out")
_OUT = Life.OUT
_all_fields = attrgetter(*(field.name for field in fields(View)))


class Glance(View):
    """One viewer's view, kept from answer to answer. It copies nothing, so it holds only until the next one.

    What bots seldom read is worked out when they do.
    """

    __slots__ = ("_creatures", "_emptied", "_flag_news", "_intel", "_knowledge", "_pcs", "_state", "insights")
    insights: LiveInsights

    def __init__(self, contest: Contest, mind: str, knowledge: Knowledge, intel: Intel | None) -> None:
        """Only a single NPC has no `intel`."""
        self._state, self._creatures, self._pcs = contest.state, contest.creatures, contest.pcs
        self._knowledge, self._intel = knowledge, intel
        self.side, self.turn = (mind, None) if intel else (NPCS, mind)
        self.board, self.hqs, self.hill = contest.board, contest.hqs, contest.hill
        self.variant, self.pcs = contest.scenario.variant, contest.teams_of_pcs
        self.treasures = [treasure.square for treasure in contest.state.treasures]
        self._emptied = 0
        self._flag_news: dict[str, FlagNews] | None = None

    def catch_up(self, contest: Contest, sight: int, zones: list[Effect]) -> None:
        state, knowledge, intel = self._state, self._knowledge, self._intel
        self.round, self.result, self.sight = state.round, state.result, sight
        self.last_seen, self.unseen_for, self.portals = knowledge.last_seen, knowledge.unseen_for, knowledge.portals
        self.figures = figures_of(contest, knowledge.perceived, self.side)
        self.zones = [(zone.kind, zone.area) for zone in zones] if zones else []
        for flag in state.flags.values():
            if flag.carrier:
                self._flag_news = None
        if not intel or intel.flags != self._flag_news:
            self._sight_flags()
        if intel:
            self.turn = intel.turn
            if len(intel.emptied) != self._emptied:
                self._emptied = len(intel.emptied)
                self.treasures = [t.square for index, t in enumerate(state.treasures) if index not in intel.emptied]

    def _sight_flags(self) -> None:
        intel, self.flags = self._intel, {}
        self._flag_news = intel.flags.copy() if intel else None
        for flag in self._state.flags.values():
            carrier = flag.carrier if flag.carrier in self._knowledge.perceived else None
            if intel:
                square, holder, turns = intel.flags[flag.id]
            else:
                square = flag.square if self.sight & self.board.bit[flag.square] else None
                holder, turns = carrier and self._creatures[carrier].side, None
            if flag.carrier:  # Who is seen to carry it can change without any news.
                self._flag_news = None
            self.flags[flag.id] = FlagSighting(flag.id, square, holder, carrier, turns)

    @property
    def order(self) -> list[str]:  # type: ignore[override]
        figures, last_seen, pcs = self.figures, self.last_seen, self.pcs
        return [
            known
            for known in self._state.order
            if known in pcs or (figures[known].health if known in figures else last_seen.get(known, _UNMET)[1]) != "out"
        ]

    @property
    def eliminated(self) -> list[str]:  # type: ignore[override]
        return [pc.id for pc in self._pcs if pc.life is _OUT]

    @property
    def dropped(self) -> list[tuple[str, Square]]:  # type: ignore[override]
        sight, bit = self.sight, self.board.bit
        return [(thing.item, thing.square) for thing in self._state.dropped if sight & bit[thing.square]]


def glance_of(contest: Contest, mind: str) -> View:
    """For a team, or for one NPC that has just looked around. It holds only until the next answer."""
    if mind in contest.glances:
        glance = contest.glances[mind]
        glance.insights.current.clear()
    else:
        glance = contest.glances[mind] = Glance(contest, mind, contest.state.minds[mind], contest.state.intel.get(mind))
        glance.own = glance.insights = LiveInsights(_members(contest, mind))
    glance.catch_up(contest, contest.sight[mind], known_zones(contest, mind) if contest.zones else [])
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
    glance = Glance(contest, mind, knowledge, intel)
    glance.catch_up(contest, sight, zones)
    glance.own = {member.id: insight_of(contest, member) for member in members}
    view = View(*_all_fields(glance))
    view.pcs, view.portals = view.pcs.copy(), view.portals.copy()
    view.last_seen, view.unseen_for = view.last_seen.copy(), view.unseen_for.copy()
    return view


def _members(contest: Contest, mind: str) -> list[Creature]:
    return [creature for creature in contest.everyone if creature.mind == mind and creature.host is None]
