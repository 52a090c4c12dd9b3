"""A match as one JSON file: all that is stored of its play, but no seed, no link and no chat."""

import json
from typing import Annotated, Any

from pydantic import Field

from tischrunde.core.event import Event
from tischrunde.core.files import MAX_EXPORT_BYTES, Document, Section, file_error, parse_json
from tischrunde.core.text import Text
from tischrunde.ctf.scenarios.scenario import Scenario
from tischrunde.server.ctf.seating import Seating
from tischrunde.store import Snapshot, Step

EXPORT_FORMAT = "tischrunde-match"
_LEFT_OUT = dict.fromkeys(("rematch", "open_die"))


class _Step(Section):
    answer: dict[str, Any] | None
    rolls: list[tuple[str, str, int, int, int] | tuple[str, str, int, int]]
    events: list[tuple[str, dict[str, Any], dict[str, dict[str, Any]]]]
    snapshots: list[tuple[Annotated[int, Field(ge=0, lt=2**31)], dict[str, Any]]]


class _Export(Document):
    FORMAT = EXPORT_FORMAT
    VERSION = 1

    scenario: dict[str, Any]
    seating: Seating
    steps: list[_Step] = Field(min_length=1)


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
    scenario, seating = Scenario.parse(export.scenario, source), export.seating.model_copy(update=_LEFT_OUT)
    if not seating.fits([team.id for team in scenario.teams]):
        raise file_error(source, Text("The seats do not fit the scenario’s teams."), "seating")
    steps = [
        Step(
            step.answer,
            step.rolls,
            [Event(*event) for event in step.events],
            [Snapshot(mark, json.dumps(state).encode()) for mark, state in step.snapshots],
        )
        for step in export.steps
    ]
    return scenario.to_data(), seating, steps
