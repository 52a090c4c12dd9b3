"""What a caster can do with a spell that is still going on."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from tischrunde.core.decision import Aim, Flow, answer
from tischrunde.core.text import Text
from tischrunde.fifth.action import Action, AtCreature, Group, Preview
from tischrunde.fifth.actions.attack import preview_strike
from tischrunde.fifth.actions.cast import aim_at
from tischrunde.fifth.combat.strikes import Strike, settle_target
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import KINDS, Effect
from tischrunde.fifth.effects.lasting import announce, end_all, end_effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.casting import spell_strike
from tischrunde.fifth.magic.spell_aim import aim_mask
from tischrunde.fifth.magic.spellwork import Casting
from tischrunde.fifth.names import name_of
from tischrunde.fifth.state import closed_mask
from tischrunde.grid.squares import Square


class Ongoing(Effect):
    """Is kept with its caster, and offers its `follow_ups`."""

    follow_ups: ClassVar[tuple[Action, ...]] = ()

    def began(self, fight: Fight, me: Creature) -> None:
        super().began(fight, me)
        me.last_used[self.kind] = fight.state.turn

    def actions(self, fight: Fight, me: Creature) -> Iterable[Action]:
        return self.follow_ups


def _possessed(me: Creature) -> bool:
    """Whoever has taken over a body has no hold on its spells."""
    return me.side != me.team


class FollowUp(Action):
    """Needs an effect of the kind `of` on its actor."""

    of: ClassVar[str]
    on_later_turns: ClassVar[bool] = False
    group: ClassVar[Group] = "attack"

    def title(self, fight: Fight, me: Creature) -> Text:
        return getattr(self, "label", None) or KINDS[self.of].label

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        if me.effect(self.of) is None or _possessed(me):
            return Text("{name} does not have that.", name=me.label)
        too_soon = self.on_later_turns and me.last_used.get(self.of) == fight.state.turn
        return Text("That is possible from your next turn on.") if too_soon else None

    def effect(self, me: Creature) -> Effect:
        effect = me.effect(self.of)
        assert effect is not None
        return effect

    def casting(self, fight: Fight, me: Creature) -> Casting:
        return Casting.behind(fight, self.effect(me))


@dataclass(frozen=True)
class AtSquare(FollowUp):
    """Sends the spell to one of its `choices`, which takes no more than a thought."""

    square: Square = (-1, -1)

    needs_body = False

    def candidates(self, fight: Fight, me: Creature) -> Aim:
        return Aim("square", ())

    def choices(self, fight: Fight, me: Creature, aim: Aim) -> list[Any]:
        """By default, wherever the spell could be cast."""
        return fight.board.unmask(aim_mask(fight, me, self.casting(fight, me).spell))

    def misaimed(self, fight: Fight, me: Creature) -> Text | None:
        legal = self.square in self.choices(fight, me, self.candidates(fight, me))
        return None if legal else Text("It cannot get to that square.")

    def aimed(self, fight: Fight, me: Creature, believed: bool = False) -> Casting:
        closed = closed_mask(fight.knowledge(me).portals) if believed else fight.closed
        return aim_at(fight, self.casting(fight, me), self.square, closed)

    def preview(self, fight: Fight, me: Creature) -> Preview:
        area = self.aimed(fight, me, believed=True).area
        mask = fight.board.mask(area)
        return Preview(area=area, affected=[other.id for other in fight.known_to(me) if other.mask & mask])


class SpellBlow(FollowUp, AtCreature):
    """A melee spell attack."""

    hostile = can_be_readied = True

    def preview(self, fight: Fight, me: Creature) -> Preview:
        target = fight.creatures[self.target]
        return preview_strike(fight, melee_strike(fight, self.casting(fight, me), target), target)

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        def allowed(other: Creature) -> bool:
            return other.side != me.side and replace(self, target=other.id).barred(fight, me) is None

        casting = self.casting(fight, me)
        if target := (yield from settle_target(fight, me, fight.creatures[self.target], allowed)):
            casting.spell, casting.targets = replace(casting.spell, attack="melee"), [target]
            yield from self.strike(fight, casting, target)
            yield from announce(fight, "attack", me)

    def strike(self, fight: Fight, casting: Casting, target: Creature) -> Flow[None]:
        yield from casting.strike(fight, target)


def melee_strike(fight: Fight, casting: Casting, target: Creature) -> Strike:
    me = casting.caster
    return spell_strike(fight, me, replace(casting.spell, attack="melee"), me.feet_to(target), target, casting.grant)


class Dismissible(Effect):
    def actions(self, fight: Fight, me: Creature) -> Iterable[Action]:
        return (DismissSpell(self.kind),)


@answer("dismiss-spell")
class DismissSpell(Action):
    kind: str = ""

    label = Text("End a spell")
    needs_body = False

    def variant(self, fight: Fight, me: Creature) -> Text:
        return name_of(self.kind)

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        possible = isinstance(me.effect(self.kind), Dismissible) and not _possessed(me)
        return None if possible else Text("{name} does not have that.", name=me.label)

    def apply(self, fight: Fight, me: Creature) -> None:
        end_all(fight, me, self.kind)


def succeed(fight: Fight, effect: Effect, bearer: Creature, kind: str, subject: str = "") -> None:
    """A spell that its caster bears goes on as another effect, for the time that it has left."""
    casting = Casting.behind(fight, effect)
    if successor := casting.leave_effect(fight, bearer, subject, kind=kind):
        successor.turns = effect.turns
    end_effect(fight, casting.caster, effect)
