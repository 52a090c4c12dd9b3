"""What the server asks of a game's table. All calls for one table come one after the other."""

import secrets
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BaseModel, Field

from tischrunde.core.decision import RefusedError
from tischrunde.core.text import Text, UserError
from tischrunde.store import Store, TableRecord
from tischrunde.words.language import Language

PROTOCOL = 1
INVITATION = "invitation"
"""Its link lets people ask for a seat, and is none itself."""
RULE_FAILED = Text(
    "The table has hit an error and is paused at its last saved state. The server’s window has the details."
)
DAMAGED = Text("This table is damaged and cannot be opened. It has not been changed.")
TOO_NEW = Text("This table was saved by a newer tischrunde.")
Message = dict[str, Any]


class Request(BaseModel):
    type: Literal["answer", "preview"]
    answer: dict[str, Any]
    number: Annotated[int, Field(ge=0, le=2**53)] = 0
    """As in the latest update, so that a repeated or stale answer is recognised."""
    id: Annotated[int, Field(ge=0, le=2**53)] = 0
    """Comes back in the reply."""
    dice: Annotated[list[int], Field(max_length=200)] | None = None
    confirmed: bool = False


class CodedError(RefusedError):
    """A refusal that a program can tell from an illegal answer."""

    code: ClassVar[str]


class PausedError(CodedError):
    code = "paused"

    def __init__(self) -> None:
        super().__init__(Text("The table is paused."))


class StaleError(CodedError):
    code = "stale"

    def __init__(self) -> None:
        super().__init__(Text("That question is no longer open."))


@dataclass(frozen=True, slots=True)
class Listing:
    """A table in the host's list."""

    name: str
    game: Text | str
    state: Text


class Presenter(ABC):
    """Words one connection's messages, and remembers what it has been sent."""

    def __init__(self, language: Language) -> None:
        self.language = language

    @abstractmethod
    def welcome(self) -> Message: ...

    @abstractmethod
    def news(self) -> list[Message]:
        """What this connection has not been sent yet."""

    @staticmethod
    def greeting(game: str) -> Message:
        return {"type": "welcome", "protocol": PROTOCOL, "game": game}

    @abstractmethod
    def preview(self, request: Request) -> Message: ...

    def refusal(self, error: RefusedError) -> Message:
        code = error.code if isinstance(error, CodedError) else "illegal"
        return {"type": "refused", "code": code, "reason": self.language.sentence(error.text)}


class LiveTable(ABC):
    GAME: ClassVar[str]
    VERSION: ClassVar[int]
    """Of the game's stored setup, events and snapshots."""
    EXPORT_FORMAT: ClassVar[str]
    SEAT_PAGE: ClassVar[str]
    HOST_PAGE: ClassVar[str]

    def __init__(self, store: Store, record: TableRecord) -> None:
        if record.version > self.VERSION:
            raise UserError(TOO_NEW)
        self.store, self.record = store, record
        self.trouble: Text | None = None
        """Why the table has stopped, until someone lets it go on."""
        self.present: set[str] = set()
        """The seats that are connected."""

    @abstractmethod
    def resume(self) -> Self:
        """Loads what is stored."""

    @classmethod
    @abstractmethod
    def imported(cls, store: Store, content: bytes, source: str, seed: int) -> Self:
        """A new table, with new links, from an export."""

    @abstractmethod
    def export(self) -> str: ...

    @classmethod
    @abstractmethod
    def listing(cls, record: TableRecord, language: Language) -> Listing: ...

    @abstractmethod
    def presenter(self, seat: str, language: Language) -> Presenter: ...

    @abstractmethod
    def handle(self, seat: str, request: Request) -> None:
        """When this returns, the store has the answer. A `RefusedError` has changed nothing."""

    def host_view(self, language: Language) -> Message:
        """What the host's page needs beside the table itself."""
        return {}

    @abstractmethod
    def due(self) -> float | None:
        """The seconds until the table has something to do by itself, if it has."""

    @abstractmethod
    def tick(self) -> None:
        """Does it, once `due` gives 0."""

    def renew_link(self, seat: str) -> None:
        """The old link stops working."""
        if seat not in self.record.seats:
            raise RefusedError(Text("There is no such seat."))
        self.save_record(seats={**self.record.seats, seat: self.new_link(seat)})

    def new_link(self, seat: str) -> str:
        return new_token()

    def save_record(self, **changes: Any) -> None:
        record = replace(self.record, **changes)
        self.store.update(record)
        self.record = record


def new_token() -> str:
    return secrets.token_urlsafe(18)
