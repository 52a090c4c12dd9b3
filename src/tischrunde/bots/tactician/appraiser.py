"""Matches the entries of a menu with the creatures in sight."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from tischrunde.bots.situation import Situation
from tischrunde.bots.tactician.aiming import Stake, best_centre, best_direction
from tischrunde.bots.tactician.menu import Entry, Menu
from tischrunde.bots.tactician.threats import Threat, threat, usual_damage
from tischrunde.bots.tactician.worth import harm_worth, takes_hold
from tischrunde.core.decision import Aim
from tischrunde.ctf.rehearsal.deeds import Deed, Harm
from tischrunde.ctf.viewing.views import Figure
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.state import closed_mask
from tischrunde.fifth.terms import NPCS, Cost
from tischrunde.grid.squares import SQUARE_FEET, Square, feet_between

_FRIENDLY_FIRE = 1.5
"""Harm to a friend counts more than the same harm to an enemy."""
_NPC_WEIGHT = 0.5
_A_THROW, _THE_LAST_THROW = 0.5, 3


@dataclass(slots=True)
class Option:
    worth: float
    """In expected hit points, net of what it spends."""
    target: str
    feet: int
    """From how far it works."""
    entry: Entry
    picks: tuple[Any, ...]

    @property
    def cost(self) -> Cost:
        return self.entry.deed.cost

    @property
    def action(self) -> Action:
        """The action, or the step that must come before it."""
        deed = self.entry.deed
        return self.entry.first or (Aim(deed.aim, ()).fill(deed.action, *self.picks) if deed.aim else deed.action)


class Foe(NamedTuple):
    figure: Figure
    guess: Threat
    weight: float
    feet: int
    in_line: bool


class Appraiser:
    def __init__(self, situation: Situation, weights: Mapping[str, float], slack: int) -> None:
        view, me = situation.view, situation.me
        self.situation, self.weights, self.slack, self.board = situation, weights, slack, view.board
        self.square, self.feet_to, self.shut = me.square, situation.feet_to, closed_mask(view.portals)
        self.lines = view.board.sight.clear_from(me.square, self.shut, me.altitude, 0)
        self.level = situation.own.sheet.level or 1
        self.friends = [other for other in situation.others if other.side == me.side]
        self.standing = [friend for friend in self.friends if friend.health != "down"]
        self.allies = usual_damage(self.level) * min(len(self.standing), 1.5)
        self.crowded = False
        self.foes: list[Foe] = []
        for enemy in situation.enemies:
            guess, feet = threat(situation, enemy), self.feet_to(enemy)
            weight = weights.get(enemy.id, _NPC_WEIGHT if enemy.side == NPCS else 1)
            self.foes.append(Foe(enemy, guess, weight, feet, self.in_line(enemy)))
            if feet <= SQUARE_FEET and guess.damage:
                self.crowded = True
        self.found: list[Option] = []

    def in_line(self, other: Figure) -> bool:
        return bool(self.lines & self.board.bit[other.square] or other.altitude or other.span > 1)

    def surcharge(self, deed: Deed) -> float:
        """For giving up the spell that it concentrates on."""
        return 4 * usual_damage(self.level) if deed.concentrates and self.situation.own.concentration else 0

    def add_blows(self, menu: Menu, marked: str) -> None:
        situation, slack, allies, found = self.situation, self.slack, self.allies, self.found
        my_edge = threat(situation, situation.me).edge if situation.me.conditions else 0
        for enemy, guess, weight, feet, in_line in self.foes:
            if not weight or not (in_line or slack):
                continue
            beset, nearest = None, feet - slack
            for entry in menu.blows:
                deed = entry.marked if enemy.id == marked and entry.marked else entry.deed
                harm = deed.harm
                if harm is None or (nearest > deed.long_feet and deed.aim):
                    continue
                price, within, times = entry.price, deed.feet, entry.times
                if deed.concentrates:
                    price += self.surcharge(deed)
                if harm.bonus is None:
                    worth = harm_worth(harm, guess, allies)
                else:
                    if deed.reach and nearest <= deed.reach:
                        edge, within = my_edge + guess.struck, deed.reach
                    else:
                        edge = my_edge + guess.shot - (self.crowded or nearest > within)
                        within = deed.long_feet if nearest > within else within
                        if deed.reach:
                            price, times = price + self._throwing(deed, menu), 1
                    if harm.beset and beset is None:
                        beset = any(feet_between(f.square, enemy.square) <= SQUARE_FEET for f in self.standing)
                    worth = harm_worth(harm, guess, allies, edge, bool(harm.beset and beset), times)
                if (worth := worth * weight - price) > 0:
                    if deed.aim == "square":
                        self._add_on_square(entry, enemy, worth)
                    else:
                        found.append(Option(worth, enemy.id, within, entry, (enemy.id,)))
        for entry in menu.blows:
            if entry.deed.most > 1:
                self.add_together(entry, [option for option in found if option.entry is entry])

    def add_together(self, entry: Entry, singles: list[Option]) -> None:
        """The price is paid once."""
        figures = self.situation.view.figures
        near = [one for one in singles if self.feet_to(figures[one.target]) <= one.feet]
        best = sorted(near, key=lambda option: -option.worth)[: entry.deed.most]
        if len(best) > 1:
            worth = sum(one.worth for one in best) + (entry.price + self.surcharge(entry.deed)) * (len(best) - 1)
            self.found.append(Option(worth, best[0].target, best[0].feet, entry, tuple(one.target for one in best)))

    def _throwing(self, deed: Deed, menu: Menu) -> float:
        action, own = deed.action, self.situation.own
        if not isinstance(action, Attack):
            return 0
        last = action.weapon == menu.main and own.pack.get(menu.main, 0) + own.weapons.count(menu.main) < 2
        return _THE_LAST_THROW if last else _A_THROW

    def _add_on_square(self, entry: Entry, enemy: Figure, worth: float) -> None:
        deed, board, square = entry.deed, self.board, enemy.square
        if self._in_zone(entry.deed.harm, enemy):
            return
        if deed.beside:
            taken = {other.square for other in self.situation.view.figures.values()}
            free = [at for at in board.steps[square] if at not in taken and self.lines & board.bit[at]]
            if not free:
                return
            square = max(
                free, key=lambda at: (-(feet_between(at, self.square) > deed.feet), self._clear_of_friends(at))
            )
        self.found.append(Option(worth, enemy.id, deed.feet, entry, (square,)))

    def _clear_of_friends(self, square: Square) -> int:
        return min(feet_between(square, friend.square) for friend in (self.situation.me, *self.friends))

    def _in_zone(self, harm: Harm | None, enemy: Figure) -> bool:
        """It stands in such a zone already, and there is nothing more to the deed."""
        if harm is None or harm.damage:
            return False
        return any(kind in harm.aftermath.kinds and enemy.square in area for kind, area in self.situation.view.zones)

    def add_blasts(self, menu: Menu) -> None:
        for entry in menu.blasts:
            deed = entry.deed
            harm, area = deed.harm, deed.area
            assert harm is not None and area is not None
            furthest = deed.feet + self.slack + (0 if area.from_self else area.feet)
            stakes = [
                (enemy, worth * weight)
                for enemy, guess, weight, feet, _ in self.foes
                if feet <= furthest and weight and (worth := harm_worth(harm, guess, self.allies)) > 0
                if not self._in_zone(harm, enemy)
            ]
            price = entry.price + self.surcharge(deed)
            if sum(worth for _, worth in stakes) > price:
                self._add_blast(entry, stakes[:1] if deed.vague else stakes, price)

    def _add_blast(self, entry: Entry, stakes: list[Stake], price: float) -> None:
        deed, board, situation = entry.deed, self.board, self.situation
        harm, area, feet = deed.harm, deed.area, deed.feet
        assert harm is not None and area is not None
        chief = max(stakes, key=lambda stake: stake[1])
        for friend in (situation.me,) if deed.spares_friends else (situation.me, *self.friends):
            stakes.append((friend, -_FRIENDLY_FIRE * self._loss(harm, friend)))
        if area.from_self:
            choice = best_direction(board, area, stakes, self.shut, self.square)
            near = max(area.feet * 7 // 50 * SQUARE_FEET, SQUARE_FEET)  # Round shapes are shorter along a diagonal.
            if choice is None and near < self.feet_to(chief[0]) <= near + self.slack:
                choice, feet = (chief[0].square, [chief]), near
        else:
            aims = board.around(self.square, feet // SQUARE_FEET) & self.lines
            choice = best_centre(board, area, aims, stakes, self.shut, self.square)
            feet += area.feet
            if choice is None and self.slack and not self.in_line(chief[0]):
                aims = board.around(self.square, (deed.feet + self.slack) // SQUARE_FEET)
                choice, feet = best_centre(board, area, aims, stakes, self.shut, self.square), deed.feet
        if choice:
            square, inside = choice
            worth = self._pooled(harm.pool, inside) if harm.pool else sum(worth for _, worth in inside)
            if worth > price:
                target = max(inside, key=lambda stake: stake[1])[0].id
                self.found.append(Option(worth - price, target, feet, entry, (square,)))

    def _loss(self, harm: Harm, friend: Figure) -> float:
        if friend.health == "down":
            return usual_damage(self.level) * bool(harm.damage or harm.aftermath.bleeding)
        loss = harm_worth(harm, threat(self.situation, friend), 0) * self.weights.get(friend.id, 1)
        return max(loss, 0 if harm.only else 1)

    def _pooled(self, pool: float, inside: list[Stake]) -> float:
        """The weakest go first, also those whom nobody wanted."""
        total = 0.0
        for hp, worth in sorted((threat(self.situation, figure).hp, worth) for figure, worth in inside):
            total += worth * takes_hold(pool, hp)
            pool -= hp
        return total
