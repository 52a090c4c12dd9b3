"""What healing, wards and boons are worth to those who could get them."""

from functools import cached_property

from tischrunde.bots.situation import Situation
from tischrunde.bots.tactician.aiming import best_centre
from tischrunde.bots.tactician.appraiser import Appraiser, Option
from tischrunde.bots.tactician.menu import Entry, Menu, menu_of
from tischrunde.bots.tactician.threats import USUAL_HIT, threat, usual_damage
from tischrunde.ctf.rehearsal.deeds import Deed, Help
from tischrunde.ctf.rehearsal.reading import chance
from tischrunde.ctf.viewing.views import Figure
from tischrunde.fifth.terms import Cost, Life
from tischrunde.grid.squares import SQUARE_FEET, feet_between

_CONTACT_FEET = 90
_REVIVAL_ROUNDS = 2.5
"""Of its damage, what a friend is worth who gets up again."""
_BUFFER_ROUNDS = 3


class Aid:
    def __init__(self, appraiser: Appraiser, feet: int) -> None:
        """`feet` is the range from which the actor likes to fight."""
        self.appraiser, self.situation, self.feet = appraiser, appraiser.situation, feet
        self.usual = usual_damage(appraiser.level)
        self._pressures: dict[str, float] = {}

    @cached_property
    def stakes(self) -> float:
        """From 0 to 1, how much of a fight there is. One unhurt character makes a whole one."""
        at_hand = sum(foe.weight * foe.guess.hp for foe in self.appraiser.foes if foe.feet <= _CONTACT_FEET)
        return min(max(at_hand / (4 + 4 * self.appraiser.level) - 0.25, 0), 1)

    @cached_property
    def engaged(self) -> bool:
        """It can strike in this turn, or has."""
        appraiser, situation = self.appraiser, self.situation
        near = any(foe.weight and foe.feet <= self.feet + appraiser.slack for foe in appraiser.foes)
        return near and (situation.can_act or situation.own.budget.attacked)

    def pressure(self, friend: Figure) -> float:
        """The damage that it must expect in a round."""
        if friend.id not in self._pressures:
            total, share = 0.0, 1 / (len(self.appraiser.standing) + 1)
            for foe in self.appraiser.foes:
                guess, feet = foe.guess, feet_between(foe.figure.square, friend.square)
                total += guess.damage * (
                    0.7 if feet <= guess.reach else share if feet <= guess.feet + guess.speed else 0
                )
            hit = chance(self.situation.view.own[friend.id].ac - 5 - self.appraiser.level // 3)
            self._pressures[friend.id] = total * hit / USUAL_HIT
        return self._pressures[friend.id]

    def add_aids(self, menu: Menu) -> None:
        appraiser, me = self.appraiser, self.situation.me
        slack, found = appraiser.slack, appraiser.found
        everyone = [(me, 0)] + [(f, appraiser.feet_to(f)) for f in appraiser.friends if slack or appraiser.in_line(f)]
        hurt = [pair for pair in everyone if pair[0].health != "unhurt"]
        for entry in menu.aids:
            deed, singles = entry.deed, []
            mends = deed.for_friend or deed.for_me
            assert mends is not None
            price = entry.price + appraiser.surcharge(deed) if deed.concentrates else entry.price
            for figure, feet in everyone if mends.aftermath.kinds or not mends.healing else hurt:
                help_ = deed.for_me if figure is me else deed.for_friend
                if help_ and feet <= deed.feet + slack and (worth := self._worth(entry, help_, figure)) > 0:
                    worth *= appraiser.weights.get(figure.id, 1)
                    singles.append(Option(worth - price, figure.id, deed.feet, entry, (figure.id,)))
            if not singles:
                continue
            if deed.aim == "square":
                self._add_around(entry, singles, price)
                continue
            found += singles
            if deed.most > 1:
                appraiser.add_together(entry, singles)

    def _add_around(self, entry: Entry, singles: list[Option], price: float) -> None:
        appraiser, deed, figures = self.appraiser, entry.deed, self.situation.view.figures
        board, stakes = appraiser.board, [(figures[one.target], one.worth + price) for one in singles]
        aims = board.around(appraiser.square, deed.feet // SQUARE_FEET) & appraiser.lines
        if deed.area and (choice := best_centre(board, deed.area, aims, stakes, appraiser.shut, appraiser.square)):
            worth = sum(worth for _, worth in choice[1]) - price
            appraiser.found.append(Option(worth, self.situation.me.id, deed.feet, entry, (choice[0],)))

    def _worth(self, entry: Entry, help_: Help, friend: Figure) -> float:
        situation, later = self.situation, help_.aftermath
        own, is_me = situation.view.own[friend.id], friend is situation.me
        healed = min(help_.healing, own.max_hp - own.hp)
        if friend.health == "down":
            return _REVIVAL_ROUNDS * self.usual + healed / 2 if healed and own.life is not Life.DEAD else 0
        left = own.hp / own.max_hp
        worth = healed * (0.2 if left > 0.5 else 0.7 if left > 0.25 else 1)
        if not (later.kinds or help_.buffer or later.mine):
            return worth
        if not later.kinds.isdisjoint(friend.conditions) or (entry.deed.empties_hands and self._carries()):
            return 0
        pressure = self.pressure(friend) * self.stakes if self.appraiser.foes else 0
        if later.long and not entry.deed.concentrates:
            pressure = max(pressure, self.usual / 2)
        if is_me and later.mine > 0 and entry.deed.cost is Cost.BONUS and not self.engaged:
            return 0
        worth += later.spared * pressure + later.pace * (self.appraiser.weights.get(friend.id, 1) - 1) / 2
        if help_.buffer:
            worth += (0.6 if left > 0.5 else 1) * min(
                help_.buffer - own.temp_hp, _BUFFER_ROUNDS * max(pressure, self.usual / 4 * (not later.kinds))
            )
        if is_me:
            return worth + later.mine * (self.stakes if self.engaged or later.mine < 0 else self.stakes / 2)
        return worth + later.friends * threat(situation, friend).damage * self.stakes

    def _carries(self) -> bool:
        return any(flag.carrier == self.situation.me.id for flag in self.situation.view.flags.values())

    def add_tricks(self, menu: Menu, best_action: float) -> None:
        """`best_action` is what a further action would be worth."""
        appraiser, me = self.appraiser, self.situation.me
        for entry in menu.tricks:
            deed, worth = entry.deed, 0.0
            if deed.gains_action:
                worth = best_action
            elif deed.escapes:
                worth = 1.25 * self.usual
            elif deed.frees_hands:
                worth = self.usual * (not self.stakes)
            elif deed.hides:
                if appraiser.foes and not appraiser.crowded and "hidden" not in me.conditions:
                    worth = 0.3 * self.usual * self.stakes + 0.4 * self.pressure(me)
            else:
                for friend in appraiser.friends:
                    if friend.conditions and appraiser.feet_to(friend) <= deed.feet + appraiser.slack:
                        gain = self._rounds_saved(deed, friend) * self.usual - entry.price
                        appraiser.found.append(Option(gain, friend.id, deed.feet, entry, (friend.id,)))
            if worth:
                appraiser.found.append(Option(worth - entry.price, me.id, 0, entry, (me.id,)))

    def _rounds_saved(self, deed: Deed, friend: Figure) -> float:
        own = self.situation.view.own[friend.id]
        if deed.raises:
            return 2 * _REVIVAL_ROUNDS * (own.life is Life.DEAD)
        if deed.stabilises:
            return (0.2 + 0.2 * own.death_saves[1]) * (own.life is Life.DYING)
        if friend.health == "down" or deed.cures.isdisjoint(friend.conditions):
            return 0
        guess = threat(self.situation, friend)
        return _REVIVAL_ROUNDS * (1 - guess.damage / guess.might) if guess.might else 0


def reviving_range(situation: Situation) -> int:
    """From how far it could get a fallen friend up in this turn, or 0 if it cannot."""
    healers = (entry.deed for entry in menu_of(situation, "harmless")[0].aids)
    return max((deed.feet for deed in healers if deed.for_friend and deed.for_friend.healing), default=0)
