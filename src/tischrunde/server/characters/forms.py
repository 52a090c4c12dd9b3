"""Checks what a form has sent, and names the place of an error as the form does, not as a file would."""

from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from tischrunde.core.files import explain
from tischrunde.core.text import Text, UserError
from tischrunde.fifth.terms import ABILITIES

M = TypeVar("M", bound=BaseModel)

_FIELDS = {
    **ABILITIES,
    "name": Text("Name"),
    "title": Text("Race and class in your own words"),
    "hp": Text("HP"),
    "max_hp": Text("HP"),
    "ac": Text("AC"),
    "speed": Text("Speed"),
    "fly": Text("Flight"),
    "darkvision": Text("Darkvision"),
    "attacks": Text("Attacks"),
    "own_attacks": Text("Attacks"),
    "to_hit": Text("Attack bonus"),
    "damage": Text("Damage"),
    "reach": Text("Reach"),
    "dc": Text("DC"),
    "multiattack": Text("Multiattack"),
    "not_enforced": Text("Not enforced"),
    "slots": Text("Spell slots"),
    "pact_slots": Text("Pact Magic slots"),
    "gear": Text("Gear"),
    "attuned": Text("Attuned"),
}


def read_form(model: type[M], data: dict[str, Any]) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        first, (cause, place) = error.errors()[0], explain(error)
        known = [_FIELDS[part] for part in first["loc"] if isinstance(part, str) and part in _FIELDS]
        raise UserError(Text("{place}: {cause}", place=known or place, cause=cause) if place else cause) from None
