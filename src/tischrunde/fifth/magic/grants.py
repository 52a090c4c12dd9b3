"""Spells that are cast without a slot: by birth, by a feature or from an item."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Grant:
    spell: str
    source: str
    """The feature or item that gives it. `Cast.via` names it."""
    level: int | None = None
    """The spell's own if left out."""
    resource: str | None = None
    """What it draws on. Without one it is cast at will."""
    price: int = 1
    pact_slot: bool = False
    """It takes a pact slot as well."""
    consumes: bool = False
    """Casting uses up the item `source`."""
    ability: str | None = None
    dc: int | None = None
    """An item's own. Its attack bonus is 8 less."""
    components: bool = True
    self_only: bool = False
    check_dc: int = 0
    """The spell is lost unless a check with the casting ability meets this."""
