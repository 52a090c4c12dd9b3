"""The effects that a creature has put on itself, as far as its side knows them."""

from typing import NamedTuple

from tischrunde.fifth.creature import Creature


class OwnEffect(NamedTuple):
    kind: str
    subject: str = ""
    value: int = 0
    spell: str = ""
    slot: int = 0
    notes: tuple[str, ...] = ()
    """None of a zone's, since these name everyone in it, seen or not."""
    zone: bool = False


def own_effects(me: Creature) -> tuple[OwnEffect, ...]:
    if not me.effects:
        return ()
    return tuple(
        OwnEffect(e.kind, e.subject, e.value, e.spell, e.slot, () if e.area else e.notes, bool(e.area))
        for e in me.effects
        if (e.source or e.clock) == me.id
    )
