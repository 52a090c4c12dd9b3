"""What a caster can do with a spell that is still going on."""

from collections.abc import Iterable
from typing import ClassVar

from tischrunde.core.decision import answer
from tischrunde.core.text import Text
from tischrunde.fifth.action import Action, Group
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effect import KINDS, Effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.lasting import end_all, end_effect
from tischrunde.fifth.names import name_of
from tischrunde.fifth.spellwork import Casting


class Ongoing(Effect):
    """Is kept with its caster, and offers its `follow_ups`."""

    follow_ups: ClassVar[tuple[Action, ...]] = ()

    def began(self, fight: Fight, me: Creature) -> None:
        super().began(fight, me)
        me.last_used[self.kind] = fight.state.turn

    def actions(self, fight: Fight, me: Creature) -> Iterable[Action]:
        return self.follow_ups


class FollowUp(Action):
    """Needs an effect of the kind `of` on its actor."""

    of: ClassVar[str]
    on_later_turns: ClassVar[bool] = False
    group: ClassVar[Group] = "attack"

    def title(self, fight: Fight, me: Creature) -> Text:
        return getattr(self, "label", None) or KINDS[self.of].label

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        if me.effect(self.of) is None:
            return Text("{name} does not have that.", name=me.label)
        too_soon = self.on_later_turns and me.last_used.get(self.of) == fight.state.turn
        return Text("That is possible from your next turn on.") if too_soon else None

    def effect(self, me: Creature) -> Effect:
        effect = me.effect(self.of)
        assert effect is not None
        return effect

    def casting(self, fight: Fight, me: Creature) -> Casting:
        return Casting.behind(fight, self.effect(me))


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
        possible = isinstance(me.effect(self.kind), Dismissible)
        return None if possible else Text("{name} does not have that.", name=me.label)

    def apply(self, fight: Fight, me: Creature) -> None:
        end_all(fight, me, self.kind)


def succeed(fight: Fight, effect: Effect, bearer: Creature, kind: str, subject: str = "") -> None:
    """A spell that its caster bears goes on as another effect, for the time that it has left."""
    casting = Casting.behind(fight, effect)
    if successor := casting.leave_effect(fight, bearer, subject, kind=kind):
        successor.turns = effect.turns
    end_effect(fight, casting.caster, effect)
