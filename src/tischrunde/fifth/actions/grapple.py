"""Grappling and shoving: contests that each take the place of one attack."""

from collections.abc import Iterator
from typing import Literal

from tischrunde.core.decision import Flow, answer
from tischrunde.core.text import Text
from tischrunde.fifth.action import Action, AtCreature, Preview, no_free_hand
from tischrunde.fifth.actions import plights
from tischrunde.fifth.actions.move import warn_of_push
from tischrunde.fifth.combat.rolls import check
from tischrunde.fifth.combat.strikes import did, settle_target
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.effects.lasting import add_effect, announce, end_effect, knock_prone
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.surroundings.movement import push
from tischrunde.fifth.terms import Cost
from tischrunde.grid.squares import SQUARE_FEET


class _Contest(AtCreature):
    price = Cost.ATTACK
    hostile = True

    def unfit(self, fight: Fight, me: Creature, target: Creature) -> Text | None:
        return Text("{name} is too large for that.", name=target.label) if target.size > me.size + 1 else None

    def _overpower(self, fight: Fight, me: Creature) -> Flow[Creature | None]:
        """The target, if it lost. A tie leaves things as they are."""
        target = yield from settle_target(fight, me, fight.creatures[self.target], lambda other: False)
        if target is None:
            return None
        did(fight, me, "attack")
        fight.tell(self.do, me, target)
        fight.fought(me, target)
        if target.able and (yield from check(fight, me, "athletics")) <= (yield from _resist(fight, target)):
            fight.tell("holds-firm", target=target)
            return None
        return target


def _resist(fight: Fight, creature: Creature) -> Flow[int]:
    return check(fight, creature, _best_skill(creature))


def _best_skill(creature: Creature) -> str:
    return max("athletics", "acrobatics", key=creature.skill_bonus)


@answer("grapple")
class Grapple(_Contest):
    label = Text("Grapple")
    hint = Text("Athletics against Athletics or Acrobatics. The target cannot move, and you can drag it at half speed.")

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        return no_free_hand(me)

    def unfit(self, fight: Fight, me: Creature, target: Creature) -> Text | None:
        if target.id in me.burdens:
            return Text("You are already holding {name}.", name=target.label)
        return super().unfit(fight, me, target)

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        if target := (yield from self._overpower(fight, me)):
            add_effect(fight, target, Effect.of("grappled", source=me.id))
        yield from announce(fight, "attack", me)


@answer("shove")
class Shove(_Contest):
    to: Literal["prone", "away"] = "prone"

    label = Text("Shove")
    hint = Text("Athletics against Athletics or Acrobatics.")

    def variant(self, fight: Fight, me: Creature) -> Text:
        return Text("Knock prone") if self.to == "prone" else Text("Push away")

    def preview(self, fight: Fight, me: Creature) -> Preview:
        target = fight.creatures[self.target]
        return Preview(warn_of_push(fight, me, target) if self.to == "away" else [], affected=[target.id])

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        if target := (yield from self._overpower(fight, me)):
            if self.to == "prone":
                knock_prone(fight, target)
            else:
                yield from push(fight, target, me.square, SQUARE_FEET)
        yield from announce(fight, "attack", me)


@answer("escape")
class Escape(AtCreature):
    label = Text("Escape the grapple")
    hint = Text("Athletics or Acrobatics against the grappler’s Athletics.")
    group = "move"
    needs_body = False

    def unfit(self, fight: Fight, me: Creature, target: Creature) -> Text | None:
        return None if me.id in target.burdens else Text("{name} is not holding you.", name=target.label)

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        grappler = fight.creatures[self.target]
        fight.tell("escape", me, grappler)
        if (yield from _wriggle(fight, me, grappler)):
            _release(fight, grappler, me)
        else:
            fight.tell("holds-firm", target=grappler)


def _wriggle(fight: Fight, me: Creature, grappler: Creature) -> Flow[bool]:
    """A monster's hold has a DC as its `value`, and as `notes` whatever hampers the check."""
    hold = max(holds_on(me, grappler), key=lambda effect: effect.value)
    if not hold.value:
        return (yield from _resist(fight, me)) > (yield from check(fight, grappler, "athletics"))
    return (yield from check(fight, me, _best_skill(me), hold.value, disadvantage=hold.notes)) >= hold.value


def holds_on(held: Creature, grappler: Creature) -> list[Effect]:
    return [effect for effect in held.effects if effect.kind == "grappled" and effect.source == grappler.id]


@answer("release")
class Release(AtCreature):
    label = Text("Let go")
    price = Cost.FREE

    def unfit(self, fight: Fight, me: Creature, target: Creature) -> Text | None:
        return None if target.id in me.burdens else Text("You are not holding {name}.", name=target.label)

    def apply(self, fight: Fight, me: Creature) -> None:
        _release(fight, me, fight.creatures[self.target])


def _release(fight: Fight, grappler: Creature, held: Creature) -> None:
    for effect in holds_on(held, grappler):
        end_effect(fight, held, effect)


_ALWAYS = (Grapple(), Shove(to="prone"), Shove(to="away"))


def templates(fight: Fight, me: Creature) -> Iterator[Action]:
    yield from _ALWAYS
    if "grappled" in me.conditions:
        yield Escape()
    if fight.grappled_by(me):
        yield Release()
    yield from plights.templates(fight, me)
