"""Setting and removing the fifteen conditions."""

from tischrunde.core.decision import answer
from tischrunde.core.text import Text
from tischrunde.ctf.contest import Contest
from tischrunde.ctf.rulings.base import TARGET, Ruling, RulingField
from tischrunde.fifth.content.conditions import CONDITIONS
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import KINDS, Effect
from tischrunde.fifth.effects.lasting import add_effect, end_effect
from tischrunde.fifth.terms import Life
from tischrunde.grid.squares import SQUARE_FEET

MOST_ROUNDS = 100
"""A condition must run out: with everyone stunned for good, no turn would come at which to rule again."""

_NEED_A_SOURCE = ("charmed", "frightened", "grappled")
_UNTIMED = ("exhaustion", "grappled", "prone")
_CONDITION = RulingField("condition", Text("Condition"), "choice", {kind: KINDS[kind].label for kind in CONDITIONS})


@answer("rule-condition")
class SetCondition(Ruling):
    """Exhaustion goes up by one level. That, a grapple and lying prone end by their own rules, not by `rounds`."""

    target: str = ""
    condition: str = ""
    source: str | None = None
    rounds: int = MOST_ROUNDS

    label = Text("Set a condition")
    fields = (
        TARGET,
        _CONDITION,
        RulingField("source", Text("Charmed, frightened or grappled by"), "creature", optional=True),
        RulingField("rounds", Text("Lasts for rounds"), "number", least=1, most=MOST_ROUNDS, default=MOST_ROUNDS),
    )

    def unfit(self, contest: Contest) -> Text | None:
        target, source = contest.creatures[self.target], self._source
        if target.immune_to(self.condition):
            return Text("{name} is immune to that.", name=target.label)
        if self.condition in _NEED_A_SOURCE and source in (None, self.target):
            return Text("Pick the other creature that causes this condition.")
        if self.condition != "exhaustion" and (self.condition, source) in ((e.kind, e.source) for e in target.effects):
            return Text("{name} already has that condition.", name=target.label)
        if self.condition == "grappled" and source and not _can_hold(contest, contest.creatures[source], target):
            return Text("A grappler must be next to its target, able to act, and have a free hand.")
        return None

    def apply(self, contest: Contest) -> None:
        target = contest.creatures[self.target]
        effect = Effect.of(self.condition, source=self._source, value=int(self.condition == "exhaustion"))
        if self.condition not in _UNTIMED:
            effect.turns, effect.clock, effect.edge = self.rounds, target.id, "end"
        _tell(contest, self.do, target, self.condition)
        add_effect(contest, target, effect)

    @property
    def _source(self) -> str | None:
        return self.source if self.condition in _NEED_A_SOURCE else None


@answer("rule-remove-condition")
class RemoveCondition(Ruling):
    """It also ends whatever brings the condition with it, such as a spell."""

    target: str = ""
    condition: str = ""

    label = Text("Remove a condition")
    fields = (TARGET, _CONDITION)

    def unfit(self, contest: Contest) -> Text | None:
        target = contest.creatures[self.target]
        if self.condition not in target.conditions:
            return Text("{name} does not have that condition.", name=target.label)
        if target.life is not Life.UP and _brings("unconscious", self.condition):
            return Text("{name} is down, which only healing ends.", name=target.label)
        if self.condition == "prone" and not target.conscious:
            return Text("{name} is unconscious.", name=target.label)
        return None

    def apply(self, contest: Contest) -> None:
        target = contest.creatures[self.target]
        _tell(contest, self.do, target, self.condition)
        for effect in [effect for effect in target.effects if _brings(effect.kind, self.condition)]:
            end_effect(contest, target, effect)


def _brings(kind: str, condition: str) -> bool:
    return kind == condition or any(_brings(other, condition) for other in KINDS[kind].conditions)


def _can_hold(contest: Contest, grappler: Creature, target: Creature) -> bool:
    solid = "bodiless" not in grappler.abilities and grappler.ethereal == target.ethereal
    return solid and grappler.able and grappler.free_hands > 0 and contest.within(grappler, target, SQUARE_FEET)


def _tell(contest: Contest, ruling: str, target: Creature, condition: str) -> None:
    if KINDS[condition].visible:
        contest.tell("ruling", target=target, ruling=ruling, effect=condition)
    else:
        contest.tell_only([target.side], "ruling", target=target.id, ruling=ruling, effect=condition)
