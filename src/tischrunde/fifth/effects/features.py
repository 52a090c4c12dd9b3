"""What features with an action or a limited number of uses have in common."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from tischrunde.core.text import Text
from tischrunde.fifth.action import Action, Group
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import KINDS, Effect, Switch
from tischrunde.fifth.fight import Fight

NO_BEARING = Text("Has no bearing on a match.")

_USES: dict[str, list[type["FeatureUse"]]] = {}


class Feature(Switch):
    """Counts its `uses` in the resource of its own name, and offers each `FeatureUse` that names it."""

    recovers: ClassVar[Literal["short", "long"]] = "long"

    def uses(self, me: Creature) -> int | None:
        """None if there is no limit."""
        return None

    def shape(self, me: Creature) -> None:
        super().shape(me)
        if (uses := self.uses(me)) is not None:
            me.resources[self.kind] = uses

    def actions(self, fight: Fight, me: Creature) -> Iterable[Action]:
        return [template for use in _USES.get(self.kind, ()) for template in use.templates(fight, me)]

    def rested(self, fight: Fight, me: Creature) -> None:
        if self.recovers == "short":
            me.spent.pop(self.kind, None)


class FeatureUse(Action):
    """An action that a feature gives: `class Surge(FeatureUse, of="action-surge")`.

    It draws `points` on the `resource`, which is the feature's own unless another is named.
    """

    group: ClassVar[Group] = "feature"
    feature: ClassVar[str]
    resource: ClassVar[str | None] = None
    points: ClassVar[int] = 1

    def __init_subclass__(cls, of: str | None = None) -> None:
        if of is not None:
            cls.feature = of
            _USES.setdefault(of, []).append(cls)

    @classmethod
    def templates(cls, fight: Fight, me: Creature) -> Iterable[Action]:
        return (cls(),)

    def title(self, fight: Fight, me: Creature) -> Text:
        return getattr(self, "label", None) or KINDS[self.feature].label

    def describe(self, fight: Fight, me: Creature) -> Text | None:
        return self.hint or KINDS[self.feature].text

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        if self.feature not in me.conditions:
            return Text("{name} does not have that.", name=me.label)
        resource = self.resource or self.feature
        if (self.resource or resource in me.resources) and me.left(resource) < self.points:
            return Text("Not enough uses are left.")
        return None

    def use(self, fight: Fight, me: Creature, target: Creature | None = None) -> None:
        """Pay, and tell of it."""
        if (resource := self.resource or self.feature) in me.resources:
            me.spend(resource, self.points)
        fight.tell("feature", me, target, feature=self.feature)


def once_a_turn(fight: Fight, me: Creature, effect: Effect) -> bool:
    """True, and noted, if this is its first use on the running turn, whoever's that is."""
    first = me.last_used.get(effect.kind) != fight.state.turn
    me.last_used[effect.kind] = fight.state.turn
    return first
