"""The gear and the natural attacks of a D&D Beyond character."""

from collections.abc import Iterator

from tischrunde.core.dice import Formula
from tischrunde.formats.beyond.modifiers import STATS, adjustment, is_awake, is_working, modifiers_of_item
from tischrunde.formats.findings import Arms, Thing
from tischrunde.formats.loose import Node

ARMOR_TYPES = {1: "light", 2: "medium", 3: "heavy", 4: "shield"}
_DAMAGE_TYPES = dict(enumerate((
    "bludgeoning", "piercing", "slashing", "necrotic", "acid", "cold", "fire", "lightning", "thunder", "poison",
    "psychic", "radiant", "force",
), 1))  # fmt: skip
_DAMAGE_BONUS, _TO_HIT_BONUS, _TO_HIT_OVERRIDE, _HEX_WEAPON = 10, 12, 13, 29
_RANGED = 2


def thing_of(root: Node, entry: Node) -> Thing:
    item = entry["definition"]
    thing = Thing((item["name"].name or "?",), entry["quantity"].whole if entry["quantity"].stated else 1)
    thing.equipped, thing.magical = bool(entry["equipped"]), bool(item["magic"])
    thing.attuned = bool(entry["isAttuned"]) and is_working(entry)
    modifiers = modifiers_of_item(root, entry) if is_awake(entry) else []
    bonuses = [modifier for modifier in modifiers if modifier.type == "bonus" and not modifier.restriction]
    if category := ARMOR_TYPES.get(item["armorTypeId"].whole):
        thing.armor, thing.ac, thing.base = category, item["armorClass"].whole, item["baseArmorName"].name
        thing.bonus = sum(modifier.value for modifier in bonuses if modifier.subtype == "armor-class")
    elif item["filterType"].text == "Weapon" and item["attackType"]:
        thing.arms, thing.base = _arms(root, entry), item["type"].name
        thing.bonus = sum(modifier.value for modifier in bonuses if modifier.subtype == "magic")
        thing.arms.further_damage = any(modifier.type == "damage" for modifier in modifiers)
    return thing


def _arms(root: Node, entry: Node) -> Arms:
    item = entry["definition"]
    properties, dice = [node["name"].text for node in item["properties"]], item["damage"]
    plus = dice["fixedValue"].whole + item["fixedDamage"].whole + adjustment(root, _DAMAGE_BONUS, entry).whole
    damage = Formula(dice["diceCount"].whole, dice["diceValue"].whole, plus) if dice or plus else None
    arms = Arms(damage, item["damageType"].text.lower(), adjustment(root, _TO_HIT_BONUS, entry).whole)
    arms.fixed_to_hit = adjustment(root, _TO_HIT_OVERRIDE, entry).whole or None
    arms.ability = "cha" if adjustment(root, _HEX_WEAPON, entry) else ""
    arms.category, arms.finesse = "simple" if item["categoryId"].whole == 1 else "martial", "Finesse" in properties
    ranged = item["attackType"].whole == _RANGED
    arms.reach = 0 if ranged else 10 if "Reach" in properties else 5
    if ranged or "Thrown" in properties:
        arms.range = (item["range"].whole, item["longRange"].whole or item["range"].whole)
    return arms


def natural_attacks(root: Node) -> Iterator[Thing]:
    """Claws, horns and the like, and the attacks that the player has written."""
    for action in (*root["actions.race"], *root["customActions"]):
        sides = action["dice.diceValue"].whole or action["diceType"].whole
        distance = action["attackTypeRange"].whole or action["rangeId"].whole
        if not sides or not distance or action["saveStatId"] or action["damageTypeId"].whole not in _DAMAGE_TYPES:
            continue
        plus = action["dice.fixedValue"].whole + action["fixedValue"].whole + action["damageBonus"].whole
        damage = Formula(action["dice.diceCount"].whole or action["diceCount"].whole or 1, sides, plus)
        arms = Arms(damage, _DAMAGE_TYPES[action["damageTypeId"].whole], action["toHitBonus"].whole)
        arms.ability = STATS.get(action["abilityModifierStatId"].whole or action["statId"].whole, "")
        arms.proficient = bool(action["isProficient"])
        if distance == _RANGED:
            ranges = action["range"] if action["range"].keys else action
            arms.reach, arms.range = (
                0,
                (ranges["range"].whole or 30, ranges["longRange"].whole or ranges["range"].whole or 30),
            )
        yield Thing((action["name"].name or "?",), arms=arms)
