"""Rebuilds characters, and whole scenarios, at another level."""

from typing import TypeVar

from tischrunde.core.files import InvalidError
from tischrunde.core.text import Text
from tischrunde.ctf.scenarios.draft import Draft
from tischrunde.ctf.scenarios.library import ready_made, ready_name
from tischrunde.fifth.characters.build import MAX_LEVEL, MAX_SCORE, Build
from tischrunde.fifth.characters.character import Character
from tischrunde.fifth.characters.classes import OTHER, gained
from tischrunde.fifth.characters.completion import complete, trimmed
from tischrunde.fifth.characters.legality import multiclass_fault
from tischrunde.fifth.characters.picks import every_pick
from tischrunde.fifth.characters.progression import sheet_of
from tischrunde.fifth.characters.recipes import recipe_for
from tischrunde.fifth.equipment.treasure_tables import treasures_for
from tischrunde.fifth.magic.spell import SPELLS

B = TypeVar("B", bound=Build)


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
        build = _with_grown_scores(character, _within_its_level(character, build))
        return _with_shifted_figures(character, complete(build, ruled_spells=False))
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


def _with_grown_scores(before: Character, build: Build) -> Build:
    """Stated scores get what the new levels bring. None is taken back, since nothing says where it went."""
    if build.figures is None or not build.figures.scores:
        return build
    scores, wanted = before.final_scores, recipe_for(build, build.main_class).improving
    old, new = (sum(gained(c.job.improvements, c.level) for c in one.careers) for one in (before, build))
    for _ in range(2 * (new - old)):
        if ability := next((key for key in wanted if scores[key] < MAX_SCORE), None):
            scores[ability] += 1
    had = [gift for career in before.careers for gift in career.gifts]
    for gift in (gift for career in build.careers for gift in career.gifts if gift not in had):
        scores |= {key: min(scores[key] + bonus, 30) for key, bonus in gift.scores.items()}
    return _stating(build, scores=scores)


def _with_shifted_figures(before: Character, after: Character) -> Character:
    """Stated figures move as the derived ones do. Slots and attacks are derived anew."""
    stated = after.figures
    if stated is None:
        return after
    old, new = (_stating(one, max_hp=None, ac=None, speed=None).spawn("", "", (0, 0)) for one in (before, after))
    gain = new.sheet.proficiency - old.sheet.proficiency
    return _stating(
        after,
        max_hp=stated.max_hp and _between(1, stated.max_hp * new.max_hp // old.max_hp, 999),
        ac=stated.ac and _between(1, stated.ac + new.ac - old.ac, 40),
        speed=stated.speed and _between(0, stated.speed + new.speed - old.speed, 150),
        own_attacks=[
            one.model_copy(update={"to_hit": _between(-10, one.to_hit + gain, 40)}) for one in stated.own_attacks
        ],
        attacks=None if OTHER not in after.classes else stated.attacks,
        pact_slots=None,
        slots=None if sheet_of(after).slots else _slots_left(after, ()),
    )


def _stating(build: B, **figures: object) -> B:
    return build.model_copy(update={"figures": build.figures and build.figures.model_copy(update=figures)})


def _between(least: int, value: int, most: int) -> int:
    return min(max(value, least), most)


def _slots_left(build: Build, derived: tuple[int, ...]) -> list[int]:
    """Where none can be derived, as for a class outside the SRD, the stated ones that any caster could have."""
    stated = build.figures.slots if build.figures else None
    return list(derived or (stated or [])[: (build.level + 1) // 2])
