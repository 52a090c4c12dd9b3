"""Picking flags up, dropping them and knocking them away."""

from collections.abc import Iterator

from tischrunde.core.decision import Aim, Flow, answer
from tischrunde.core.text import Text
from tischrunde.ctf.contest import contest_of
from tischrunde.ctf.state import Flag
from tischrunde.ctf.teams import flag_name
from tischrunde.fifth.action import Action, AtCreature, Preview, no_free_hand
from tischrunde.fifth.actions.attack import preview_strike
from tischrunde.fifth.actions.move import lacks_half_speed
from tischrunde.fifth.combat.means import CantripMeans, Means, means_named, means_of
from tischrunde.fifth.combat.strikes import aim, roll_strike, settle_target
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect, Onward
from tischrunde.fifth.effects.lasting import announce, end_effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.casting import countered
from tischrunde.fifth.prompts import choose, choose_square, confirm
from tischrunde.fifth.terms import Cost
from tischrunde.grid.routes import router_for
from tischrunde.grid.squares import Square

_IN_HAND = "flag:"


def flags_of(creature: Creature) -> list[str]:
    return [burden.removeprefix(_IN_HAND) for burden in creature.burdens if burden.startswith(_IN_HAND)]


def take_flag(fight: Fight, creature: Creature, flag: Flag) -> None:
    flag.carrier, flag.square = creature.id, creature.square
    creature.burdens.append(_IN_HAND + flag.id)
    if hidden := creature.effect("hidden"):
        end_effect(fight, creature, hidden)
    fight.changed(creature)
    fight.tell("flag-taken", creature, flag=flag.id)


def put_flag(fight: Fight, carrier: Creature, flag_id: str, square: Square, **facts: object) -> None:
    flag = contest_of(fight).state.flags[flag_id]
    fight.tell("flag-dropped", carrier, None, secret=None, flag=flag.id, square=square, **facts)
    flag.carrier, flag.square = None, square
    carrier.burdens.remove(_IN_HAND + flag.id)
    fight.changed(carrier)


def landing_squares(fight: Fight, carrier: Creature, chooser: Creature | None = None) -> list[Square]:
    """The free squares next to a carrier or, failing that, the nearest ones. Free is what a chooser believes free."""
    around = fight.known_to(chooser) if chooser else fight.creatures.values()
    occupied = {square for other in around if other.takes_room for square in other.squares}
    board, ring, seen = fight.board, [carrier.square], {carrier.square}
    while ring:
        steps = (step for square in ring for step in board.steps[square].items())
        onward = {to for to, portal in steps if portal is None or not fight.closed >> portal & 1}
        # It can fall over an edge, but not over a wall.
        onward |= {to for square in ring for to, peak in board.climbs[square].items() if peak <= board.floor[square]}
        ring = sorted(onward - seen)
        seen.update(ring)
        if free := [square for square in ring if square not in occupied and square not in board.lava]:
            return free
    return [safe_ground(fight, carrier.square)]


def safe_ground(fight: Fight, square: Square) -> Square:
    """That square or, if it is lava, the nearest one that is not and can be walked or climbed to."""
    board = fight.board
    if square not in board.lava:
        return square
    distances = router_for(board, True).distances(square, [0] * len(board.portals))
    return next(other for other in distances if other not in board.lava)


class FlagRules(Effect, kind="flag-rules"):
    """Every creature in a match has this."""

    label = Text("Flags")

    def shape(self, me: Creature) -> None:
        if me.burdens and flags_of(me):
            me.abilities.add("conspicuous")

    def actions(self, fight: Fight, me: Creature) -> Iterator[Action]:
        yield from (PickUpFlag(flag.id) for flag in _lying_under(fight, me))
        yield from (DropFlag(flag) for flag in flags_of(me))
        if any(other.side != me.side and flags_of(other) for other in fight.known_to(me)):
            yield from (KnockFlag(using=name) for name in means_of(me))

    def stepped(self, fight: Fight, me: Creature, onward: Onward) -> Flow[None]:
        flags = _lying_under(fight, me) if onward else []
        if not flags or onward is None or (way_off := onward()) is None:
            return
        for flag in flags:
            pick_up = PickUpFlag(flag.id)
            # In another's square there must be movement left to get off it again.
            shared = any(other.mask & me.mask and other is not me for other in fight.creatures.values())
            if pick_up.unavailable(fight, me) or pick_up.barred(fight, me) or "bodiless" in me.abilities:
                continue
            if me.movement_left - me.speed // 2 >= (way_off if shared else 0):
                question = Text(
                    "{name} passes {flag}. Pick it up, for half the speed?", name=me.label, flag=flag_name(flag.id)
                )
                if (yield from confirm(fight, me, "pass-flag", question)):
                    pick_up.apply(fight, me)

    def let_go(self, fight: Fight, me: Creature, forced: bool) -> None:
        for flag in flags_of(me):
            squares = landing_squares(fight, me) if forced else [safe_ground(fight, me.square)]
            # In secret, since the number of sides tells how many squares are really free.
            pick = fight.roll(me, len(squares), "flag-square", secret=True) if len(squares) > 1 else 1
            put_flag(fight, me, flag, squares[pick - 1])


