"""Describes warriors for the arena: a plain creature with just the features that a test is about."""

from arena import who


def warrior(job, level, *features, **changes):
    """Its proficiency bonus stays +2 at any level."""
    return who(**{"level": level, "classes": {job: level}, "features": features, **changes})


def parts(match, kind="damage"):
    """The summands of the last damage, healing or roll, by name."""
    facts = match.last(kind)
    return {label: value for label, value, _, _ in facts.get("roll", facts)["parts"]}


def topic(match):
    return match.decision.topic
