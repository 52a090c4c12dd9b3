"""The log's line for each kind of event. It works from what one viewer was shown, and from nothing else."""

from collections import defaultdict, deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from tischrunde.core.dice import Formula
from tischrunde.core.event import Event, Facts
from tischrunde.core.text import Feet, Text
from tischrunde.ctf.summary import Cast
from tischrunde.ctf.teams import flag_name, team_name
from tischrunde.ctf.viewing.audience import NOTICES
from tischrunde.fifth.combat.rolls import COVER_TERMS
from tischrunde.fifth.equipment.items import WEAPONS
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.fifth.names import LINES, name_of
from tischrunde.fifth.terms import DAMAGE_TYPES
from tischrunde.grid.squares import square_name
from tischrunde.words.arithmetic import explain_roll, explain_sum
from tischrunde.words.plain_lines import PLAIN_LINES
from tischrunde.words.rulings import ruling_wording

SILENT = frozenset({"step", "vanish", "area", "portal-seen"})
"""Kinds that only move things on the board."""

LIVES = {"dying": Text("dying"), "stable": Text("stable"), "dead": Text("dead"), "up": Text("conscious")}

_COVER = {term: int(cover) for cover, term in COVER_TERMS.items()}

_PORTAL_DEEDS = {
    "open": (Text("{actor} opens a door."), Text("{actor} opens the shutters.")),
    "close": (Text("{actor} closes a door."), Text("{actor} closes the shutters.")),
    "pick": (Text("{actor} picks the lock."),) * 2,
    "charge": (Text("{actor} kicks at a door."), Text("{actor} hammers at the shutters.")),
    "break": (Text("The door bursts open for good."), Text("The shutters burst open for good.")),
}
_DAMAGE_CHANGES = {
    "halved": Text("halved by the save"),
    "resistant": Text("halved by resistance"),
    "vulnerable": Text("doubled by vulnerability"),
    "immune": Text("immune"),
}


@dataclass(frozen=True, slots=True)
class Line:
    text: Text
    detail: Text | None = None
    """The arithmetic."""


def describe_result(winner: str | None, reason: str) -> Text:
    if winner is None:
        return Text("The match ends in a draw.")
    if reason == "last_standing":
        return Text("{team} wins as the last team standing!", team=team_name(winner))
    return Text("{team} reaches the objective and wins!", team=team_name(winner))


def names_of(cast: Cast) -> dict[str, Text]:
    return {creature: name for creature, (name, _, _) in cast.items()}


class Narrator:
    """Viewers can share one: a line follows from the facts alone, and most facts are shown to several."""

    def __init__(self, names: Mapping[str, Text]) -> None:
        self._names = dict(names)
        self._latest: dict[str, deque[tuple[Facts, Line | None]]] = defaultdict(lambda: deque(maxlen=4))

    def meet(self, names: Mapping[str, Text]) -> None:
        self._names.update(names)
        self._latest.clear()

    def line(self, kind: str, facts: Facts) -> Line | None:
        if kind in SILENT:
            return None
        latest = self._latest[kind]
        for earlier, line in latest:
            if earlier == facts:
                return line
        line = self._word(kind, facts)
        latest.appendleft((facts, line))
        return line

    def _word(self, kind: str, facts: Facts) -> Line | None:
        wording = PLAIN_LINES.get(kind) or LINES.get(kind) or _WORDINGS[kind](facts)
        if wording is None:
            return None
        values = {key: self._value(key, value) for key, value in facts.items()}
        if "roll" in facts:
            values["total"] = facts["roll"]["total"]
        if "found" in facts:
            values["found"] = [self._names[creature] for creature in facts["found"]]
        return Line(Text(wording.template, **{**values, **wording.values}), _detail(facts))

    def truth(self, event: Event) -> Line | None:
        """The line for someone from whom nothing is kept."""
        line = None if event.kind in NOTICES else self.line(event.kind, event.facts)
        if line and event.kind == "attack" and event.facts["target"] is None:
            values = {**line.text.values, "target": Text("an empty square")}
            return Line(Text(line.text.template, **values), line.detail)
        return line

    def _value(self, key: str, value: Any) -> object:
        if key in ("actor", "target", "spotted"):
            return self._names[value] if value else Text("someone unseen")
        return _CONVERSIONS[key](value) if key in _CONVERSIONS and value is not None else value


