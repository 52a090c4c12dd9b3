"""Goes straight for the objective and hits what is in its way."""

from collections.abc import Iterator

from tischrunde.bots.fighter import Fighter, Situation
from tischrunde.core.decision import Answer
from tischrunde.ctf.flags import PickUpFlag
from tischrunde.ctf.spoils import TakeTreasure
from tischrunde.ctf.views import FlagSighting
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.basic import Dash
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.gear import Drink
from tischrunde.fifth.actions.grapple import Escape
from tischrunde.fifth.actions.move import Move, StandUp
from tischrunde.fifth.content.class_features import LayHands
from tischrunde.fifth.items import POTIONS
from tischrunde.fifth.prompts import Choose, CreatureDecision
from tischrunde.fifth.spell import SPELLS
from tischrunde.grid.squares import SQUARE_FEET, Square, feet_between

_IN_THE_WAY_FEET = 30
_CLOSE_BY_FEET = 15


class Rusher(Fighter):
    def wishes(self, situation: Situation) -> Iterator[Action]:
        view, me, own = situation.view, situation.me, situation.own
        carried = [flag for flag in view.flags.values() if flag.carrier == me.id]
        if "prone" in me.conditions:
            yield StandUp()
        if "grappled" in me.conditions:
            yield from (Escape(enemy.id) for enemy in situation.enemies)
        for flag in self._wanted_here(situation):
            yield PickUpFlag(flag.id)
            if own.movement < own.speed // 2:
                yield Dash()
                return
            yield from situation.free_a_hand()
        if me.square in view.treasures and own.budget.interaction:
            yield TakeTreasure()
        yield from self._heal(situation)

        goals = self._goals(situation, carried)
        arrived = goals & view.board.bit[me.square]
        if situation.can_act and (arrived or not carried):
            yield from self._fight(situation)
        if not arrived and (own.movement or situation.can_act):
            engaged = not carried and any(e.is_pc and situation.feet_to(e) <= SQUARE_FEET for e in situation.enemies)
            if not engaged and (path := situation.route(goals)):
                yield from situation.advance(path, hurry=True)
                yield from self._pass_over(situation, path[-1])
        if situation.can_act:
            for enemy in situation.enemies:
                yield from situation.attacks(enemy)

    def reply(self, situation: Situation, decision: CreatureDecision) -> Answer:
        if decision.topic == "pass-flag" and any(self._wanted_here(situation)):
            return Choose("yes")
        return super().reply(situation, decision)

    def _wanted_here(self, situation: Situation) -> Iterator[FlagSighting]:
        view = situation.view
        for flag in view.flags.values():
            at_home = flag.id == view.side and flag.square in view.hqs[view.side]
            if flag.square == situation.square and flag.holder is None and not at_home:
                yield flag

    def _goals(self, situation: Situation, carried: list[FlagSighting]) -> int:
        """Home with a flag; otherwise to the nearest flag that the team lacks; otherwise to the team's carrier."""
        view, board = situation.view, situation.view.board
        home, own_flag = view.hqs[view.side], view.flags[view.side]
        if carried and own_flag not in carried and own_flag.square and own_flag.square in home:
            return board.mask(home) & board.around(own_flag.square, 1)
        if carried and (own_flag in carried or not self._must_fetch(situation, own_flag)):
            return board.mask(home)
        goals = 0
        for flag in view.flags.values():
            safe = flag.holder == view.side or (flag is own_flag and flag.holder is None and flag.square in home)
            if flag.square and not safe:
                goals |= board.mask(board.steps[flag.square]) if flag.holder else board.bit[flag.square]
        escorted = (flag.square for flag in view.flags.values() if flag.holder == view.side and flag.square)
        return (
            goals or board.mask(step for square in escorted for step in board.steps[square]) or self._search(situation)
        )

    def _must_fetch(self, situation: Situation, own_flag: FlagSighting) -> bool:
        """A carrier goes after the own flag only if nobody else can, or it lies close by and a hand can be freed."""
        alone = sum(friend.hp > 0 for friend in situation.view.own.values()) == 1
        if own_flag.holder or own_flag.square is None:
            return alone and own_flag.holder != situation.view.side
        has_hand = situation.own.free_hands or situation.own.weapons
        return bool(has_hand) and (alone or feet_between(own_flag.square, situation.square) <= _CLOSE_BY_FEET)

    def _search(self, situation: Situation) -> int:
        """With no flag known anywhere, walk from one enemy HQ to the next and home again."""
        view = situation.view
        hqs = list(view.hqs.values())
        return view.board.mask(hqs[view.round // 8 % len(hqs)])

    def _fight(self, situation: Situation) -> Iterator[Action]:
        carriers = {flag.carrier for flag in situation.view.flags.values()}
        for enemy in sorted(situation.enemies, key=lambda enemy: enemy.id not in carriers):
            if enemy.id in carriers or situation.feet_to(enemy) <= _IN_THE_WAY_FEET:
                yield from situation.rearm()
                yield from situation.attacks(enemy)

    def _heal(self, situation: Situation) -> Iterator[Action]:
        own = situation.own
        for friend, insight in situation.view.own.items():
            if insight.life in ("dying", "stable"):
                yield from (Cast(spell, (friend,)) for spell in own.sheet.spells if SPELLS[spell].does == "heal")
                if "lay-on-hands" in own.resources:
                    yield LayHands(friend, own.resources["lay-on-hands"][0])
        if own.hp * 2 <= own.max_hp:
            yield from (Drink(item) for item in own.pack if item in POTIONS and POTIONS[item].heals)

    def _pass_over(self, situation: Situation, goal: Square) -> Iterator[Action]:
        """A flag under a fallen creature or a friend can only be taken in passing."""
        board, own = situation.view.board, situation.own
        flag_there = any(flag.square == goal and flag.holder is None for flag in situation.view.flags.values())
        if flag_there and goal in board.steps[situation.square] and any(o.square == goal for o in situation.others):
            yield from situation.free_a_hand()
            if own.movement >= own.speed // 2 + 3 * SQUARE_FEET and own.free_hands:
                yield Move(path=(goal, situation.square))
            else:
                yield Dash()
