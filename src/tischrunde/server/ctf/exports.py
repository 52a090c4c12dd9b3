"""A match as one JSON file: all that is stored of its play, but no seed, no link and no chat."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from pydantic import BeforeValidator, FailFast, Field, ValidationError

from tischrunde.core.event import Event, Facts
from tischrunde.core.files import MAX_EXPORT_BYTES, Document, InvalidError, Section, explain, file_error, parse_json
from tischrunde.core.text import Text
from tischrunde.ctf.match import Match
from tischrunde.ctf.scenarios.scenario import Scenario
from tischrunde.server.ctf.seating import Seating
from tischrunde.store import Snapshot, Step
from tischrunde.words.language import language
from tischrunde.words.narration import Narrator

EXPORT_FORMAT = "tischrunde-match"
_LEFT_OUT = dict.fromkeys(("rematch", "open_die"))
_MOST_VIEWERS = 100
_MOST_SEATING_BYTES = 1_000_000
_DAMAGED = Text("This match is damaged, and cannot be shown.")


def _at_most(limit: int, size: Callable[[Any], int]) -> BeforeValidator:
    """Pydantic would note a mistake for each key of a table before it gives up."""

    def check(given: object) -> object:
        if isinstance(given, dict) and size(given) > limit:
            raise InvalidError(Text("This is too much; the limit is {limit}.", limit=limit))
        return given

    return BeforeValidator(check)


_Shown = Annotated[dict[str, Facts], _at_most(_MOST_VIEWERS, len)]


class _Step(Section):
    answer: dict[str, Any] | None
    rolls: Annotated[list[tuple[str, str, int, int, int] | tuple[str, str, int, int]], FailFast()]
    events: Annotated[list[tuple[str, Facts, _Shown]], FailFast()]
    snapshots: Annotated[list[tuple[Annotated[int, Field(ge=0)], dict[str, Any]]], FailFast()]


class _Export(Document):
    FORMAT = EXPORT_FORMAT
    VERSION = 1

    scenario: dict[str, Any]
    seating: Annotated[Seating, _at_most(_MOST_SEATING_BYTES, lambda seating: len(json.dumps(seating)))]
    steps: Annotated[list[_Step], Field(min_length=1), FailFast()]


def write_export(scenario: dict[str, Any], seating: Seating, steps: list[Step]) -> str:
    written = [
        {
            "answer": step.answer,
            "rolls": step.rolls,
            "events": [(event.kind, event.facts, event.shown) for event in step.events],
            "snapshots": [(shot.events_before, json.loads(shot.state)) for shot in step.snapshots],
        }
        for step in steps
    ]
    header = {"format": _Export.FORMAT, "version": _Export.VERSION}
    people = seating.model_dump(mode="json", exclude=set(_LEFT_OUT))
    return json.dumps({**header, "scenario": scenario, "seating": people, "steps": written}, separators=(",", ":"))


def read_export(content: bytes, source: str) -> tuple[dict[str, Any], Seating, list[Step]]:
    data = parse_json(content, source, MAX_EXPORT_BYTES)
    export = _Export.parse(data if isinstance(data, dict) else {}, source)
    scenario = Scenario.parse(export.scenario, f"{source}, scenario")
    seating = export.seating.model_copy(update=_LEFT_OUT)
    if not seating.fits([team.id for team in scenario.teams]):
        raise file_error(source, Text("The seats do not fit the scenario’s teams."), "seating")
    return scenario.to_data(), seating, list(_checked(export.steps, scenario, source))


def _checked(written: list[_Step], scenario: Scenario, source: str) -> Iterator[Step]:
    """Stops at the first event that cannot be told, or snapshot that cannot be shown."""
    narrator, count, last_mark = Narrator({}), 0, 0
    for number, entry in enumerate(written, 1):
        events = [Event(*event) for event in entry.events]
        snapshots = [Snapshot(mark, json.dumps(state).encode()) for mark, state in entry.snapshots]
        count += len(events)
        for index, event in enumerate(events, 1):
            with _blaming(source, f"steps[{number}].events[{index}]"):
                _tell(event, narrator)
        for index, snapshot in enumerate(snapshots, 1):
            with _blaming(source, f"steps[{number}].snapshots[{index}]"):
                if not last_mark <= snapshot.events_before <= count:
                    raise ValueError("a snapshot is out of order")
                last_mark = snapshot.events_before
                Match.restore(scenario, 0, snapshot.state).full_view()
        if number == 1 and not snapshots:
            raise file_error(source, Text("This must not be empty."), "steps[1].snapshots")
        yield Step(entry.answer, entry.rolls, events, snapshots)


def _tell(event: Event, narrator: Narrator) -> None:
    """Any name will do, since a creature can come and go between two snapshots."""
    named = (event.facts.get("actor"), event.facts.get("target"), *event.facts.get("found", ()))
    narrator.meet(dict.fromkeys(filter(None, named), Text("someone unseen")))
    for line in (narrator.truth(event), *(narrator.line(event.kind, facts) for facts in event.shown.values())):
        if line:
            language("en").say([line.text, line.detail or ""])


@contextmanager
def _blaming(source: str, place: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        cause, within = explain(error)
        raise file_error(source, cause, f"{place}.{within}".rstrip(".")) from None
    except Exception:
        raise file_error(source, _DAMAGED, place) from None