_CONVERSIONS: dict[str, Callable[[Any], object]] = {
    **dict.fromkeys(("spell", "effect", "item", "feature", "means", "skill", "ability", "purpose"), name_of),
    "square": square_name,
    "flag": flag_name,
    "holder": team_name,
    "feet": Feet,
    "type": DAMAGE_TYPES.__getitem__,
    "life": LIVES.__getitem__,
}


def _detail(facts: Facts) -> Text | None:
    if "roll" not in facts and "parts" not in facts:
        return None
    text = explain_roll(facts["roll"]) if "roll" in facts else explain_sum(facts["parts"])
    notes = [
        _DAMAGE_CHANGES.get(change) or Text("halved by {feature}", feature=name_of(change))
        for change in facts.get("changes", ())
    ]
    if facts.get("dc"):
        notes.append(Text("DC {dc}", dc=facts["dc"]))
    cover = facts.get("cover")
    if "ac" in facts and cover:
        notes.append(Text("AC {ac} + {bonus} for {cover}", ac=facts["ac"], bonus=_COVER[cover], cover=name_of(cover)))
    elif "ac" in facts:
        notes.append(Text("AC {ac}", ac=facts["ac"]))
    elif cover:
        notes.append(name_of(cover))
    if facts.get("absorbed"):
        notes.append(Text("{amount} on temporary hit points", amount=facts["absorbed"]))
    if "hp" in facts and "roll" not in facts:
        notes.append(Text("now {hp} HP", hp=facts["hp"]))
    return Text("{sum}; {notes}", sum=text, notes=notes) if notes else text


def _attack(facts: Facts) -> Text:
    outcome = Text("critical hit!") if facts.get("critical") else Text("hit.") if facts["hit"] else Text("miss.")
    if "portal" not in facts:
        return Text("{actor} attacks {target} ({means}): {outcome}", outcome=outcome)
    if facts["portal"].startswith("door"):
        return Text("{actor} attacks a door ({means}): {outcome}", outcome=outcome)
    return Text("{actor} attacks the shutters ({means}): {outcome}", outcome=outcome)


def _outcome(success: bool) -> Text:
    return Text("success") if success else Text("failure")


def _check(facts: Facts) -> Text:
    if facts["dc"] is None:
        return Text("{actor} rolls {total} ({skill}).")
    return Text("{actor} rolls {total} ({skill}): {outcome}.", outcome=_outcome(facts["roll"]["total"] >= facts["dc"]))


def _death_save(facts: Facts) -> Text:
    if "roll" not in facts:
        return Text("{actor} rolls a death save in secret.")
    if facts.get("bluff"):
        return Text("{actor} is {life}, and rolls a death save of {total} only as a bluff.")
    if facts["hp"]:
        return Text("{actor} rolls a natural 20 on the death save!")
    if facts["life"] != "dying":
        return Text("{actor} rolls a death save of {total} and is {life}.")
    return Text("{actor} rolls a death save of {total} (successes {successes}, failures {failures}).")


def _damage(facts: Facts) -> Text:
    if "life" in facts:
        return Text("{target} takes {amount} {type} and is {life} (failures {failures}).")
    return Text("{target} takes {amount} {type}.")


def _healed(facts: Facts) -> Text:
    if facts.get("bluff"):
        return Text("{target} seems to be healed for {amount}, but is dead.")
    if "gained" not in facts:
        return Text("{target} is healed for {amount}.")
    if facts["gained"]:
        return Text("{target} is healed for {gained}, to full hit points.")
    return Text("{target} already has full hit points.")


def _effect(facts: Facts) -> Text:
    return (
        Text("{target} is under the effect of {effect}.") if facts["effect"] in SPELLS else Text("{target}: {effect}.")
    )


