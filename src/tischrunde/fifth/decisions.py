"""The decisions that are answered with an action: a creature's turn, and its reactions."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import ClassVar

from tischrunde.core.decision import Answer, Flow, Offer, answer
from tischrunde.core.text import Text
from tischrunde.fifth.action import Action, Group, Preview
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.prompts import CreatureDecision
from tischrunde.fifth.terms import Cost

_NO_ACTION = Text("The action is used up.")
_USED_UP = {
    Cost.BONUS: Text("The bonus action is used up."),
    Cost.OBJECT: Text("The object interaction and the action are used up."),
    Cost.REACTION: Text("This is a reaction. You are asked when its moment comes."),
}


@answer("pass")
class Pass(Action):
    """Ends a turn, or declines a reaction."""

    label = Text("End turn")
    group: ClassVar[Group] = "end"
    price = Cost.FREE
    needs_body = False


def declining(decision: CreatureDecision) -> Answer | None:
    """The answer that lets a chance go by. None if something must be chosen."""
    if decision.policy:
        return decision.never()
    return Pass() if decision.refusal(Pass()) is None else None


@dataclass(frozen=True)
class Interruption(Answer):
    """Runs a rule in the middle of a turn, at no cost to anyone. It has no name, so it cannot come from outside."""

    flow: Flow[None]


class ActionDecision(CreatureDecision):
    @abstractmethod
    def templates(self) -> Iterable[Action]: ...

    @abstractmethod
    def _purse(self, cost: Cost) -> Cost | None:
        """What would pay a cost here, or None if nothing can."""

    def _admits(self, action: Action) -> bool:
        return True

    def refusal(self, given: Answer) -> Text | None:
        if not isinstance(given, Action) or not self._admits(given):
            return Text("That is not one of the choices.")
        return self._objection(given)

    def _objection(self, action: Action) -> Text | None:
        fight, me = self._fight, self._creature
        if refusal := action.unavailable(fight, me):
            return refusal
        cost = action.cost(fight, me)
        return self._unaffordable(action, cost, self._purse(cost)) or action.barred(fight, me)

    def offers(self) -> list[Offer]:
        return [self.offer(template) for template in self.templates()]

    def offer(self, template: Action) -> Offer:
        fight, me = self._fight, self._creature
        cost, aim = template.cost(fight, me), None
        purse = self._purse(cost)
        refusal = template.unavailable(fight, me) or self._unaffordable(template, cost, purse)
        if refusal is None and (aim := template.candidates(fight, me)):
            candidates = aim.choices
            aim.choices = template.choices(fight, me, aim)
            if me.hooks["forbids"] and aim.choices:
                # What effects forbid does not depend on the square, and testing each of those would be slow.
                tested = aim.choices[:1] if aim.field == "square" else aim.choices
                candidates, allowed = tested, [c for c in tested if not aim.fill(template, c).barred(fight, me)]
                aim.choices = aim.choices if allowed and aim.field == "square" else allowed
            if not aim.choices:
                nearest = aim.fill(template, candidates[0]).barred(fight, me) if candidates else None
                refusal, aim = nearest or Text("There is no target for this."), None
        elif refusal is None:
            refusal = template.barred(fight, me)
        title, variant, hint = template.title(fight, me), template.variant(fight, me), template.describe(fight, me)
        section = template.section(fight, me)
        return Offer(template, title, template.group, variant, hint, purse or cost, aim, refusal, section)

    def preview(self, action: Action) -> Preview:
        """Only for an action that `refusal` has let through."""
        return action.preview(self._fight, self._creature)

    def _unaffordable(self, action: Action, cost: Cost, purse: Cost | None) -> Text | None:
        me = self._creature
        if not me.able and cost not in (Cost.MOVEMENT, Cost.FREE):
            return Text("{name} is incapacitated.", name=me.label)
        if action.needs_body and "bodiless" in me.abilities:
            return Text("A cloud of mist cannot do that.")
        return None if purse else _USED_UP.get(cost, _NO_ACTION)


@lru_cache(1024)
def _turn_question(name: Text) -> Text:
    return Text("What does {name} do?", name=name)


class TurnDecision(ActionDecision):
    def __init__(self, fight: Fight, me: Creature, templates: Callable[[Fight, Creature], Iterable[Action]]) -> None:
        super().__init__(fight, me, "turn", _turn_question(me.label))
        self._list_templates = templates
        self._approved: Answer | None = None
        self._revision = 0

    def refusal(self, given: Answer) -> Text | None:
        # A bot asks before it answers, and the driver asks again.
        if type(given) is Interruption or (given is self._approved and self._revision == self._fight.revision):
            return None
        if type(given) is Pass and not self._creature.hooks["forbids"]:
            return None
        refusal = self._objection(given) if isinstance(given, Action) else super().refusal(given)
        if refusal is None:
            self._approved, self._revision = given, self._fight.revision
        return refusal

    def templates(self) -> Iterable[Action]:
        return self._list_templates(self._fight, self._creature)

    def _purse(self, cost: Cost) -> Cost | None:
        return self._creature.budget.purse(cost)


class Reaction(ActionDecision):
    """A choice among given actions, each paid with the reaction."""

    discreet = True

    def __init__(
        self, fight: Fight, me: Creature, topic: str, question: Text, actions: list[Action], aimed: bool = False
    ) -> None:
        """With `aimed` the actions are complete; otherwise the answer aims them."""
        super().__init__(fight, me, topic, question)
        self._actions, self._aimed = actions, aimed

    def templates(self) -> Iterable[Action]:
        return self._actions

    def _purse(self, cost: Cost) -> Cost | None:
        return Cost.REACTION

    def _admits(self, action: Action) -> bool:
        if self._aimed or action in self._actions:
            return action in self._actions or isinstance(action, Pass)
        aims = ("target", "targets", "square", "path")
        return isinstance(action, Pass) or any(
            type(action) is type(template)
            and replace(action, **{name: getattr(template, name) for name in aims if hasattr(template, name)})
            == template
            for template in self._actions
        )

    def offers(self) -> list[Offer]:
        offers = [replace(offer, group="choice", aim=None if self._aimed else offer.aim) for offer in super().offers()]
        if self._aimed:  # Another target being legal does not make this one so.
            offers = [replace(offer, refusal=self.refusal(offer.answer)) for offer in offers]
        return [*offers, Offer(Pass(), Text("No reaction"))]

    def ask(self) -> Flow[Action | None]:
        """Spends the reaction on the chosen action, which the caller then performs."""
        given: Action = yield self
        if isinstance(given, Pass):
            return None
        self._creature.reaction = False
        return given
