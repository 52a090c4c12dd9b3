"""Charging, pouncing and rampaging, and the powers that are an attack of their own."""

from collections.abc import Iterator

from tischrunde.core.decision import Flow, answer
from tischrunde.core.text import Text
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.attack import Attack, swing
from tischrunde.fifth.combat.damage import Blow
from tischrunde.fifth.combat.rolls import Amount
from tischrunde.fifth.combat.strikes import Strike
from tischrunde.fifth.content.traits.afflicting import afflict
from tischrunde.fifth.content.traits.holds import swallowed_by
from tischrunde.fifth.content.traits.moving import approach
from tischrunde.fifth.content.traits.powers import Power, Trait
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect, Onward
from tischrunde.fifth.effects.lasting import add_effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.surroundings.movement import push
from tischrunde.fifth.surroundings.senses import sees
from tischrunde.fifth.terms import Cost
from tischrunde.grid.squares import SQUARE_FEET, Square, feet_between_blocks

_TRAIL, FOLLOW_UP = "trail/", "follow-up/"
"""Begin the marks of a square that was stood on, and of a bonus attack with its weapon and, if it is fixed, target."""


class _FollowsUp(Trait):
    def actions(self, fight: Fight, me: Creature) -> Iterator[Action]:
        if any(mark.startswith(FOLLOW_UP) for mark in me.budget.marks):
            yield FollowUp(weapon=self.figures(me).follow_up)


@answer("follow-up")
class FollowUp(Attack):
    def cost(self, fight: Fight, me: Creature) -> Cost:
        return Cost.FREE if "rampaging" in me.conditions else Cost.BONUS

    def title(self, fight: Fight, me: Creature) -> Text:
        return Text("{weapon} (bonus attack)", weapon=me.weapon(self.weapon).label)

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        earned = any(mark.startswith(f"{FOLLOW_UP}{self.weapon}/") for mark in me.budget.marks)
        if not earned or self.off_hand or not me.able:
            return Text("That is not one of the choices.")
        return super().unavailable(fight, me)

    def unfit(self, fight: Fight, me: Creature, target: Creature) -> Text | None:
        fits = any(f"{FOLLOW_UP}{self.weapon}/{victim}" in me.budget.marks for victim in ("", target.id))
        return None if fits else Text("{name} is not open to that now.", name=target.label)

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        yield from self.make(fight, me, self.do)
        me.budget.marks = tuple(mark for mark in me.budget.marks if not mark.startswith(FOLLOW_UP))


class Charge(_FollowsUp, kind="charge"):
    label = Text("trait::Charge")
    text = Text("After a straight run at its target, the first attack of its turn hits harder.")

    def turn_started(self, fight: Fight, me: Creature) -> None:
        me.budget.marks += (f"{_TRAIL}{me.square[0]}/{me.square[1]}",)

    def stepped(self, fight: Fight, me: Creature, onward: Onward) -> Flow[None]:
        if fight.state.active == me.id:
            self.turn_started(fight, me)
        yield from ()

    def adding_damage(self, fight: Fight, me: Creature, strike: Strike, damage: Amount) -> None:
        if (bonus := self.figures(me).bonus) and self._charges(me, strike):
            damage.roll(fight, me, self.kind, bonus, 1 + strike.critical)

    def landed(self, fight: Fight, me: Creature, strike: Strike, taken: int) -> Flow[None]:
        figures, target = self.figures(me), strike.target
        if target and figures.save and self._charges(me, strike):
            yield from afflict(fight, me, target, figures, self.kind)
            if figures.follow_up and "prone" in target.conditions:
                me.budget.marks += (f"{FOLLOW_UP}{figures.follow_up}/{target.id}",)

    def _charges(self, me: Creature, strike: Strike) -> bool:
        """Each of its last steps has brought it nearer."""
        figures, target = self.figures(me), strike.target
        if target is None or strike.occasion or me.budget.swings != (figures.weapon,):
            return False
        trail = [mark for mark in me.budget.marks if mark.startswith(_TRAIL)]
        steps = figures.feet // SQUARE_FEET
        if len(trail) <= steps:
            return False
        start = tuple(map(int, trail[-1 - steps].split("/")[1:]))
        before, now = (feet_between_blocks(at, me.span, target.square, target.span) for at in (start, me.square))
        return before - now >= figures.feet


