"""A match with its whole history, and each of its steps in the form in which it is stored."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Self

from tischrunde.core.decision import Answer, RefusedError
from tischrunde.core.dice import Dice, SeededDice
from tischrunde.core.event import Event, digest
from tischrunde.ctf.match import Match
from tischrunde.ctf.scenarios.scenario import Scenario
from tischrunde.fifth.terms import PUBLIC
from tischrunde.server.ctf.dice import Die, DieNeededError, TableDice
from tischrunde.server.ctf.timeline import REWOUND, Turn
from tischrunde.store import History, Snapshot, Step

KnownDice = Iterable[tuple[str, int, int, int]]


class Play:
    match: Match

    def __init__(self, scenario: Scenario, seed: int, events: list[Event], marks: list[int]) -> None:
        self._scenario, self._seed = scenario, seed
        self.events = events
        """All that are stored, those before a rewind included."""
        self.marks = marks
        """For each stored snapshot, the number of events before it."""
        self._turn_start = b""
        self._answers: list[Answer] = []
        """Since the turn's start."""

    @classmethod
    def new(cls, match: Match, seed: int) -> tuple[Self, Step]:
        play = cls(match.scenario, seed, [], [])
        play._start(match, ())
        return play, play._step(None)

    def resume(self, history: History, watch: Callable[[Match, list[Event]], None]) -> Step | None:
        """Replays the part-turn, and calls `watch` with what is new at its start and after each answer.

        If it comes out differently, the turn starts again, and that step is to be stored.
        """
        self._turn_start, stored = history.snapshot.state, self.events[history.snapshot.events_before :]
        known = [(roll[0], roll[4], roll[2], roll[3]) for roll in history.rolls if len(roll) == 5]
        with suppress(RefusedError):
            self._answers = list(map(Answer.from_data, history.answers))
            self._replay(known, watch)
            if digest(self.match.events) == digest(stored):
                return None
        return self._restart(self._turn_start, "turn-restarted", {})

    def answer(
        self, given: Answer, typed: KnownDice = (), by_hand: Callable[[str, str], bool] | None = None
    ) -> Step | Die:
        """`by_hand` says whether a creature on a side rolls real dice. If one is missing, nothing has changed."""
        self._dice.known.update({(stream, number, sides): face for stream, number, sides, face in typed})
        self._dice.ask = (lambda *roll: self._ask(by_hand, *roll)) if by_hand else None
        try:
            self.match.answer(given)
        except DieNeededError as needed:
            # The exception has ended the rule's generator, so the turn is played again up to here.
            self._replay([(*key, face) for key, face in self._dice.known.items()])
            return needed.die
        self._answers.append(given)
        return self._step(given)

    def rewind(self, turn: Turn, snapshot: bytes) -> Step:
        return self._restart(self.match.rewound(snapshot), REWOUND, {"round": turn.round}, keep=turn.mark)

    def _ask(self, by_hand: Callable[[str, str], bool], stream: str, number: int, sides: int, label: str) -> None:
        if (creature := self.match.roller(stream)) and by_hand(creature, side := self.match.side_of(creature)):
            events = self.match.events[self._taken :]
            raise DieNeededError(Die(creature, side, stream, number, sides, label, events, self.match.cast))

    def _start(self, match: Match, known: KnownDice) -> None:
        def wrap(dice: Dice) -> Dice:
            assert isinstance(dice, SeededDice)
            self._dice = TableDice(dice, known)
            return self._dice

        self.match, self._taken, self._snapshots = match, 0, list[tuple[int, bytes]]()
        match.use_dice(wrap)
        match.start(lambda: self._snapshots.append((len(match.events), match.snapshot())))

    def _replay(self, known: KnownDice, watch: Callable[[Match, list[Event]], None] | None = None) -> None:
        self._start(Match.restore(self._scenario, self._seed, self._turn_start), known)
        for given in (None, *self._answers):
            if given is not None:
                self.match.answer(given)
            if watch:
                watch(self.match, self.match.events[self._taken :])
            self._taken = len(self.match.events)
        self._snapshots.clear()
        self._dice.record.clear()

    def _restart(self, snapshot: bytes, kind: str, facts: dict[str, int], **secret: int) -> Step:
        viewers = (*(team.id for team in self._scenario.teams), PUBLIC)
        notice = Event(kind, {**facts, **secret}, dict.fromkeys(viewers, facts))
        self.events.append(notice)
        self._start(Match.restore(self._scenario, self._seed, snapshot), ())
        step = self._step(None)
        step.events.insert(0, notice)
        return step

    def _step(self, given: Answer | None) -> Step:
        """Everything since the last step."""
        news, offset = self.match.events[self._taken :], len(self.events) - self._taken
        snapshots = [Snapshot(offset + before, state) for before, state in self._snapshots]
        step = Step(given.to_data() if given else None, self._dice.record[:], news, snapshots)
        self.events += news
        self.marks += [snapshot.events_before for snapshot in snapshots]
        self._taken = len(self.match.events)
        if snapshots:
            self._turn_start, self._answers = snapshots[-1].state, []
        self._snapshots.clear()
        self._dice.record.clear()
        return step
