"""A draft holds only what a player has chosen. The rest is suggested anew each time, so that it always fits."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BaseModel, Field

from tischrunde.core.text import Text, UserError
from tischrunde.fifth.characters.build import OWN_FIELDS, Build
from tischrunde.fifth.characters.character import Character
from tischrunde.fifth.characters.classes import OTHER
from tischrunde.fifth.characters.completion import complete, trimmed
from tischrunde.fifth.characters.legality import multiclass_fault
from tischrunde.fifth.characters.picks import every_pick
from tischrunde.fifth.characters.scores import Method, allows, as_array, method_of
from tischrunde.fifth.terms import ABILITIES
from tischrunde.server.characters.forms import read_form

_HANDWORK = ("unchecked", "title", "other_subclass", "not_enforced", "figures")


class Draft(BaseModel):
    build: dict[str, Any]
    """The fields of a character file, without the picks. A name, scores or gear that are missing are suggested."""
    picks: dict[str, list[str]] = {}
    method: Method = "array"
    warnings: list[str] = []
    """Those of its import."""
    receipt: Annotated[str, Field(max_length=255)] = ""
    """From when it was last handed in."""
    fill: Annotated[bool, Field(exclude=True)] = False
    """Asks, once, to fill the open places of the player's own picks too."""
    unchecked: Annotated[bool | None, Field(exclude=True)] = None
    """Asks, once, to stop checking it against the rules, or to start again."""


@dataclass(frozen=True, slots=True)
class Resolved:
    draft: Draft
    """Without picks that are no longer allowed."""
    build: Build
    outcome: Character | Text
    """Or what keeps it from being one."""


def new_draft() -> Draft:
    return Draft(build={"class": "fighter", "race": "human", "level": 1})


def as_data(build: Build) -> dict[str, Any]:
    return build.model_dump(mode="json", by_alias=True, exclude_defaults=True)


def draft_of(character: Build) -> Draft:
    """Every pick counts as the player's own, so that nothing changes by itself."""
    build = character.unfinished()
    data = {"level": build.level, "gear": {}, **as_data(build)}
    picks = {pick.key: pick.chosen for pick in every_pick(build) if pick.count} | data.pop("choices", {})
    picks |= {key: data.pop(key) for key in OWN_FIELDS if key in data}
    return Draft(build=data, picks=picks, method=method_of(build.scores))


def resolve(draft: Draft) -> Resolved:
    """Raises if the draft holds something that no character file could."""
    if draft.unchecked is not None:
        draft = _switched(draft)
    build = read_form(Build, _fields_of(draft))
    if len(build.scores) == len(ABILITIES) and not build.unchecked and not allows(draft.method, build.scores):
        draft = draft.model_copy(update={"build": {**draft.build, "scores": as_array(build.scores)}})
        build = read_form(Build, _fields_of(draft))
    try:
        if not build.unchecked:
            build = _completed(draft, build)
        character = read_form(Character, {**as_data(build), "format": Build.FORMAT, "version": Build.VERSION})
    except UserError as error:
        return Resolved(draft, build, (not build.unchecked and multiclass_fault(build)) or error.text)
    if not build.unchecked:
        offered = {pick.key for pick in every_pick(build) if pick.count}
        picks = {key: build.picked(key) for key in draft.picks if key in offered}
        gear = {"gear": as_data(build).get("gear", {})} if "gear" in draft.build else {}
        draft = draft.model_copy(update={"build": draft.build | gear, "picks": picks})
    return Resolved(draft, build, character)


def is_checkable(build: Build) -> bool:
    return OTHER not in (build.race, *build.classes)


def _completed(draft: Draft, wished: Build) -> Build:
    """What the player has left open or empty on purpose stays so."""

    def with_own_picks(build: Build) -> Build:
        for pick in every_pick(build):
            if pick.key in draft.picks and (draft.picks[pick.key] or not pick.required):
                build = build.with_picks(pick.key, wished.picked(pick.key))
        return build

    build = complete(wished).unfinished()
    # An own pick can rest on a suggested one, as expertise on a skill. Then it is allowed only in a second round.
    if any(build.picked(key)[: len(picks)] != picks for key, picks in draft.picks.items()):
        build = complete(with_own_picks(build)).unfinished()
    if "gear" in draft.build and not (draft.fill and wished.gear.belongings):
        build = build.model_copy(update={"gear": wished.gear})
    return build if draft.fill else trimmed(with_own_picks(build))


def _switched(draft: Draft) -> Draft:
    now = resolve(draft.model_copy(update={"unchecked": None})).build
    if draft.unchecked:
        switched = draft_of(now.model_copy(update={"unchecked": True}))
    else:
        switched = draft_of(now)
        switched.build = {key: value for key, value in switched.build.items() if key not in _HANDWORK}
        switched.fill = True
    return switched.model_copy(update={"receipt": draft.receipt})


def _fields_of(draft: Draft) -> dict[str, Any]:
    own = {key: picks for key, picks in draft.picks.items() if key in OWN_FIELDS}
    choices = {key: picks for key, picks in draft.picks.items() if key not in OWN_FIELDS and picks}
    return {**draft.build, **own, "choices": choices, "version": Build.VERSION}