class Pounce(Charge, kind="pounce"):
    label = Text("Pounce")
    text = Text("After a straight run, its first attack can knock the target prone, which earns a bonus attack.")


class TramplingCharge(Pounce, kind="trampling-charge"):
    label = Text("Trampling Charge")


class Rampaging(Effect, kind="rampaging"):
    label = Text("Rampage")
    text = Text("Having felled someone in melee, it can spend its bonus action to move half its speed and bite.")

    def shape(self, me: Creature) -> None:
        me.speed += me.speed // 2


class Rampage(_FollowsUp, kind="rampage"):
    label, text = Rampaging.label, Rampaging.text

    def felled(self, fight: Fight, me: Creature, victim: Creature, blow: Blow) -> Flow[None]:
        if blow.strike and blow.strike.melee and fight.state.active == me.id and me.budget.bonus:
            me.budget.pay(Cost.BONUS)
            me.budget.marks += (f"{FOLLOW_UP}{self.figures(me).follow_up}/",)
            add_effect(fight, me, Effect.of("rampaging", turns=0, edge="end", clock=me.id))
        yield from ()


class Aggressive(Power, kind="aggressive"):
    label = Text("Aggressive")
    text = Text("As a bonus action, moves up to its speed towards an enemy that it sees.")
    aim = "creature"
    price = Cost.BONUS

    def reach(self, me: Creature) -> int:
        return 1000

    def unfit(self, fight: Fight, me: Creature, target: Creature) -> Text | None:
        fits = target.side != me.side and me.speed and me.feet_to(target) > SQUARE_FEET and sees(fight, me, target)
        return None if fits else Text("{name} is not open to that now.", name=target.label)

    def unleash(self, fight: Fight, me: Creature, targets: list[Creature], square: Square) -> Flow[None]:
        return _rush(fight, me, targets[0])


def _rush(fight: Fight, me: Creature, target: Creature) -> Flow[None]:
    """Up to its speed, on top of the turn's movement."""
    moved, dashes = me.budget.moved, me.budget.dashes
    me.budget.moved = me.budget.dashes = 0
    yield from approach(fight, me, target, me.speed)
    me.budget.moved, me.budget.dashes = moved, dashes


class Web(Power, kind="shoot-web"):
    label = Text("Web")
    text = Text("A ranged attack that restrains. A d6 at the start of each turn can recharge it.")
    rolls_to_hit = True

    def unleash(self, fight: Fight, me: Creature, targets: list[Creature], square: Square) -> Flow[None]:
        return swing(fight, me, self.figures(me).weapon, targets[0].square, targets[0], self.kind)


class _Devouring(Power):
    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        return Text("There is no room for another.") if len(swallowed_by(fight, me)) >= self.figures(me).holds else None


class Swallow(_Devouring, Web, kind="swallow"):
    label = Text("Swallow")
    text = Text("Bites a creature that it holds, and swallows it on a hit.")

    def reach(self, me: Creature) -> int:
        return me.weapon(self.figures(me).weapon).reach

    def landed(self, fight: Fight, me: Creature, strike: Strike, taken: int) -> Flow[None]:
        if strike.target and strike.occasion == self.kind:
            yield from self.befall(fight, me, [strike.target])


class Engulf(_Devouring, kind="engulf"):
    label = Text("Engulf")
    text = Text("Moves up to its speed at a creature, which makes a Dexterity save or is engulfed.")

    def reach(self, me: Creature) -> int:
        return me.speed

    def unfit(self, fight: Fight, me: Creature, target: Creature) -> Text | None:
        inside = "engulfed" in target.conditions
        return (
            Text("{name} is not open to that now.", name=target.label) if inside else super().unfit(fight, me, target)
        )

    def unleash(self, fight: Fight, me: Creature, targets: list[Creature], square: Square) -> Flow[None]:
        victim = targets[0]
        yield from _rush(fight, me, victim)
        reached = me.able and fight.within(me, victim, SQUARE_FEET)
        if reached and (yield from afflict(fight, me, victim, self.figures(me), self.kind)):
            yield from push(fight, victim, me.square_towards(victim.square), SQUARE_FEET)
