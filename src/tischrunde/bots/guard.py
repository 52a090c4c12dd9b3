"""Plays the NPCs: each fights the nearest enemy that it perceives, and goes looking where it last saw one."""

from collections.abc import Iterator

from tischrunde.bots import gifts
from tischrunde.bots.fighter import Fighter
from tischrunde.bots.situation import Situation
from tischrunde.bots.travel import advance, next_to, route
from tischrunde.ctf.viewing.views import Figure
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.content.traits.powers import UsePower
from tischrunde.grid.squares import SQUARE_FEET, block, feet_between, feet_between_blocks

_PURSUIT_FEET = 60
_PLACES_TRIED = 6


class Guard(Fighter):
    def wishes(self, situation: Situation) -> Iterator[Action]:
        view, board = situation.view, situation.view.board
        yield from situation.rearm()
        if situation.gifted:
            yield from gifts.preparations(situation)
        if situation.can_act:
            if situation.enemies and situation.would_close_in(situation.enemies[0]):
                yield from _close_in(situation, situation.enemies[0])
            for enemy in situation.enemies:
                yield from situation.attacks(enemy)
        elif not situation.own.budget.dashes:
            return
        if situation.enemies:
            if "aggressive" in situation.own.sheet.features:
                yield UsePower("aggressive", situation.enemies[0].id)
            if situation.me.span > 1 and situation.can_act:
                yield from _close_in(situation, situation.enemies[0])
            goals = next_to(board, *situation.enemies[0].squares)
        else:
            goals = board.mask(
                square
                for creature, (square, health) in view.last_seen.items()
                if creature in view.pcs and health not in ("down", "out")
                if feet_between(square, situation.square) <= _PURSUIT_FEET
            )
        if goals and (path := route(situation, goals)):
            yield from advance(situation, path, hurry=bool(situation.enemies))


def _close_in(situation: Situation, enemy: Figure) -> Iterator[Action]:
    """To the nearest place from which all of its space fits next to the enemy."""
    if SQUARE_FEET < situation.feet_to(enemy) <= situation.own.movement + SQUARE_FEET:
        board, span = situation.view.board, situation.me.span
        near = board.unmask(board.around(enemy.square, span + enemy.span) & board.walkable)
        beside = (s for s in near if feet_between_blocks(s, span, enemy.square, enemy.span) == SQUARE_FEET)
        safe = [corner for corner in beside if situation.own.flies or board.lava.isdisjoint(block(corner, span))]
        yield from map(Move, sorted(safe, key=lambda corner: board.feet(corner, situation.square))[:_PLACES_TRIED])
