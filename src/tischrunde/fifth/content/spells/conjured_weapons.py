"""Flame Blade and Spiritual Weapon, which make melee spell attacks on later turns too."""

from collections.abc import Iterable
from typing import Any

from tischrunde.core.decision import Aim, Flow, answer
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.action import Preview, nearest_first, no_free_hand
from tischrunde.fifth.combat.strikes import aim, conclude, cover_of, land, roll_strike, settle_target
from tischrunde.fifth.content.spells.follow_ups import FollowUp, Ongoing, SpellBlow, melee_strike, succeed
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Happening
from tischrunde.fifth.effects.lasting import announce
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.spell_behaviours import Zone, charmed_by, end_earlier, shut_between
from tischrunde.fifth.magic.spellwork import Casting
from tischrunde.fifth.prompts import choose
from tischrunde.fifth.state import closed_mask
from tischrunde.fifth.terms import Cost
from tischrunde.grid.paths import Reach
from tischrunde.grid.squares import SQUARE_FEET, Square, feet_between

_HOVERS_FEET = 20
"""How far a spiritual weapon moves, which is also how high it gets."""


@answer("swing-flame-blade")
class SwingFlameBlade(SpellBlow):
    hint = Text("A melee spell attack with the blade.")
    of = "flame-blade"

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        return super().unavailable(fight, me) or no_free_hand(me)


@answer("evoke-flame-blade")
class EvokeFlameBlade(FollowUp):
    label = Text("Evoke the Flame Blade again")
    of = "flame-blade-gone"
    price = Cost.BONUS

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        return super().unavailable(fight, me) or no_free_hand(me)

    def apply(self, fight: Fight, me: Creature) -> None:
        succeed(fight, self.effect(me), me, "flame-blade")


class FlameBlade(Ongoing, kind="flame-blade"):
    label = Text("Flame Blade")
    text = Text("Attack with it as an action. It vanishes when you have no hand free for it.")
    visible = True
    glow = (10, 10)
    follow_ups = (SwingFlameBlade(),)

    def witness(self, fight: Fight, me: Creature, happening: Happening, actor: Creature) -> Flow[None]:
        if not me.free_hands:
            succeed(fight, self, me, "flame-blade-gone")
        yield from ()


class FlameBladeGone(Ongoing, kind="flame-blade-gone"):
    label = FlameBlade.label
    quiet = True
    follow_ups = (EvokeFlameBlade(),)


def _beside(fight: Fight, square: Square, target: Creature, closed: int) -> bool:
    board = fight.board
    near = feet_between(square, target.square_towards(square)) <= SQUARE_FEET
    level = abs(target.height - board.floor[square]) <= _HOVERS_FEET
    return near and level and bool(board.sight.clear_from(square, closed, 0, target.altitude) & target.mask)


def _smite(fight: Fight, casting: Casting, square: Square, target: Creature) -> Flow[None]:
    def allowed(other: Creature) -> bool:
        return _may_smite(me, other) and _beside(fight, square, other, closed_mask(fight.knowledge(me).portals))

    me = casting.caster
    victim = yield from settle_target(fight, me, target, allowed)
    if victim is None or not _beside(fight, square, victim, fight.closed):
        return
    casting.targets = [victim]
    strike = aim(fight, melee_strike(fight, casting, victim), victim)
    strike.cover = cover_of(fight, square, victim, [])
    if (yield from roll_strike(fight, strike)):
        damage = yield from casting.damage(fight, 1 + strike.critical)
        damage.add(casting.ability, me.modifier(casting.ability))
        yield from land(fight, strike, damage, "force")
    yield from conclude(fight, strike)


def _may_smite(me: Creature, other: Creature) -> bool:
    return other.side != me.side and other.takes_room and other.ethereal == me.ethereal and not charmed_by(me, other)


