"""D&D Beyond stores no totals, only the modifiers that lead to them. These are the ones that apply."""

from collections.abc import Iterator
from dataclasses import dataclass

from tischrunde.formats.loose import Node

STATS = {1: "str", 2: "dex", 3: "con", 4: "int", 5: "wis", 6: "cha"}
LONG_NAMES = {
    "str": "strength", "dex": "dexterity", "con": "constitution", "int": "intelligence", "wis": "wisdom",
    "cha": "charisma",
}  # fmt: skip
_OPTION = "258900837"
"""The `componentTypeId` of what was picked for a feature."""


@dataclass(frozen=True)
class Modifier:
    type: str
    subtype: str
    value: int
    stat: str
    restriction: str
    origin: str
    """"race", "class", "background", "feat" or "item"."""
    component: str
    owner: Node | None
    """The class or the inventory's entry that it comes from."""


def _modifier(node: Node, origin: str, owner: Node | None = None) -> Modifier:
    value = 0 if node["dice"] or node["die"] else node["value"].whole or node["fixedValue"].whole
    stat, restriction = STATS.get(node["statId"].whole, ""), node["restriction"].text
    component = node["componentId"].text
    return Modifier(node["type"].text, node["subType"].text, value, stat, restriction, origin, component, owner)


def features_of(job: Node) -> list[Node]:
    """Of all levels, those of the subclass included."""
    listed = [feature["definition"] for feature in job["classFeatures"]]
    return listed or [*job["definition.classFeatures"], *job["subclassDefinition.classFeatures"]]


def replaced_features(root: Node) -> set[str]:
    return {entry["affectedClassFeatureId"].text for entry in root["optionalClassFeatures"]} - {""}


def is_awake(entry: Node) -> bool:
    """Attuned to, if it needs that."""
    return bool(entry["isAttuned"]) or not entry["definition.canAttune"]


def is_working(entry: Node) -> bool:
    used_up = entry["definition.isConsumable"] or entry["definition.filterType"].text in ("Potion", "Scroll")
    in_place = entry["equipped"] or entry["definition.canEquip"].raw is False
    return bool(in_place and is_awake(entry) and not used_up)


def modifiers_of_item(root: Node, entry: Node) -> list[Modifier]:
    listed = root.having("modifiers.item", componentId=entry["definition.id"].text) if entry["definition.magic"] else []
    return [_modifier(node, "item", entry) for node in entry["definition.grantedModifiers"] or listed]


class Modifiers:
    def __init__(self, root: Node) -> None:
        self._root = root
        self._all = [*self._of_classes()]
        for origin in ("race", "background", "feat"):
            self._all += [_modifier(node, origin) for node in root[f"modifiers.{origin}"]]
        working = {(e["definition.id"].text, e["definition.name"].text): e for e in root["inventory"] if is_working(e)}
        self._all += [modifier for entry in working.values() for modifier in modifiers_of_item(root, entry)]

    def _of_classes(self) -> Iterator[Modifier]:
        root, replaced = self._root, replaced_features(self._root)
        jobs = list(root["classes"])
        features = {feature["id"].text: (job, feature) for job in jobs for feature in features_of(job)}
        picked_for = {option["definition.id"].text: option["componentId"].text for option in root["options.class"]}
        for node in root["modifiers.class"]:
            key = node["componentId"].text
            if node["componentTypeId"].text == _OPTION or key not in features:
                key = picked_for.get(key, "")
            if not key or key not in features:
                yield _modifier(node, "class")
                continue
            job, feature = features[key]
            later = len(jobs) > 1 and not job["isStartingClass"]
            reached = key not in replaced and feature["requiredLevel"].whole <= job["level"].whole
            if reached and not (later and _for_first_class_only(node, feature)):
                yield _modifier(node, "class", job)

    def of(self, kind: str, *subtypes: str) -> list[Modifier]:
        return [m for m in self._all if m.type == kind and (not subtypes or m.subtype in subtypes)]

    def always(self, kind: str, *subtypes: str) -> list[Modifier]:
        """Without those that hold only in some situations."""
        return [modifier for modifier in self.of(kind, *subtypes) if not modifier.restriction]


def _for_first_class_only(node: Node, feature: Node) -> bool:
    if node["availableToMulticlass"].stated:
        return not node["availableToMulticlass"]
    subtype = node["subType"].text
    return feature["name"].text == "Proficiencies" and (subtype.endswith("-saving-throws") or subtype == "heavy-armor")


def adjustment(root: Node, kind: int, target: Node | int | None = None) -> Node:
    """What the player has customised: a value of this `typeId`, for one item, skill or score."""
    wanted = {} if target is None else {"valueId": target["id"].text if isinstance(target, Node) else str(target)}
    entries = root.having("characterValues", typeId=str(kind), **wanted)
    return entries[0]["value"] if entries else Node(None)
