"""Resting by the own flag: each idle turn earns a Hit Die."""

from collections.abc import Iterator

from tischrunde.core.decision import Flow, answer
from tischrunde.core.text import Text
from tischrunde.ctf.contest import contest_of
from tischrunde.fifth.action import Action
from tischrunde.fifth.combat.rests import HIT_DICE, long_rest, short_rest, spend_hit_die
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.decisions import Pass
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.fight import Fight

_SETTLED = "settled"
"""The key in `last_used` for the last turn that a PC began in a position to rest."""


class RestRules(Effect, kind="rest-rules"):
    """Every PC in a match has this."""

    label = Text("Resting")

    def shape(self, me: Creature) -> None:
        me.resources[HIT_DICE] = (me.own_sheet or me.sheet).level

    def actions(self, fight: Fight, me: Creature) -> Iterator[Action]:
        if not contest_of(fight).hqs[me.team].isdisjoint(me.squares):
            yield Rest()

    def turn_started(self, fight: Fight, me: Creature) -> None:
        if me.conscious and me.side == me.team and contest_of(fight).at_home(me):
            me.last_used[_SETTLED] = fight.state.turn

    def turn_ended(self, fight: Fight, me: Creature) -> Flow[None]:
        if me.last_used.get(_SETTLED) == fight.state.turn and Rest().unavailable(fight, me) is None:
            fight.tell("rest", me)
            spend_hit_die(fight, me)
            spent, level = me.spent[HIT_DICE], me.resources[HIT_DICE]
            if spent == (level + 1) // 2 and spent < level:
                short_rest(fight, me)
            if spent == level:
                long_rest(fight, me)
        yield from ()


@answer("rest")
class Rest(Pass):
    """Ending an idle turn at home rests in any case. This offer says so, or says what is missing."""

    label = Text("Rest")
    hint = Text("End the turn and roll a Hit Die. Half of your dice make a short rest, all of them a long rest.")
    group = "objective"

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        if me.last_used.get(_SETTLED) != fight.state.turn or not me.conscious or not contest_of(fight).at_home(me):
            return Text("Begin and end the turn in your HQ, next to your own flag.")
        if me.budget.moved or me.budget.acted:
            return Text("Resting takes a whole turn without movement, action or bonus action.")
        return None
