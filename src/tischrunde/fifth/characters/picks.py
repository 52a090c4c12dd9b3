"""What a character may pick. The check of a file, the builder and `complete` all go by this."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from tischrunde.core.text import Text
from tischrunde.fifth.characters.build import MAX_SCORE, Build, Career, table_of
from tischrunde.fifth.characters.classes import FEATS, WORDS, Choice, Prerequisite, Sort, gained, race_of
from tischrunde.fifth.effects.effect import KINDS
from tischrunde.fifth.equipment.items import CARRIED_WEAPONS
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.fifth.names import name_of
from tischrunde.fifth.terms import ABILITIES, SKILLS, modifier

BACKGROUND_SKILLS = 2

Objection = Callable[[str, Sequence[str]], Text | None]
"""Why an option cannot join those picked before it."""

_HAS_IT = Text("It has that already.")


def _none(option: str, earlier: Sequence[str]) -> None:
    return None


@dataclass(frozen=True)
class Pick:
    key: str
    label: Text
    sort: Sort
    count: int
    chosen: list[str]
    pool: Collection[str]
    rule: Objection = _none
    repeats: bool = False
    optional: bool = False
    """It is complete without any."""
    required: bool = False
    words: str = ""
    job: str | None = None
    """The class that it comes from."""

    @property
    def open(self) -> int:
        return max(self.count - len(self.chosen), 0)

    def objection(self, option: str, earlier: Sequence[str]) -> Text | None:
        if option not in self.pool:
            return Text("It is not among the options.")
        return _HAS_IT if option in earlier and not self.repeats else self.rule(option, earlier)

    def allowed(self, wishes: Sequence[str]) -> list[str]:
        """As many of these as can be picked together, from the first."""
        kept: list[str] = []
        for option in wishes:
            if len(kept) < self.count and self.objection(option, kept) is None:
                kept.append(option)
        return kept

    def options(self) -> dict[str, Text]:
        """Those chosen, and those that could join them if there were room."""
        kept = self.allowed(self.chosen)
        return {key: self.name_of(key) for key in self.pool if key in kept or self.objection(key, kept) is None}

    def name_of(self, option: str) -> Text:
        if self.sort == "word":
            return WORDS[self.words][option]
        return KINDS[option].label if self.sort == "feature" else name_of(option)


def every_pick(build: Build) -> Iterator[Pick]:
    """Also those of which the character gets none. Each depends only on those before it."""
    race, careers = race_of(build.race), build.careers
    had = [*race.skills, *(tool for career in careers for tool in career.job.tools)]
    yield from _score_picks(build, careers)
    for pick in _skill_and_feature_picks(build, careers, had):
        yield pick
        had += pick.chosen
    for career in careers:
        had += [*career.always_prepared, *(skill for gift in career.gifts for skill in gift.skills)]
    skills = [skill for skill in SKILLS if skill in had]
    count = sum(gained(career.job.expertise, career.level) for career in careers)
    yield Pick("expertise", Text("Expertise"), "skill", count, build.picked("expertise"), skills)


def _score_picks(build: Build, careers: list[Career]) -> Iterator[Pick]:
    race, scores = race_of(build.race), build.unimproved_scores
    free = [key for key in ABILITIES if key not in race.bonuses]
    yield Pick("raised", Text("Abilities with +1"), "ability", race.free_bonuses, build.picked("raised"), free)
    steps = sum(gained(career.job.improvements, career.level) for career in careers)

    def too_weak(feat: str, earlier: Sequence[str]) -> Text | None:
        ability, least = FEATS[feat]
        if build.final_scores[ability] >= least:
            return None
        return Text("It needs {ability} {score}.", ability=ABILITIES[ability], score=least)

    def too_high(ability: str, earlier: Sequence[str]) -> Text | None:
        full = scores[ability] + earlier.count(ability) >= MAX_SCORE
        return Text("A score cannot rise above {score}.", score=MAX_SCORE) if full else None

    label, feats = Text("Feat in place of two points"), build.picked("feats")
    yield Pick("feats", label, "feature", min(steps, len(FEATS)), feats, FEATS, too_weak, optional=True)
    label, points = Text("Ability Score Improvement"), 2 * max(steps - len(feats), 0)
    yield Pick(
        "improvements", label, "ability", points, build.picked("improvements"), ABILITIES, too_high, repeats=True
    )


def _skill_and_feature_picks(build: Build, careers: list[Career], had: list[str]) -> Iterator[Pick]:
    """`had` grows with each pick that is handed out."""
    race, job = race_of(build.race), careers[0].job
    free, given = BACKGROUND_SKILLS + race.free_skills, [] if build.version == 1 else list(had)

    def off_the_list(skill: str, earlier: Sequence[str]) -> Text | None:
        if skill in given:
            return _HAS_IT
        if sum(key not in job.skills for key in (*earlier, skill)) > free:
            return Text("At most {most} of its skills can come from outside its class’s list.", most=free)
        return None

    yield Pick("skills", Text("Skills"), "skill", job.skill_count + free, build.picked("skills"), SKILLS, off_the_list)
    for choice in race.choices:
        yield _choice(build, choice, None, had)
    for career in careers:
        yield from (replace(pick, job=career.job.id) for pick in _class_picks(build, career, had))


def _class_picks(build: Build, career: Career, had: list[str]) -> Iterator[Pick]:
    if career.job.multiclass.skill and not career.first:
        key, label = f"{career.job.id}-skill", Text("Skill ({job})", job=career.job.label)
        yield Pick(key, label, "skill", 1, build.picked(key), career.job.skills, partial(_new, list(had)))
    late = [choice for choice in career.choices if choice.sort == "spell" or choice.prerequisites]
    for choice in career.choices:
        if choice not in late:
            yield _choice(build, choice, career, had)
    yield from _spell_picks(build, career)
    for choice in late:
        yield _choice(build, choice, career, had)


def _spell_picks(build: Build, career: Career) -> Iterator[Pick]:
    job, level = career.job, career.level
    highest, count = job.highest_spell(level), gained(job.spells_known, level)
    if highest and job.spell_ability and not job.spells_known:
        count = max(modifier(build.final_scores[job.spell_ability]) + level // (2 if job.casting == "half" else 1), 1)
    wider = [key for gift in career.gifts for key in gift.wider_list]

    def unfit(levels: range, spell: str, earlier: Sequence[str]) -> Text | None:
        if spell in career.always_prepared:
            return _HAS_IT
        return _unfit_spell(spell, levels, None if spell in wider else job.id)

    key, label = career.key("cantrips"), Text("Cantrips ({job})", job=job.label)
    yield Pick(key, label, "spell", gained(job.cantrips, level), build.picked(key), SPELLS, partial(unfit, range(1)))
    key, label = career.key("spells"), Text("Spells ({job})", job=job.label)
    chosen = [spell for spell in build.picked(key) if spell not in career.always_prepared]
    # Version 1 did not check a spell's level.
    levels = range(1, 10 if build.version == 1 else highest + 1)
    yield Pick(key, label, "spell", count, chosen, SPELLS, partial(unfit, levels))


def _choice(build: Build, choice: Choice, career: Career | None, had_so_far: list[str]) -> Pick:
    had, level = list(had_so_far), career.level if career else build.level
    count = gained(choice.at, level) + bool(career and choice.one_more_with in career.features)
    label = KINDS[choice.feature].label
    if choice.alias and choice.spell_level:
        label = Text("{feature}, level {level}", feature=label, level=choice.spell_level)
    elif choice.alias and career:
        label = Text("{feature} ({job})", feature=label, job=career.job.label)
    levels = range(career.job.highest_spell(level) + 1 if career else 1)
    if choice.spell_level is not None:
        levels = range(choice.spell_level, choice.spell_level + 1)

    def rule(option: str, earlier: Sequence[str]) -> Text | None:
        if choice.sort == "spell":
            if choice.prepared and option not in had:
                return Text("It must be one of its prepared spells.")
            return _unfit_spell(option, levels, choice.spell_list)
        if choice.sort == "weapon":
            weapon = CARRIED_WEAPONS[option]
            return None if weapon.reach and not weapon.rarity else Text("It must be a plain melee weapon.")
        if choice.sort == "word":
            return None
        return _new(had, option, earlier) or _unmet(choice.prerequisites.get(option), level, had)

    chosen, pool = build.picked(choice.key), table_of(choice)
    return Pick(choice.key, label, choice.sort, count, chosen, pool, rule, required=choice.required, words=choice.words)


def _new(had: list[str], option: str, earlier: Sequence[str]) -> Text | None:
    return _HAS_IT if option in had else None


def _unmet(needs: Prerequisite | None, level: int, had: list[str]) -> Text | None:
    if needs and level < needs.level:
        return Text("It needs level {level} in the class.", level=needs.level)
    if needs and needs.having and needs.having not in had:
        return Text("It needs {feature}.", feature=name_of(needs.having))
    return None


def _unfit_spell(key: str, levels: range, spell_list: str | None) -> Text | None:
    spell = SPELLS[key]
    if spell_list and spell_list not in spell.classes:
        return Text("It is not on the class’s spell list.")
    return None if spell.level in levels else Text("A spell of level {level} does not fit here.", level=spell.level)
