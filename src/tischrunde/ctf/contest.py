"""A fight over flags: it also tracks flags, treasures, the discovery of NPCs and who has fought them."""

from __future__ import annotations

from functools import lru_cache
from itertools import compress, count
from operator import attrgetter
from typing import TYPE_CHECKING

from tischrunde.core.dice import Dice
from tischrunde.core.event import Event
from tischrunde.ctf.rules import inspiration, order
from tischrunde.ctf.scenarios.fields import squares_of
from tischrunde.ctf.state import Commons, Flag, FlagNews, MatchState, Result
from tischrunde.ctf.viewing.commons import observe, scene_of
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.surroundings.senses import sees
from tischrunde.fifth.terms import PUBLIC, Life
from tischrunde.grid.squares import SQUARE_FEET, Square

if TYPE_CHECKING:
    from tischrunde.ctf.rules.take_back import Trail
    from tischrunde.ctf.scenarios.scenario import Scenario
    from tischrunde.ctf.variants import Variant
    from tischrunde.ctf.viewing.glance import Glance
    from tischrunde.ctf.viewing.views import Figure, Insight


NPC_RULES = ("flag-rules", "spoils-rules")
PC_RULES = (*NPC_RULES, "rest-rules")
"""The features through which every creature gets this game's actions."""
_is_taken = attrgetter("taken")


@lru_cache(maxsize=64)
def area_of(*blocks: tuple[Square, Square]) -> frozenset[Square]:
    """The same object in each match, which makes it a quick key for the bots' caches."""
    return frozenset(squares_of(blocks))


