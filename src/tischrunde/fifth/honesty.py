"""How much of an entry of the content the referee enforces."""

from dataclasses import dataclass
from typing import Literal

from tischrunde.core.text import Text
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.equipment.weapon import Item

Grade = Literal["enforced", "partial", "ruled"]

GRADES: dict[Grade, Text] = {"enforced": Text("enforced"), "partial": Text("partial"), "ruled": Text("ruled")}


@dataclass(frozen=True, slots=True)
class Standing:
    grade: Grade
    note: Text | None = None
    """What is missing, or why nothing is enforced."""


def standing_of(entry: object) -> Standing:
    """Of a spell, a monster, an item or a kind of effect."""
    if isinstance(entry, type) and issubclass(entry, Effect):
        if entry.idle:
            return Standing("ruled", entry.idle)
        return Standing("partial", entry.missing) if entry.missing else Standing("enforced")
    missing: str | tuple[str, ...] = getattr(entry, "missing", "")
    if getattr(entry, "ruled", False):
        if isinstance(entry, Item) and entry.text:  # Its text says why.
            return Standing("ruled")
        return Standing("ruled", Text("Not enforced: the game master decides what it does."))
    if not missing:
        return Standing("enforced")
    if isinstance(missing, str):
        return Standing("partial", Text(missing))
    return Standing("partial", Text("Not enforced: {names}.", names=[Text(name) for name in missing]))
