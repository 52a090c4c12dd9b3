"""Goes straight for the objective and hits what is in its way. The variant's errands say what the objective is."""

from collections.abc import Iterator

from tischrunde.bots import talents
from tischrunde.bots.fighter import Fighter
from tischrunde.bots.situation import Situation
from tischrunde.bots.travel import advance, mask_of, next_to, route
from tischrunde.core.decision import Answer
from tischrunde.ctf.rules.flags import DropFlag, PickUpFlag
from tischrunde.ctf.rules.spoils import TakeTreasure
from tischrunde.ctf.variants import Errand, variants
from tischrunde.ctf.viewing.views import View
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.basic import Dash
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.gear import Drink
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.content.features.paladin import LayHands
from tischrunde.fifth.equipment.items import POTIONS
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.fifth.prompts import Choose, CreatureDecision
from tischrunde.fifth.terms import Life
from tischrunde.grid.squares import SQUARE_FEET, Square, feet_between

_IN_THE_WAY_FEET = 30
_CLOSE_BY_FEET = 15
_ROUNDS_TO_A_PLACE = 6


class Rusher(Fighter):
    def wishes(self, situation: Situation) -> Iterator[Action]:
        view, me, own = situation.view, situation.me, situation.own
        errands = _open_errands(situation)
        carried = [errand for errand in errands if view.flags[errand.flag].carrier == me.id] if errands else []
        for errand in carried:
            if not errand.hold and me.square in errand.to:
                yield from (
                    DropFlag(errand.flag, square) for square in view.board.steps[me.square] if square in errand.to
                )
        for flag in _lying_here(situation, errands) if errands else ():
            yield PickUpFlag(flag)
            if own.movement < own.speed // 2:
                yield Dash()
                return
            yield from situation.free_a_hand()
        if own.budget.interaction and me.square in view.treasures:
            yield TakeTreasure()
        if own.hp * 2 <= own.max_hp or own.sheet.spells or "lay-on-hands" in own.sheet.features:
            yield from _heal(situation)

        if situation.can_act and (not carried or _stands_on(situation, _goals(situation, errands, carried))):
            yield from _fight(situation)
        if own.budget.attacked and talents.may_follow_up(own):
            yield from talents.after_blows(situation)
        stays = own.budget.acted and not carried and _engaged(situation)
        goals = 0 if stays else _goals(situation, errands, carried)
        if not stays and not _stands_on(situation, goals) and (path := route(situation, goals)) is not None:
            yield from advance(situation, path, hurry=True)
            yield from _pass_over(situation, path[-1]) if path else ()
            yield from talents.hurry(situation)
        if situation.can_act:
            for enemy in situation.enemies:
                yield from situation.attacks(enemy)

    def reply(self, situation: Situation, decision: CreatureDecision) -> Answer:
        if decision.topic == "pass-flag" and any(_lying_here(situation, _open_errands(situation))):
            return Choose("yes")
        if (
            decision.topic == "down"
            and variants()[situation.view.variant].concedes
            and situation.own.life is not Life.DYING
        ):
            return Choose("concede")
        return super().reply(situation, decision)


def _stands_on(situation: Situation, goals: int) -> bool:
    return bool(goals & situation.view.board.bit[situation.square]) and not situation.own.clinging


def _engaged(situation: Situation) -> bool:
    for enemy in situation.enemies:  # noqa: SIM110  (a generator costs more than the loop)
        if enemy.is_pc and situation.feet_to(enemy) <= SQUARE_FEET:
            return True
    return False


def _open_errands(situation: Situation) -> list[Errand]:
    """All but those whose flag already lies where it belongs. Only PCs run errands."""
    view = situation.view
    errands = variants()[view.variant].errands(view) if situation.me.is_pc else []
    flags = view.flags
    return [e for e in errands if e.hold or flags[e.flag].holder or flags[e.flag].square not in e.to]


def _lying_here(situation: Situation, errands: list[Errand]) -> Iterator[str]:
    for errand in errands:
        flag = situation.view.flags[errand.flag]
        if flag.square == situation.square and flag.holder is None:
            yield flag.id


