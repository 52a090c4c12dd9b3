"""An actor's hit points and AC, which Foundry mostly does not store."""

from tischrunde.core.text import Text
from tischrunde.fifth.terms import modifier
from tischrunde.formats.findings import Findings
from tischrunde.formats.foundry.actor import Actor
from tischrunde.formats.foundry.items import Item
from tischrunde.formats.lineage import class_key, race_key
from tischrunde.formats.naming import features_named, words_of

_FORMULAS = {
    "mage": "13 + @abilities.dex.mod",
    "draconic": "13 + @abilities.dex.mod",
    "unarmoredMonk": "10 + @abilities.dex.mod + @abilities.wis.mod",
    "unarmoredBarb": "10 + @abilities.dex.mod + @abilities.con.mod",
    "unarmoredBard": "10 + @abilities.dex.mod + @abilities.cha.mod",
}
_HP, _PER_LEVEL, _OVERALL = (f"attributes.hp.{key}" for key in ("max", "bonuses.level", "bonuses.overall"))


def max_hp(actor: Actor, found: Findings, classes: list[Item], constitution: int) -> int:
    if stored := actor.data[_HP].whole:
        return int(actor.number(_HP, stored))
    total, guessed = 0, False
    for item, job in zip(classes, found.classes, strict=True):
        taken, die = next(iter(item.advancements("HitPoints")), item.data["none"])["value"], job.hit_die or 8
        for level in range(1, job.level + 1):
            entry, first = taken[str(level)], level == 1 and item is classes[0]
            guessed |= not entry.stated and not first
            usual = die if entry.text == "max" or (first and not entry.stated) else die // 2 + 1
            total += max(int(entry.number or usual) + modifier(constitution), 1)
    if guessed:
        found.warnings.append(Text("The file lacks the hit points of some levels, which get the average."))
    bonus = int(actor.number(_PER_LEVEL)) * found.level + int(actor.number(_OVERALL))
    if not bonus and not actor.is_changed(_HP) and (bonus := _overlooked(found)):
        found.warnings.append(
            Text("The file leaves out hit points that its features give. They are added: {count}.", count=bonus)
        )
    return int(actor.number(_HP, total + bonus))


def _overlooked(found: Findings) -> int:
    """Foundry counts these only if someone has entered them as a bonus or an effect."""
    names = [name for trait in found.traits for name in trait.names]
    features = features_named(names)
    dwarven = "dwarven-toughness" in features or race_key(found) == "hill-dwarf"
    tough = any(words_of(name) in ({"tough"}, {"zah"}) for name in names)
    draconic = sum(job.level for job in found.classes if class_key(job) == "sorcerer")
    return found.level * (dwarven + 2 * tough) + draconic * ("draconic-resilience" in features)


def read_ac(actor: Actor, found: Findings, dexterity: int) -> None:
    stored, method = actor.data["attributes.ac"], actor.word("attributes.ac.calc")
    flat = int(actor.number("attributes.ac.flat", stored["flat"].whole))
    if not method and (fixed := flat or stored["value"].whole):  # Before version 1.4 it was typed in.
        found.ac = int(actor.number("attributes.ac.value", fixed))
        return
    if method == "flat" and flat:
        found.ac = flat
        return
    worn = [item for item in actor.items if item.armor and item.data["equipped"]]
    armor = max((item for item in worn if item.armor != "shield"), key=lambda item: _ac_of(actor, item), default=None)
    shield = max((_ac_of(actor, item) for item in worn if item.armor == "shield"), default=0)
    agility = modifier(dexterity)
    if armor and armor.armor == "heavy":
        agility = 0
    elif armor and armor.data["armor.dex"].stated:
        agility = min(agility, armor.data["armor.dex"].whole)
    elif armor and armor.armor == "medium":
        agility = min(agility, 2)
    plating = actor.number("attributes.ac.armor", _ac_of(actor, armor) if armor else 10)
    actor.known |= {"attributes.ac.armor": plating, "attributes.ac.dex": agility, "attributes.ac.shield": shield}
    actor.known["attributes.ac.base"] = base = plating + agility
    formula = actor.word("attributes.ac.formula")
    if method == "natural" and flat:
        base = flat
    elif method == "custom" and formula:
        base = actor.worked_out(formula) or base
    elif method in _FORMULAS and (armor or (shield and method in ("unarmoredMonk", "unarmoredBard"))):
        found.warnings.append(Text("The file’s way of working out AC does not go with what it wears, so that counts."))
    elif method in _FORMULAS:
        base, found.mage_armor = actor.worked_out(_FORMULAS[method]) or base, method == "mage"
    total = base + actor.number("attributes.ac.shield", shield) + actor.number("attributes.ac.bonus")
    found.ac = int(max(actor.number("attributes.ac.value", total), actor.number("attributes.ac.min")))
    found.ac_is_set = method in ("natural", "custom")


def _ac_of(actor: Actor, item: Item) -> int:
    return item.data["armor.value"].whole + item.magic_bonus("armor.magicalBonus", actor.lookup)
