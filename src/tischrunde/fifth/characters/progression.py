"""The sheet that follows from a character's choices."""

from collections.abc import Iterable

from tischrunde.fifth.characters.build import Build, Career
from tischrunde.fifth.characters.classes import OTHER, gained, race_of
from tischrunde.fifth.characters.figures import Figures
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.fifth.sheet import Sheet
from tischrunde.fifth.terms import Size, modifier

# For each caster level, one digit for each spell level.
_SLOTS = (
    "", "2", "3", "42", "43", "432", "433", "4331", "4332", "43331", "43332", "433321", "433321", "4333211", "4333211",
    "43332111", "43332111", "433321111", "433331111", "433332111", "433332211",
)  # fmt: skip
_PACT_SLOTS = (1, 2, 11, 17)
_UNARMORED_DEFENSE = "-unarmored-defense"
_NO_FIGURES = Figures()


def sheet_of(build: Build, further_features: tuple[str, ...] = ()) -> Sheet:
    race, careers, scores = race_of(build.race), build.careers, build.final_scores
    figures, gifts = build.figures or _NO_FIGURES, [gift for career in careers for gift in career.gifts]
    dice = [_hit_die(career, figures) for career in careers for _ in range(career.level)]
    gains = (dice[0], *(sides // 2 + 1 for sides in dice[1:]))
    class_features = _working(_class_features(careers), figures)
    casters = [career for career in careers if career.job.highest_spell(career.level)]
    ability = figures.spell_ability or (casters and casters[0].job.spell_ability) or "int"
    spells = _spells_by_class(build, careers, casters)
    abilities = {career.job.id: career.job.spell_ability or ability for career in careers if career not in casters[:1]}
    cast_with = {key: abilities.get(job, ability) for job, keys in reversed(spells.items()) for key in keys}
    racial = [key for choice in race.choices if choice.sort == "spell" for key in build.picked(choice.key)]
    training = (career.job.training if career.first else career.job.multiclass.training for career in careers)
    return Sheet(
        kind=build.main_class,
        max_hp=sum(max(gain + modifier(scores["con"]), 1) for gain in gains),
        scores=scores,
        level=build.level,
        race=None if race.id == OTHER else race.id,
        size=Size.SMALL if race.small else Size.MEDIUM,
        speed=race.speed,
        hit_die=max(dice),
        hit_dice=tuple(sorted(dice, reverse=True)) if len(set(dice)) > 1 else (),
        proficiency=2 + (build.level - 1) // 4,
        attacks=1 + max(gained(career.job.extra_attacks, career.level) for career in careers),
        saves=_merged(careers[0].job.saves, *(gift.saves for gift in gifts)),
        skills={skill: 1 + (skill in build.expertise) for skill in _skills(build, careers)},
        training=_merged(*training, *(gift.training for gift in gifts), race.training),
        features=_merged(
            class_features, _working((*race.features, *build.feats, *figures.features), figures), further_features
        ),
        class_features=class_features,
        spell_ability=ability,
        spells=_merged(build.cantrips, racial, *spells.values()),
        spell_abilities={key: by for key, by in cast_with.items() if by != ability} | dict.fromkeys(racial, "int"),
        slots=_slots(casters),
        pact_slots=_pact_slots(casters),
        focuses=_merged(*(career.job.focuses for career in casters)),
        classes=build.classes,
        choices=_choices(build, careers) | {f"{job}-spells": keys for job, keys in spells.items() if keys},
        title=build.title or "",
        unenforced=tuple(build.not_enforced),
    )


def _merged(*lists: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(key for keys in lists for key in keys))


def _hit_die(career: Career, figures: Figures) -> int:
    return figures.hit_die if career.job.id == OTHER and figures.hit_die else career.job.hit_die


def _working(features: Iterable[str], figures: Figures) -> tuple[str, ...]:
    return tuple(key for key in features if key not in figures.without)


def _class_features(careers: list[Career]) -> list[str]:
    """Unarmoured Defence comes only from the first class that has it."""
    features = _merged(*(career.features for career in careers))
    later = [key for key in features if key.endswith(_UNARMORED_DEFENSE)][1:]
    return [key for key in features if key not in later]


def _skills(build: Build, careers: list[Career]) -> list[str]:
    skills = [*build.skills, *race_of(build.race).skills]
    for career in careers:
        keys = [f"{career.job.id}-skill", *(choice.key for choice in career.choices if choice.sort == "skill")]
        skills += [*career.job.tools, *(skill for key in keys for skill in build.picked(key))]
        skills += [skill for gift in career.gifts for skill in gift.skills]
    return skills + build.expertise


def _spells_by_class(build: Build, careers: list[Career], casters: list[Career]) -> dict[str, tuple[str, ...]]:
    spells: dict[str, list[str]] = {career.job.id: [] for career in careers}
    for key in (*build.picked("cantrips"), *build.spells):
        # An unchecked character may list the spells of all its classes together.
        owners = [career for career in casters if career.job.id in SPELLS[key].classes] if build.unchecked else []
        spells[(owners or casters or careers)[0].job.id].append(key)
    for career in careers:
        keys = [f"{career.job.id}-cantrips", f"{career.job.id}-spells"]
        keys += [choice.key for choice in career.choices if choice.sort == "spell" and choice.learnt]
        spells[career.job.id] += [*(spell for key in keys for spell in build.picked(key)), *career.always_prepared]
    return {job: _merged(keys) for job, keys in spells.items()}


def _slots(casters: list[Career]) -> tuple[int, ...]:
    """A half caster rounds up alone, and down among other casters."""
    slotted = [career for career in casters if career.job.casting != "pact"]
    alone = len(slotted) == 1
    level = sum(career.level if career.job.casting == "full" else (career.level + alone) // 2 for career in slotted)
    return tuple(map(int, _SLOTS[level]))


def _pact_slots(casters: list[Career]) -> tuple[int, int]:
    for career in casters:
        if career.job.casting == "pact":
            return gained(_PACT_SLOTS, career.level), career.job.highest_spell(career.level)
    return 0, 0


def _choices(build: Build, careers: list[Career]) -> dict[str, tuple[str, ...]]:
    """Those that the sheet does not show as features or skills."""
    values: dict[str, tuple[str, ...]] = {}
    for choice in (*race_of(build.race).choices, *(choice for career in careers for choice in career.choices)):
        if choice.sort not in ("feature", "skill") and (picked := build.picked(choice.key)):
            values[choice.feature] = _merged(values.get(choice.feature, ()), picked)
    return values