def _goals(situation: Situation, errands: list[Errand], carried: list[Errand]) -> int:
    """Those of its errands, otherwise a fight."""
    view = situation.view
    goals = _goals_of_errands(situation, errands, carried) if errands else 0
    if goals or carried:
        return goals
    for enemy in situation.enemies:
        if enemy.side in view.hqs:
            goals |= next_to(view.board, *enemy.squares)
    return goals or _meeting_place(view)


def _goals_of_errands(situation: Situation, errands: list[Errand], carried: list[Errand]) -> int:
    """Where a carried flag belongs, otherwise the nearest flag that the team lacks."""
    view, board = situation.view, situation.view.board
    lacking = [view.flags[errand.flag] for errand in errands if view.flags[errand.flag].holder != view.side]
    if carried:
        lacking = [
            flag for flag in lacking if flag.id == view.side and _must_fetch(situation, flag.square, flag.holder)
        ]
    goals = 0
    for flag in lacking:
        if flag.square:
            goals |= next_to(board, flag.square) if flag.holder else board.bit[flag.square]
    if goals or carried:
        return goals or mask_of(board, carried[0].to)
    # With nothing to fetch: to whoever else carries a flag, an enemy for preference.
    for enemies_only in (True, False):
        for flag in view.flags.values():
            if flag.square and flag.holder and (flag.holder != view.side or not enemies_only):
                goals |= next_to(board, flag.square)
        if goals:
            break
    return goals


def _must_fetch(situation: Situation, square: Square | None, holder: str | None) -> bool:
    """A carrier goes after the own flag only if nobody else can, or it lies close by and a hand can be freed."""
    alone = sum(friend.hp > 0 for friend in situation.view.own.values()) == 1
    if holder or square is None:
        return alone
    has_hand = situation.own.free_hands or situation.own.weapons
    return bool(has_hand) and (alone or feet_between(square, situation.square) <= _CLOSE_BY_FEET)


def _meeting_place(view: View) -> int:
    """The middle of the map, then each HQ in turn. All teams keep the same timetable, so they find each other."""
    board = view.board
    middle = board.around((board.width // 2, board.height // 2), 2) & (1 << board.width * board.height) - 1
    places = [middle, *(mask_of(board, hq) for hq in view.hqs.values())]
    return places[view.round // _ROUNDS_TO_A_PLACE % len(places)]


def _fight(situation: Situation) -> Iterator[Action]:
    if not (enemies := situation.enemies):
        return
    carriers = [flag.carrier for flag in situation.view.flags.values() if flag.carrier]
    for enemy in sorted(enemies, key=lambda enemy: enemy.id not in carriers) if carriers else enemies:
        if enemy.id in carriers or situation.feet_to(enemy) <= _IN_THE_WAY_FEET:
            if "rage" in situation.own.sheet.features:
                yield from talents.before_blows(situation, enemy)
            if not situation.own.weapons:
                yield from situation.rearm()
            yield from situation.attacks(enemy)


def _heal(situation: Situation) -> Iterator[Action]:
    own = situation.own
    for friend in situation.others:
        down = friend.health == "down" and friend.side == situation.me.side
        if down and situation.view.own[friend.id].life is not Life.DEAD:
            yield from (Cast(spell, (friend.id,)) for spell in own.sheet.spells if SPELLS[spell].does == "heal")
            if "lay-on-hands" in own.resources:
                yield LayHands(friend.id, own.resources["lay-on-hands"][0])
    if own.hp * 2 <= own.max_hp:
        yield from talents.recover(situation)
        yield from (Drink(item) for item in own.pack if item in POTIONS and POTIONS[item].heals)


def _pass_over(situation: Situation, goal: Square) -> Iterator[Action]:
    """A flag under a fallen creature or a friend can only be taken in passing."""
    board, own = situation.view.board, situation.own
    flag_there = any(flag.square == goal and flag.holder is None for flag in situation.view.flags.values())
    if flag_there and goal in board.steps[situation.square] and any(o.square == goal for o in situation.others):
        yield from situation.free_a_hand()
        if own.movement >= own.speed // 2 + 3 * SQUARE_FEET and own.free_hands:
            yield Move(path=(goal, situation.square))
        else:
            yield Dash()
