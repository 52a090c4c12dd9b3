"""A stored match with its seats. It takes answers, and keeps what is stored in step with them."""

import logging
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Self

from tischrunde.bots import BOTS
from tischrunde.core.decision import Answer, RefusedError
from tischrunde.core.event import Event
from tischrunde.core.files import file_error
from tischrunde.core.text import Text, UserError
from tischrunde.ctf.match import Match
from tischrunde.ctf.rulings import Ruling
from tischrunde.ctf.scenarios.scenario import Scenario
from tischrunde.fifth.content.spells.ruled import AWAITED
from tischrunde.fifth.prompts import CreatureDecision
from tischrunde.fifth.terms import GAME_MASTER
from tischrunde.server.ctf.asking import Asking, deciders, who_is_asked
from tischrunde.server.ctf.autoplay import Autoplay
from tischrunde.server.ctf.chat import Chat
from tischrunde.server.ctf.dice import Die
from tischrunde.server.ctf.exports import EXPORT_FORMAT, read_export, write_export
from tischrunde.server.ctf.listing import listing_of, summary_of
from tischrunde.server.ctf.play import Play
from tischrunde.server.ctf.presenter import MatchPresenter
from tischrunde.server.ctf.press import Press
from tischrunde.server.ctf.replay import Replay
from tischrunde.server.ctf.requests import handle_request
from tischrunde.server.ctf.roster import bot_name, present_roster, seat_name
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

_log = logging.getLogger(__name__)


class Table(LiveTable):
    GAME, VERSION, EXPORT_FORMAT = "capture-the-flag", 1, EXPORT_FORMAT
    SEAT_PAGE, HOST_PAGE = "table.html", "match-host.html"

    play: Play
    chat: Chat
    press: Press

    def __init__(self, store: Store, record: TableRecord) -> None:
        super().__init__(store, record)
        self.scenario = Scenario.parse(record.setup["scenario"], record.id)
        self.seating = Seating.model_validate(record.seating)
        """Replaced with each change, never changed in place."""
        self.die: Die | None = None
        """The real die that the table waits for."""
        self._seed = int(record.setup["seed"])
        self.last_step = time.monotonic()
        self._autoplay = Autoplay(self, self._seed)
        self._asking: tuple[object, Asking] = (None, Asking())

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
        return cls._stored(store, match.scenario.to_data(), seating, summary_of(play.match), [step], seed)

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
        table.save_record(summary=summary_of(table.match))
        return table

    def export(self) -> str:
        return write_export(self.record.setup["scenario"], self.seating, self.store.steps(self.record.id))

    @classmethod
    def listing(cls, record: TableRecord, language: Language) -> Listing:
        return listing_of(record, language)

    def resume(self) -> Self:
        history, marks = self.store.history(self.record.id), self.store.snapshot_marks(self.record.id)
        self.play, self.chat = Play(self.scenario, self._seed, history.events, marks), Chat(self.store, self.record.id)
        self._open_press(history.snapshot.state, history.snapshot.events_before)
        if restart := self.play.resume(history, self.press.publish):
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

    def handle(self, seat: str, request: Request) -> None:
        handle_request(self, seat, request)

    def host_view(self, language: Language) -> Message:
        roster = present_roster(self, language)
        bots = {bot: bot_name(bot) for bot in BOTS}
        return {"roster": roster, "seat_name": lambda seat: seat_name(self, seat), "bots": bots}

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

    @property
    def asking(self) -> Asking:
        moment = (self.match.decision, self.die, self.seating)
        if moment != self._asking[0]:
            self._asking = (moment, who_is_asked(self.match, self.seating, self.die))
        return self._asking[1]

    def decision_of(self, seat: str, number: int | None = None) -> CreatureDecision | None:
        asking = self.asking
        if seat not in asking.seats or asking.awaited is None or isinstance(asking.awaited, Die):
            return None
        return asking.awaited if number in (None, asking.awaited.number) else None

    def die_of(self, seat: str) -> Die | None:
        return self.die if self.die and seat in self.asking.seats else None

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

    def due(self) -> float | None:
        return self._autoplay.due()

    def tick(self) -> None:
        return self.roll(None) if self.die else self._try(self._autoplay.answer())

    def _try(self, given: Answer, pending: OpenDie | None = None, **changes: object) -> None:
        """When this returns, the store has the answer: as a step, or as one that waits for a real die.

        The `changes` to the seating are stored with it.
        """
        typed, waived = (pending.typed, pending.waived) if pending else ([], [])

        def by_hand(creature: str, side: str) -> bool:
            return creature not in waived and bool(deciders(self.match, self.seating, creature, side))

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
            self.press.publish(self.match, outcome.events)

    def _store_step(self, step: Step, **changes: object) -> None:
        self.die, stored, summary = None, self.record, summary_of(self.match)
        if summary != stored.summary:
            self.record = replace(stored, summary=summary)
        if changes or self.seating.open_die:
            self.seating = self.seating.model_copy(update={**changes, "open_die": None})
            self.record = replace(self.record, seating=self.seating.model_dump(mode="json"))
        self.store.append(self.record, step, record_changed=self.record is not stored)
        self.last_step = time.monotonic()

    def _start_over(self, step: Step, **changes: object) -> None:
        self._store_step(step, **changes)
        first = step.snapshots[0]
        self._open_press(first.state, first.events_before)
        self.press.publish(self.match, self.play.events[first.events_before :])

    def _save_seating(self, seating: Seating) -> None:
        self.save_record(seating=seating.model_dump(mode="json"), seats=links_for(seating, self.record.seats))
        self.seating = seating

    def _open_press(self, snapshot: bytes, mark: int) -> None:
        past = [self.play.events[number] for number in standing(self.play.events[:mark])]
        self.press = Press(Match.restore(self.scenario, self._seed, snapshot), past)
