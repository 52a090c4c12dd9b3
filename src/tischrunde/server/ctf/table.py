"""A stored match with its seats and bots. It decides who is asked, and when each viewer is told what."""

import logging
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Self

from tischrunde.bots import seat_bots
from tischrunde.core.decision import Answer, RefusedError
from tischrunde.core.event import Event
from tischrunde.core.files import file_error
from tischrunde.core.text import Text, UserError
from tischrunde.ctf.fields import Translated
from tischrunde.ctf.match import Match
from tischrunde.ctf.rulings import MasterPresent, Ruling
from tischrunde.ctf.scenario import Scenario
from tischrunde.fifth.content.spells.ruled import AWAITED
from tischrunde.fifth.decisions import Pass
from tischrunde.fifth.prompts import CreatureDecision
from tischrunde.fifth.terms import GAME_MASTER
from tischrunde.server.ctf.chat import Chat
from tischrunde.server.ctf.clock import Clock
from tischrunde.server.ctf.dice import Die
from tischrunde.server.ctf.edition import Edition
from tischrunde.server.ctf.exports import EXPORT_FORMAT, read_export, write_export
from tischrunde.server.ctf.feeds import Feed, open_feeds
from tischrunde.server.ctf.play import Play
from tischrunde.server.ctf.presenter import MatchPresenter
from tischrunde.server.ctf.replay import Replay
from tischrunde.server.ctf.requests import handle_request
from tischrunde.server.ctf.roster import present_roster, seat_name
from tischrunde.server.ctf.seating import OpenDie, Seating, links_for, new_link, one_seat_a_team
from tischrunde.server.ctf.timeline import Turn, standing
from tischrunde.server.live import (
    RULE_FAILED,
    Listing,
    LiveTable,
    Message,
    PausedError,
    Request,
    StaleError,
    new_token,
)
from tischrunde.store import Step, StorageError, Store, TableRecord
from tischrunde.words.language import Language
from tischrunde.words.narration import describe_result

BOT = "rusher"
STAND_IN_SECONDS = 1.5
"""Between two answers while bots stand in for everyone, so that a match is not over before anyone is back."""
_log = logging.getLogger(__name__)


