"""A whole table as one JSON file. It holds the game master's secrets, but no seed and no link."""

import json
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from tischrunde.core.dice import Dice
from tischrunde.core.event import Event
from tischrunde.core.files import MAX_EXPORT_BYTES, Document, file_error, format_of, parse_json
from tischrunde.core.text import Text
from tischrunde.schips.campaign import Campaign
from tischrunde.schips.log import checked_facts
from tischrunde.schips.state import State

EXPORT_FORMAT = "tischrunde-schips"

_Entry = tuple[str, dict[str, Any], dict[str, dict[str, Any]]]


def _tellable(entry: _Entry) -> _Entry:
    kind, facts, shown = entry
    whole = checked_facts(kind, facts, whole=True)
    views = {
        viewer: whole if seen == facts else checked_facts(kind, seen, whole=False) for viewer, seen in shown.items()
    }
    return kind, whole, views


class _Export(Document):
    FORMAT = EXPORT_FORMAT
    VERSION = 1

    state: State
    log: list[Annotated[_Entry, AfterValidator(_tellable)]] = Field(default=[], max_length=500_000, fail_fast=True)


def export_table(campaign: Campaign) -> str:
    log = [(event.kind, event.facts, event.shown) for event in campaign.events]
    header = {"format": _Export.FORMAT, "version": _Export.VERSION}
    return json.dumps({**header, "state": campaign.state.model_dump(mode="json"), "log": log}, ensure_ascii=False)


def import_table(content: bytes, source: str = "table.json", dice: Dice | None = None) -> Campaign:
    data = parse_json(content, source, MAX_EXPORT_BYTES)
    if not isinstance(data, dict) or format_of(data) != EXPORT_FORMAT:
        raise file_error(source, Text("This is not an exported Schips table."))
    export = _Export.parse(data, source)
    campaign = Campaign(export.state.name, dice)
    campaign.state, campaign.events = export.state, [Event(*entry) for entry in export.log]
    return campaign
