"""The documents that an actor holds: classes, features, spells and gear."""

import re

from tischrunde.formats.findings import Arms, FoundSpell, Names, Origin, Thing, Trait
from tischrunde.formats.foundry.formulas import Lookup, damage_of, evaluate
from tischrunde.formats.loose import Node, as_name

PHYSICAL = ("weapon", "equipment", "consumable", "tool", "loot", "backpack", "container")
_ARMOR = ("light", "medium", "heavy", "shield")
_ORIGINS: dict[str, Origin] = {"class": "class", "race": "race", "feat": "feat"}
_FEET_IN = {"m": 5 / 1.5}


def in_feet(distance: float, units: str) -> int:
    return round(distance * _FEET_IN[units] / 5) * 5 if units in _FEET_IN else int(distance)


class Item:
    def __init__(self, node: Node) -> None:
        self.node, self.id, self.type = node, node["_id"].text, node["type"].text
        self.data = node["system"] if node["system"].stated else node["data"]
        translated_from = node["flags.babele.originalName"].name or node["flags.ddbimporter.originalName"].name
        self.names: Names = tuple(
            filter(None, (node["name"].name or "?", translated_from, self.data["identifier"].name))
        )

    @property
    def revised(self) -> bool:
        return self.data["source.rules"].text == "2024"

    @property
    def attuned(self) -> bool:
        return self.data["attunement"].text == "2" or bool(self.data["attuned"])

    @property
    def awake(self) -> bool:
        """Attuned to, if it needs that."""
        return self.attuned or self.data["attunement"].text not in ("1", "required")

    @property
    def works(self) -> bool:
        if self.type not in PHYSICAL:
            return True
        return self.awake and (bool(self.data["equipped"]) or not self.data["equipped"].stated)

    @property
    def sort(self) -> str:
        return self.data["type.value"].text or self.data["armor.type"].text or self.data["weaponType"].text

    @property
    def armor(self) -> str:
        return self.sort if self.type == "equipment" and self.sort in _ARMOR else ""

    def magic_bonus(self, path: str, lookup: Lookup) -> int:
        """Its own, or that of an enchantment that was put on it."""
        formulas = [self.data[path].text]
        for effect in self.node["effects"]:
            applied = effect["origin"].text and not effect["origin"].text.endswith(self.id or "?")
            if effect["type"].text == "enchantment" and applied and not effect["disabled"]:
                changes = effect["changes"] or effect["system.changes"]
                formulas += [change["value"].text for change in changes if change["key"].text == f"system.{path}"]
        return max(int(evaluate(formula, lookup) or 0) for formula in formulas) * self.awake

    def advancements(self, kind: str) -> list[Node]:
        return [entry for entry in self.data["advancement"] if entry["type"].text == kind]

    def trait(self) -> Trait:
        return Trait(self.names, _ORIGINS.get(self.data["type.value"].text, "unknown"))

    def spell(self) -> FoundSpell:
        data = self.data
        method = data["method"].text or data["preparation.mode"].text
        always = method == "always" or data["prepared"].text == "2"
        job = data["sourceClass"].text or data["sourceItem"].text.rpartition(":")[2] or "warlock" * (method == "pact")
        spell = FoundSpell(self.names, data["level"].whole, "unprepared", as_name(job), ability=data["ability"].text)
        if method in ("innate", "atwill", "ritual"):
            spell.access = "slotless"
        elif always or method == "pact" or data["preparation.prepared"] or data["prepared"]:
            spell.access, spell.feature = "ready", "always" * always
        return spell

    def thing(self, lookup: Lookup) -> Thing:
        data = self.data
        rarity = data["rarity"].text.lower()
        # Early versions call everything common.
        magical = rarity not in ("", "common", "none") or "mgc" in data["properties"].words or not self.awake
        thing = Thing(self.names, data["quantity"].whole if data["quantity"].stated else 1, bool(data["equipped"]))
        thing.attuned, thing.base = self.attuned and self.works, data["type.baseItem"].name or data["baseItem"].name
        if self.armor:
            thing.armor, thing.ac = self.armor, data["armor.value"].whole
            thing.bonus = self.magic_bonus("armor.magicalBonus", lookup)
        elif self.type == "weapon":
            thing.arms, thing.bonus = self._arms(lookup), self.magic_bonus("magicalBonus", lookup)
        thing.magical = magical or self.attuned or bool(thing.bonus or re.search(r"\+\s?[1-3]\b", self.names[0]))
        return thing

    def _arms(self, lookup: Lookup) -> Arms:
        data, properties = self.data, self.data["properties"].words
        activity = next((entry for entry in data["activities"] if entry["type"].text == "attack"), data)
        parts = self._damage_parts(activity)
        formula, damage_type = parts[0] if parts else ("", "")
        dice, more = damage_of(formula, lookup)
        arms = Arms(dice, damage_type, further_damage=more or len(parts) > 1, finesse="fin" in properties)
        arms.adds_ability = "@mod" in formula
        arms.ability = activity["attack.ability"].text or data["ability"].text
        bonus = int(evaluate(activity["attack.bonus"].text or data["attackBonus"].text, lookup) or 0)
        arms.fixed_to_hit, arms.to_hit = (bonus, 0) if activity["attack.flat"] else (None, bonus)
        arms.proficient = bool(data["proficient"]) if data["proficient"].stated else None
        arms.category = self.sort[:-1]
        normal, long, reach = (
            in_feet(data[f"range.{key}"].number or 0, data["range.units"].text) for key in ("value", "long", "reach")
        )
        ranged = self.sort.endswith("R") or (data["actionType"].text == "rwak" and "thr" not in properties)
        if ranged or "thr" in properties:
            arms.range = (normal or 20, long or normal or 60)
        arms.reach = 0 if ranged else reach or (10 if "rch" in properties else 5)
        return arms

    def _damage_parts(self, activity: Node) -> list[tuple[str, str]]:
        """Each a formula and a type."""
        if not self.data["damage.base"].stated:
            pairs = ([entry.text for entry in part] for part in self.data["damage.parts"])
            return [(pair[0], pair[1]) for pair in pairs if len(pair) == 2 and pair[0]]
        base = [] if activity["damage.includeBase"].raw is False else [_formula(self.data["damage.base"], " + @mod")]
        return [part for part in (*base, *(_formula(part) for part in activity["damage.parts"])) if part[0]]


def _formula(part: Node, ability: str = "") -> tuple[str, str]:
    dice = f"{part['number'].whole or 1}d{part['denomination'].whole}" if part["denomination"] else ""
    formula = " + ".join(filter(None, (dice, part["bonus"].text)))
    if part["custom.enabled"]:
        formula = part["custom.formula"].text
    return formula + ability * bool(formula and "@mod" not in formula), next(iter(part["types"].words), "")
