"""One match, as tables, bots and simulations use it."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Self

from pydantic import TypeAdapter

from tischrunde.core.decision import Answer, Flow, RefusedError
from tischrunde.core.dice import Dice, SeededDice
from tischrunde.core.driver import Driver
from tischrunde.core.event import Event
from tischrunde.core.text import Text
from tischrunde.ctf.contest import Contest
from tischrunde.ctf.rules.policies import policies_of
from tischrunde.ctf.rules.rounds import play_turn
from tischrunde.ctf.rules.setup import set_up
from tischrunde.ctf.rulings import RULINGS, Ruling, RulingForm
from tischrunde.ctf.rulings.base import enact
from tischrunde.ctf.scenarios.scenario import Scenario
from tischrunde.ctf.state import MatchState, Result
from tischrunde.ctf.variants import variants
from tischrunde.ctf.viewing.glance import glance_of, view_of
from tischrunde.ctf.viewing.onlookers import full_view, public_view
from tischrunde.ctf.viewing.views import View
from tischrunde.fifth.decisions import Interruption, TurnDecision
from tischrunde.fifth.magic.casting import spells_of
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.fifth.prompts import CreatureDecision


@cache
def _state_adapter() -> TypeAdapter[MatchState]:
    return TypeAdapter(MatchState)


class Match:
    """Make one with `new` or `restore`, `start` it, then `answer` each `decision` until there is a `result`."""

    def __init__(self, scenario: Scenario, state: MatchState, dice: Dice) -> None:
        self.scenario = scenario
        self._contest = Contest(scenario, variants()[scenario.variant], state, dice)
        self._driver = Driver(self._next_turn, state.asked)
        self._between_turns: Callable[[], None] | None = None
        self._cast: dict[str, tuple[Text, str, str]] = {}
        self._contest.look()

    @classmethod
    def new(
        cls,
        scenario: Scenario,
        seed: int,
        people: Iterable[str] = (),
        *,
        hqs: Mapping[str, int] | None = None,
        watched: bool = False,
    ) -> Self:
        """`people` names the teams that no bot plays. Without any, the match has a round limit.

        `hqs` fixes each team's HQ, in the shape of the property of that name. A match keeps a log for spectators if
        people play in it, or if it is `watched`.
        """
        dice = SeededDice(seed)
        state = set_up(scenario, dice, list(people), hqs, watched)
        state.rolled = dice.rolled
        return cls(scenario, state, dice)

    @classmethod
    def restore(cls, scenario: Scenario, seed: int, snapshot: bytes) -> Self:
        state = _state_adapter().validate_json(snapshot)
        return cls(scenario, state, SeededDice(seed, state.rolled))

    def snapshot(self) -> bytes:
        """The state as JSON. It can be restored only if it was taken between two turns."""
        return _state_adapter().dump_json(self._contest.state)

    def start(self, between_turns: Callable[[], None] | None = None) -> Self:
        """`between_turns` is called before each turn and after the last: the moments to take a snapshot."""
        self._between_turns = between_turns
        self._driver.start()
        return self

    def rewound(self, snapshot: bytes) -> bytes:
        """An earlier snapshot to go on from. No die falls as it did before, and no decision's number comes twice."""
        state, now = _state_adapter().validate_json(snapshot), self._contest.state
        state.rolled, state.asked = now.rolled, now.asked
        return _state_adapter().dump_json(state)

    def use_dice(self, wrap: Callable[[Dice], Dice]) -> None:
        """From now on, roll with what `wrap` makes of the present dice."""
        self._contest.dice = wrap(self._contest.dice)

    def roller(self, stream: str) -> str | None:
        """The creature whose open rolls a stream holds. None for secret rolls, and for those of the table."""
        return stream if stream in self._contest.creatures else None

    @property
    def decision(self) -> CreatureDecision | None:
        return self._driver.pending  # type: ignore[return-value]  # This game asks nothing else.

    def answer(self, given: Answer) -> None:
        """Raises `RefusedError`, and changes nothing, if the answer is not legal.

        It takes rulings too, so that stored answers replay. What comes from a player must not be a `Ruling`.
        """
        if isinstance(given, Ruling):
            self.rule(given)
        else:
            self._driver.answer(given)

    def rule(self, ruling: Ruling) -> None:
        """Raises `RefusedError`, and changes nothing, if the ruling is not legal."""
        if refusal := self.ruling_refusal(ruling):
            raise RefusedError(refusal)
        assert self.decision is not None
        self._driver.answer(Interruption(enact(self._contest, ruling, self.decision.side)))

    def ruling_refusal(self, ruling: Ruling) -> Text | None:
        """For the game master's eyes only."""
        if self.decision is None:
            return Text("The match is over.")
        if not isinstance(self.decision, TurnDecision):
            name = self._contest.creatures[self.decision.creature].label
            return Text("{name} has a question to answer first. You can rule after that.", name=name)
        return ruling.refusal(self._contest)

    def misjudges_master(self, present: bool) -> bool:
        """Whether the creature whose turn it is has the wrong offers until `MasterPresent` is ruled."""
        if present == self._contest.state.mastered or not isinstance(self.decision, TurnDecision):
            return False
        return any(SPELLS[spell].ruled for spell in spells_of(self._contest.creatures[self.decision.creature]))

    def ruling_offers(self) -> list[RulingForm]:
        return [ruling.form(self._contest) for ruling in RULINGS]

    def policies(self, creature: str) -> dict[str, Text]:
        """The values of `decision.policy` that a creature can be asked about, each with a label."""
        return policies_of(self._contest, self._contest.creatures[creature])

    def view(self, team: str) -> View:
        return view_of(self._contest, team)

    def full_view(self) -> View:
        """The game master's."""
        return full_view(self._contest)

    def public_view(self) -> View:
        """The spectators'."""
        return public_view(self._contest)

    def deciders_view(self) -> View:
        """The view of whoever must answer now: a team, or a single NPC. It holds until the answer is given."""
        decision: CreatureDecision = self._driver.pending  # type: ignore[assignment]
        return glance_of(self._contest, self._contest.creatures[decision.creature].mind)

    def may_update(self, team: str) -> bool:
        """Whether a team can be told the news now without learning, from the pause, of a prompt or an unseen NPC."""
        decision = self.decision
        if decision is None or decision.side == team:
            return True
        turn = self._contest.creatures[self._contest.state.active or decision.creature]
        return not decision.discreet and (turn.is_pc or turn.id in self._contest.state.minds[team].perceived)

    def may_update_public(self) -> bool:
        """The same for spectators, to whom every prompt is someone else's."""
        decision = self.decision
        if decision is None:
            return True
        turn = self._contest.creatures[self._contest.state.active or decision.creature]
        return not decision.discreet and (turn.is_pc or turn.id in self._contest.in_the_open)

    @property
    def hqs(self) -> dict[str, int]:
        """Each team's index among the map's HQs."""
        return dict(self._contest.state.hqs)

    @property
    def rotated_hqs(self) -> dict[str, int]:
        """For a rematch: each team gets the next HQ, so two teams swap sides."""
        return {team: (index + 1) % len(self.hqs) for team, index in self.hqs.items()}

    @property
    def cast(self) -> dict[str, tuple[Text, str, str]]:
        """Every creature's name, side and kind. It lists unmet NPCs, so it is for looking up, not for showing."""
        creatures = self._contest.creatures.values()
        if len(self._cast) != len(creatures):  # Nobody is ever removed or renamed.
            self._cast = {c.id: (c.label, c.team, (c.own_sheet or c.sheet).kind) for c in creatures}
        return self._cast

    @property
    def characters(self) -> dict[str, str]:
        """Each PC's team, in the scenario's order."""
        return self._contest.teams_of_pcs

    @property
    def people(self) -> list[str]:
        return self._contest.state.people

    def side_of(self, creature: str) -> str:
        """For whom it fights now."""
        return self._contest.creatures[creature].side

    @property
    def keyholders(self) -> list[str | None]:
        return [portal.keyholder for portal in self._contest.state.portals]

    @property
    def events(self) -> list[Event]:
        """Since this object was made."""
        return self._contest.events

    @property
    def result(self) -> Result | None:
        return self._contest.state.result

    @property
    def rounds(self) -> int:
        return self._contest.state.round

    @property
    def turns(self) -> int:
        """Of conscious creatures."""
        return self._contest.state.turns_played

    def _next_turn(self) -> Flow[None] | None:
        if self._between_turns:
            self._between_turns()
        return None if self._contest.over else play_turn(self._contest)
