"""Messages that stay data until the edge puts them into a reader's language."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction


class Text:
    """An English template, which is also the catalogue's key, and the values of its {placeholders}.

    A word that each game translates differently takes a prefix, as in "dsa::Perception", which is not shown.
    """

    __slots__ = ("said", "template", "values")

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values
        self.said: dict[str, str] | None = None
        """Its wording in each language that has asked. So a text must not be changed once it has been said."""

    def __repr__(self) -> str:
        return f"Text({self.template!r}, **{self.values!r})"

    def __str__(self) -> str:
        """In English, for programmers and tracebacks. Users are told through a `Language`."""
        words = self.template.rpartition("::")[2]
        parts = {name: ", ".join(map(str, part)) if type(part) is list else part for name, part in self.values.items()}
        return words.format_map(parts) if parts else words

    @staticmethod
    def joined(sentences: Sequence[object]) -> "Text | None":
        if not sentences:
            return None
        rest = Text.joined(sentences[1:])
        return Text("{first} {rest}", first=sentences[0], rest=rest) if rest else Text("{text}", text=sentences[0])


@dataclass(frozen=True, slots=True)
class Percent:
    """A chance in a message. It reads 0% or 100% only if it is."""

    chance: Fraction | int

    def __str__(self) -> str:
        return f"{float(100 * self.chance):g}%"


@dataclass(frozen=True, slots=True)
class Feet:
    """A distance in a message: feet in English, metres in German."""

    amount: int

    def __str__(self) -> str:
        return f"{self.amount} ft"


class UserError(Exception):
    """Something a person did or supplied cannot be used; `text` tells them why."""

    def __init__(self, text: Text) -> None:
        super().__init__(text)
        self.text = text
