"""What importing does with a damaged match."""

import json
from pathlib import Path
from random import Random

import pytest
from pydantic import ValidationError

from fuzzing import with_wrong_entry
from tischrunde.core.text import UserError
from tischrunde.server.ctf.exports import _Export, read_export
from tischrunde.server.ctf.table import Table
from tischrunde.words.language import language

CONTENT = (Path(__file__).parents[1] / "fixtures" / "match-v1.json").read_bytes()


@pytest.mark.parametrize(
    ("path", "wrong", "message"),
    [
        (("steps", 2, "events", 1, 0), "no-such-event", "steps[3].events[2]: This match is damaged"),
        (("steps", 2, "events", 1, 2, "red"), {}, "steps[3].events[2]: This match is damaged"),
        (("steps", 2, "events", 1, 2), dict.fromkeys(range(101)), "steps[3].events[2][3]: This is too much"),
        (("steps", 0, "snapshots"), [], "steps[1].snapshots: This must not be empty"),
        (("steps", 0, "snapshots", 0, 0), 2**40, "steps[1].snapshots[1]: This match is damaged"),
        (("steps", 4, "snapshots", 0, 1, "round"), "x", "steps[5].snapshots[1].round: Expected a whole number"),
        (("scenario", "teams", 0, "id"), "rod", "scenario, teams[1].id: “rod” is unknown"),
        (("seating", "stand_ins"), [0] * 400_000, "seating: This is too much"),
    ],
    ids=lambda value: "/".join(map(str, value)) if isinstance(value, tuple) else "",
)
def test_a_mistake_is_named_with_its_place(path, wrong, message):
    holder = export = json.loads(CONTENT)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = wrong
    with pytest.raises(UserError) as error:
        read_export(json.dumps(export).encode(), "match.json")
    assert language("en").say(error.value.text).startswith(f"match.json, {message}")


def test_long_lists_are_given_up_at_their_first_mistake():
    step = {"answer": None, "rolls": ["x"] * 50, "events": ["x"] * 50, "snapshots": ["x"] * 50}
    with pytest.raises(ValidationError) as error:
        _Export.model_validate(json.loads(CONTENT) | {"steps": [step] * 50})
    assert {entry["loc"][:4] for entry in error.value.errors()} == {
        ("steps", 0, key, 0) for key in ("rolls", "events", "snapshots")
    }


def test_a_randomly_damaged_export_is_imported_or_refused_without_a_trace(store):
    export, random, imported = json.loads(CONTENT), Random(1), 0
    for _ in range(20):
        damaged = export | {"steps": with_wrong_entry(export["steps"], random)}
        try:
            assert Table.imported(store, json.dumps(damaged).encode(), "match.json", 1).export()
            imported += 1
        except UserError as error:
            assert language("de").say(error.text).startswith("match.json")
    assert 0 < imported == len(store.tables()) < 20
