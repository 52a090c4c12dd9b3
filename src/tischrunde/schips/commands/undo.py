"""The game master takes a step back. Steps of other heroes, made since, stay."""

from typing import Any

from tischrunde.core.decision import answer
from tischrunde.core.text import Text
from tischrunde.schips.commands.base import Instruction
from tischrunde.schips.state import State
from tischrunde.schips.terms import Record

UNDO_DEPTH = 40
_SHARED = ("name", "fight", "entities", "abilities", "bag")


@answer("undo")
class Undo(Instruction):
    """The campaign carries this out itself, since it keeps the changes."""

    event: int | None = None
    """The number of any event of the step; None for the latest step."""


class Change(Record):
    """What one step altered, with the values from before it."""

    events: list[int]
    shared: dict[str, Any]
    heroes: dict[str, dict[str, Any] | None]
    """None for a hero whom the step added."""

    @classmethod
    def between(cls, before: State, after: State, events: range) -> "Change":
        heroes: dict[str, dict[str, Any] | None] = dict.fromkeys(after.heroes.keys() - before.heroes.keys())
        for key, old in before.heroes.items():
            if old != (new := after.heroes.get(key)):
                altered = {name for name, value in old if new is None or value != getattr(new, name)}
                heroes[key] = old.model_dump(mode="json", include=altered)
        shared = {name for name in _SHARED if getattr(before, name) != getattr(after, name)}
        return cls(events=list(events), shared=before.model_dump(mode="json", include=shared), heroes=heroes)

    def rests_on(self, earlier: "Change") -> bool:
        return bool(self.shared or earlier.shared or self.heroes.keys() & earlier.heroes.keys())

    def reverted(self, state: State) -> State:
        data = state.model_dump(mode="json") | self.shared
        for key, old in self.heroes.items():
            if old is None:
                del data["heroes"][key]
            else:
                data["heroes"][key] = data["heroes"].get(key, {}) | old
        return State.model_validate(data)


def undoable(changes: list[Change], index: int) -> list[Change] | None:
    """The step and its silent sequels, such as putting the dice away; None if a logged step rests on it."""
    chain = [changes[index]]
    for later in changes[index + 1 :]:
        if any(later.rests_on(change) for change in chain):
            if later.events:
                return None
            chain.append(later)
    return chain


def steps_to_undo(changes: list[Change], event: int | None) -> list[Change] | Text:
    logged = [index for index, change in enumerate(changes) if change.events and event in (None, *change.events)]
    if not logged:
        return Text("Only the last {count} steps can be undone. Correct the hero instead.", count=UNDO_DEPTH)
    return undoable(changes, logged[-1]) or Text("Later steps rest on this one. Undo those first.")
