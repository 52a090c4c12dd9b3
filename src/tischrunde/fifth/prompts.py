"""Questions that come up in the middle of a rule. Other sides never learn that they were asked."""

from collections.abc import Sequence

from tischrunde.core.decision import Aim, Answer, Decision, Flow, Offer, answer
from tischrunde.core.text import Text
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.surroundings.senses import look_alone
from tischrunde.fifth.terms import NPCS
from tischrunde.grid.squares import Square


@answer("choose")
class Choose(Answer):
    option: str | None = None
    square: Square | None = None


class CreatureDecision(Decision):
    """A decision that a side makes for one of its creatures."""

    policy: str | None = None
    """For an optional reaction or bonus, the key under which a player can settle it once and for all."""
    _standing: tuple[Answer, Answer]

    def __init__(self, fight: Fight, creature: Creature, topic: str, question: Text) -> None:
        if creature.side == NPCS:
            look_alone(fight, creature)
        if fight.footings_asked:
            fight.reaches_asked.clear()
            fight.footings_asked.clear()
        self._fight, self._creature = fight, creature
        self.side, self.creature, self.topic, self.question = creature.side, creature.id, topic, question

    def allow_policy(self, key: str, always: Answer, never: Answer) -> None:
        self.policy, self._standing = key, (always, never)

    def always(self) -> Answer:
        """The answer of someone who always takes this chance. Only if there is a `policy`."""
        return self._standing[0]

    def never(self) -> Answer:
        """The answer of someone who never does. Only if there is a `policy`."""
        return self._standing[1]


class Prompt(CreatureDecision):
    discreet = True
    options: dict[str, Text]
    squares: Sequence[Square] = ()

    def offers(self) -> list[Offer]:
        if self.squares:
            return [Offer(Choose(), Text("Choose a square"), aim=Aim("square", self.squares))]
        return [Offer(Choose(option), label) for option, label in self.options.items()]

    def refusal(self, given: Answer) -> Text | None:
        if isinstance(given, Choose) and (
            given.square in self.squares if self.squares else given.option in self.options
        ):
            return None
        return Text("That is not one of the choices.")


def choose(
    fight: Fight,
    creature: Creature,
    topic: str,
    question: Text,
    options: dict[str, Text],
    discreet: bool = True,
    policy: str | None = None,
) -> Flow[str]:
    """With a `policy`, the first option takes the chance, and the last declines."""
    prompt = Prompt(fight, creature, topic, question)
    prompt.options, prompt.discreet = options, discreet
    if policy:
        prompt.allow_policy(policy, Choose(next(iter(options))), Choose(next(reversed(options))))
    given: Choose = yield prompt
    assert given.option is not None
    return given.option


def confirm(fight: Fight, creature: Creature, topic: str, question: Text, policy: str | None = None) -> Flow[bool]:
    """Unless another is named, the topic is also the policy."""
    options = {"yes": Text("Yes"), "no": Text("No")}
    return (yield from choose(fight, creature, topic, question, options, policy=policy or topic)) == "yes"


def choose_square(fight: Fight, creature: Creature, topic: str, question: Text, squares: list[Square]) -> Flow[Square]:
    prompt = Prompt(fight, creature, topic, question)
    prompt.options, prompt.squares = {}, squares
    given: Choose = yield prompt
    assert given.square is not None
    return given.square
