"""A stored Schips campaign, with a seat for the game master and for each hero."""

from dataclasses import replace
from typing import Any, Self

from pydantic import BaseModel

from tischrunde.core.decision import Answer, RefusedError, answer
from tischrunde.core.dice import RecordedDice, SeededDice
from tischrunde.core.event import Event
from tischrunde.core.text import Text
from tischrunde.schips.campaign import Campaign
from tischrunde.schips.commands import Command, Undo
from tischrunde.schips.commands.undo import Change
from tischrunde.schips.exports import EXPORT_FORMAT, export_table, import_table
from tischrunde.schips.state import State
from tischrunde.schips.terms import GAME_MASTER
from tischrunde.server.live import Listing, LiveTable, Request, StaleError, new_token
from tischrunde.server.schips.presenter import SchipsPresenter
from tischrunde.store import Snapshot, Step, Store, TableRecord
from tischrunde.words.language import Language


@answer("renew-hero-link")
class RenewLink(Answer):
    hero: str


class _Saved(BaseModel):
    state: State
    changes: list[Change]
    rolled: dict[str, int]
    answered: dict[str, int]


class SchipsTable(LiveTable):
    GAME, VERSION, EXPORT_FORMAT = "spezial-schips", 1, EXPORT_FORMAT
    SEAT_PAGE, HOST_PAGE = "schips.html", "schips-host.html"

    def __init__(self, store: Store, record: TableRecord) -> None:
        super().__init__(store, record)
        self._dice = SeededDice(int(record.setup["seed"]))
        self._rolls: list[tuple[str, str, int, int]] = []
        self.campaign = Campaign(record.setup["name"], RecordedDice(self._dice, self._rolls))
        self.answered: dict[str, int] = {}
        """Counted for each seat, so that the count says nothing about the others."""

    @classmethod
    def open(cls, store: Store, campaign: Campaign, seed: int) -> Self:
        setup = {"name": campaign.state.name, "seed": str(seed)}
        table = cls(store, TableRecord(new_token(), cls.GAME, cls.VERSION, setup, {GAME_MASTER: new_token()}))
        table.campaign.state, table.campaign.events = campaign.state, list(campaign.events)
        step = table._step(None, campaign.events)
        store.create(table.record, [step])
        return table

    @classmethod
    def imported(cls, store: Store, content: bytes, source: str, seed: int) -> Self:
        return cls.open(store, import_table(content, source), seed)

    def resume(self) -> Self:
        history = self.store.history(self.record.id)
        saved = _Saved.model_validate_json(history.snapshot.state)
        self.campaign.state, self.campaign.changes, self.campaign.events = saved.state, saved.changes, history.events
        self._dice.rolled, self.answered = saved.rolled, saved.answered
        return self

    def export(self) -> str:
        return export_table(self.campaign)

    @classmethod
    def listing(cls, record: TableRecord, language: Language) -> Listing:
        heroes = record.summary["heroes"]
        return Listing(
            record.setup["name"], "Spezial-Schips", Text("{text}", text=heroes) if heroes else Text("no heroes yet")
        )

    def presenter(self, seat: str, language: Language) -> SchipsPresenter:
        return SchipsPresenter(self, seat, language)

    def handle(self, seat: str, request: Request) -> None:
        given = Answer.from_data(request.answer)
        if request.number != self.answered.get(seat, 0):
            raise StaleError
        if isinstance(given, RenewLink) and seat == GAME_MASTER and given.hero in self.campaign.state.heroes:
            return self.renew_link(given.hero)
        if not isinstance(given, Command | Undo):
            raise RefusedError(Text("The referee does not understand this answer."))
        events = self.campaign.act(given, seat, dice=request.dice, confirmed=request.confirmed)
        self.answered[seat] = request.number + 1
        step = self._step({"seat": seat, **given.to_data(), "typed": request.dice}, events)
        self.store.append(self.record, step)
        self.trouble = None
        return None

    def due(self) -> None:
        return None

    def tick(self) -> None:
        """Nothing happens here unless someone asks for it."""

    def _step(self, given: dict[str, Any] | None, events: list[Event]) -> Step:
        """Also brings the record up to date. A hero who has left keeps their link, in case that is undone."""
        campaign = self.campaign
        heroes = campaign.state.heroes
        seats = {**self.record.seats, **{hero: new_token() for hero in heroes if hero not in self.record.seats}}
        self.record = replace(self.record, seats=seats, summary={"heroes": [hero.name for hero in heroes.values()]})
        saved = _Saved.model_construct(
            state=campaign.state, changes=campaign.changes, rolled=self._dice.rolled, answered=self.answered
        )
        rolls, self._rolls[:] = self._rolls[:], []
        return Step(given, rolls, events, [Snapshot(len(campaign.events), saved.model_dump_json().encode())], sole=True)
