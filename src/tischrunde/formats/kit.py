"""Turns found things into our gear, and weapons that no table has into attacks with figures of their own."""

import re
from collections.abc import Iterable
from typing import Any

from tischrunde.core.dice import Formula
from tischrunde.core.text import Text
from tischrunde.core.vocabulary import spellings
from tischrunde.fifth.characters.gear import MOST_ATTUNED
from tischrunde.fifth.equipment.items import (
    ARMORS,
    BONUSES,
    CARRIED_WEAPONS,
    GEAR,
    ITEMS,
    PLAIN_ARMORS,
    PLAIN_WEAPONS,
    POWERS,
)
from tischrunde.fifth.equipment.weapon import Weapon
from tischrunde.fifth.terms import ABILITIES, DAMAGE_TYPES, modifier
from tischrunde.formats.findings import Arms, Findings, Thing
from tischrunde.formats.naming import ARMOR_NAMES, ITEM_NAMES, WEAPON_NAMES, unbracketed, words_of

_MOST_OF_A_KIND = 999
_MOST_ATTACKS = 20
_UNARMED = re.compile("unarmed|waffenlos", re.IGNORECASE)


def item_named(thing: Thing) -> str | None:
    """The item of ours that it is by name."""
    forms = [form for name in thing.names for form in (name, unbracketed(name), name.replace("Spell Scroll", "Scroll"))]
    key = ITEM_NAMES.find(*forms)
    if key is None and not thing.magical:
        # As in "Musical Instrument: Lute" and "Amulet (Holy Symbol)".
        key = ITEM_NAMES.find(*re.split("[:(,]", thing.names[0]))
        return key if key in GEAR else None
    return None if key in GEAR and thing.magical else key


def is_enforced(thing: Thing) -> bool:
    key = item_named(thing) or ""
    return key in POWERS and not POWERS[key].ruled


def changes_scores(thing: Thing) -> bool:
    """Whether the referee applies its effect on ability scores."""
    key = item_named(thing) or ""
    return thing.attuned and key in POWERS and bool(POWERS[key].sets or POWERS[key].raises)


def scores_with(scores: dict[str, int], things: Iterable[Thing]) -> dict[str, int]:
    changed = dict(scores)
    for item in (POWERS[item_named(thing) or ""] for thing in things if changes_scores(thing)):
        targets = item.sets | {ability: min(scores[ability] + more, 20) for ability, more in item.raises.items()}
        changed |= {ability: max(changed[ability], score) for ability, score in targets.items()}
    return changed


