"""What all rulings share. Each describes its own form, from which the plain checks of its fields follow."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

from tischrunde.core.decision import Answer, Flow
from tischrunde.core.text import Text
from tischrunde.ctf.contest import Contest
from tischrunde.ctf.viewing.glance import view_of
from tischrunde.fifth.surroundings.heights import settle
from tischrunde.fifth.surroundings.movement import break_stretched_grapples
from tischrunde.fifth.terms import Life
from tischrunde.grid.squares import square_name


@dataclass(frozen=True, slots=True)
class RulingField:
    name: str
    label: Text
    kind: Literal["creature", "square", "portal", "number", "text", "choice", "flag"]
    """A creature or portal is given by its id, and a flag is true or false."""
    choices: Mapping[str, Text] = field(default_factory=dict)
    least: int = 0
    most: int = 0
    """The bounds of a number."""
    default: int | bool | None = None
    optional: bool = False

    def refusal(self, contest: Contest, value: Any) -> Text | None:
        if self.optional and value is None:
            return None
        if self.kind == "creature" and (value not in contest.creatures or contest.creatures[value].life is Life.OUT):
            return Text("Pick a creature that is on the board and in the game.")
        if self.kind == "square" and value not in contest.board.terrain:
            return Text("Pick a square of the map.")
        if self.kind == "square" and not contest.board.terrain[value].walkable:
            return Text("Nobody can stand on {square}.", square=square_name(value))
        if self.kind == "portal" and value not in contest.board.portal_index:
            return Text("Pick a door or window.")
        if self.kind == "number" and not self.least <= value <= self.most:
            return Text(
                "{field}: give a number from {least} to {most}.", field=self.label, least=self.least, most=self.most
            )
        if self.kind == "choice" and value not in self.choices:
            return Text("{field}: pick one of the choices.", field=self.label)
        return None


@dataclass(frozen=True, slots=True)
class RulingForm:
    """Filled in, it is the answer {"do": do, field name: value, ...}."""

    do: str
    label: Text
    fields: tuple[RulingField, ...]


TARGET = RulingField("target", Text("Creature"), "creature")
SQUARE = RulingField("square", Text("Square"), "square")


class Ruling(Answer):
    """No decision admits it, so it is never among a seat's legal answers. Its refusals may tell the whole truth."""

    label: ClassVar[Text]
    fields: ClassVar[tuple[RulingField, ...]]

    @classmethod
    def fields_in(cls, contest: Contest) -> tuple[RulingField, ...]:
        return cls.fields

    @classmethod
    def form(cls, contest: Contest) -> RulingForm:
        return RulingForm(cls.do, cls.label, cls.fields_in(contest))

    def refusal(self, contest: Contest) -> Text | None:
        refusals = (entry.refusal(contest, getattr(self, entry.name)) for entry in self.fields_in(contest))
        return next(filter(None, refusals), None) or self.unfit(contest)

    def unfit(self, contest: Contest) -> Text | None:
        """Why it cannot be done, although each field on its own is in order."""
        return None

    def perform(self, contest: Contest) -> Flow[None]:
        """A ruling that asks nobody anything overrides `apply` instead."""
        self.apply(contest)
        yield from ()

    def apply(self, contest: Contest) -> None: ...


def enact(contest: Contest, ruling: Ruling, side: str) -> Flow[None]:
    """Carry a ruling out while `side` is deciding on a turn. If that is a team which notices nothing, nothing changes
    for it: it is asked again under the same number, and can still take its move back."""
    asked, first = contest.state.asked, len(contest.events)
    before = (asked[side], view_of(contest, side)) if side in contest.members else None
    yield from ruling.perform(contest)
    yield from settle(contest)
    break_stretched_grapples(contest)
    told = any(side in event.shown for event in contest.events[first:])
    if before and not told and before == (asked[side], view_of(contest, side)):
        asked[side] -= 1
    elif contest.trail:
        contest.trail.footprints.clear()
