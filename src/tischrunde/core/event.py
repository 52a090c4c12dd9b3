"""What happened, as data, with its audience fixed at the time it happened."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

import orjson

Facts = dict[str, Any]


@dataclass(slots=True)
class Event:
    kind: str
    facts: Facts
    """The whole truth."""
    shown: dict[str, Facts]
    """What each viewer learns. A viewer who is not listed does not learn that anything happened."""

    def to_json(self) -> str:
        parts = [self.kind, self.facts, self.shown]
        try:
            return orjson.dumps(parts).decode()
        except TypeError:  # An imported event can hold a huge number, or broken text.
            return json.dumps(parts, separators=(",", ":"))

    @classmethod
    def from_json(cls, stored: str) -> "Event":
        return cls(*json.loads(stored))


def digest(events: Iterable[Event]) -> str:
    """One hash of a whole history, to compare runs by."""
    return sha256(orjson.dumps([(event.kind, event.facts, event.shown) for event in events])).hexdigest()
