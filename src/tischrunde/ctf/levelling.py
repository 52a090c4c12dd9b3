"""Rebuilds characters, and whole scenarios, at another level."""

from tischrunde.core.files import InvalidError
from tischrunde.core.text import Text
from tischrunde.ctf.draft import Draft
from tischrunde.ctf.library import ready_made, ready_name
from tischrunde.fifth.build import MAX_LEVEL, Build
from tischrunde.fifth.character import Character
from tischrunde.fifth.completion import complete, trimmed
from tischrunde.fifth.legality import multiclass_fault
from tischrunde.fifth.picks import every_pick
from tischrunde.fifth.progression import sheet_of
from tischrunde.fifth.spell import SPELLS
from tischrunde.fifth.treasure_tables import treasures_for


def with_level(draft: Draft, level: int, only: tuple[str, int] | None = None) -> Draft:
    """For all, or `only` for one team's character. With all goes the treasure table, unless it is an own one."""
    if not 1 <= level <= MAX_LEVEL:
        raise InvalidError(Text("“{word}” is not a level from 1 to 20.", word=str(level)))
    if set(draft.levels) == {level}:
        return draft
    teams = []
    for team in draft.teams:
        members = enumerate(team.characters)
        characters = [at_level(one, level) if only in (None, (team.id, place)) else one for place, one in members]
        teams.append(team.model_copy(update={"characters": characters}))
    usual = not only and any(draft.treasure_table == treasures_for(step) for step in range(1, MAX_LEVEL + 1))
    return draft.model_copy(update={"teams": teams} | ({"treasure_table": treasures_for(level)} if usual else {}))


def at_level(character: Character, level: int) -> Character:
    """Someone's own keeps its gear, and its picks as far as the level allows."""
    if level == character.level:
        return character
    if name := ready_name(character):
        return ready_made(name, level).model_copy(update={"name": character.name})
    build = _with_levels(character.unfinished(), level)
    if build.unchecked:
        return complete(_with_shifted_figures(character, _within_its_level(character, build)), ruled_spells=False)
    if multiclass_fault(trimmed(build)):
        # The score that allowed its further classes came with a level that it no longer has.
        build = build.model_copy(update={"multiclass": {}})
    return complete(build, ruled_spells=False)


def _with_levels(build: Build, level: int) -> Build:
    """The class with the most levels gains or loses each one. The first class is the last to go."""
    classes = build.classes
    classes[build.main_class] += max(level - build.level, 0)
    for _ in range(build.level - level):
        classes[max(reversed(classes), key=classes.__getitem__)] -= 1
    further = {job: levels for job, levels in classes.items() if levels and job != build.character_class}
    return build.model_copy(update={"level": level, "multiclass": further})


def _within_its_level(before: Character, build: Build) -> Build:
    """An unchecked character loses only what its old level explains."""
    if build.level > before.level:
        return build
    counts = {pick.key: pick.count for pick in every_pick(build)}
    for pick in every_pick(before):
        if pick.key not in counts:
            build = build.with_picks(pick.key, ())
        elif pick.sort != "spell" and counts[pick.key] < pick.count:
            build = build.with_picks(pick.key, pick.chosen[: counts[pick.key]])
    sheet = sheet_of(build)
    highest = max(len(_slots_left(build, sheet.slots)), sheet.pact_slots[1])
    for key in ("spells", *(key for key in build.choices if key.endswith(("-spells", "-secrets")))):
        build = build.with_picks(key, (spell for spell in build.picked(key) if SPELLS[spell].level <= highest))
    return build


def _with_shifted_figures(before: Character, build: Build) -> Build:
    """Stated hit points and attack bonuses move as the derived ones do. Slots and attacks are derived anew."""
    figures = build.figures
    if figures is None:
        return build
    old, new = sheet_of(before), sheet_of(build)
    gain = new.proficiency - old.proficiency
    shifted = {
        "max_hp": figures.max_hp and min(max(figures.max_hp * new.max_hp // old.max_hp, 1), 999),
        "own_attacks": [
            attack.model_copy(update={"to_hit": min(max(attack.to_hit + gain, -10), 40)})
            for attack in figures.own_attacks
        ],
        "attacks": None,
        "pact_slots": None,
        "slots": None if new.slots else _slots_left(build, ()),
    }
    return build.model_copy(update={"figures": figures.model_copy(update=shifted)})


def _slots_left(build: Build, derived: tuple[int, ...]) -> list[int]:
    """Where none can be derived, as for a class outside the SRD, the stated ones that any caster could have."""
    stated = build.figures.slots if build.figures else None
    return list(derived or (stated or [])[: (build.level + 1) // 2])
