"""The one way in which people, bots and replays take part: they answer decisions."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import FrozenInstanceError, dataclass, fields
from functools import cache
from typing import Any, ClassVar, Literal, TypeVar, dataclass_transform

from pydantic import TypeAdapter, ValidationError

from tischrunde.core.files import explain
from tischrunde.core.text import Text, UserError
from tischrunde.core.vocabulary import Vocabulary

T = TypeVar("T")
A = TypeVar("A", bound="Answer")

_ANSWERS: dict[str, type["Answer"]] = {}


class RefusedError(UserError):
    """An answer was not legal. Nothing has changed."""


@dataclass(frozen=True)
class Answer:
    do: ClassVar[str]

    def to_data(self) -> dict[str, Any]:
        return {"do": self.do, **_adapter(self.do).dump_python(self, mode="json", warnings=False)}

    @staticmethod
    def from_data(data: object) -> "Answer":
        """An unknown field is an error, since a misspelt one would otherwise take its default unnoticed."""
        if not isinstance(data, dict) or not isinstance(name := data.get("do"), str):
            raise RefusedError(Text("The referee does not understand this answer."))
        if name not in _ANSWERS:
            raise _unknown("do", name, _ANSWERS)
        for key in data:
            if key not in _keys(name):
                raise _unknown(name, str(key), _keys(name))
        try:
            return _adapter(name).validate_python(data)
        except ValidationError as error:
            cause, place = explain(error)
            raise RefusedError(Text("{place}: {cause}", place=place or name, cause=cause)) from None


def _unknown(place: str, word: str, words: Iterable[str]) -> RefusedError:
    return RefusedError(Text("{place}: {cause}", place=place, cause=Vocabulary(list(words)).objection(word)))


@dataclass_transform(frozen_default=True)
def answer(name: str) -> Callable[[type[A]], type[A]]:
    """Make a class a frozen dataclass that travels as {"do": name, ...}."""

    def register(kind: type[A]) -> type[A]:
        assert name not in _ANSWERS, f"two answers are called {name}"
        kind.do = name
        kind.__doc__ = kind.__doc__ or name  # Else `dataclass` spends most of its time on making one up.
        _ANSWERS[name] = kind
        if not _only_inherits(kind):
            return dataclass(frozen=True)(kind)
        kind.__dataclass_fields__ = kind.__dataclass_fields__  # Pydantic looks for them in the class itself.
        kind.__setattr__ = _refuse_change  # type: ignore[method-assign, assignment]
        return kind

    return register


def _only_inherits(kind: type[Answer]) -> bool:
    """So it is with most answers. Compiling the same methods for each again would slow the program's start."""
    inherited = (field for base in kind.__mro__ for field in getattr(base, "__dataclass_fields__", {}).values())
    adds = kind.__annotations__ or hasattr(kind, "__post_init__")
    return not adds and set(inherited) == set(kind.__dataclass_fields__.values())


def _refuse_change(given: Answer, name: str, value: object) -> None:
    raise FrozenInstanceError(f"cannot assign to field {name!r}")


@cache
def _keys(name: str) -> tuple[str, ...]:
    return ("do", *(field.name for field in fields(_ANSWERS[name])))


@cache
def _adapter(name: str) -> TypeAdapter[Answer]:
    return TypeAdapter(_ANSWERS[name])


@dataclass(slots=True)
class Aim:
    """The field of an answer that is still to be filled in, and what may go there."""

    field: Literal["target", "targets", "square"]
    choices: Sequence[Any]
    most: int = 1
    repeats: bool = False

    def fill(self, template: A, *picks: Any) -> A:
        # As `dataclasses.replace` does, at a fifth of its cost: an offer tries every choice.
        filled = object.__new__(type(template))
        vars(filled).update(vars(template), **{self.field: picks if self.field == "targets" else picks[0]})
        return filled


@dataclass(slots=True)
class Offer:
    """One thing that could be answered, or the reason why it cannot be now."""

    answer: Answer
    label: Text
    group: str = "choice"
    variant: Text | None = None
    hint: Text | None = None
    cost: str | None = None
    aim: Aim | None = None
    refusal: Text | None = None
    section: Text | None = None
    """A heading within its group."""

    def aimed(self, *picks: Any) -> Answer:
        """Its answer with some of its aim's choices, or with none if it has no aim."""
        least, most = (1, self.aim.most) if self.aim else (0, 0)
        if not least <= len(picks) <= most:
            text = Text(
                "This offer takes {least} to {most} picks, not {count}.", least=least, most=most, count=len(picks)
            )
            raise UserError(self.refusal or text)
        return self.aim.fill(self.answer, *picks) if self.aim else self.answer


class Decision(ABC):
    """A point at which the rules wait. It gives away nothing that `side` does not know."""

    side: str
    """Who answers."""
    topic: str
    question: Text
    discreet: bool = False
    """Others must not learn that this was asked."""
    number: int = 0
    """Counted for each side, so that the count says nothing about other sides' decisions."""

    @abstractmethod
    def offers(self) -> list[Offer]: ...

    @abstractmethod
    def refusal(self, given: Answer) -> Text | None:
        """Why this answer is not legal, or None if it is."""


Flow = Generator[Decision, Any, T]
"""A rule in progress: it yields wherever someone chooses, and is sent the answer."""