class ConjureWeapon(Zone, name="spiritual-weapon"):
    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        me, square = casting.caster, casting.square
        assert square is not None
        end_earlier(fight, casting)
        yield from super().run(fight, casting)
        near = [
            other
            for other in fight.known_to(me)
            if _beside(fight, square, other, closed_mask(fight.knowledge(me).portals))
        ]
        options = {other.id: other.label for other in sorted(near, key=lambda c: not c.hp) if _may_smite(me, other)}
        if options:
            question = Text("Whom does the weapon attack?")
            if picked := (
                yield from choose(fight, me, "weapon-target", question, {**options, "": Text("Attack nobody")})
            ):
                yield from _smite(fight, casting, square, fight.creatures[picked])


class _SteerWeapon(FollowUp):
    of = "spiritual-weapon"
    price = Cost.BONUS

    def ways(self, fight: Fight, me: Creature) -> Reach:
        board, closed = fight.board, closed_mask(fight.knowledge(me).portals)

        def cost(start: Square, end: Square) -> int | None:
            if end in board.steps[start]:
                return None if shut_between(board, start, end, closed) else SQUARE_FEET
            return max(2 * board.climbs[start][end] - board.floor[start] - board.floor[end], SQUARE_FEET)

        start = self.effect(me).area[0]
        return Reach(lambda at: (*board.steps[at], *board.climbs[at]), start, _HOVERS_FEET, cost, lambda *_: 0)

    def steer(self, fight: Fight, me: Creature, goal: Square) -> Square:
        """Gives where it gets to, since a door may have been shut unseen."""
        weapon = self.effect(me)
        for square in self.ways(fight, me).path_to(goal):
            if shut_between(fight.board, weapon.area[0], square, fight.closed):
                break
            weapon.area = (square,)
        fight.changed()
        return weapon.area[0]


@answer("strike-with-spiritual-weapon")
class StrikeWithWeapon(_SteerWeapon):
    target: str = ""

    hint = Text("The weapon flies up to {feet} and attacks.", feet=Feet(_HOVERS_FEET))

    def variant(self, fight: Fight, me: Creature) -> Text:
        return Text("weapon::Attack")

    def candidates(self, fight: Fight, me: Creature) -> Aim:
        return Aim("target", nearest_first(fight, me, True))

    def misaimed(self, fight: Fight, me: Creature) -> Text | None:
        return None if self._spot(fight, me) else Text("The weapon cannot get to that target.")

    def harms(self) -> Iterable[str]:
        return (self.target,)

    def preview(self, fight: Fight, me: Creature) -> Preview:
        target, spot = fight.creatures[self.target], self._spot(fight, me)
        bonus = melee_strike(fight, self.casting(fight, me), target).roll.total
        note = Text("{bonus} to hit {name}.", bonus=format(bonus, "+"), name=target.label)
        return Preview([note], area=[spot] if spot else [], affected=[target.id])

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        target, spot = fight.creatures[self.target], self._spot(fight, me)
        assert spot is not None
        square = self.steer(fight, me, spot)
        yield from _smite(fight, self.casting(fight, me), square, target)
        yield from announce(fight, "attack", me)

    def _spot(self, fight: Fight, me: Creature) -> Square | None:
        """The nearest square from which the weapon reaches the target."""
        target, closed = fight.find(me, self.target), closed_mask(fight.knowledge(me).portals)
        if target is None or not _may_smite(me, target):
            return None
        return next((square for square in self.ways(fight, me).costs if _beside(fight, square, target, closed)), None)


@answer("move-spiritual-weapon")
class MoveWeapon(_SteerWeapon):
    square: Square = (-1, -1)

    def variant(self, fight: Fight, me: Creature) -> Text:
        return Text("Only move it")

    def candidates(self, fight: Fight, me: Creature) -> Aim:
        return Aim("square", list(self.ways(fight, me).costs)[1:])

    def choices(self, fight: Fight, me: Creature, aim: Aim) -> list[Any]:
        return list(aim.choices)

    def misaimed(self, fight: Fight, me: Creature) -> Text | None:
        return None if self.square in self.candidates(fight, me).choices else Text("It cannot get to that square.")

    def apply(self, fight: Fight, me: Creature) -> None:
        self.steer(fight, me, self.square)


class SpiritualWeapon(Ongoing, kind="spiritual-weapon"):
    label = Text("Spiritual Weapon")
    text = StrikeWithWeapon.hint
    follow_ups = (StrikeWithWeapon(), MoveWeapon())