def _moved(facts: Facts) -> Text:
    if facts.get("felled"):  # A move is told when it is over, and so after the blow that ended it.
        return Text("{actor} got as far as {square}.")
    if "spotted" in facts:
        return Text("{actor} stops on {square} after {feet}, because {spotted} comes into view.")
    if "trap" in facts:
        return Text("{actor} stops on {square} after {feet}, on noticing dangerous ground.")
    return Text("{actor} moves {feet} to {square}.") if facts.get("feet") else Text("{actor} moves to {square}.")


def _doff(facts: Facts) -> Text:
    if facts["actor"] == facts["target"]:
        return Text("{actor} is taking off: {item} ({done} of {needed}).")
    return Text("{actor} is taking off: {item} of {target} ({done} of {needed}).")


def _pick_up(facts: Facts) -> Text:
    if facts["item"] in WEAPONS:
        return Text("{actor} picks up a weapon: {item}.")
    return Text("{actor} picks up an item: {item}.")


def _flag_seen(facts: Facts) -> Text | None:
    if not facts["news"]:
        return None
    if facts["square"] is None:
        return Text("{flag} is gone.")
    return Text("{holder} has picked up {flag}.") if facts["holder"] else Text("{flag} now lies on {square}.")


def _treasure(facts: Facts) -> Text:
    if "item" not in facts:
        return Text("{actor} takes a treasure.")
    if facts["rolled"] is None:
        return Text("{actor} finds a treasure: {item}.")
    return Text("{actor} finds a treasure, rolling {rolled} on {die}: {item}.", die=Formula(1, facts["sides"]))


def _begin(facts: Facts) -> Text:
    homes = [Text("{team} on {square}", team=team_name(t), square=square_name(s)) for t, s in facts["hqs"].items()]
    return Text("The flags are up: {homes}.", homes=homes)


def _either(key: str, present: Text, absent: Text | None) -> Callable[[Facts], Text | None]:
    return lambda facts: present if facts.get(key) else absent


_WORDINGS: dict[str, Callable[[Facts], Text | None]] = {
    "begin": _begin,
    "end": lambda facts: describe_result(facts["winner"], facts["reason"]),
    "attack": _attack,
    "smash": _attack,
    "check": _check,
    "save": lambda facts: Text(
        "{actor} saves with {ability} ({purpose}): {outcome}.", outcome=_outcome(facts["success"])
    ),
    "death-save": _death_save,
    "damage": _damage,
    "doff": _doff,
    "flag-seen": _flag_seen,
    "treasure": _treasure,
    "pick-up": _pick_up,
    "ruling": ruling_wording,
    "healed": _healed,
    "taken-back": _either(
        "square", Text("{actor} takes the move back and is on {square} again."), Text("{actor} takes the move back.")
    ),
    "teleported": _either("square", Text("{actor} appears on {square}."), Text("{actor} vanishes.")),
    "portal": lambda facts: _PORTAL_DEEDS[facts["deed"]][facts["portal"].startswith("window")],
    "obeys": lambda facts: Text(
        "{actor} obeys: “{word}”", word=Text(dict(SPELLS["command"].options)[facts["command"]])
    ),
    "appear": _either("first", Text("{actor} comes into view."), None),
    "moved": _moved,
    "effect": _effect,
    "effect-ended": _either("used", Text("{target} takes the readied action."), Text("{target}: {effect} ends.")),
    "flag-dropped": _either(
        "willing",
        Text("{actor} puts {flag} down on {square}."),
        Text("{flag} falls from {actor}’s hand onto {square}."),
    ),
    "down": _either("life", Text("{target} goes down and is {life}."), Text("{target} goes down.")),
    "drink": _either("item", Text("{actor} drinks a potion: {item}."), Text("{actor} drinks a potion.")),
    "loot": _either("item", Text("{actor} loots {target}: {item}."), Text("{actor} finds nothing on {target}.")),
    "feature": _either("target", Text("{actor} uses {feature} on {target}."), Text("{actor} uses {feature}.")),
    "recharge": _either(
        "ready",
        Text("{actor} rolls {result}, and {feature} is ready again."),
        Text("{actor} rolls {result}, and {feature} does not recharge."),
    ),
    "sensed": _either("found", Text("{actor} senses: {found}."), Text("{actor} senses no celestial, fiend or undead.")),
}