class Kit:
    def __init__(self, found: Findings, features: list[str], training: Iterable[str]) -> None:
        self._found, self._features = found, features
        self._scores = scores_with(found.scores, found.things)
        self.pack: dict[str, int] = {}
        self.attacks: list[dict[str, Any]] = []
        self.ruled: list[str] = []
        self.training = [*training, *filter(None, map(_training, found.training))]
        self._equipped: list[str] = []
        self._attuned: list[str] = []
        for thing in found.things:
            if thing.count > 0:
                self._take(thing)

    def _take(self, thing: Thing) -> None:
        key = (
            self._weapon(thing, thing.arms) if thing.arms else self._armor(thing) if thing.armor else item_named(thing)
        )
        if key is None:
            if thing.magical and not thing.arms:
                self._found.not_enforced.append(thing.names[0])
            return
        self.pack[key] = min(self.pack.get(key, 0) + thing.count, _MOST_OF_A_KIND)
        self._equipped += [key] * thing.equipped
        if ITEMS[key].ruled:
            self.ruled += thing.names[:1] * thing.magical
        elif thing.attuned and ITEMS[key].attunement and key not in self._attuned:
            self._attuned.append(key)
            if len(self._attuned) > MOST_ATTUNED:
                self._found.not_enforced.append(thing.names[0])

    def _named(self, thing: Thing, base: str) -> str | None:
        """A magic item of ours in that shape, also as in "Flame Tongue Longsword"."""
        shapeless = (" ".join(words_of(name) - words_of(base)) for name in thing.names)
        keys = (item_named(thing), ITEM_NAMES.find(*shapeless))
        return next((k for k in keys if k and ITEMS[k].base == base and k != f"{base}-{ITEMS[k].bonus}"), None)

    def _version(self, thing: Thing, base: str, bonus: int, shortfall: bool = False) -> str:
        """The plain item with a bonus. What else the thing's magic does is not enforced."""
        plain = {word for name in (base, *spellings(ITEMS[base].label)) for word in words_of(name)}
        says_more = all(words_of(name) - plain - {str(bonus)} for name in thing.names)
        if shortfall or (thing.magical and says_more):
            self._found.not_enforced.append(thing.names[0])
        return f"{base}-{bonus}" if f"{base}-{bonus}" in ITEMS else base

    def _armor(self, thing: Thing) -> str:
        base = ARMOR_NAMES.find(thing.base) or _base_of(thing, ARMORS) or ARMOR_NAMES.inside(*thing.names)
        if base is None or PLAIN_ARMORS[base].category != thing.armor:
            alike = [key for key in PLAIN_ARMORS if PLAIN_ARMORS[key].category == thing.armor]
            base = min(alike, key=lambda key: (abs(PLAIN_ARMORS[key].ac - thing.ac), PLAIN_ARMORS[key].noisy))
        # Early Foundry versions have the bonus in the AC.
        bonus = (thing.bonus + thing.ac - PLAIN_ARMORS[base].ac) * thing.magical
        return self._named(thing, base) or self._version(thing, base, bonus)

    def _weapon(self, thing: Thing, arms: Arms) -> str | None:
        if _UNARMED.search(thing.names[0]) and (
            "martial-arts" in self._features or not (arms.damage and arms.damage.count)
        ):
            return None
        base = WEAPON_NAMES.find(thing.base) or _base_of(thing, CARRIED_WEAPONS) or WEAPON_NAMES.inside(*thing.names)
        if base is not None:
            self.training += [base] * bool(arms.proficient and PLAIN_WEAPONS[base].category not in self.training)
            if named := self._named(thing, base):
                return named
            if self._is_like(PLAIN_WEAPONS[base], arms) and thing.bonus + arms.to_hit in (0, *BONUSES):
                return self._version(thing, base, thing.bonus + arms.to_hit, arms.further_damage)
        self._own_attack(thing, arms, base)
        return None

    def _is_like(self, plain: Weapon, arms: Arms) -> bool:
        dice, monk = arms.damage, "martial-arts" in self._features
        if dice is None or not plain.damage.count:
            return True
        usual = ("str", "dex") if "finesse" in plain.properties or monk else ("str",) if plain.reach else ("dex",)

        return (
            ((dice.count, dice.sides) == (plain.damage.count, plain.damage.sides) or monk)
            and (dice.bonus, arms.fixed_to_hit) == (arms.to_hit, None)
            and arms.damage_type in ("", plain.damage_type)
            and arms.ability in ("", *usual)
        )

    def _own_attack(self, thing: Thing, arms: Arms, base: str | None) -> None:
        dice, scores = arms.damage, self._scores
        damage_type = arms.damage_type or (PLAIN_WEAPONS[base].damage_type if base else "bludgeoning")
        if dice is None or damage_type not in DAMAGE_TYPES or len(self.attacks) == _MOST_ATTACKS:
            self._found.not_enforced.append(thing.names[0])
            return
        usual = ("str", "dex") if arms.finesse else ("str",) if arms.reach else ("dex",)
        ability = max(modifier(scores[key]) for key in ((arms.ability,) if arms.ability in ABILITIES else usual))
        trained = arms.category not in ("simple", "martial") or not {arms.category, base}.isdisjoint(self.training)
        proficiency = self._found.proficiency * (trained if arms.proficient is None else arms.proficient)
        to_hit = ability + proficiency + thing.bonus + arms.to_hit if arms.fixed_to_hit is None else arms.fixed_to_hit
        plus = min(max(dice.bonus + thing.bonus + ability * arms.adds_ability, -99), 99)
        attack = {
            "name": thing.names[0],
            "to_hit": min(max(to_hit, -10), 40),
            "damage": str(Formula(min(max(dice.count, 0), 99), min(max(dice.sides, 1), 100), plus)),
            "type": damage_type,
            "reach": min(max(arms.reach, 0), 60),
            "range": arms.range and [min(max(feet, 5), 1000) for feet in arms.range],
            "finesse": arms.finesse,
            "magical": thing.magical,
        }
        if attack not in self.attacks:
            self.attacks.append(attack)
        if arms.further_damage or (thing.magical and item_named(thing) not in CARRIED_WEAPONS):
            self._found.not_enforced.append(thing.names[0])

    def supply(self, key: str) -> None:
        """Many players do not list what they cannot do without."""
        self.pack[key] = ITEMS[key].portion
        self._found.warnings.append(Text("Added, since the file has none: {item}.", item=ITEMS[key].label))

    def gear(self) -> dict[str, Any]:
        pack = dict(self.pack)
        worn = sorted((ARMORS[key] for key in self._equipped if key in ARMORS), key=lambda a: -a.ac - a.bonus)
        armor = next((armor.id for armor in worn if armor.category != "shield"), None)
        shield = next((armor.id for armor in worn if armor.category == "shield"), None)
        ready = [CARRIED_WEAPONS[key] for key in self._equipped if key in CARRIED_WEAPONS]
        usable = [w for w in ready if not (shield and ("two-handed" in w.properties or w.ammunition))]
        best = max(usable, key=lambda weapon: (bool(weapon.rarity), weapon.damage.mean + weapon.bonus), default=None)
        holding = [best.id] if best else []
        for key in filter(None, (armor, shield, *holding)):
            pack[key] -= 1
        return {
            "armor": armor,
            "shield": shield == "shield" or shield or False,
            "holding": holding,
            "pack": {key: count for key, count in pack.items() if count},
            "attuned": self._attuned[:MOST_ATTUNED],
        }


def _base_of(thing: Thing, table: Iterable[str]) -> str | None:
    key = item_named(thing)
    return ITEMS[key].base or key if key and key in table else None


def _training(word: str) -> str | None:
    return word if word in ("light", "medium", "heavy", "shield", "simple", "martial") else WEAPON_NAMES.find(word)