class Contest(Fight):
    state: MatchState
    shared_features = NPC_RULES

    __slots__ = (
        "_flags_visible", "_taken", "_undiscovered", "figures", "glances", "hill", "hqs", "insights", "pcs",
        "scenario", "teams_of_pcs", "trail", "variant",
    )  # fmt: skip

    def __init__(self, scenario: Scenario, variant: Variant, state: MatchState, dice: Dice) -> None:
        super().__init__(state, scenario.map.board, dice)
        self.scenario, self.variant = scenario, variant
        self.hqs = {team: area_of(*scenario.map.hqs[index].area) for team, index in state.hqs.items()}
        self.hill = area_of(*scenario.map.hill if variant.needs_hill else ())
        self.pcs = [creature for creature in self.creatures.values() if creature.is_pc]
        self.teams_of_pcs = {pc.id: pc.team for pc in self.pcs}
        self._undiscovered = {creature.id: creature for creature in self.creatures.values() if not creature.alert}
        self.over = state.result is not None
        self._flags_visible = scenario.options.flags_visible
        self._taken: list[int] = []
        """The treasures that are gone."""
        self.insights: dict[str, tuple[object, Insight]] = {}
        """The latest of each creature, with what tells whether it still holds."""
        self.trail: Trail | None = None
        """The moves of the running turn, if people play it."""

    def _regroup(self) -> None:
        super()._regroup()
        self.figures: dict[str, dict[str, tuple[int, int, list[str], Figure]]] = {}
        """As `insights`, for each side."""
        self.glances: dict[str, Glance] = {}

    def decide(self, result: Result) -> None:
        self.state.result, self.over = result, True
        # They refer back to the contest, which would leave a whole match to the garbage collector.
        self.footings_asked.clear()
        self.reaches_asked.clear()

    @property
    def flags(self) -> dict[str, Flag]:
        """Like `round`, for other people's variants, to which the state is not promised."""
        return self.state.flags

    @property
    def round(self) -> int:
        return self.state.round

    def at_home(self, creature: Creature) -> bool:
        """In its own HQ, within one square of its own flag."""
        if not self.stands_in(creature, self.hqs[creature.team]):
            return False
        flag = self.state.flags[creature.team]
        altitude = self.creatures[flag.carrier].altitude if flag.carrier else 0
        return self.feet_from(creature, flag.square, altitude) <= SQUARE_FEET

    def stands_in(self, creature: Creature, squares: frozenset[Square]) -> bool:
        """On one of these squares, and not in the air above it."""
        on_one = creature.square in squares if creature.span == 1 else not squares.isdisjoint(creature.squares)
        return on_one and not creature.altitude and not creature.absent

    def enlist(self, newcomer: Creature, place_of: Creature) -> None:
        """It acts next to another creature in the order: in its place if that is out of the game, else after it."""
        state = self.state
        index = state.order.index(place_of.id) + (place_of.life is not Life.OUT)
        state.order.insert(index, newcomer.id)
        state.initiative[newcomer.id] = state.initiative[place_of.id]
        state.position += index <= state.position
        super().enlist(newcomer, place_of)

    def place(self, creature: Creature, square: Square, altitude: int | None = None) -> None:
        if creature.burdens:
            for flag in self.state.flags.values():
                if flag.carrier == creature.id:
                    flag.square = square
        Fight.place(self, creature, square, altitude)

    def look(self, mover: Creature | None = None) -> None:
        Fight.look(self, mover)  # At each step, so `super()` would be felt.
        state = self.state
        carried = self._count_holds()
        if self.trail:
            self.trail.seen |= self.sight[self.trail.side]
        if state.commons:
            self._look_for_spectators(state.commons)
        if mover is None and state.treasures:
            self._taken = list(compress(count(), map(_is_taken, state.treasures)))
        flags_settled = mover and not carried and self._flags_visible
        if flags_settled and not (self._taken or self._undiscovered):
            return
        for team, members in self.members.items():
            if mover is None or mover.burdens or mover in members:
                if not flags_settled:
                    self._look_for_flags(team)
                if len(self._taken) > len(state.intel[team].emptied):
                    self._look_for_treasures(team)
            if self._undiscovered and not self._undiscovered.keys().isdisjoint(state.minds[team].perceived.keys()):
                self._discover(team, members)

    def _discover(self, team: str, members: list[Creature]) -> None:
        perceived = self.state.minds[team].perceived
        for npc in self._undiscovered.values():
            if npc.id in perceived and npc.hp and any(pc.is_pc and sees(self, pc, npc) for pc in members):
                self.rouse(npc)

    def make_public(self) -> None:
        """Let spectators see all of the latest event."""
        self.events[-1].shown[PUBLIC] = self.events[-1].facts

    def _look_for_spectators(self, commons: Commons) -> None:
        self.events += [Event(kind, facts, {PUBLIC: facts}) for kind, facts in observe(self, commons, scene_of(self))]
        self.in_the_open = commons.knowledge.perceived

    def fought(self, attacker: Creature, target: Creature) -> None:
        Fight.fought(self, attacker, target)
        if attacker.is_pc and not target.is_pc and attacker.side == attacker.team != target.side:
            self.rouse(target)
            inspiration.note_fight(self.state, attacker, target)

    def _count_holds(self) -> bool:
        """Gives whether any flag is carried, or was until now."""
        state, carried = self.state, False
        for flag in state.flags.values():
            if flag.carrier is None and flag.held_since is None:
                continue
            pc, carried = self.creatures[flag.carrier] if flag.carrier else None, True
            if pc is None or not pc.is_pc or pc.side != pc.team or not self.variant.holds(self, pc, flag):
                flag.held_since, flag.turns_held = None, 0
            elif flag.held_since is None:
                flag.held_since = state.turn
        if state.order and not self.over and (winner := self.variant.winner(self)):
            self.decide(Result(winner, "objective"))
        return carried

    def eliminated(self, pc: Creature) -> None:
        self.variant.eliminated(self, pc)

    def rouse(self, creature: Creature) -> None:
        if self.state.order and not creature.alert:
            super().rouse(creature)
            self._undiscovered = {key: other for key, other in self._undiscovered.items() if other is not creature}
            order.join(self, self.state, creature)

    def _look_for_flags(self, team: str) -> None:
        state, intel = self.state, self.state.intel[team]
        for flag in state.flags.values():
            holder = flag.carrier and self.creatures[flag.carrier].side
            now: FlagNews = (flag.square, holder, None if flag.held_since is None else flag.turns_held)
            if now == (known := intel.flags[flag.id]):
                continue
            sight, bit = self.sight[team], self.board.bit
            if not (self._flags_visible or sight & bit[flag.square]):
                if known[0] is None or not sight & bit[known[0]]:
                    continue
                now = (None, None, None)
            intel.flags[flag.id] = now
            witnessed = flag.carrier in state.minds[team].perceived if flag.carrier else sight & bit[flag.square]
            news = now[1] != known[1] and not witnessed
            self.tell_only([team], "flag-seen", flag=flag.id, square=now[0], holder=now[1], news=news)

    def _look_for_treasures(self, team: str) -> None:
        emptied = self.state.intel[team].emptied
        for index in self._taken:
            if index not in emptied and self.sight[team] & self.board.bit[self.state.treasures[index].square]:
                emptied.append(index)


def contest_of(fight: Fight) -> Contest:
    """Hooks and actions are handed a fight. Those of this package only ever run in a contest."""
    assert isinstance(fight, Contest)
    return fight