class Table(LiveTable):
    GAME, VERSION, EXPORT_FORMAT = "capture-the-flag", 1, EXPORT_FORMAT
    SEAT_PAGE, HOST_PAGE = "table.html", "match-host.html"

    play: Play
    chat: Chat
    feeds: dict[str, Feed]

    def __init__(self, store: Store, record: TableRecord) -> None:
        super().__init__(store, record)
        self.scenario = Scenario.parse(record.setup["scenario"], record.id)
        self.seating = Seating.model_validate(record.seating)
        """Replaced with each change, never changed in place."""
        self.die: Die | None = None
        """The real die that the table waits for."""
        self._seed = int(record.setup["seed"])
        self._bots = seat_bots({team.id: BOT for team in self.scenario.teams}, self._seed)
        self._clock, self._last_step = Clock(), time.monotonic()
        self._arrived: set[str] = set()
        self._editions: dict[tuple[str, str], Edition] = {}

    @classmethod
    def open(cls, store: Store, scenario: Scenario, teams: Collection[str], seed: int) -> Self:
        """Each of these `teams` gets one seat, named after it. Without any, the match waits for players."""
        match = Match.new(scenario, seed, people=teams or [team.id for team in scenario.teams])
        return cls._create(store, match, one_seat_a_team(match, teams), seed)

    def rematch(self, seed: int) -> "Table":
        """The same people and characters, each team in the next HQ. The old seats are shown the way there."""
        match = Match.new(self.scenario, seed, self.match.people, hqs=self.match.rotated_hqs)
        afresh = {"paused": False, "ruling_due": None, "open_die": None, "rematch": None}
        seating = self.seating.model_copy(update={**afresh, "stand_ins": []})
        table = self._create(self.store, match, seating, seed)
        with self.reseating() as own:
            own.rematch = table.record.id
        return table

    @classmethod
    def _create(cls, store: Store, match: Match, seating: Seating, seed: int) -> Self:
        play, step = Play.new(match, seed)
        return cls._stored(store, match.scenario.to_data(), seating, _summary(play.match), [step], seed)

    @classmethod
    def _stored(
        cls,
        store: Store,
        scenario: dict[str, Any],
        seating: Seating,
        summary: dict[str, Any],
        steps: list[Step],
        seed: int,
    ) -> Self:
        setup, seats = {"scenario": scenario, "seed": str(seed)}, links_for(seating, {})
        record = TableRecord(new_token(), cls.GAME, cls.VERSION, setup, seats, summary, seating.model_dump(mode="json"))
        table = cls(store, record)
        store.create(record, steps)
        try:
            return table.resume()
        except Exception:
            store.delete(record.id)
            raise

    @classmethod
    def imported(cls, store: Store, content: bytes, source: str, seed: int) -> Self:
        scenario, seating, steps = read_export(content, source)
        table = None
        try:
            table = cls._stored(store, scenario, seating, {}, steps, seed)
            Replay(table).check()
        except StorageError:
            raise
        except Exception as error:
            if table:
                store.delete(table.record.id)
            cause = error.text if isinstance(error, UserError) else Text("This match is damaged, and cannot be shown.")
            raise file_error(source, cause) from None
        table.save_record(summary=_summary(table.match))
        return table

    def export(self) -> str:
        return write_export(self.record.setup["scenario"], self.seating, self.store.steps(self.record.id))

    @classmethod
    def listing(cls, record: TableRecord, language: Language) -> Listing:
        summary, name = record.summary, Translated(**record.setup["scenario"]["name"]).into(language.code)
        if summary.get("reason"):
            state = describe_result(summary["winner"], summary["reason"])
        elif record.seating.get("started", True):
            state = Text("Round {number}", number=summary.get("round", 1))
        else:
            state = Text("waiting for players")
        return Listing(name, "Capture the Flag", state)

    def resume(self) -> Self:
        history, marks = self.store.history(self.record.id), self.store.snapshot_marks(self.record.id)
        self.play, self.chat = Play(self.scenario, self._seed, history.events, marks), Chat(self.store, self.record.id)
        self._open_feeds(history.snapshot.state, history.snapshot.events_before)
        if restart := self.play.resume(history, self._publish):
            self._start_over(restart)
        if not self.record.seating:  # Stored when every team had one link.
            self._save_seating(one_seat_a_team(self.match, list(self.record.seats)))
        try:
            self._retry_open_die()
        except StorageError:
            raise
        except Exception:  # Kept, this answer would make the table fail each time that it is opened.
            _log.exception("An answer that waited for a real die is dropped")
            self._save_seating(self.seating.model_copy(update={"open_die": None}))
            self.trouble = RULE_FAILED
            return self.resume()
        return self

    @property
    def match(self) -> Match:
        return self.play.match

    def presenter(self, seat: str, language: Language) -> MatchPresenter:
        return MatchPresenter(self, seat, language)

    def edition(self, viewer: str, language: Language) -> Edition:
        """Shared by all who see the same in the same language."""
        if (viewer, language.code) not in self._editions:
            self._editions[viewer, language.code] = Edition(self.match, self.feeds[viewer], language)
        return self._editions[viewer, language.code]

    def handle(self, seat: str, request: Request) -> None:
        handle_request(self, seat, request)

    def host_view(self, language: Language) -> Message:
        return {"roster": present_roster(self, language), "seat_name": lambda seat: seat_name(self, seat)}

    def new_link(self, seat: str) -> str:
        return new_link(seat)

    @contextmanager
    def reseating(self) -> Iterator[Seating]:
        """Gives a copy to change, which is then stored. Each player in it has a link, and nobody else keeps one."""
        seating = self.seating.model_copy(deep=True)
        yield seating
        self._save_seating(seating)
        self._retry_open_die()  # Whoever was to roll may be a bot now.

    def _retry_open_die(self) -> None:
        if pending := self.seating.open_die:
            self._try(Answer.from_data(pending.answer), pending)

    @property
    def halted(self) -> bool:
        """A pause lets open prompts be settled, since the game master can rule only between them."""
        decision = self.match.decision
        prompt = self.die is not None or (decision is not None and decision.discreet)
        return bool(self.trouble) or not self.seating.started or (self.seating.paused and not prompt)

    @property
    def ruling_due(self) -> Event | None:
        """The spell for which the match is paused."""
        return None if self.seating.ruling_due is None else self.play.events[self.seating.ruling_due]

    def decision_of(self, seat: str, number: int | None = None) -> CreatureDecision | None:
        decision = self.match.decision
        if decision is None or self.die or number not in (None, decision.number) or self._standing_answer(decision):
            return None
        return decision if seat in self._deciders(decision.creature, decision.side) else None

    def die_of(self, seat: str) -> Die | None:
        return self.die if self.die and seat in self._deciders(self.die.creature, self.die.side) else None

    def answer(self, seat: str, number: int, given: Answer) -> None:
        decision = self.decision_of(seat, number)
        if decision is None:
            raise StaleError
        if self.halted:
            raise PausedError
        if isinstance(given, Ruling):
            raise RefusedError(Text("That is not one of the choices."))
        self._try(given)

    def rule(self, ruling: Answer) -> None:
        self._try(ruling, rulings=self.seating.rulings + 1)

    def roll(self, face: int | None) -> None:
        """Without a face, the table rolls the rest of this creature's dice for the answer."""
        die, pending = self.die, self.seating.open_die
        assert die is not None and pending is not None
        pending = pending.model_copy(deep=True)
        if face is None:
            pending.waived.append(die.creature)
        else:
            pending.typed.append((die.stream, die.number, die.sides, face))
        self._try(Answer.from_data(pending.answer), pending)

    def rewind(self, turn: Turn) -> None:
        step = self.play.rewind(turn, self.store.snapshot(self.record.id, turn.snapshot))
        self._start_over(step, rulings=self.seating.rulings + 1, paused=True, ruling_due=None)
        self.trouble = None

    @property
    def awaited(self) -> Die | CreatureDecision | None:
        """What a person must answer next."""
        return self.die or (None if self._automatic(self.match.decision) else self.match.decision)

    def due(self) -> float | None:
        self._arrived |= self.present
        if self._master_news():
            return 0
        seconds, asked = self.seating.settings.clock, self.awaited
        running = self.match.decision is not None and not self.halted and bool(self.present)
        # The clock waits for someone who has not been here since the table was opened.
        timed = running and seconds and asked and self._arrived & self._deciders(asked.creature, asked.side)
        self._clock.run_for(len(self.play.marks), asked.creature if asked and timed else None)
        if asked or not running:
            return self._clock.left(seconds)
        unattended = self.seating.claims and self.seating.claims.keys() <= set(self.seating.stand_ins)
        return max(self._last_step + STAND_IN_SECONDS - time.monotonic(), 0) if unattended else 0

    def tick(self) -> None:
        decision = self.match.decision
        assert decision is not None
        if news := self._master_news():
            return self._try(news)
        if self.die:
            return self.roll(None)
        given = self._standing_answer(decision)
        if not self._automatic(decision):
            given = decision.never() if decision.policy else Pass() if decision.refusal(Pass()) is None else None
            self.chat.notice("time-up", decision.side, creature=decision.creature)
        return self._try(given or self._bots[decision.side].answer(self.match.deciders_view(), decision))

    def _master_news(self) -> MasterPresent | None:
        """The rules are told only when it matters, so most matches store no such step."""
        present = GAME_MASTER in self.present
        matters = self.present and not (self.die or self.trouble) and self.match.misjudges_master(present)
        return MasterPresent(present) if matters else None

    def _deciders(self, creature: str, side: str) -> set[str]:
        return self.seating.deciders(creature, side, self.match.characters.get(creature) == side)

    def _automatic(self, decision: CreatureDecision | None) -> bool:
        if decision is None:
            return False
        return not self._deciders(decision.creature, decision.side) or bool(self._standing_answer(decision))

    def _standing_answer(self, decision: CreatureDecision) -> Answer | None:
        policy = self.seating.policies.get(decision.creature, {}).get(decision.policy or "")
        if policy in (None, "ask") or self.match.cast[decision.creature][1] != decision.side:
            return None
        return decision.always() if policy == "always" else decision.never()

    def _try(self, given: Answer, pending: OpenDie | None = None, **changes: object) -> None:
        """When this returns, the answer is on disk: as a step, or as one that waits for a real die.

        The `changes` to the seating are stored with it.
        """
        typed, waived = (pending.typed, pending.waived) if pending else ([], [])

        def by_hand(creature: str, side: str) -> bool:
            return creature not in waived and bool(self._deciders(creature, side))

        outcome = self.play.answer(given, typed, by_hand if self.seating.settings.real_dice else None)
        if isinstance(outcome, Die):
            self.die = outcome
            pending = pending or OpenDie(answer=given.to_data())
            self._save_seating(self.seating.model_copy(update={**changes, "open_die": pending}))
        else:
            calls = [index for index, event in enumerate(outcome.events) if event.facts.get("ruling") == AWAITED]
            if calls and GAME_MASTER in self.present:
                changes |= {"paused": True, "ruling_due": len(self.play.events) - len(outcome.events) + calls[-1]}
            self._store_step(outcome, **changes)
            self._publish(self.match, outcome.events)

    def _store_step(self, step: Step, **changes: object) -> None:
        self.die, self.record = None, replace(self.record, summary=_summary(self.match))
        if changes or self.seating.open_die:
            self.seating = self.seating.model_copy(update={**changes, "open_die": None})
            self.record = replace(self.record, seating=self.seating.model_dump(mode="json"))
        self.store.append(self.record, step)
        self._last_step = time.monotonic()

    def _start_over(self, step: Step, **changes: object) -> None:
        self._store_step(step, **changes)
        first = step.snapshots[0]
        self._open_feeds(first.state, first.events_before)
        self._publish(self.match, self.play.events[first.events_before :])

    def _save_seating(self, seating: Seating) -> None:
        self.save_record(seating=seating.model_dump(mode="json"), seats=links_for(seating, self.record.seats))
        self.seating = seating

    def _open_feeds(self, snapshot: bytes, mark: int) -> None:
        past = [self.play.events[number] for number in standing(self.play.events[:mark])]
        self.feeds, self._editions = open_feeds(Match.restore(self.scenario, self._seed, snapshot), past), {}

    def _publish(self, match: Match, news: list[Event]) -> None:
        for feed in self.feeds.values():
            feed.publish(match, news)


def _summary(match: Match) -> dict[str, Any]:
    result = match.result
    return {"round": match.rounds, "winner": result and result.winner, "reason": result and result.reason}
