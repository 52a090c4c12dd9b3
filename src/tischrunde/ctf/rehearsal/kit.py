"""What of a creature bears on what its actions do. It is the key of every rehearsal."""

from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from typing import NamedTuple

from tischrunde.ctf.contest import PC_RULES
from tischrunde.fifth.effects.effect import KINDS
from tischrunde.fifth.effects.own_effects import OwnEffect
from tischrunde.fifth.sheet import Sheet

ME, FOE, FRIEND, FALLEN, BYSTANDER = "me", "foe", "friend", "fallen", "bystander"
"""The cast of a rehearsal."""
USUAL_DC = 13

_SHAPING_ACTIONS = frozenset(("actions", "wielding", "altering", "adding_damage", "hitting", "landed"))
_MOST_SHEETS = 512


@dataclass(frozen=True)
class Role:
    """A sheet that can be hashed."""

    as_text: str
    sheet: Sheet = field(compare=False)


class Kit(NamedTuple):
    role: Role
    worn: tuple[str | None, str | None] = (None, None)
    pack: tuple[str, ...] = ()
    """With the weapons in hand."""
    attuned: tuple[str, ...] = ()
    effects: tuple[OwnEffect, ...] = ()
    """One that is about another creature is about the `FALLEN`."""
    plights: tuple[str, ...] = ()
    """What others have put on it, and it can do something about."""
    main: str = ""
    """Its best weapon, once that is known."""

    def bare(self) -> "Kit":
        return self._replace(effects=(), plights=())

    def marking(self) -> "Kit":
        """With the `FOE` as the creature that its effects are about."""
        return self._replace(effects=tuple(e._replace(subject=FOE) if e.subject == FALLEN else e for e in self.effects))


_roles: dict[int, tuple[Sheet, Role]] = {}


def role_of(sheet: Sheet) -> Role:
    kept = _roles.get(id(sheet))
    if kept is None:
        if len(_roles) >= _MOST_SHEETS:
            _roles.clear()
        # A practice fight has no flags. Keeping the sheet keeps its id from being used again.
        plain = replace(sheet, features=tuple(feature for feature in sheet.features if feature not in PC_RULES))
        kept = _roles[id(sheet)] = sheet, _shared(Role(repr(plain), plain))
    return kept[1]


@lru_cache(_MOST_SHEETS)
def _shared(role: Role) -> Role:
    """One object for equal roles, since these compare at once."""
    return role


@cache
def shapes_actions(kind: str) -> bool:
    return not _SHAPING_ACTIONS.isdisjoint(KINDS[kind].hooks)
