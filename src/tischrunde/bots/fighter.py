"""What the rusher and the NPCs share: each turn is a list of wishes, and the first legal one is played."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import lru_cache

from tischrunde.bots.base import Bot
from tischrunde.core.decision import Answer
from tischrunde.ctf.views import Figure, Insight, View
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.basic import Dash
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.doors import Force, Open, PickLock
from tischrunde.fifth.actions.gear import Drop, PickUp, Stow
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.decisions import Pass, TurnDecision
from tischrunde.fifth.items import UNARMED, WEAPONS
from tischrunde.fifth.prompts import Choose, CreatureDecision
from tischrunde.fifth.spell import SPELLS
from tischrunde.fifth.state import PortalLook
from tischrunde.fifth.terms import modifier
from tischrunde.grid.board import Board
from tischrunde.grid.routes import Tolls, router_for
from tischrunde.grid.squares import SQUARE_FEET, Square, feet_between


class Fighter(Bot):
    def answer(self, view: View, decision: CreatureDecision) -> Answer:
        if not isinstance(decision, TurnDecision):
            return self.reply(Situation(view, decision.creature), decision)
        own = view.own[decision.creature]
        if not own.movement and not _can_act(own):
            return Pass()
        wishes = self.wishes(Situation(view, decision.creature))
        return next((wish for wish in wishes if decision.refusal(wish) is None), Pass())

    @abstractmethod
    def wishes(self, situation: "Situation") -> Iterator[Action]: ...

    def reply(self, situation: "Situation", decision: CreatureDecision) -> Answer:
        """Takes the first thing on offer: it rolls, reacts and spends dice. Flags are picked up on purpose only."""
        if decision.topic == "pass-flag":
            return Choose("no")
        offer = next(offer for offer in decision.offers() if offer.refusal is None)
        return offer.aim.fill(offer.answer, offer.aim.choices[0]) if offer.aim else offer.answer


class Situation:
    """One creature's reading of its side's view."""

    def __init__(self, view: View, creature: str) -> None:
        self.view, self.me, self.own = view, view.figures[creature], view.own[creature]
        self.square, self.can_act = self.me.square, _can_act(self.own)
        self.others = [figure for figure in view.figures.values() if figure is not self.me and figure.health != "out"]
        standing = [other for other in self.others if other.side != view.side and other.health != "down"]
        self.enemies = sorted(standing, key=lambda enemy: ("asleep" in enemy.conditions, self.feet_to(enemy)))
        """Those who are awake first, then the nearest."""

    def feet_to(self, other: Figure) -> int:
        return feet_between(self.square, other.square)

    def attacks(self, enemy: Figure) -> Iterator[Action]:
        """The most damaging first. A ranged attack next to an enemy, or at long range, counts for less."""
        own, feet = self.own, self.feet_to(enemy)
        crowded = 0.5 if self.feet_to(self.enemies[0]) <= SQUARE_FEET else 1
        rated: list[tuple[float, Action]] = []
        for weapon in (WEAPONS[name] for name in (*own.weapons, *own.pack, UNARMED.id) if name in WEAPONS):
            abilities = ("str", "dex") if "finesse" in weapon.properties else ("str",) if weapon.reach else ("dex",)
            worth = weapon.damage.mean + max(modifier(own.scores[ability]) for ability in abilities)
            if feet <= weapon.reach:
                rated.append((worth, Attack(enemy.id, weapon.id)))
            elif weapon.range and feet <= weapon.range[0]:
                rated.append((worth * crowded, Attack(enemy.id, weapon.id)))
        for spell in map(SPELLS.__getitem__, own.sheet.spells):
            affordable = not spell.level or own.resources.get(f"slot-{spell.level}", (0, 0))[0]
            if spell.dice and spell.damage_type and spell.aim == "creature" and feet <= spell.range and affordable:
                worth = spell.dice.mean * (spell.targets if spell.repeats else 1)
                if not spell.level or enemy.is_pc:
                    rated.append((worth * (crowded if spell.attack == "ranged" else 1), Cast(spell.id, (enemy.id,))))
        for _, action in sorted(rated, key=lambda entry: -entry[0]):
            yield action
            # Hands that are full of the wrong weapon are the usual reason why that was refused.
            if isinstance(action, Attack) and action.weapon in own.pack and own.budget.interaction and own.weapons:
                needed = 1 + ("two-handed" in WEAPONS[action.weapon].properties)
                if own.free_hands < needed <= own.free_hands + len(own.weapons) and feet <= SQUARE_FEET:
                    yield Drop(own.weapons[0])

    def rearm(self) -> Iterator[Action]:
        if not self.own.weapons and self.own.budget.interaction and self.own.free_hands:
            yield from (PickUp(item) for item, square in self.view.dropped if feet_between(square, self.square) <= 5)

    def free_a_hand(self) -> Iterator[Action]:
        if not self.own.free_hands and self.own.weapons:
            yield (Stow if self.own.budget.interaction else Drop)(self.own.weapons[0])

    def route(self, goals: int) -> list[Square] | None:
        """Round enemies if that is possible, otherwise up to them. `goals` is a mask of the board."""
        view, board = self.view, self.view.board
        home = _mask_of(board, view.hqs.get(view.side, frozenset()))
        tolls = _tolls(board, tuple(view.portals), home, bool(home & board.bit[self.square]))
        taken = board.mask(other.square for other in self.others)
        hostile = board.mask(enemy.square for enemy in self.enemies)
        router, free_goals = router_for(board), goals & ~taken or goals
        path = router.route(self.square, free_goals, tolls, hostile & ~free_goals, taken)
        return router.route(self.square, free_goals, tolls, 0, taken) if path is None else path

    def advance(self, path: list[Square], hurry: bool) -> Iterator[Action]:
        """Walk as far as possible, get through a door that is next, and dash if in a `hurry`."""
        view, own, steps = self.view, self.own, self.view.board.steps
        taken = {other.square for other in self.others}
        hostile = {enemy.square for enemy in self.enemies}
        start, spent, stops, out_of_breath = self.square, 0, [], False
        for count, square in enumerate(path, 1):
            portal = steps[start][square]
            if portal is not None and view.portals[portal] in ("closed", "locked"):
                if count == 1:
                    yield from self._get_through(view.board.portals[portal].id)
                break
            slow = square in taken or square in view.board.difficult
            spent += SQUARE_FEET * (1 + slow + (portal is not None and view.board.portals[portal].is_window))
            out_of_breath = spent > own.movement
            if out_of_breath or square in hostile:
                break
            if square not in taken:
                stops.append(count)
            start = square
        yield from (Move(path=tuple(path[:count])) for count in reversed(stops))
        if hurry and out_of_breath and own.speed:
            yield Dash()

    def _get_through(self, portal: str) -> Iterator[Action]:
        yield Open(portal)
        if "thieves-tools" in self.own.pack:
            yield PickLock(portal)
        yield Force(portal)


def _can_act(own: Insight) -> bool:
    return own.budget.action or own.budget.quick_action or own.budget.attacks > 0


_mask_of = lru_cache(maxsize=64)(Board.mask)


@lru_cache(maxsize=1_000)
def _tolls(board: Board, looks: tuple[PortalLook, ...], home: int, at_home: bool) -> Tolls:
    """What each portal is worth in squares of detour: little if it can simply be opened, much if it must be broken."""
    tolls = []
    for portal, look, beside in zip(board.portals, looks, board.beside_mask, strict=True):
        opens = (at_home and beside & home) if portal.is_window else (look == "closed" or beside & home)
        tolls.append(portal.is_window + (0 if look in ("open", "broken") else 1 if opens else 10))
    return tolls
