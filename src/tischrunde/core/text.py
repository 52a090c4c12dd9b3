"""Messages that stay data until the edge puts them into a reader's language."""

from dataclasses import dataclass


class Text:
    """An English template, which is also the catalogue's key, and the values of its {placeholders}."""

    __slots__ = ("template", "values")

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def __repr__(self) -> str:
        return f"Text({self.template!r}, **{self.values!r})"


@dataclass(frozen=True, slots=True)
class Feet:
    """A distance in a message: feet in English, metres in German."""

    amount: int


class UserError(Exception):
    """Something a person did or supplied cannot be used; `text` tells them why."""

    def __init__(self, text: Text) -> None:
        super().__init__(text)
        self.text = text
