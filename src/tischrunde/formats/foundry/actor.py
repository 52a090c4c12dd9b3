"""An actor's values as Foundry shows them: with its active effects applied."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from tischrunde.core.text import Text
from tischrunde.fifth.terms import modifier
from tischrunde.formats.foundry.formulas import evaluate
from tischrunde.formats.foundry.items import PHYSICAL, Item
from tischrunde.formats.kit import changes_scores, is_enforced
from tischrunde.formats.loose import Node, as_name

_MODES = ("custom", "multiply", "add", "downgrade", "upgrade", "override")
_OPERATIONS: dict[str, Callable[[float, float], float]] = {
    "multiply": operator.mul,
    "add": operator.add,
    "subtract": operator.sub,
    "downgrade": min,
    "upgrade": max,
    "override": lambda old, new: new,
}


@dataclass(frozen=True)
class _Change:
    path: str
    mode: str
    value: str
    priority: float
    effect: str
    item: Item | None


class Actor:
    def __init__(self, root: Node) -> None:
        self.data = root["system"] if root["system.abilities"] else root["data"]
        self.items = [Item(node) for node in root["items"]]
        self.known: dict[str, float] = {}
        """What formulas can refer to, as far as it has been worked out."""
        self.warnings: list[Text] = []
        self._read: set[str] = set()
        self._changes = sorted(self._active_changes(root), key=lambda change: change.priority)

    def of_type(self, *types: str) -> list[Item]:
        return [item for item in self.items if item.type in types]

    def _effects(self, root: Node) -> Iterator[tuple[Node, Item | None]]:
        """Before version 3 an item's effects were copied to the actor, and the copy is the one that counts."""
        by_id, copied = {item.id: item for item in self.items if item.id}, set()
        for effect in root["effects"]:
            origin = next((by_id[key] for key in effect["origin"].text.split(".") if key in by_id), None)
            copied.add((origin and origin.id, _name(effect)))
            yield effect, origin
        for item in self.items:
            for effect in item.node["effects"]:
                is_copied = not copied.isdisjoint(((item.id, _name(effect)), (None, _name(effect))))
                if effect["transfer"] and effect["type"].text != "enchantment" and not is_copied:
                    yield effect, item

    def _active_changes(self, root: Node) -> Iterator[_Change]:
        passing = []
        for effect, item in self._effects(root):
            changes = list(effect["changes"] or effect["system.changes"])
            if effect["disabled"] or not changes or (item and not item.works):
                continue
            timed = any(effect[f"duration.{unit}"] for unit in ("seconds", "rounds", "turns", "value"))
            if timed or (item and item.type in ("spell", "consumable")):
                passing.append(_name(effect))
                continue
            for change in changes:
                mode = change["type"].text or dict(enumerate(_MODES)).get(change["mode"].whole, "")
                priority = change["priority"].number or 10 * (_MODES.index(mode) if mode in _MODES else 2)
                path = change["key"].text.removeprefix("system.").removeprefix("data.")
                yield _Change(path, mode, change["value"].text, priority, _name(effect), item)
        if passing:
            self.warnings.append(Text("Passing effects are left out: {names}.", names=passing[:20]))

    def _changes_to(self, path: str) -> list[_Change]:
        self._read.add(path)
        return [change for change in self._changes if change.path == path]

    def lookup(self, path: str) -> float | None:
        if path.startswith("abilities.") and path.endswith(".mod"):
            score = self.known.get(path.removesuffix("mod") + "value")
            return None if score is None else modifier(int(score))
        return self.known.get(path, self.data[path].number)

    def worked_out(self, formula: str) -> float | None:
        value = evaluate(formula, self.lookup)
        if value is None:
            self.warnings.append(Text("This formula was not understood: {formula}", formula=as_name(formula)))
        return value

    def number(self, path: str, start: float | None = None) -> float:
        """`start` stands in for the stored value."""
        value = (self.worked_out(self.data[path].text) or 0) if start is None else start
        for change in self._changes_to(path):
            if _left_to_the_referee(change) or (operand := self.worked_out(change.value)) is None:
                continue
            value = min(max(_OPERATIONS.get(change.mode, operator.add)(value, operand), -9999), 9999)
        return value

    def word(self, path: str) -> str:
        return next((change.value for change in reversed(self._changes_to(path))), self.data[path].text)

    def words(self, path: str) -> list[str]:
        words = self.data[path].words
        for change in self._changes_to(path):
            if change.value.startswith("-"):
                words = [word for word in words if word != change.value[1:]]
            elif not _left_to_the_referee(change):
                words.append(change.value)
        return words

    def is_changed(self, *paths: str) -> bool:
        return any(change.path in paths for change in self._changes)

    def unread_effects(self) -> list[str]:
        """The actor's own effects that change something that nobody has asked for. Call it last."""
        unread = (change for change in self._changes if change.item is None and change.path not in self._read)
        return [change.effect for change in unread if not change.path.startswith(("traits.languages", "tools."))]


def _name(effect: Node) -> str:
    return effect["name"].name or effect["label"].name


def _left_to_the_referee(change: _Change) -> bool:
    """What a magic item of ours gives must go when the item is looted, so it is kept out of the sheet."""
    if change.item is None or change.item.type not in PHYSICAL:
        return False
    thing = change.item.thing(lambda path: None)
    if change.path.startswith("abilities.") and change.path.endswith(".value"):
        return changes_scores(thing)
    return change.path.startswith(("traits.d", "traits.ci", "attributes.senses")) and is_enforced(thing)
