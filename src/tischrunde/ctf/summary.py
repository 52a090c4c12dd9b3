"""Who did what in a match, counted from its stored events. No rule is run, so it also works for old matches."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from tischrunde.core.event import Event, Facts
from tischrunde.core.text import Feet, Text
from tischrunde.ctf.teams import is_neutral
from tischrunde.fifth.terms import NPCS
from tischrunde.grid.squares import SQUARE_FEET

Cast = Mapping[str, tuple[Text, str, str]]
"""As `Match.cast` gives it."""

COLUMNS = {
    "damage_dealt": Text("Damage dealt"),
    "damage_taken": Text("Damage taken"),
    "healing": Text("Healing given"),
    "attacks": Text("Attacks"),
    "hits": Text("Hits"),
    "enemies_downed": Text("Enemies downed"),
    "times_downed": Text("Times downed"),
    "spells": Text("Spells cast"),
    "flags_taken": Text("Flags picked up"),
    "flags_captured": Text("Flags captured"),
    "treasures": Text("Treasures found"),
    "doors_opened": Text("Doors opened"),
    "doors_broken": Text("Doors broken"),
    "feet": Text("Distance moved"),
}
_RECORDS = {
    "damage_dealt": Text("Most damage: {names} ({amount})."),
    "healing": Text("Most healing: {names} ({amount})."),
    "enemies_downed": Text("Most enemies downed: {names} ({amount})."),
    "feet": Text("Moved farthest: {names} ({amount})."),
}
_COUNTED = {"attack": "attacks", "cast": "spells", "flag-taken": "flags_taken", "treasure": "treasures"}
_USES = {"attack": "means", "cast": "spell", "feature": "feature", "drink": "item", "give-potion": "item"}
"""The events in which someone uses a thing, each with the fact that names it."""


@dataclass(frozen=True, slots=True)
class Row:
    id: str
    """A creature of a team, or `NPCS` for all the others together."""
    name: Text
    side: str
    counts: dict[str, int]
    """By the keys of `COLUMNS`."""

    def cell(self, column: str) -> int | Feet:
        """As `Language.say` takes it."""
        return Feet(self.counts[column]) if column == "feet" else self.counts[column]


@dataclass(frozen=True, slots=True)
class Summary:
    rows: list[Row]
    highlights: list[Text]


def summarise(events: Iterable[Event], cast: Cast) -> Summary:
    """It tells the whole truth, so it is for the game master and for finished matches."""
    tally = _Tally(cast)
    for event in events:
        tally.count(event.kind, event.facts)
    rows = [tally.row(creature, name, side) for creature, (name, side, _) in cast.items() if side != NPCS]
    highlights = list(_highlights(rows, tally))
    if any(side == NPCS for _, side, _ in cast.values()):
        rows.append(tally.row(NPCS, Text("NPCs"), NPCS))
    return Summary(rows, highlights)


class _Tally:
    """Damage and healing name their weapon, spell or potion, but no actor. They go to whoever used that last."""

    def __init__(self, cast: Cast) -> None:
        self.cast = cast
        self.hardest: tuple[int, str, str] | None = None
        self._counts: dict[str, Counter[str]] = defaultdict(Counter)
        self._users: dict[str, str] = {}
        self._last_spell: dict[str, str] = {}
        self._hurt_by: dict[str, str | None] = {}
        self._steps: Counter[str] = Counter()
        self._moves: dict[str, list[int]] = defaultdict(list)
        self._bearers: dict[str, str] = {}

    def row(self, key: str, name: Text, side: str) -> Row:
        return Row(key, name, side, {column: self._counts[key][column] for column in COLUMNS})

    def count(self, kind: str, facts: Facts) -> None:
        actor, target = facts.get("actor", ""), facts.get("target", "")
        if kind in _COUNTED:
            self._add(actor, _COUNTED[kind])
        if kind in _USES:
            self._users[facts[_USES[kind]]] = actor
        match kind:
            case "attack":
                self._add(actor, "hits", facts["hit"])
            case "cast":
                self._last_spell[actor] = facts["spell"]
            case "effect-ended" if facts["effect"] == "readied" and target in self._last_spell:
                self._users[self._last_spell[target]] = target  # It was cast when it was readied.
            case "damage":
                self._damage(facts.get("by") or self._user(facts), target, facts["amount"])
            case "healed" if facts["hp"]:
                rested = any(part[0] == "hit-die" for part in facts["parts"])
                gained = facts["gained" if "gained" in facts else "amount"]
                self._add(target if rested else self._user(facts), "healing", gained)
            case "down" | "died":
                self._add(target, "times_downed")
                if (dealer := self._hurt_by.pop(target, None)) and self.cast[dealer][1] != self.cast[target][1]:
                    self._add(dealer, "enemies_downed")
            case "ruling":
                self._hurt_by.clear()
            case "portal" if facts["deed"] in ("open", "break"):
                self._add(actor, "doors_opened" if facts["deed"] == "open" else "doors_broken")
            case "flag-taken":
                self._bearers[facts["flag"]] = actor
            case "flag-dropped" if not is_neutral(facts["flag"]):  # A neutral flag counts lying down, too.
                self._bearers.pop(facts["flag"], None)
            case "end" if facts["reason"] == "objective":
                self._captures(facts["winner"])
            case _:
                self._travel(kind, actor or target)

    def _travel(self, kind: str, mover: str) -> None:
        """Steps count once they turn out to be the creature's own, and not a push or a drag."""
        if kind == "step":
            self._steps[mover] += 1
        elif kind in ("moved", "hovers", "clings"):
            self._moves[mover].append(self._steps.pop(mover, 0) * SQUARE_FEET)
            self._add(mover, "feet", self._moves[mover][-1])
        elif kind == "taken-back":
            self._add(mover, "feet", -self._moves[mover].pop())
        elif kind == "pushed":
            del self._steps[mover]
        elif kind == "turn":
            self._steps.clear()

    def _damage(self, dealer: str | None, target: str, amount: int) -> None:
        self._add(target, "damage_taken", amount)
        self._add(dealer, "damage_dealt", amount)
        self._hurt_by[target] = dealer
        if dealer and amount > (self.hardest[0] if self.hardest else 0):
            self.hardest = (amount, dealer, target)

    def _captures(self, winner: str) -> None:
        """The winner's own flag counts only where no other was needed."""
        held = {flag: bearer for flag, bearer in self._bearers.items() if self.cast[bearer][1] == winner}
        for flag, bearer in held.items():
            self._add(bearer, "flags_captured", flag != winner or len(held) == 1)

    def _user(self, facts: Facts) -> str | None:
        return self._users.get(facts["parts"][0][0]) if facts["parts"] else None

    def _add(self, creature: str | None, column: str, amount: int = 1) -> None:
        if creature:
            self._counts[NPCS if self.cast[creature][1] == NPCS else creature][column] += amount


def _highlights(rows: list[Row], tally: _Tally) -> Iterator[Text]:
    if heroes := [row.name for row in rows if row.counts["flags_captured"]]:
        yield Text("Carried the winning flag: {names}.", names=heroes)
    for column, wording in _RECORDS.items():
        if most := max((row.counts[column] for row in rows), default=0):
            best = [row for row in rows if row.counts[column] == most]
            yield Text(wording.template, names=[row.name for row in best], amount=best[0].cell(column))
    if tally.hardest:
        amount, dealer, target = tally.hardest
        names = {"actor": tally.cast[dealer][0], "target": tally.cast[target][0]}
        yield Text("Hardest blow: {actor} hits {target} for {amount} damage.", amount=amount, **names)
