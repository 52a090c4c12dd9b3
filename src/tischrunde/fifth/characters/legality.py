"""Whether a character follows the rules of character creation."""

from tischrunde.core.files import InvalidError
from tischrunde.core.text import Text
from tischrunde.fifth.characters.build import Build
from tischrunde.fifth.characters.classes import OTHER, class_of
from tischrunde.fifth.characters.picks import Pick, every_pick
from tischrunde.fifth.terms import ABILITIES

MULTICLASS_SCORE = 13


def require_legal(build: Build) -> None:
    stated = build.figures.scores if build.figures else {}
    if missing := [ability for ability in ABILITIES if ability not in build.scores and ability not in stated]:
        raise InvalidError(Text("These scores are missing: {abilities}.", abilities=missing))
    if build.unchecked:
        return
    if build.figures or build.other_subclass or OTHER in (build.race, *build.classes):
        raise InvalidError(
            Text("Own figures, and races, classes and subclasses outside the SRD, need unchecked = true.")
        )
    if fault := multiclass_fault(build):
        raise InvalidError(fault)
    picks = list(every_pick(build))
    for pick in picks:
        _require_allowed(pick, build.version)
    keys = [pick.key for pick in picks]
    for key, words in build.choices.items():
        if words and key not in keys:
            raise InvalidError(Text("{key}: this character does not have that choice.", key=key))


def multiclass_fault(build: Build) -> Text | None:
    scores = build.final_scores if build.multiclass else {}
    for job in map(class_of, build.classes if build.multiclass else ()):
        for group in job.multiclass.needs:
            if all(scores[ability] < MULTICLASS_SCORE for ability in group):
                first, *others = (ABILITIES[ability] for ability in group)
                either = Text("{first} or {second}", first=first, second=others[0]) if others else first
                return Text(
                    "To have several classes, {job} needs {ability} {score}.",
                    job=job.label,
                    ability=either,
                    score=MULTICLASS_SCORE,
                )
    return None


def _require_allowed(pick: Pick, version: int) -> None:
    # Version 1 let a pick stand twice.
    chosen = list(dict.fromkeys(pick.chosen)) if version == 1 and not pick.repeats else pick.chosen
    for index, word in enumerate(chosen):
        if objection := pick.objection(word, chosen[:index]):
            refusal = Text("{key}: this character cannot choose “{word}”.", key=pick.key, word=word)
            raise InvalidError(Text("{first} {rest}", first=refusal, rest=objection))
    if len(chosen) > pick.count:
        raise InvalidError(
            Text(
                "{key}: this character can choose at most {most} of {picks}.",
                key=pick.key,
                most=pick.count,
                picks=chosen,
            )
        )
    if pick.required and not chosen:
        raise InvalidError(Text("choices.{key} needs one of these: {words}.", key=pick.key, words=list(pick.pool)))