def _lying_under(fight: Fight, me: Creature) -> list[Flag]:
    lying = []
    for flag in contest_of(fight).state.flags.values():
        if flag.carrier is None and (flag.square == me.square or (me.span > 1 and flag.square in me.squares)):
            lying.append(flag)
    return lying


@answer("pick-up-flag")
class PickUpFlag(Action):
    flag: str = ""

    hint = Text("Costs half your speed and takes up a hand.")
    group = "objective"
    price = Cost.MOVEMENT

    def title(self, fight: Fight, me: Creature) -> Text:
        return Text("Pick up {flag}", flag=flag_name(self.flag))

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        if me.altitude or not any(flag.id == self.flag for flag in _lying_under(fight, me)):
            return Text("That flag does not lie on this square.")
        if not me.able:
            return Text("{name} is incapacitated.", name=me.label)
        return no_free_hand(me) or lacks_half_speed(me)

    def apply(self, fight: Fight, me: Creature) -> None:
        me.budget.moved += me.speed // 2
        take_flag(fight, me, contest_of(fight).state.flags[self.flag])


@answer("drop-flag")
class DropFlag(Action):
    flag: str = ""
    square: Square = (-1, -1)

    group = "item"
    price = Cost.FREE

    def title(self, fight: Fight, me: Creature) -> Text:
        return Text("Drop {flag}", flag=flag_name(self.flag))

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        return None if self.flag in flags_of(me) else Text("{name} does not have that.", name=me.label)

    def candidates(self, fight: Fight, me: Creature) -> Aim:
        return Aim("square", landing_squares(fight, me, me))

    def misaimed(self, fight: Fight, me: Creature) -> Text | None:
        return None if self.square in landing_squares(fight, me, me) else Text("Pick a free square next to you.")

    def apply(self, fight: Fight, me: Creature) -> None:
        put_flag(fight, me, self.flag, self.square, willing=True)


@answer("knock-flag")
class KnockFlag(AtCreature):
    using: str | None = None
    """A weapon or an attack cantrip. If left out, the first one at hand that reaches the target."""

    label = Text("Knock the flag away")
    hint = Text("One attack roll. A hit does no damage, and you choose where the flag lands.")
    group = "objective"
    hostile = can_be_readied = True

    def key(self) -> str:
        return f"{self.do}/{self.using}"

    def variant(self, fight: Fight, me: Creature) -> Text:
        return self._means(fight, me).label

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        if self.using is not None and self.using not in means_of(me):
            return Text("{name} does not have that.", name=me.label)
        return self._means(fight, me).unavailable(fight, me)

    def reach(self, fight: Fight, me: Creature) -> int:
        return self._means(fight, me).range

    def candidates(self, fight: Fight, me: Creature) -> Aim:
        return Aim("target", [other.id for other in fight.known_to(me) if other is not me and flags_of(other)])

    def unfit(self, fight: Fight, me: Creature, target: Creature) -> Text | None:
        return None if flags_of(target) else Text("{name} carries no flag.", name=target.label)

    def preview(self, fight: Fight, me: Creature) -> Preview:
        target = fight.creatures[self.target]
        return preview_strike(fight, self._means(fight, me).strike(fight, me, me.feet_to(target)), target)

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        target = yield from settle_target(fight, me, fight.creatures[self.target], lambda other: False)
        if target is None:
            return
        means, feet = self._means(fight, me), me.feet_to(target)
        strike = aim(fight, means.strike(fight, me, feet), target)
        strike.occasion = self.do
        fight.tell("knock-flag", me, target)
        means.use(fight, me, feet, target.square)
        foiled = isinstance(means, CantripMeans) and (yield from countered(fight, me, means.spell, 0))
        if not foiled and (yield from roll_strike(fight, strike)):
            flag, *more = flags_of(target)
            if more:
                names = {held: flag_name(held) for held in flags_of(target)}
                flag = yield from choose(fight, me, "which-flag", Text("Which flag do you knock away?"), names)
            squares = landing_squares(fight, target, me)
            square = yield from choose_square(fight, me, "flag-square", Text("Where does the flag land?"), squares)
            put_flag(fight, target, flag, square)
        yield from announce(fight, "attack", me)

    def _means(self, fight: Fight, me: Creature) -> Means:
        options = [means for name in ([self.using] if self.using else means_of(me)) if (means := means_named(me, name))]
        target = fight.find(me, self.target)
        feet = me.feet_to(target) if target else 0
        return next((m for m in options if m.range >= feet and m.unavailable(fight, me) is None), options[-1])
