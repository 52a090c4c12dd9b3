"""Plays the NPCs: each fights the nearest enemy that it perceives, and goes looking where it last saw one."""

from collections.abc import Iterator

from tischrunde.bots.fighter import Fighter
from tischrunde.bots.situation import Situation
from tischrunde.bots.travel import advance, next_to, route
from tischrunde.fifth.action import Action
from tischrunde.grid.squares import feet_between

_PURSUIT_FEET = 60


class Guard(Fighter):
    def wishes(self, situation: Situation) -> Iterator[Action]:
        view, board = situation.view, situation.view.board
        yield from situation.rearm()
        if situation.can_act:
            for enemy in situation.enemies:
                yield from situation.attacks(enemy)
        elif not situation.own.budget.dashes:
            return
        if situation.enemies:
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
