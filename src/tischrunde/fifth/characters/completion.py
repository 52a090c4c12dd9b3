"""Makes a legal character of a build that is unfinished, or whose race, class or level has changed."""

from collections.abc import Iterator

from tischrunde.core.files import validated
from tischrunde.fifth.characters.build import MAX_SCORE, Build
from tischrunde.fifth.characters.character import Character
from tischrunde.fifth.characters.classes import all_choices, class_of
from tischrunde.fifth.characters.gear import Gear
from tischrunde.fifth.characters.picks import Pick, every_pick
from tischrunde.fifth.characters.recipes import (
    RECIPES,
    Recipe,
    improved_gear,
    main_weapon,
    recipe_for,
    starting_gear,
    with_components,
)
from tischrunde.fifth.effects.effect import KINDS
from tischrunde.fifth.equipment.items import CARRIED_WEAPONS
from tischrunde.fifth.magic.spell import SPELLS

STANDARD_ARRAY = (15, 14, 13, 12, 10, 8)


def complete(build: Build, *, ruled_spells: bool = True) -> Character:
    """Without `ruled_spells`, a pick stays open rather than take a spell that needs a game master."""
    build = build.unfinished()
    build = build.model_copy(update={"scores": _scores(build)})
    if not build.unchecked:
        build = trimmed(build)
    bare = build.gear == Gear()
    if bare:
        build = build.model_copy(update={"gear": starting_gear(build)})
    done = _stated(build)
    # A pick can open others, so they are listed anew after each.
    while pick := next((p for p in every_pick(build) if p.open and not p.optional and p.key not in done), None):
        done.add(pick.key)
        build = build.with_picks(pick.key, [*build.picked(pick.key), *_fill(build, pick, ruled_spells)])
        if pick.key == "raised" and not build.unchecked:
            build = trimmed(build)  # An improvement may now go past the limit.
    if bare:
        build = build.model_copy(update={"gear": improved_gear(build)})
    name = build.name or recipe_for(build, build.main_class).called
    return finished(build.model_copy(update={"name": name, "gear": with_components(build)}))


def finished(build: Build) -> Character:
    """Raises `UserError` if it breaks a rule."""
    data = build.model_dump(by_alias=True, exclude_defaults=True)
    return validated(Character, data | {"format": build.FORMAT, "version": build.version}, build.name)


def trimmed(build: Build) -> Build:
    """Without the picks that the rules do not allow it."""
    build = build.unfinished()
    # To drop one pick can take away the grounds for another, such as the Strength for a feat.
    while pick := next((p for p in every_pick(build) if p.allowed(p.chosen) != p.chosen), None):
        build = build.with_picks(pick.key, pick.allowed(pick.chosen))
    keys = [pick.key for pick in every_pick(build)]
    return build.model_copy(update={"choices": {key: words for key, words in build.choices.items() if key in keys}})


def _stated(build: Build) -> set[str]:
    """The picks that stated figures leave nothing to do."""
    figures = build.figures
    scores = ("raised", "improvements") if figures and figures.scores else ()
    return {*scores, *(("skills", "expertise") if figures and figures.skills is not None else ())}


def _abilities(build: Build, wanted: tuple[str, ...]) -> list[str]:
    """Those that several classes need come right after the most wanted."""
    groups = (group for job in build.classes for group in class_of(job).multiclass.needs if build.multiclass)
    order = (*wanted, *recipe_for(build, build.main_class).abilities)
    needed = [min(group, key=order.index) for group in groups]
    return list(dict.fromkeys((order[0], *needed, *order)))


def _scores(build: Build) -> dict[str, int]:
    spare = list(STANDARD_ARRAY)
    for score in build.scores.values():
        _, nearest = min((abs(value - score), value) for value in spare)
        spare.remove(nearest)
    lacking = [key for key in _abilities(build, ()) if key not in build.scores]
    scores = build.scores | dict(zip(lacking, spare, strict=True))
    return {key: scores[key] for key in build.unimproved_scores}


def _fill(build: Build, pick: Pick, ruled_spells: bool) -> list[str]:
    """What to add. It takes nothing away from a later pick."""
    kept, elsewhere = list(pick.chosen), set[str]()
    if pick.sort in ("skill", "feature") and pick.key != "expertise":
        elsewhere = {key for other in every_pick(build) if other.key != "expertise" for key in other.chosen}
    for option in _wishes(build, pick, kept, ruled_spells):
        if option not in elsewhere and pick.objection(option, kept) is None:
            kept.append(option)
            if len(kept) == pick.count:
                break
    return kept[len(pick.chosen) :]


def _wishes(build: Build, pick: Pick, kept: list[str], ruled_spells: bool) -> Iterator[str]:
    """`kept` grows with each wish that is granted."""
    recipe = recipe_for(build, pick.job or build.main_class)
    wanted = recipe.choices.get(pick.key, ())
    if pick.key == "improvements":
        yield from _improvements(build, pick, recipe, kept)
    elif pick.sort == "ability":
        yield from _abilities(build, ())
    elif pick.sort == "skill":
        yield from (*recipe.skills, *pick.pool)
    elif pick.sort == "spell":
        yield from _spells(build, pick, (*wanted, *recipe.spells, *RECIPES["wizard"].spells), kept, ruled_spells)
    elif pick.sort == "feature":
        options = (*wanted, *_fighting_styles(build.gear), *pick.pool)
        yield from sorted(options, key=lambda key: KINDS[key].idle is not None)
    else:
        yield from (*wanted, *pick.pool)


def _improvements(build: Build, pick: Pick, recipe: Recipe, kept: list[str]) -> Iterator[str]:
    """The most wanted score up to its limit, but a last point goes where it raises a modifier."""
    for left in range(pick.open, 0, -1):
        scores = {key: score + kept.count(key) for key, score in build.unimproved_scores.items()}
        rising = [key for key in recipe.improving if scores[key] < MAX_SCORE]
        odd = [key for key in rising if scores[key] % 2 and left == 1]
        yield from (odd or rising)[:1]


def _spells(build: Build, pick: Pick, wanted: tuple[str, ...], kept: list[str], ruled: bool) -> Iterator[str]:
    """First one of each level that it lacks, from the highest down. None that it has in another way."""
    others = {key for other in every_pick(build) if other.sort == "spell" for key in other.chosen}
    others.update(key for career in build.careers for key in career.always_prepared)
    if pick.key in all_choices() and all_choices()[pick.key].prepared:
        others.clear()
    enforced = [key for key in wanted if key in SPELLS and not SPELLS[key].ruled and pick.objection(key, ()) is None]
    new = [key for key in enforced if key not in others]
    if pick.key.rpartition("-")[2] == "spells":
        for level in range(9, 0, -1):
            if all(SPELLS[key].level != level for key in kept):
                yield from [key for key in new if SPELLS[key].level == level][:1]
    yield from new
    yield from (key for key in SPELLS if key not in others and not SPELLS[key].ruled)
    if ruled:
        yield from (key for key in SPELLS if key not in others)


def _fighting_styles(gear: Gear) -> tuple[str, ...]:
    if key := main_weapon(gear):
        weapon = CARRIED_WEAPONS[key]
        if not weapon.reach:
            return "archery", "defense"
        if "two-handed" in weapon.properties:
            return "great-weapon-fighting", "defense"
    return ("two-weapon-fighting", "defense") if len(gear.holding) == 2 else ("dueling", "defense")
