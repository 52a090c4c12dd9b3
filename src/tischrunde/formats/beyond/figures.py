"""Works out the scores, hit points, AC and speed of a D&D Beyond character."""

import re

from tischrunde.fifth.terms import modifier
from tischrunde.formats.beyond.inventory import ARMOR_TYPES, thing_of
from tischrunde.formats.beyond.modifiers import LONG_NAMES, STATS, Modifier, Modifiers, adjustment
from tischrunde.formats.kit import changes_scores
from tischrunde.formats.loose import Node

_AC_OVERRIDE, _AC_MAGIC, _AC_MISC, _BASE_AC_OVERRIDE = 1, 2, 3, 4
_DUAL_WIELDED = 18
_WALKING = 1


def _stat(root: Node, table: str, number: int) -> Node:
    return next(
        (e["value"] for e in root[table] if e["id"].text == str(number)), Node(None, f"{table}[{number}].value")
    )


def scores_of(root: Node, modifiers: Modifiers) -> dict[str, int]:
    # A background of 2024 raises scores in place of the species.
    background = root["background.definition.name"].text
    feats = (feat["definition"] for feat in root["feats"])
    increases = [f["id"].text for f in feats if background and f["name"].text.startswith(f"{background} Ability Score")]
    by_background = any(m.origin == "feat" and m.component in increases for m in modifiers.of("bonus"))

    def counts(found: Modifier) -> bool:
        if found.origin == "item" and found.owner is not None:
            return not changes_scores(thing_of(root, found.owner))
        return not (by_background and found.origin == "race")

    scores = {}
    for number, key in STATS.items():
        if _stat(root, "overrideStats", number):
            scores[key] = _stat(root, "overrideStats", number).within(1, 30)
            continue
        bonuses = [m for m in modifiers.of("bonus", f"{LONG_NAMES[key]}-score") if counts(m)]
        higher = sum(m.value for m in modifiers.of("bonus", "ability-score-maximum") if m.stat in (key, ""))
        stated = (int(limit) for m in bonuses for limit in re.findall(r"\b(?:2[0-9]|30)\b", m.restriction))
        stored = _stat(root, "stats", number).within(1, 30)
        score = min(stored + sum(m.value for m in bonuses), max(20 + higher, stored, *stated))
        least = (m.value for m in modifiers.of("set", f"{LONG_NAMES[key]}-score") if counts(m))
        scores[key] = max([score + _stat(root, "bonusStats", number).whole, *least])
    return scores


def max_hp(root: Node, modifiers: Modifiers, level: int, constitution: int) -> int:
    if root["overrideHitPoints"].whole:
        return root["overrideHitPoints"].whole
    total = root["baseHitPoints"].within(1, 999) + modifier(constitution) * level + root["bonusHitPoints"].whole
    for found in modifiers.of("bonus", "hit-points-per-level"):
        total += found.value * (found.owner["level"].whole if found.origin == "class" and found.owner else level)
    return max(total + sum(m.value for m in modifiers.always("bonus", "hit-points") if m.origin != "item"), level)


def _category(entry: Node | None) -> str:
    return ARMOR_TYPES.get(entry["definition.armorTypeId"].whole, "") if entry else ""


def _worn(root: Node) -> list[Node]:
    return [entry for entry in root["inventory"] if entry["equipped"] and _category(entry)]


def armor_class(root: Node, modifiers: Modifiers, scores: dict[str, int]) -> int:
    if override := adjustment(root, _AC_OVERRIDE).whole:
        return override

    def amount(found: Modifier) -> int:
        return found.value + (modifier(scores[found.stat]) if found.stat else 0)

    def own_ac(entry: Node) -> int:
        return entry["definition.armorClass"].whole + thing_of(root, entry).bonus

    dexterity, worn = modifier(scores["dex"]), _worn(root)
    shield = max((own_ac(entry) for entry in worn if _category(entry) == "shield"), default=0)
    medium_limit = max([2, *(m.value for m in modifiers.of("set", "ac-max-dex-armored-modifier"))])
    agility = {"light": dexterity, "medium": min(dexterity, medium_limit), "heavy": 0}
    armored = [own_ac(entry) + agility[_category(entry)] for entry in worn if _category(entry) in agility]
    ways = [ac + sum(map(amount, modifiers.of("bonus", "armored-armor-class"))) for ac in armored] or [10 + dexterity]
    for found in modifiers.of("set", "unarmored-armor-class"):
        needs_both_hands = found.origin == "class" and found.stat == "wis"
        if (not armored or found.origin == "race") and not (shield and needs_both_hands):
            ignored = any(m.component == found.component for m in modifiers.of("ignore", "unarmored-dex-ac-bonus"))
            limits = [m.value for m in modifiers.of("set", "ac-max-dex-modifier") if m.component == found.component]
            ways.append(10 + amount(found) + (0 if ignored else min([dexterity, *limits])))
    ways += [m.value for m in modifiers.of("set", "minimum-base-armor")]
    total = (adjustment(root, _BASE_AC_OVERRIDE).whole or max(ways)) + shield
    if not armored:
        total += sum(
            amount(m) for m in modifiers.of("bonus", "unarmored-armor-class") if not (shield and m.origin == "item")
        )
    total += sum(amount(m) for m in modifiers.always("bonus", "armor-class") if not _category(m.owner))
    if not shield and any(adjustment(root, _DUAL_WIELDED, entry) for entry in root["inventory"] if entry["equipped"]):
        total += sum(m.value for m in modifiers.of("bonus", "dual-wield-armor-class"))
    return total + adjustment(root, _AC_MAGIC).whole + adjustment(root, _AC_MISC).whole


def speeds(root: Node, modifiers: Modifiers) -> tuple[int, int]:
    """That of the race, and with all that adds to it."""
    for custom in root["customSpeeds"]:
        if custom["movementId"].whole == _WALKING and custom["distance"].whole:
            return 0, custom["distance"].whole
    innate = (m.value for m in modifiers.of("set", "innate-speed-walking") if m.origin != "item")
    racial = max([root["race.weightSpeeds.normal.walk"].whole, *innate]) or 30
    worn = [_category(entry) for entry in _worn(root)]
    bonuses = modifiers.of("bonus", "speed", "speed-walking")
    lasting = [m for m in bonuses if not m.restriction or ("heavy armor" in m.restriction and "heavy" not in worn)]
    return racial, racial + sum(
        m.value for m in (*lasting, *(() if worn else modifiers.of("bonus", "unarmored-movement")))
    )
