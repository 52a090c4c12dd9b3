"""A fight over flags: it also tracks flags, treasures, the discovery of NPCs and who has fought them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tischrunde.core.dice import Dice
from tischrunde.ctf import inspiration, order
from tischrunde.ctf.fields import squares_of
from tischrunde.ctf.state import MatchState
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.senses import sees
from tischrunde.grid.squares import SQUARE_FEET, Square, feet_between

if TYPE_CHECKING:
    from tischrunde.ctf.scenario import Scenario


class Contest(Fight):
    state: MatchState

    def __init__(self, scenario: Scenario, state: MatchState, dice: Dice) -> None:
        super().__init__(state, scenario.map.board, dice)
        self.scenario = scenario
        self.hqs = {team: frozenset(squares_of(scenario.map.hqs[index].area)) for team, index in state.hqs.items()}
        self.pcs = [creature for creature in self.creatures.values() if creature.is_pc]
        self._undiscovered = [creature for creature in self.creatures.values() if not creature.alert]

    def at_home(self, creature: Creature) -> bool:
        """In its own HQ, within one square of its own flag."""
        flag = self.state.flags[creature.side]
        return creature.square in self.hqs[creature.side] and feet_between(creature.square, flag.square) <= SQUARE_FEET

    def place(self, creature: Creature, square: Square) -> None:
        if creature.burdens:
            for flag in self.state.flags.values():
                if flag.carrier == creature.id:
                    flag.square = square
        super().place(creature, square)

    def look(self, mover: Creature | None = None) -> None:
        super().look(mover)
        for team, members in self.members.items():
            self._look_for_flags_and_treasures(team)
            perceived = self.state.minds[team].perceived
            for npc in self._undiscovered:
                if npc.id in perceived and any(pc.is_pc and sees(self, pc, npc) for pc in members):
                    self._discover(npc)

    def fought(self, attacker: Creature, target: Creature) -> None:
        super().fought(attacker, target)
        if attacker.is_pc and not target.is_pc:
            self._discover(target)
            inspiration.note_fight(self.state, attacker, target)

    def _discover(self, npc: Creature) -> None:
        if self.state.order and not npc.alert:
            npc.alert = True
            self._undiscovered = [other for other in self._undiscovered if other is not npc]
            order.join(self, self.state, npc)

    def _look_for_flags_and_treasures(self, team: str) -> None:
        state, intel, sight, bit = self.state, self.state.intel[team], self.sight[team], self.board.bit
        for flag in state.flags.values():
            known = intel.flags[flag.id]
            now: tuple[Square | None, str | None] = (flag.square, flag.carrier and self.creatures[flag.carrier].side)
            if now == known:
                continue
            if not (self.scenario.options.flags_visible or sight & bit[flag.square]):
                if known[0] is None or not sight & bit[known[0]]:
                    continue
                now = (None, None)
            intel.flags[flag.id] = now
            witnessed = flag.carrier in state.minds[team].perceived if flag.carrier else sight & bit[flag.square]
            news = now[1] != known[1] and not witnessed
            self.tell_only([team], "flag-seen", flag=flag.id, square=now[0], holder=now[1], news=news)
        for index, treasure in enumerate(state.treasures):
            if treasure.taken and index not in intel.emptied and sight & bit[treasure.square]:
                intel.emptied.append(index)


def contest_of(fight: Fight) -> Contest:
    """Hooks and actions are handed a fight. Those of this package only ever run in a contest."""
    assert isinstance(fight, Contest)
    return fight
